<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="steal">
    <roleset id="steal.01" name="take unlawfully" vncls="10.5-1">
      <roles>
        <role n="0" descr="thief">
          <vnrole vncls="10.5-1" vntheta="Agent"/>
        </role>
        <role n="1" descr="thing stolen">
          <vnrole vncls="10.5-1" vntheta="Theme"/>
        </role>
        <role n="2" descr="victim or place">
          <vnrole vncls="10.5-1" vntheta="Source"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

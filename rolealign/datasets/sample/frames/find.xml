<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="find">
    <roleset id="find.01" name="come upon, discover" vncls="13.5.1 84">
      <roles>
        <role n="0" descr="finder">
          <vnrole vncls="13.5.1" vntheta="Agent"/>
          <vnrole vncls="84" vntheta="Agent"/>
        </role>
        <role n="1" descr="thing found">
          <vnrole vncls="13.5.1" vntheta="Theme"/>
          <vnrole vncls="84" vntheta="Theme"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

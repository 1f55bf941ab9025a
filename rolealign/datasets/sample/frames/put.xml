<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="put">
    <roleset id="put.01" name="place" vncls="9.1-2">
      <roles>
        <role n="0" descr="one who places">
          <vnrole vncls="9.1-2" vntheta="Agent"/>
        </role>
        <role n="1" descr="thing placed">
          <vnrole vncls="9.1-2" vntheta="Theme"/>
        </role>
        <role n="2" descr="where it ends up">
          <vnrole vncls="9.1-2" vntheta="Destination"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="begin">
    <roleset id="begin.01" name="start" vncls="55.1-1">
      <roles>
        <role n="0" descr="one who starts">
          <vnrole vncls="55.1-1" vntheta="Agent"/>
        </role>
        <role n="1" descr="what is started">
          <vnrole vncls="55.1-1" vntheta="Theme"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

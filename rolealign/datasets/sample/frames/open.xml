<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="open">
    <roleset id="open.01" name="become or make open" vncls="45.4">
      <roles>
        <role n="0" descr="opener">
          <vnrole vncls="45.4" vntheta="Agent"/>
        </role>
        <role n="1" descr="thing opened">
          <vnrole vncls="45.4" vntheta="Patient"/>
        </role>
        <role n="2" descr="instrument">
          <vnrole vncls="45.4" vntheta="Instrument"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="believe">
    <roleset id="believe.01" name="take as true" vncls="29.5-1 31.2">
      <roles>
        <role n="0" descr="believer">
          <vnrole vncls="29.5-1" vntheta="Agent"/>
          <vnrole vncls="31.2" vntheta="Experiencer"/>
        </role>
        <role n="1" descr="what or who is believed">
          <vnrole vncls="29.5-1" vntheta="Theme"/>
          <vnrole vncls="31.2" vntheta="Stimulus"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

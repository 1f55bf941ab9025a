<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="melt">
    <roleset id="melt.01" name="turn to liquid" vncls="45.4">
      <roles>
        <role n="0" descr="one who melts it">
          <vnrole vncls="45.4" vntheta="Agent"/>
        </role>
        <role n="1" descr="thing that melts">
          <vnrole vncls="45.4" vntheta="Patient"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

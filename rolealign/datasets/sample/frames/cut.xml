<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="cut">
    <roleset id="cut.01" name="divide with an edge" vncls="21.1-1">
      <roles>
        <role n="0" descr="cutter">
          <vnrole vncls="21.1-1" vntheta="Agent"/>
        </role>
        <role n="1" descr="thing cut">
          <vnrole vncls="21.1-1" vntheta="Patient"/>
        </role>
        <role n="3" descr="instrument">
          <vnrole vncls="21.1-1" vntheta="Instrument"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="hit">
    <roleset id="hit.01" name="strike" vncls="18.1-1 18.4">
      <roles>
        <role n="0" descr="hitter">
          <vnrole vncls="18.1-1" vntheta="Agent"/>
        </role>
        <role n="1" descr="thing struck">
          <vnrole vncls="18.1-1" vntheta="Patient"/>
          <vnrole vncls="18.4" vntheta="Location"/>
        </role>
        <role n="2" descr="thing that strikes">
          <vnrole vncls="18.1-1" vntheta="Instrument"/>
          <vnrole vncls="18.4" vntheta="Theme"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

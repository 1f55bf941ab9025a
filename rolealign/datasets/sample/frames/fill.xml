<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="fill">
    <roleset id="fill.01" name="make full" vncls="9.8 47.8">
      <roles>
        <role n="0" descr="filler">
          <vnrole vncls="9.8" vntheta="Agent"/>
        </role>
        <role n="1" descr="container">
          <vnrole vncls="9.8" vntheta="Destination"/>
          <vnrole vncls="47.8" vntheta="Theme"/>
        </role>
        <role n="2" descr="contents">
          <vnrole vncls="9.8" vntheta="Theme"/>
          <vnrole vncls="47.8" vntheta="Co-Theme"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

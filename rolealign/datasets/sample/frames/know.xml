<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="know">
    <roleset id="know.01" name="have in mind as true" vncls="29.5-1">
      <roles>
        <role n="0" descr="knower">
          <vnrole vncls="29.5-1" vntheta="Agent"/>
        </role>
        <role n="1" descr="what is known">
          <vnrole vncls="29.5-1" vntheta="Theme"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

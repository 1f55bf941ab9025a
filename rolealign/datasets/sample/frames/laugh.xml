<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="laugh">
    <roleset id="laugh.01" name="show mirth" vncls="40.2">
      <roles>
        <role n="0" descr="one who laughs">
          <vnrole vncls="40.2" vntheta="Agent"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="contain">
    <roleset id="contain.01" name="have inside" vncls="47.8">
      <roles>
        <role n="0" descr="container">
          <vnrole vncls="47.8" vntheta="Theme"/>
        </role>
        <role n="1" descr="contents">
          <vnrole vncls="47.8" vntheta="Co-Theme"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

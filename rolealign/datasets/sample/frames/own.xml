<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="own">
    <roleset id="own.01" name="possess" vncls="100">
      <roles>
        <role n="0" descr="owner">
          <vnrole vncls="100" vntheta="Pivot"/>
        </role>
        <role n="1" descr="possession">
          <vnrole vncls="100" vntheta="Theme"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

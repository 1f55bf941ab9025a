<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="eat">
    <roleset id="eat.01" name="consume food" vncls="39.1-1">
      <roles>
        <role n="0" descr="eater">
          <vnrole vncls="39.1-1" vntheta="Agent"/>
        </role>
        <role n="1" descr="food">
          <vnrole vncls="39.1-1" vntheta="Patient"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="rise">
    <roleset id="rise.01" name="go up" vncls="45.6-1 51.1">
      <roles>
        <role n="1" descr="what rises">
          <vnrole vncls="45.6-1" vntheta="Patient"/>
          <vnrole vncls="51.1" vntheta="Theme"/>
        </role>
        <role n="2" descr="amount of the rise">
          <vnrole vncls="45.6-1" vntheta="Extent"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

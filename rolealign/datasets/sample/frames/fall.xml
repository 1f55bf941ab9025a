<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="fall">
    <roleset id="fall.01" name="go down" vncls="51.1 45.6-1">
      <roles>
        <role n="1" descr="what falls">
          <vnrole vncls="51.1" vntheta="Theme"/>
          <vnrole vncls="45.6-1" vntheta="Patient"/>
        </role>
        <role n="2" descr="amount of the fall">
          <vnrole vncls="45.6-1" vntheta="Extent"/>
        </role>
        <role n="3" descr="starting point">
          <vnrole vncls="51.1" vntheta="Initial_Location"/>
        </role>
        <role n="4" descr="end point">
          <vnrole vncls="51.1" vntheta="Destination"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

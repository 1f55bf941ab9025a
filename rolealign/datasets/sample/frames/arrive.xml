<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="arrive">
    <roleset id="arrive.01" name="reach a place" vncls="51.1">
      <roles>
        <role n="1" descr="traveller">
          <vnrole vncls="51.1" vntheta="Theme"/>
        </role>
        <role n="4" descr="place reached">
          <vnrole vncls="51.1" vntheta="Destination"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

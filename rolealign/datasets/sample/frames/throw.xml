<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="throw">
    <roleset id="throw.01" name="hurl" vncls="17.1-1-1">
      <roles>
        <role n="0" descr="thrower">
          <vnrole vncls="17.1-1-1" vntheta="Agent"/>
        </role>
        <role n="1" descr="thing thrown">
          <vnrole vncls="17.1-1-1" vntheta="Theme"/>
        </role>
        <role n="2" descr="target">
          <vnrole vncls="17.1-1-1" vntheta="Destination"/>
        </role>
      </roles>
    </roleset>
  </predicate>
  <predicate lemma="throw_away">
    <roleset id="throw.04" name="discard" vncls="-">
      <roles>
        <role n="0" descr="one who discards"/>
        <role n="1" descr="thing discarded"/>
      </roles>
    </roleset>
  </predicate>
</frameset>

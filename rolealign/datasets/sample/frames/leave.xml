<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="leave">
    <roleset id="leave.01" name="go away from" vncls="51.2-1">
      <roles>
        <role n="0" descr="one who goes">
          <vnrole vncls="51.2-1" vntheta="Theme"/>
        </role>
        <role n="1" descr="place left">
          <vnrole vncls="51.2-1" vntheta="Initial_Location"/>
        </role>
      </roles>
    </roleset>
    <roleset id="leave.02" name="bequeath" vncls="13.3">
      <roles>
        <role n="0" descr="giver">
          <vnrole vncls="13.3" vntheta="Agent"/>
        </role>
        <role n="1" descr="bequest">
          <vnrole vncls="13.3" vntheta="Theme"/>
        </role>
        <role n="2" descr="heir">
          <vnrole vncls="13.3" vntheta="Goal"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="load">
    <roleset id="load.01" name="put cargo on" vncls="9.7-2">
      <roles>
        <role n="0" descr="loader">
          <vnrole vncls="9.7-2" vntheta="Agent"/>
        </role>
        <role n="1" descr="carrier">
          <vnrole vncls="9.7-2" vntheta="Destination"/>
        </role>
        <role n="2" descr="cargo">
          <vnrole vncls="9.7-2" vntheta="Theme"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

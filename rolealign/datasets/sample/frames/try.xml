<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="try">
    <roleset id="try.01" name="attempt" vncls="61">
      <roles>
        <role n="0" descr="one who tries">
          <vnrole vncls="61" vntheta="Agent"/>
        </role>
        <role n="1" descr="what is attempted">
          <vnrole vncls="61" vntheta="Theme"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

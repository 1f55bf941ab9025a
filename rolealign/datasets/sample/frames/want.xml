<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="want">
    <roleset id="want.01" name="desire" vncls="32.1-1-1">
      <roles>
        <role n="0" descr="one who wants">
          <vnrole vncls="32.1-1-1" vntheta="Pivot"/>
        </role>
        <role n="1" descr="what is wanted">
          <vnrole vncls="32.1-1-1" vntheta="Theme"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

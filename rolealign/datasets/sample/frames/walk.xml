<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="walk">
    <roleset id="walk.01" name="go on foot" vncls="51.3.2-2-1">
      <roles>
        <role n="0" descr="walker">
          <vnrole vncls="51.3.2-2-1" vntheta="Theme"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="carry">
    <roleset id="carry.01" name="bear along" vncls="11.4">
      <roles>
        <role n="0" descr="carrier">
          <vnrole vncls="11.4" vntheta="Agent"/>
        </role>
        <role n="1" descr="load">
          <vnrole vncls="11.4" vntheta="Theme"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

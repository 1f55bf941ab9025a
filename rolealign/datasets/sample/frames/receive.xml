<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="receive">
    <roleset id="receive.01" name="come to have" vncls="13.5.2">
      <roles>
        <role n="0" descr="receiver">
          <vnrole vncls="13.5.2" vntheta="Agent"/>
        </role>
        <role n="1" descr="thing received">
          <vnrole vncls="13.5.2" vntheta="Theme"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="promise">
    <roleset id="promise.01" name="commit oneself" vncls="13.3">
      <roles>
        <role n="0" descr="promiser">
          <vnrole vncls="13.3" vntheta="Agent"/>
        </role>
        <role n="1" descr="one who is promised">
          <vnrole vncls="13.3" vntheta="Goal"/>
        </role>
        <role n="2" descr="what is promised">
          <vnrole vncls="13.3" vntheta="Theme"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

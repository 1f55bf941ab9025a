<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="say">
    <roleset id="say.01" name="utter" vncls="37.7-1">
      <roles>
        <role n="0" descr="speaker">
          <vnrole vncls="37.7-1" vntheta="Agent"/>
        </role>
        <role n="1" descr="what is said">
          <vnrole vncls="37.7-1" vntheta="Topic"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

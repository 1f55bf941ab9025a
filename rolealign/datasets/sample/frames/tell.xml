<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="tell">
    <roleset id="tell.01" name="pass on in words" vncls="37.2-1">
      <roles>
        <role n="0" descr="speaker">
          <vnrole vncls="37.2-1" vntheta="Agent"/>
        </role>
        <role n="1" descr="what is told">
          <vnrole vncls="37.2-1" vntheta="Topic"/>
        </role>
        <role n="2" descr="listener">
          <vnrole vncls="37.2-1" vntheta="Recipient"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="show">
    <roleset id="show.01" name="let see" vncls="37.1.1-1-1 48.1.2">
      <roles>
        <role n="0" descr="one who shows">
          <vnrole vncls="37.1.1-1-1" vntheta="Agent"/>
          <vnrole vncls="48.1.2" vntheta="Agent"/>
        </role>
        <role n="1" descr="thing shown">
          <vnrole vncls="37.1.1-1-1" vntheta="Topic"/>
          <vnrole vncls="48.1.2" vntheta="Theme"/>
        </role>
        <role n="2" descr="viewer">
          <vnrole vncls="37.1.1-1-1" vntheta="Recipient"/>
          <vnrole vncls="48.1.2" vntheta="Recipient"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

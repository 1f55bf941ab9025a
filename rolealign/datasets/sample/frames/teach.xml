<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="teach">
    <roleset id="teach.01" name="instruct" vncls="37.1.1-1-1">
      <roles>
        <role n="0" descr="teacher">
          <vnrole vncls="37.1.1-1-1" vntheta="Agent"/>
        </role>
        <role n="1" descr="subject taught">
          <vnrole vncls="37.1.1-1-1" vntheta="Topic"/>
        </role>
        <role n="2" descr="learner">
          <vnrole vncls="37.1.1-1-1" vntheta="Recipient"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="send">
    <roleset id="send.01" name="cause to travel" vncls="11.1-1">
      <roles>
        <role n="0" descr="sender">
          <vnrole vncls="11.1-1" vntheta="Agent"/>
        </role>
        <role n="1" descr="thing sent">
          <vnrole vncls="11.1-1" vntheta="Theme"/>
        </role>
        <role n="2" descr="addressee or destination">
          <vnrole vncls="11.1-1" vntheta="Destination"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

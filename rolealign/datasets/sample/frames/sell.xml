<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="sell">
    <roleset id="sell.01" name="exchange for money" vncls="13.1-1">
      <roles>
        <role n="0" descr="seller">
          <vnrole vncls="13.1-1" vntheta="Agent"/>
        </role>
        <role n="1" descr="goods">
          <vnrole vncls="13.1-1" vntheta="Theme"/>
        </role>
        <role n="2" descr="buyer">
          <vnrole vncls="13.1-1" vntheta="Recipient"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

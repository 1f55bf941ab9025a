<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="buy">
    <roleset id="buy.01" name="get for money" vncls="13.5.1">
      <roles>
        <role n="0" descr="buyer">
          <vnrole vncls="13.5.1" vntheta="Agent"/>
        </role>
        <role n="1" descr="goods">
          <vnrole vncls="13.5.1" vntheta="Theme"/>
        </role>
        <role n="2" descr="seller">
          <vnrole vncls="13.5.1" vntheta="Source"/>
        </role>
        <role n="3" descr="price">
          <vnrole vncls="13.5.1" vntheta="Asset"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="cost">
    <roleset id="cost.01" name="have as its price" vncls="54.2">
      <roles>
        <role n="1" descr="goods">
          <vnrole vncls="54.2" vntheta="Theme"/>
        </role>
        <role n="2" descr="price">
          <vnrole vncls="54.2" vntheta="Value"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="bake">
    <roleset id="bake.01" name="make in an oven" vncls="26.3-1">
      <roles>
        <role n="0" descr="baker">
          <vnrole vncls="26.3-1" vntheta="Agent"/>
        </role>
        <role n="1" descr="thing baked">
          <vnrole vncls="26.3-1" vntheta="Product"/>
        </role>
        <role n="3" descr="one it is baked for">
          <vnrole vncls="26.3-1" vntheta="Beneficiary"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

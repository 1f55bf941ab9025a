<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="build">
    <roleset id="build.01" name="construct" vncls="26.1-1">
      <roles>
        <role n="0" descr="builder">
          <vnrole vncls="26.1-1" vntheta="Agent"/>
        </role>
        <role n="1" descr="thing built">
          <vnrole vncls="26.1-1" vntheta="Product"/>
        </role>
        <role n="2" descr="material">
          <vnrole vncls="26.1-1" vntheta="Material"/>
        </role>
        <role n="3" descr="one it is built for">
          <vnrole vncls="26.1-1" vntheta="Beneficiary"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

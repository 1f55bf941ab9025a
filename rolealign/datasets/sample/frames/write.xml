<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="write">
    <roleset id="write.01" name="set down on paper" vncls="37.11-1 26.7-2-1">
      <roles>
        <role n="0" descr="writer">
          <vnrole vncls="37.11-1" vntheta="Agent"/>
          <vnrole vncls="26.7-2-1" vntheta="Agent"/>
        </role>
        <role n="1" descr="thing written">
          <vnrole vncls="37.11-1" vntheta="Topic"/>
          <vnrole vncls="26.7-2-1" vntheta="Theme"/>
        </role>
        <role n="2" descr="intended reader">
          <vnrole vncls="37.11-1" vntheta="Recipient"/>
          <vnrole vncls="26.7-2-1" vntheta="Beneficiary"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="give">
    <roleset id="give.01" name="transfer" vncls="13.1-1">
      <roles>
        <role n="0" descr="giver">
          <vnrole vncls="13.1-1" vntheta="Agent"/>
        </role>
        <role n="1" descr="thing given">
          <vnrole vncls="13.1-1" vntheta="Theme"/>
        </role>
        <role n="2" descr="receiver">
          <vnrole vncls="13.1-1" vntheta="Recipient"/>
        </role>
      </roles>
    </roleset>
  </predicate>
  <predicate lemma="give_up">
    <roleset id="give.07" name="abandon" vncls="-">
      <roles>
        <role n="0" descr="one who stops trying"/>
        <role n="1" descr="thing abandoned"/>
      </roles>
    </roleset>
  </predicate>
</frameset>

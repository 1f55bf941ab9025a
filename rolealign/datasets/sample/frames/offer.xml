<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="offer">
    <roleset id="offer.01" name="make available" vncls="13.3">
      <roles>
        <role n="0" descr="one who offers">
          <vnrole vncls="13.3" vntheta="Agent"/>
        </role>
        <role n="1" descr="thing offered">
          <vnrole vncls="13.3" vntheta="Theme"/>
        </role>
        <role n="3" descr="one who may accept">
          <vnrole vncls="13.3" vntheta="Goal"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="persuade">
    <roleset id="persuade.01" name="talk into" vncls="59">
      <roles>
        <role n="0" descr="persuader">
          <vnrole vncls="59" vntheta="Agent"/>
        </role>
        <role n="1" descr="one persuaded">
          <vnrole vncls="59" vntheta="Patient"/>
        </role>
        <role n="2" descr="action agreed to">
          <vnrole vncls="59" vntheta="Result"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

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
      <example name="double object">
        <text>The baker gave the ferryman a loaf.</text>
        <arg n="0">The baker</arg>
        <rel>gave</rel>
        <arg n="2">the ferryman</arg>
        <arg n="1">a loaf</arg>
      </example>
      <example name="to-phrase">
        <text>She gave the crust to a gull on Sunday.</text>
        <arg n="0">She</arg>
        <rel>gave</rel>
        <arg n="1">the crust</arg>
        <arg n="2" f="to">a gull</arg>
        <arg n="M" f="TMP">on Sunday</arg>
      </example>
      <note>The giver need not lose what is given.</note>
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

<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="break">
    <roleset id="break.01" name="come or put into pieces" vncls="45.1 23.2">
      <roles>
        <role n="0" descr="breaker">
          <vnrole vncls="45.1" vntheta="Agent"/>
          <vnrole vncls="23.2" vntheta="Agent"/>
        </role>
        <role n="1" descr="thing broken">
          <vnrole vncls="45.1" vntheta="Patient"/>
          <vnrole vncls="23.2" vntheta="Patient"/>
        </role>
        <role n="2" descr="instrument">
          <vnrole vncls="45.1" vntheta="Instrument"/>
          <vnrole vncls="23.2" vntheta="Co-Patient"/>
        </role>
      </roles>
      <example name="transitive">
        <text>The cook broke a jug.</text>
        <arg n="0">The cook</arg>
        <rel>broke</rel>
        <arg n="1">a jug</arg>
      </example>
    </roleset>
  </predicate>
  <predicate lemma="break_down">
    <roleset id="break.12" name="stop working" vncls="-">
      <roles>
        <role n="1" descr="machine that fails"/>
      </roles>
    </roleset>
  </predicate>
</frameset>

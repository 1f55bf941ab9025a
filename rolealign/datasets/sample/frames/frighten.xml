<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="frighten">
    <roleset id="frighten.01" name="make afraid" vncls="31.1">
      <roles>
        <role n="0" descr="source of fright">
          <vnrole vncls="31.1" vntheta="Stimulus"/>
        </role>
        <role n="1" descr="one frightened">
          <vnrole vncls="31.1" vntheta="Experiencer"/>
        </role>
        <role n="2" descr="means"/>
      </roles>
      <example name="transitive">
        <text>The foghorn didn't frighten the goats.</text>
        <arg n="0">The foghorn</arg>
        <arg n="M" f="NEG">n't</arg>
        <rel>frighten</rel>
        <arg n="1">the goats</arg>
      </example>
    </roleset>
  </predicate>
</frameset>

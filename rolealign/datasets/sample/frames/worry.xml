<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="worry">
    <roleset id="worry.01" name="make anxious" vncls="31.1">
      <roles>
        <role n="0" descr="source of anxiety">
          <vnrole vncls="31.1" vntheta="Stimulus"/>
        </role>
        <role n="1" descr="one made anxious">
          <vnrole vncls="31.1" vntheta="Experiencer"/>
        </role>
      </roles>
    </roleset>
    <roleset id="worry.02" name="be anxious" vncls="31.3-2">
      <roles>
        <role n="0" descr="anxious one">
          <vnrole vncls="31.3-2" vntheta="Experiencer"/>
        </role>
        <role n="1" descr="matter of concern">
          <vnrole vncls="31.3-2" vntheta="Stimulus"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

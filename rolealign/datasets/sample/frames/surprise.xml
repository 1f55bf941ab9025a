<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="surprise">
    <roleset id="surprise.01" name="take unawares" vncls="31.1">
      <roles>
        <role n="0" descr="source of surprise">
          <vnrole vncls="31.1" vntheta="Stimulus"/>
        </role>
        <role n="1" descr="one surprised">
          <vnrole vncls="31.1" vntheta="Experiencer"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="please">
    <roleset id="please.01" name="make glad" vncls="31.1">
      <roles>
        <role n="0" descr="source of pleasure">
          <vnrole vncls="31.1" vntheta="Stimulus"/>
        </role>
        <role n="1" descr="one pleased">
          <vnrole vncls="31.1" vntheta="Experiencer"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

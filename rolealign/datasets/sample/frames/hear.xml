<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="hear">
    <roleset id="hear.01" name="perceive by ear" vncls="30.1-1-1">
      <roles>
        <role n="0" descr="hearer">
          <vnrole vncls="30.1-1-1" vntheta="Experiencer"/>
        </role>
        <role n="1" descr="what is heard">
          <vnrole vncls="30.1-1-1" vntheta="Stimulus"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

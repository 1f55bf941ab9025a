<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="see">
    <roleset id="see.01" name="perceive by eye" vncls="30.1-1">
      <roles>
        <role n="0" descr="one who sees">
          <vnrole vncls="30.1-1" vntheta="Experiencer"/>
        </role>
        <role n="1" descr="what is seen">
          <vnrole vncls="30.1-1" vntheta="Stimulus"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

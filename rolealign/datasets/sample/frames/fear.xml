<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="fear">
    <roleset id="fear.01" name="be afraid of" vncls="31.2-1">
      <roles>
        <role n="0" descr="one who is afraid">
          <vnrole vncls="31.2-1" vntheta="Experiencer"/>
        </role>
        <role n="1" descr="what is feared">
          <vnrole vncls="31.2-1" vntheta="Stimulus"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="admire">
    <roleset id="admire.01" name="think highly of" vncls="31.2">
      <roles>
        <role n="0" descr="admirer">
          <vnrole vncls="31.2" vntheta="Experiencer"/>
        </role>
        <role n="1" descr="what is admired">
          <vnrole vncls="31.2" vntheta="Stimulus"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

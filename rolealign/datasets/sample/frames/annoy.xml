<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="annoy">
    <roleset id="annoy.01" name="irritate" vncls="31.1">
      <roles>
        <role n="0" descr="source of irritation">
          <vnrole vncls="31.1" vntheta="Stimulus"/>
        </role>
        <role n="1" descr="one irritated">
          <vnrole vncls="31.1" vntheta="Experiencer"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

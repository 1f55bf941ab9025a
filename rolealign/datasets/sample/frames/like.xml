<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="like">
    <roleset id="like.01" name="be fond of" vncls="31.2-1 32.1-1-1">
      <roles>
        <role n="0" descr="one who likes">
          <vnrole vncls="31.2-1" vntheta="Experiencer"/>
          <vnrole vncls="32.1-1-1" vntheta="Pivot"/>
        </role>
        <role n="1" descr="what is liked">
          <vnrole vncls="31.2-1" vntheta="Stimulus"/>
          <vnrole vncls="32.1-1-1" vntheta="Theme"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="love">
    <roleset id="love.01" name="be very fond of" vncls="31.2-1">
      <roles>
        <role n="0" descr="one who loves">
          <vnrole vncls="31.2-1" vntheta="Experiencer"/>
        </role>
        <role n="1" descr="what is loved">
          <vnrole vncls="31.2-1" vntheta="Stimulus"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

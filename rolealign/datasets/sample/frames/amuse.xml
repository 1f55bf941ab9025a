<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="amuse">
    <roleset id="amuse.01" name="make merry" vncls="31.1">
      <roles>
        <role n="0" descr="source of amusement">
          <vnrole vncls="31.1" vntheta="Stimulus"/>
        </role>
        <role n="1" descr="one amused">
          <vnrole vncls="31.1" vntheta="Experiencer"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

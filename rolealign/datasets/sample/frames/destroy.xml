<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="destroy">
    <roleset id="destroy.01" name="ruin wholly" vncls="44">
      <roles>
        <role n="0" descr="destroyer">
          <vnrole vncls="44" vntheta="Agent"/>
        </role>
        <role n="1" descr="thing destroyed">
          <vnrole vncls="44" vntheta="Patient"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

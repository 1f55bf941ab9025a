<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="kill">
    <roleset id="kill.01" name="cause to die" vncls="42.1-1">
      <roles>
        <role n="0" descr="killer">
          <vnrole vncls="42.1-1" vntheta="Agent"/>
        </role>
        <role n="1" descr="one killed">
          <vnrole vncls="42.1-1" vntheta="Patient"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

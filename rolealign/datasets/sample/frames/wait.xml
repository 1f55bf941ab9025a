<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="wait">
    <roleset id="wait.01" name="stay until later" vncls="47.1-1">
      <roles>
        <role n="1" descr="one who waits">
          <vnrole vncls="47.1-1" vntheta="Theme"/>
        </role>
      </roles>
    </roleset>
  </predicate>
</frameset>

<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="repair">
    <roleset id="repair.01" name="mend" vncls="-">
      <roles>
        <role n="0" descr="mender"/>
        <role n="1" descr="thing mended"/>
      </roles>
    </roleset>
  </predicate>
</frameset>

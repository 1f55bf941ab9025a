<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="wake_up">
    <roleset id="wake.02" name="rouse from sleep" vncls="-">
      <roles>
        <role n="0" descr="cause of waking"/>
        <role n="1" descr="sleeper"/>
      </roles>
    </roleset>
  </predicate>
</frameset>

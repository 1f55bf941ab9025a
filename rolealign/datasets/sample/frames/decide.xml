<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="decide">
    <roleset id="decide.01" name="make up one's mind" vncls="-">
      <roles>
        <role n="0" descr="decider"/>
        <role n="1" descr="decision"/>
      </roles>
    </roleset>
  </predicate>
</frameset>

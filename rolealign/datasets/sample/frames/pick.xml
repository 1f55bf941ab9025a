<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="pick_up">
    <roleset id="pick.04" name="lift" vncls="-">
      <roles>
        <role n="0" descr="lifter"/>
        <role n="1" descr="thing lifted"/>
      </roles>
    </roleset>
  </predicate>
</frameset>

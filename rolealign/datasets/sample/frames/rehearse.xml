<?xml version="1.0" encoding="UTF-8"?>
<frameset>
  <predicate lemma="rehearse">
    <roleset id="rehearse.01" name="practise a piece" vncls="-">
      <roles>
        <role n="0" descr="performer"/>
        <role n="1" descr="piece practised"/>
      </roles>
    </roleset>
  </predicate>
</frameset>

<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="break-45.1">
  <MEMBERS>
    <MEMBER name="break" wn="" grouping=""/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Patient">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Instrument">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES/>
</VNCLASS>

<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="fill-9.8">
  <MEMBERS>
    <MEMBER name="fill" wn="" grouping=""/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Destination">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Theme">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES/>
</VNCLASS>

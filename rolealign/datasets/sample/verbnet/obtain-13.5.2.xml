<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="obtain-13.5.2">
  <MEMBERS>
    <MEMBER name="receive" wn="" grouping=""/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Theme">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES/>
</VNCLASS>

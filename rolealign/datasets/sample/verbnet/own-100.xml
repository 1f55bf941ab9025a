<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="own-100">
  <MEMBERS>
    <MEMBER name="own" wn="" grouping=""/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Pivot">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Theme">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES/>
</VNCLASS>

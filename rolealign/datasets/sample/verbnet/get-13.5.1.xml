<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="get-13.5.1">
  <MEMBERS>
    <MEMBER name="buy" wn="" grouping=""/>
    <MEMBER name="find" wn="" grouping=""/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Theme">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Source">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Asset">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES/>
</VNCLASS>

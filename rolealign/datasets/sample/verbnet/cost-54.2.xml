<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="cost-54.2">
  <MEMBERS>
    <MEMBER name="cost" wn="" grouping=""/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Theme">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Value">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES/>
</VNCLASS>

<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="bump-18.4">
  <MEMBERS>
    <MEMBER name="hit" wn="" grouping=""/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Location">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Theme">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES/>
</VNCLASS>

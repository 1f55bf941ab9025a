<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="escape-51.1">
  <MEMBERS>
    <MEMBER name="arrive" wn="" grouping=""/>
    <MEMBER name="fall" wn="" grouping=""/>
    <MEMBER name="rise" wn="" grouping=""/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Theme">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Destination">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Initial_Location">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES/>
</VNCLASS>

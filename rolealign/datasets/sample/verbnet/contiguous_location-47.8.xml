<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="contiguous_location-47.8">
  <MEMBERS>
    <MEMBER name="contain" wn="" grouping=""/>
    <MEMBER name="fill" wn="" grouping=""/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Theme">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Co-Theme">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES/>
</VNCLASS>

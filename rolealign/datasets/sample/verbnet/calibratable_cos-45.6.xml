<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="calibratable_cos-45.6">
  <MEMBERS/>
  <THEMROLES>
    <THEMROLE type="Patient">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Extent">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES>
    <VNSUBCLASS ID="calibratable_cos-45.6-1">
      <MEMBERS>
        <MEMBER name="fall" wn="" grouping=""/>
        <MEMBER name="rise" wn="" grouping=""/>
      </MEMBERS>
      <THEMROLES/>
      <FRAMES/>
      <SUBCLASSES/>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>

<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="force-59">
  <MEMBERS>
    <MEMBER name="persuade" wn="" grouping=""/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Patient">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Result">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES/>
</VNCLASS>

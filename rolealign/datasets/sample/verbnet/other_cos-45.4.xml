<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="other_cos-45.4">
  <MEMBERS>
    <MEMBER name="melt" wn="" grouping=""/>
    <MEMBER name="open" wn="" grouping=""/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Patient">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Instrument">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES/>
</VNCLASS>

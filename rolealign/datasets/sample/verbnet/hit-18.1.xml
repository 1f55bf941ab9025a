<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="hit-18.1">
  <MEMBERS/>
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
  <SUBCLASSES>
    <VNSUBCLASS ID="hit-18.1-1">
      <MEMBERS>
        <MEMBER name="hit" wn="" grouping=""/>
      </MEMBERS>
      <THEMROLES/>
      <FRAMES/>
      <SUBCLASSES/>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>

<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="build-26.1">
  <MEMBERS/>
  <THEMROLES>
    <THEMROLE type="Agent">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Product">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Material">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Beneficiary">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES>
    <VNSUBCLASS ID="build-26.1-1">
      <MEMBERS>
        <MEMBER name="build" wn="" grouping=""/>
      </MEMBERS>
      <THEMROLES/>
      <FRAMES/>
      <SUBCLASSES/>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>

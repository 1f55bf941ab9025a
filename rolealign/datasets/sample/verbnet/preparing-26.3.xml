<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="preparing-26.3">
  <MEMBERS/>
  <THEMROLES>
    <THEMROLE type="Agent">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Product">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Beneficiary">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES>
    <VNSUBCLASS ID="preparing-26.3-1">
      <MEMBERS>
        <MEMBER name="bake" wn="" grouping=""/>
      </MEMBERS>
      <THEMROLES/>
      <FRAMES/>
      <SUBCLASSES/>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>

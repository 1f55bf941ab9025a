<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="performance-26.7">
  <MEMBERS/>
  <THEMROLES>
    <THEMROLE type="Agent">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Theme">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Beneficiary">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES>
    <VNSUBCLASS ID="performance-26.7-2">
      <MEMBERS/>
      <THEMROLES/>
      <FRAMES/>
      <SUBCLASSES>
        <VNSUBCLASS ID="performance-26.7-2-1">
          <MEMBERS>
            <MEMBER name="write" wn="" grouping=""/>
          </MEMBERS>
          <THEMROLES/>
          <FRAMES/>
          <SUBCLASSES/>
        </VNSUBCLASS>
      </SUBCLASSES>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>

<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="exist-47.1">
  <MEMBERS/>
  <THEMROLES>
    <THEMROLE type="Theme">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES>
    <VNSUBCLASS ID="exist-47.1-1">
      <MEMBERS>
        <MEMBER name="wait" wn="" grouping=""/>
      </MEMBERS>
      <THEMROLES/>
      <FRAMES/>
      <SUBCLASSES/>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>

<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="try-61">
  <MEMBERS>
    <MEMBER name="try" wn="" grouping=""/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Theme">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES/>
</VNCLASS>

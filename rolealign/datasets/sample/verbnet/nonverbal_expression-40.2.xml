<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="nonverbal_expression-40.2">
  <MEMBERS>
    <MEMBER name="laugh" wn="" grouping=""/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES/>
</VNCLASS>

<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="future_having-13.3">
  <MEMBERS>
    <MEMBER name="leave" wn="" grouping=""/>
    <MEMBER name="offer" wn="" grouping=""/>
    <MEMBER name="promise" wn="" grouping=""/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Theme">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Goal">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES/>
</VNCLASS>

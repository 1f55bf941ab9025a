<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="leave-51.2">
  <MEMBERS/>
  <THEMROLES>
    <THEMROLE type="Theme">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Initial_Location">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES>
    <VNSUBCLASS ID="leave-51.2-1">
      <MEMBERS>
        <MEMBER name="leave" wn="" grouping=""/>
      </MEMBERS>
      <THEMROLES/>
      <FRAMES/>
      <SUBCLASSES/>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>

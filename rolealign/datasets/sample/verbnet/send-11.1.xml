<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="send-11.1">
  <MEMBERS/>
  <THEMROLES>
    <THEMROLE type="Agent">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Theme">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Destination">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES>
    <VNSUBCLASS ID="send-11.1-1">
      <MEMBERS>
        <MEMBER name="send" wn="" grouping=""/>
      </MEMBERS>
      <THEMROLES/>
      <FRAMES/>
      <SUBCLASSES/>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>

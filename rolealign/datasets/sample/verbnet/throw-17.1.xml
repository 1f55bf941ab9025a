<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="throw-17.1">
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
    <VNSUBCLASS ID="throw-17.1-1">
      <MEMBERS/>
      <THEMROLES/>
      <FRAMES/>
      <SUBCLASSES>
        <VNSUBCLASS ID="throw-17.1-1-1">
          <MEMBERS>
            <MEMBER name="throw" wn="" grouping=""/>
          </MEMBERS>
          <THEMROLES/>
          <FRAMES/>
          <SUBCLASSES/>
        </VNSUBCLASS>
      </SUBCLASSES>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>

<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="run-51.3.2">
  <MEMBERS/>
  <THEMROLES>
    <THEMROLE type="Theme">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES>
    <VNSUBCLASS ID="run-51.3.2-2">
      <MEMBERS/>
      <THEMROLES/>
      <FRAMES/>
      <SUBCLASSES>
        <VNSUBCLASS ID="run-51.3.2-2-1">
          <MEMBERS>
            <MEMBER name="walk" wn="" grouping=""/>
          </MEMBERS>
          <THEMROLES/>
          <FRAMES/>
          <SUBCLASSES/>
        </VNSUBCLASS>
      </SUBCLASSES>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>

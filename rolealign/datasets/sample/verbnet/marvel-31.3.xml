<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="marvel-31.3">
  <MEMBERS/>
  <THEMROLES>
    <THEMROLE type="Experiencer">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Stimulus">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES>
    <VNSUBCLASS ID="marvel-31.3-2">
      <MEMBERS>
        <MEMBER name="worry" wn="" grouping=""/>
      </MEMBERS>
      <THEMROLES/>
      <FRAMES/>
      <SUBCLASSES/>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>

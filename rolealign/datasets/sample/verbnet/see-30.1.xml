<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="see-30.1">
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
    <VNSUBCLASS ID="see-30.1-1">
      <MEMBERS>
        <MEMBER name="see" wn="" grouping=""/>
      </MEMBERS>
      <THEMROLES/>
      <FRAMES/>
      <SUBCLASSES>
        <VNSUBCLASS ID="see-30.1-1-1">
          <MEMBERS>
            <MEMBER name="hear" wn="" grouping=""/>
          </MEMBERS>
          <THEMROLES/>
          <FRAMES/>
          <SUBCLASSES/>
        </VNSUBCLASS>
      </SUBCLASSES>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>

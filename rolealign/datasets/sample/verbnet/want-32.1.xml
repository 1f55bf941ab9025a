<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="want-32.1">
  <MEMBERS/>
  <THEMROLES>
    <THEMROLE type="Pivot">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Theme">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES>
    <VNSUBCLASS ID="want-32.1-1">
      <MEMBERS/>
      <THEMROLES/>
      <FRAMES/>
      <SUBCLASSES>
        <VNSUBCLASS ID="want-32.1-1-1">
          <MEMBERS>
            <MEMBER name="like" wn="" grouping=""/>
            <MEMBER name="want" wn="" grouping=""/>
          </MEMBERS>
          <THEMROLES/>
          <FRAMES/>
          <SUBCLASSES/>
        </VNSUBCLASS>
      </SUBCLASSES>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>

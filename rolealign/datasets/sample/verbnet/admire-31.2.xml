<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="admire-31.2">
  <MEMBERS>
    <MEMBER name="admire" wn="" grouping=""/>
    <MEMBER name="believe" wn="" grouping=""/>
  </MEMBERS>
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
    <VNSUBCLASS ID="admire-31.2-1">
      <MEMBERS>
        <MEMBER name="fear" wn="" grouping=""/>
        <MEMBER name="like" wn="" grouping=""/>
        <MEMBER name="love" wn="" grouping=""/>
      </MEMBERS>
      <THEMROLES/>
      <FRAMES/>
      <SUBCLASSES/>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>

<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="amuse-31.1">
  <MEMBERS>
    <MEMBER name="amuse" wn="" grouping=""/>
    <MEMBER name="annoy" wn="" grouping=""/>
    <MEMBER name="frighten" wn="" grouping=""/>
    <MEMBER name="please" wn="" grouping=""/>
    <MEMBER name="surprise" wn="" grouping=""/>
    <MEMBER name="worry" wn="" grouping=""/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Stimulus">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Experiencer">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES/>
  <SUBCLASSES/>
</VNCLASS>

<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="put-9.1">
  <MEMBERS/>
  <THEMROLES>
    <THEMROLE type="Agent">
      <SELRESTRS>
        <SELRESTR Value="+" type="animate"/>
      </SELRESTRS>
    </THEMROLE>
    <THEMROLE type="Theme">
      <SELRESTRS>
        <SELRESTR Value="+" type="concrete"/>
      </SELRESTRS>
    </THEMROLE>
    <THEMROLE type="Destination">
      <SELRESTRS>
        <SELRESTR Value="+" type="location"/>
        <SELRESTR Value="-" type="region"/>
      </SELRESTRS>
    </THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="place"/>
      <EXAMPLES><EXAMPLE>The cook put a jug on the sill.</EXAMPLE></EXAMPLES>
      <SYNTAX>
        <NP value="Agent"/>
        <VERB/>
        <NP value="Theme"/>
        <PREP><SELRESTRS><SELRESTR Value="+" type="loc"/></SELRESTRS></PREP>
        <NP value="Destination"/>
      </SYNTAX>
      <SEMANTICS>
        <PRED bool="!" value="at"><ARGS><ARG type="Event" value="before"/><ARG type="ThemRole" value="Theme"/><ARG type="ThemRole" value="Destination"/></ARGS></PRED>
        <PRED value="at"><ARGS><ARG type="Event" value="after"/><ARG type="ThemRole" value="Theme"/><ARG type="ThemRole" value="Destination"/></ARGS></PRED>
      </SEMANTICS>
    </FRAME>
  </FRAMES>
  <SUBCLASSES>
    <VNSUBCLASS ID="put-9.1-2">
      <MEMBERS>
        <MEMBER name="put" wn="" grouping=""/>
      </MEMBERS>
      <THEMROLES/>
      <FRAMES/>
      <SUBCLASSES/>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>

<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="give-13.1">
  <MEMBERS/>
  <THEMROLES>
    <THEMROLE type="Agent">
      <SELRESTRS logic="or">
        <SELRESTR Value="+" type="animate"/>
        <SELRESTR Value="+" type="organization"/>
      </SELRESTRS>
    </THEMROLE>
    <THEMROLE type="Theme">
      <SELRESTRS/>
    </THEMROLE>
    <THEMROLE type="Recipient">
      <SELRESTRS logic="or">
        <SELRESTR Value="+" type="animate"/>
        <SELRESTR Value="+" type="organization"/>
      </SELRESTRS>
    </THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="to-phrase"/>
      <EXAMPLES><EXAMPLE>The baker sold a loaf to the ferryman.</EXAMPLE></EXAMPLES>
      <SYNTAX>
        <NP value="Agent"/>
        <VERB/>
        <NP value="Theme"/>
        <PREP value="to"/>
        <NP value="Recipient"/>
      </SYNTAX>
      <SEMANTICS>
        <PRED value="holds"><ARGS><ARG type="Event" value="before"/><ARG type="ThemRole" value="Agent"/><ARG type="ThemRole" value="Theme"/></ARGS></PRED>
        <PRED bool="!" value="holds"><ARGS><ARG type="Event" value="after"/><ARG type="ThemRole" value="Agent"/><ARG type="ThemRole" value="Theme"/></ARGS></PRED>
        <PRED value="holds"><ARGS><ARG type="Event" value="after"/><ARG type="ThemRole" value="Recipient"/><ARG type="ThemRole" value="Theme"/></ARGS></PRED>
      </SEMANTICS>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="double object"/>
      <EXAMPLES><EXAMPLE>The baker sold the ferryman a loaf.</EXAMPLE></EXAMPLES>
      <SYNTAX>
        <NP value="Agent"/>
        <VERB/>
        <NP value="Recipient"/>
        <NP value="Theme"/>
      </SYNTAX>
      <SEMANTICS>
        <PRED value="holds"><ARGS><ARG type="Event" value="before"/><ARG type="ThemRole" value="Agent"/><ARG type="ThemRole" value="Theme"/></ARGS></PRED>
        <PRED bool="!" value="holds"><ARGS><ARG type="Event" value="after"/><ARG type="ThemRole" value="Agent"/><ARG type="ThemRole" value="Theme"/></ARGS></PRED>
        <PRED value="holds"><ARGS><ARG type="Event" value="after"/><ARG type="ThemRole" value="Recipient"/><ARG type="ThemRole" value="Theme"/></ARGS></PRED>
      </SEMANTICS>
    </FRAME>
  </FRAMES>
  <SUBCLASSES>
    <VNSUBCLASS ID="give-13.1-1">
      <MEMBERS>
        <MEMBER name="give" wn="" grouping=""/>
        <MEMBER name="sell" wn="" grouping=""/>
      </MEMBERS>
      <THEMROLES/>
      <FRAMES/>
      <SUBCLASSES/>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>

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
      <SELRESTRS>
        <SELRESTR Value="+" type="animate"/>
      </SELRESTRS>
    </THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="transitive"/>
      <EXAMPLES><EXAMPLE>The foghorn frightened the goats.</EXAMPLE></EXAMPLES>
      <SYNTAX>
        <NP value="Stimulus"/>
        <VERB/>
        <NP value="Experiencer"/>
      </SYNTAX>
      <SEMANTICS>
        <PRED value="feels"><ARGS><ARG type="Event" value="after"/><ARG type="ThemRole" value="Experiencer"/><ARG type="ThemRole" value="Stimulus"/></ARGS></PRED>
      </SEMANTICS>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="middle"/>
      <EXAMPLES><EXAMPLE>Goats frighten at once.</EXAMPLE></EXAMPLES>
      <SYNTAX>
        <NP value="Experiencer"/>
        <VERB/>
      </SYNTAX>
      <SEMANTICS>
        <PRED value="feels"><ARGS><ARG type="Event" value="after"/><ARG type="ThemRole" value="Experiencer"/><ARG type="ThemRole" value="?Stimulus"/></ARGS></PRED>
      </SEMANTICS>
    </FRAME>
  </FRAMES>
  <SUBCLASSES/>
</VNCLASS>

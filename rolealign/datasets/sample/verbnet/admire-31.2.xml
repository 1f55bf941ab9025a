<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="admire-31.2">
  <MEMBERS>
    <MEMBER name="admire" wn="" grouping=""/>
    <MEMBER name="believe" wn="" grouping=""/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Experiencer">
      <SELRESTRS>
        <SELRESTR Value="+" type="animate"/>
      </SELRESTRS>
    </THEMROLE>
    <THEMROLE type="Stimulus">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="transitive"/>
      <EXAMPLES><EXAMPLE>The pilot admired the lighthouse.</EXAMPLE></EXAMPLES>
      <SYNTAX>
        <NP value="Experiencer"/>
        <VERB/>
        <NP value="Stimulus"/>
      </SYNTAX>
      <SEMANTICS>
        <PRED value="feels"><ARGS><ARG type="Event" value="during"/><ARG type="ThemRole" value="Experiencer"/><ARG type="ThemRole" value="Stimulus"/></ARGS></PRED>
      </SEMANTICS>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="clause"/>
      <EXAMPLES><EXAMPLE>The pilot feared that the fog would stay.</EXAMPLE></EXAMPLES>
      <SYNTAX>
        <NP value="Experiencer"/>
        <VERB/>
        <NP value="Stimulus"><SYNRESTRS><SYNRESTR Value="+" type="that_comp"/></SYNRESTRS></NP>
      </SYNTAX>
      <SEMANTICS>
        <PRED value="feels"><ARGS><ARG type="Event" value="during"/><ARG type="ThemRole" value="Experiencer"/><ARG type="ThemRole" value="Stimulus"/></ARGS></PRED>
      </SEMANTICS>
    </FRAME>
  </FRAMES>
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

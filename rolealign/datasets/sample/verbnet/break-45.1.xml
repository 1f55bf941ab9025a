<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="break-45.1">
  <MEMBERS>
    <MEMBER name="break" wn="" grouping=""/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent">
      <SELRESTRS>
        <SELRESTR Value="+" type="int_control"/>
      </SELRESTRS>
    </THEMROLE>
    <THEMROLE type="Patient">
      <SELRESTRS>
        <SELRESTR Value="+" type="solid"/>
      </SELRESTRS>
    </THEMROLE>
    <THEMROLE type="Instrument">
      <SELRESTRS>
        <SELRESTR Value="+" type="solid"/>
      </SELRESTRS>
    </THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="transitive"/>
      <EXAMPLES><EXAMPLE>The cook broke a jug.</EXAMPLE></EXAMPLES>
      <SYNTAX>
        <NP value="Agent"/>
        <VERB/>
        <NP value="Patient"/>
      </SYNTAX>
      <SEMANTICS>
        <PRED value="acts"><ARGS><ARG type="Event" value="during"/><ARG type="ThemRole" value="Agent"/></ARGS></PRED>
        <PRED bool="!" value="whole"><ARGS><ARG type="Event" value="after"/><ARG type="ThemRole" value="Patient"/></ARGS></PRED>
      </SEMANTICS>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="intransitive"/>
      <EXAMPLES><EXAMPLE>The jug broke.</EXAMPLE></EXAMPLES>
      <SYNTAX>
        <NP value="Patient"/>
        <VERB/>
      </SYNTAX>
      <SEMANTICS>
        <PRED bool="!" value="whole"><ARGS><ARG type="Event" value="after"/><ARG type="ThemRole" value="Patient"/></ARGS></PRED>
      </SEMANTICS>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="with-phrase"/>
      <EXAMPLES><EXAMPLE>The cook broke the ice with a ladle.</EXAMPLE></EXAMPLES>
      <SYNTAX>
        <NP value="Agent"/>
        <VERB/>
        <NP value="Patient"/>
        <PREP value="with"/>
        <NP value="Instrument"/>
      </SYNTAX>
      <SEMANTICS>
        <PRED value="uses"><ARGS><ARG type="Event" value="during"/><ARG type="ThemRole" value="Agent"/><ARG type="ThemRole" value="Instrument"/></ARGS></PRED>
        <PRED bool="!" value="whole"><ARGS><ARG type="Event" value="after"/><ARG type="ThemRole" value="Patient"/></ARGS></PRED>
      </SEMANTICS>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="instrument as subject"/>
      <EXAMPLES><EXAMPLE>A hailstone broke the pane.</EXAMPLE></EXAMPLES>
      <SYNTAX>
        <NP value="Instrument"/>
        <VERB/>
        <NP value="Patient"/>
      </SYNTAX>
      <SEMANTICS>
        <PRED value="touches"><ARGS><ARG type="Event" value="during"/><ARG type="ThemRole" value="Instrument"/><ARG type="ThemRole" value="Patient"/></ARGS></PRED>
        <PRED bool="!" value="whole"><ARGS><ARG type="Event" value="after"/><ARG type="ThemRole" value="Patient"/></ARGS></PRED>
      </SEMANTICS>
    </FRAME>
  </FRAMES>
  <SUBCLASSES/>
</VNCLASS>

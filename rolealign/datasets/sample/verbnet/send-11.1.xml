<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="send-11.1">
  <MEMBERS/>
  <THEMROLES>
    <THEMROLE type="Agent">
      <SELRESTRS logic="or">
        <SELRESTR Value="+" type="animate"/>
        <SELRESTR Value="+" type="organization"/>
      </SELRESTRS>
    </THEMROLE>
    <THEMROLE type="Theme">
      <SELRESTRS>
        <SELRESTR Value="+" type="concrete"/>
      </SELRESTRS>
    </THEMROLE>
    <THEMROLE type="Destination">
      <SELRESTRS/>
    </THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="transitive"/>
      <EXAMPLES><EXAMPLE>The clerk sent a crate.</EXAMPLE></EXAMPLES>
      <SYNTAX>
        <NP value="Agent"/>
        <VERB/>
        <NP value="Theme"/>
      </SYNTAX>
      <SEMANTICS>
        <PRED value="moves"><ARGS><ARG type="Event" value="during"/><ARG type="ThemRole" value="Theme"/></ARGS></PRED>
      </SEMANTICS>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="to-phrase"/>
      <EXAMPLES><EXAMPLE>The clerk sent a crate to the island.</EXAMPLE></EXAMPLES>
      <SYNTAX>
        <NP value="Agent"/>
        <VERB/>
        <NP value="Theme"/>
        <PREP value="to"/>
        <NP value="Destination"/>
      </SYNTAX>
      <SEMANTICS>
        <PRED bool="!" value="at"><ARGS><ARG type="Event" value="before"/><ARG type="ThemRole" value="Theme"/><ARG type="ThemRole" value="Destination"/></ARGS></PRED>
        <PRED value="at"><ARGS><ARG type="Event" value="after"/><ARG type="ThemRole" value="Theme"/><ARG type="ThemRole" value="Destination"/></ARGS></PRED>
      </SEMANTICS>
    </FRAME>
  </FRAMES>
  <SUBCLASSES>
    <VNSUBCLASS ID="send-11.1-1">
      <MEMBERS>
        <MEMBER name="send" wn="" grouping=""/>
      </MEMBERS>
      <THEMROLES/>
      <FRAMES/>
      <SUBCLASSES/>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>

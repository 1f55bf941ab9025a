<?xml version="1.0" encoding="UTF-8"?>
<verbnet-framenet_MappingData>
  <vncls class="31.2" vnmember="admire" fnframe="Judgment" fnlexent=""/>
  <vncls class="31.1" vnmember="amuse" fnframe="Experiencer_obj" fnlexent=""/>
  <vncls class="51.1" vnmember="arrive" fnframe="Arriving" fnlexent=""/>
  <vncls class="26.3-1" vnmember="bake" fnframe="Cooking_creation" fnlexent=""/>
  <vncls class="26.1-1" vnmember="build" fnframe="Building" fnlexent=""/>
  <vncls class="13.5.1" vnmember="buy" fnframe="Commerce_buy" fnlexent=""/>
  <vncls class="11.4" vnmember="carry" fnframe="Bringing" fnlexent=""/>
  <vncls class="54.2" vnmember="cost" fnframe="Expensiveness" fnlexent=""/>
  <vncls class="21.1-1" vnmember="cut" fnframe="Cutting" fnlexent=""/>
  <vncls class="44" vnmember="destroy" fnframe="Destroying" fnlexent=""/>
  <vncls class="39.1-1" vnmember="eat" fnframe="Ingestion" fnlexent=""/>
  <vncls class="31.2-1" vnmember="fear" fnframe="Experiencer_focus" fnlexent=""/>
  <vncls class="31.1" vnmember="frighten" fnframe="Experiencer_obj" fnlexent=""/>
  <vncls class="13.1-1" vnmember="give" fnframe="Giving" fnlexent=""/>
  <vncls class="30.1-1-1" vnmember="hear" fnframe="Perception_experience" fnlexent=""/>
  <vncls class="42.1-1" vnmember="kill" fnframe="Killing" fnlexent=""/>
  <vncls class="29.5-1" vnmember="know" fnframe="Awareness" fnlexent=""/>
  <vncls class="51.2-1" vnmember="leave" fnframe="Departing" fnlexent=""/>
  <vncls class="31.2-1" vnmember="love" fnframe="Experiencer_focus" fnlexent=""/>
  <vncls class="45.4" vnmember="melt" fnframe="Change_of_phase" fnlexent=""/>
  <vncls class="100" vnmember="own" fnframe="Possession" fnlexent=""/>
  <vncls class="59" vnmember="persuade" fnframe="Suasion" fnlexent=""/>
  <vncls class="9.1-2" vnmember="put" fnframe="Placing" fnlexent=""/>
  <vncls class="13.5.2" vnmember="receive" fnframe="Receiving" fnlexent=""/>
  <vncls class="37.7-1" vnmember="say" fnframe="Statement" fnlexent=""/>
  <vncls class="30.1-1" vnmember="see" fnframe="Perception_experience" fnlexent=""/>
  <vncls class="13.1-1" vnmember="sell" fnframe="Commerce_sell" fnlexent=""/>
  <vncls class="11.1-1" vnmember="send" fnframe="Sending" fnlexent=""/>
  <vncls class="10.5-1" vnmember="steal" fnframe="Theft" fnlexent=""/>
  <vncls class="31.1" vnmember="surprise" fnframe="Experiencer_obj" fnlexent=""/>
  <vncls class="37.1.1-1-1" vnmember="teach" fnframe="Education_teaching" fnlexent=""/>
  <vncls class="37.2-1" vnmember="tell" fnframe="Telling" fnlexent=""/>
  <vncls class="61" vnmember="try" fnframe="Attempt" fnlexent=""/>
  <vncls class="51.3.2-2-1" vnmember="walk" fnframe="Self_motion" fnlexent=""/>
  <vncls class="32.1-1-1" vnmember="want" fnframe="Desiring" fnlexent=""/>
</verbnet-framenet_MappingData>

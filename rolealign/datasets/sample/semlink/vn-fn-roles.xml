<?xml version="1.0" encoding="UTF-8"?>
<verbnetRoles-framenetFEs_RoleMappingData>
  <vncls class="31.2" fnframe="Judgment">
    <roles>
      <role fnrole="Cognizer" vnrole="Experiencer"/>
      <role fnrole="Evaluee" vnrole="Stimulus"/>
    </roles>
  </vncls>
  <vncls class="31.1" fnframe="Experiencer_obj">
    <roles>
      <role fnrole="Stimulus" vnrole="Stimulus"/>
      <role fnrole="Experiencer" vnrole="Experiencer"/>
    </roles>
  </vncls>
  <vncls class="51.1" fnframe="Arriving">
    <roles>
      <role fnrole="Theme" vnrole="Theme"/>
      <role fnrole="Goal" vnrole="Destination"/>
    </roles>
  </vncls>
  <vncls class="26.3-1" fnframe="Cooking_creation">
    <roles>
      <role fnrole="Cook" vnrole="Agent"/>
      <role fnrole="Produced_food" vnrole="Product"/>
      <role fnrole="Recipient" vnrole="Beneficiary"/>
    </roles>
  </vncls>
  <vncls class="26.1-1" fnframe="Building">
    <roles>
      <role fnrole="Agent" vnrole="Agent"/>
      <role fnrole="Created_entity" vnrole="Product"/>
      <role fnrole="Components" vnrole="Material"/>
    </roles>
  </vncls>
  <vncls class="13.5.1" fnframe="Commerce_buy">
    <roles>
      <role fnrole="Buyer" vnrole="Agent"/>
      <role fnrole="Goods" vnrole="Theme"/>
      <role fnrole="Seller" vnrole="Source"/>
      <role fnrole="Money" vnrole="Asset"/>
    </roles>
  </vncls>
  <vncls class="11.4" fnframe="Bringing">
    <roles>
      <role fnrole="Agent" vnrole="Agent"/>
      <role fnrole="Theme" vnrole="Theme"/>
    </roles>
  </vncls>
  <vncls class="54.2" fnframe="Expensiveness">
    <roles>
      <role fnrole="Goods" vnrole="Theme"/>
      <role fnrole="Asset" vnrole="Value"/>
    </roles>
  </vncls>
  <vncls class="21.1-1" fnframe="Cutting">
    <roles>
      <role fnrole="Agent" vnrole="Agent"/>
      <role fnrole="Item" vnrole="Patient"/>
      <role fnrole="Instrument" vnrole="Instrument"/>
    </roles>
  </vncls>
  <vncls class="44" fnframe="Destroying">
    <roles>
      <role fnrole="Destroyer" vnrole="Agent"/>
      <role fnrole="Cause" vnrole="Agent"/>
      <role fnrole="Undergoer" vnrole="Patient"/>
    </roles>
  </vncls>
  <vncls class="39.1-1" fnframe="Ingestion">
    <roles>
      <role fnrole="Ingestor" vnrole="Agent"/>
      <role fnrole="Ingestibles" vnrole="Patient"/>
    </roles>
  </vncls>
  <vncls class="31.2-1" fnframe="Experiencer_focus">
    <roles>
      <role fnrole="Experiencer" vnrole="Experiencer"/>
      <role fnrole="Content" vnrole="Stimulus"/>
    </roles>
  </vncls>
  <vncls class="13.1-1" fnframe="Giving">
    <roles>
      <role fnrole="Donor" vnrole="Agent"/>
      <role fnrole="Theme" vnrole="Theme"/>
      <role fnrole="Recipient" vnrole="Recipient"/>
    </roles>
  </vncls>
  <vncls class="30.1-1-1" fnframe="Perception_experience">
    <roles>
      <role fnrole="Perceiver_passive" vnrole="Experiencer"/>
      <role fnrole="Phenomenon" vnrole="Stimulus"/>
    </roles>
  </vncls>
  <vncls class="42.1-1" fnframe="Killing">
    <roles>
      <role fnrole="Killer" vnrole="Agent"/>
      <role fnrole="Cause" vnrole="Agent"/>
      <role fnrole="Victim" vnrole="Patient"/>
    </roles>
  </vncls>
  <vncls class="29.5-1" fnframe="Awareness">
    <roles>
      <role fnrole="Cognizer" vnrole="Agent"/>
      <role fnrole="Content" vnrole="Theme"/>
    </roles>
  </vncls>
  <vncls class="51.2-1" fnframe="Departing">
    <roles>
      <role fnrole="Theme" vnrole="Theme"/>
      <role fnrole="Source" vnrole="Initial_Location"/>
    </roles>
  </vncls>
  <vncls class="45.4" fnframe="Change_of_phase">
    <roles>
      <role fnrole="Undergoer" vnrole="Patient"/>
    </roles>
  </vncls>
  <vncls class="100" fnframe="Possession">
    <roles>
      <role fnrole="Owner" vnrole="Pivot"/>
      <role fnrole="Possession" vnrole="Theme"/>
    </roles>
  </vncls>
  <vncls class="59" fnframe="Suasion">
    <roles>
      <role fnrole="Speaker" vnrole="Agent"/>
      <role fnrole="Addressee" vnrole="Patient"/>
      <role fnrole="Content" vnrole="Result"/>
    </roles>
  </vncls>
  <vncls class="9.1-2" fnframe="Placing">
    <roles>
      <role fnrole="Agent" vnrole="Agent"/>
      <role fnrole="Theme" vnrole="Theme"/>
      <role fnrole="Goal" vnrole="Destination"/>
    </roles>
  </vncls>
  <vncls class="13.5.2" fnframe="Receiving">
    <roles>
      <role fnrole="Recipient" vnrole="Agent"/>
      <role fnrole="Theme" vnrole="Theme"/>
    </roles>
  </vncls>
  <vncls class="37.7-1" fnframe="Statement">
    <roles>
      <role fnrole="Speaker" vnrole="Agent"/>
      <role fnrole="Message" vnrole="Topic"/>
    </roles>
  </vncls>
  <vncls class="30.1-1" fnframe="Perception_experience">
    <roles>
      <role fnrole="Perceiver_passive" vnrole="Experiencer"/>
      <role fnrole="Phenomenon" vnrole="Stimulus"/>
    </roles>
  </vncls>
  <vncls class="13.1-1" fnframe="Commerce_sell">
    <roles>
      <role fnrole="Seller" vnrole="Agent"/>
      <role fnrole="Goods" vnrole="Theme"/>
      <role fnrole="Buyer" vnrole="Recipient"/>
    </roles>
  </vncls>
  <vncls class="11.1-1" fnframe="Sending">
    <roles>
      <role fnrole="Sender" vnrole="Agent"/>
      <role fnrole="Theme" vnrole="Theme"/>
      <role fnrole="Recipient" vnrole="Destination"/>
      <role fnrole="Goal" vnrole="Destination"/>
    </roles>
  </vncls>
  <vncls class="10.5-1" fnframe="Theft">
    <roles>
      <role fnrole="Perpetrator" vnrole="Agent"/>
      <role fnrole="Goods" vnrole="Theme"/>
      <role fnrole="Source" vnrole="Source"/>
    </roles>
  </vncls>
  <vncls class="37.1.1-1-1" fnframe="Education_teaching">
    <roles>
      <role fnrole="Teacher" vnrole="Agent"/>
      <role fnrole="Subject" vnrole="Topic"/>
      <role fnrole="Student" vnrole="Recipient"/>
    </roles>
  </vncls>
  <vncls class="37.2-1" fnframe="Telling">
    <roles>
      <role fnrole="Speaker" vnrole="Agent"/>
      <role fnrole="Message" vnrole="Topic"/>
      <role fnrole="Addressee" vnrole="Recipient"/>
    </roles>
  </vncls>
  <vncls class="61" fnframe="Attempt">
    <roles>
      <role fnrole="Agent" vnrole="Agent"/>
      <role fnrole="Goal" vnrole="Theme"/>
    </roles>
  </vncls>
  <vncls class="51.3.2-2-1" fnframe="Self_motion">
    <roles>
      <role fnrole="Self_mover" vnrole="Theme"/>
    </roles>
  </vncls>
  <vncls class="32.1-1-1" fnframe="Desiring">
    <roles>
      <role fnrole="Experiencer" vnrole="Pivot"/>
      <role fnrole="Event" vnrole="Theme"/>
    </roles>
  </vncls>
</verbnetRoles-framenetFEs_RoleMappingData>

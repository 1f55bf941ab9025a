<?xml version="1.0" encoding="UTF-8"?>
<pbvn-typemap>
  <predicate lemma="admire">
    <argmap pb-roleset="admire.01" vn-class="31.2">
      <role pb-arg="0" vn-theta="Experiencer"/>
      <role pb-arg="1" vn-theta="Stimulus"/>
    </argmap>
  </predicate>
  <predicate lemma="amuse">
    <argmap pb-roleset="amuse.01" vn-class="31.1">
      <role pb-arg="0" vn-theta="Stimulus"/>
      <role pb-arg="1" vn-theta="Experiencer"/>
    </argmap>
  </predicate>
  <predicate lemma="annoy">
    <argmap pb-roleset="annoy.01" vn-class="31.1">
      <role pb-arg="0" vn-theta="Stimulus"/>
      <role pb-arg="1" vn-theta="Experiencer"/>
    </argmap>
  </predicate>
  <predicate lemma="arrive">
    <argmap pb-roleset="arrive.01" vn-class="51.1">
      <role pb-arg="1" vn-theta="Theme"/>
      <role pb-arg="4" vn-theta="Destination"/>
    </argmap>
  </predicate>
  <predicate lemma="bake">
    <argmap pb-roleset="bake.01" vn-class="26.3-1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Product"/>
      <role pb-arg="3" vn-theta="Beneficiary"/>
    </argmap>
  </predicate>
  <predicate lemma="begin">
    <argmap pb-roleset="begin.01" vn-class="55.1-1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Theme"/>
    </argmap>
  </predicate>
  <predicate lemma="believe">
    <argmap pb-roleset="believe.01" vn-class="29.5-1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Theme"/>
    </argmap>
    <argmap pb-roleset="believe.01" vn-class="31.2">
      <role pb-arg="0" vn-theta="Experiencer"/>
      <role pb-arg="1" vn-theta="Stimulus"/>
    </argmap>
  </predicate>
  <predicate lemma="break">
    <argmap pb-roleset="break.01" vn-class="45.1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Patient"/>
      <role pb-arg="2" vn-theta="Instrument"/>
    </argmap>
    <argmap pb-roleset="break.01" vn-class="23.2">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Patient"/>
      <role pb-arg="2" vn-theta="Co-Patient"/>
    </argmap>
  </predicate>
  <predicate lemma="build">
    <argmap pb-roleset="build.01" vn-class="26.1-1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Product"/>
      <role pb-arg="2" vn-theta="Material"/>
      <role pb-arg="3" vn-theta="Beneficiary"/>
    </argmap>
  </predicate>
  <predicate lemma="buy">
    <argmap pb-roleset="buy.01" vn-class="13.5.1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Theme"/>
      <role pb-arg="2" vn-theta="Source"/>
      <role pb-arg="3" vn-theta="Asset"/>
    </argmap>
  </predicate>
  <predicate lemma="carry">
    <argmap pb-roleset="carry.01" vn-class="11.4">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Theme"/>
    </argmap>
  </predicate>
  <predicate lemma="contain">
    <argmap pb-roleset="contain.01" vn-class="47.8">
      <role pb-arg="0" vn-theta="Theme"/>
      <role pb-arg="1" vn-theta="Co-Theme"/>
    </argmap>
  </predicate>
  <predicate lemma="cost">
    <argmap pb-roleset="cost.01" vn-class="54.2">
      <role pb-arg="1" vn-theta="Theme"/>
      <role pb-arg="2" vn-theta="Value"/>
    </argmap>
  </predicate>
  <predicate lemma="cut">
    <argmap pb-roleset="cut.01" vn-class="21.1-1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Patient"/>
      <role pb-arg="3" vn-theta="Instrument"/>
    </argmap>
  </predicate>
  <predicate lemma="destroy">
    <argmap pb-roleset="destroy.01" vn-class="44">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Patient"/>
    </argmap>
  </predicate>
  <predicate lemma="eat">
    <argmap pb-roleset="eat.01" vn-class="39.1-1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Patient"/>
    </argmap>
  </predicate>
  <predicate lemma="fall">
    <argmap pb-roleset="fall.01" vn-class="51.1">
      <role pb-arg="1" vn-theta="Theme"/>
      <role pb-arg="3" vn-theta="Initial_Location"/>
      <role pb-arg="4" vn-theta="Destination"/>
    </argmap>
    <argmap pb-roleset="fall.01" vn-class="45.6-1">
      <role pb-arg="1" vn-theta="Patient"/>
      <role pb-arg="2" vn-theta="Extent"/>
    </argmap>
  </predicate>
  <predicate lemma="fear">
    <argmap pb-roleset="fear.01" vn-class="31.2-1">
      <role pb-arg="0" vn-theta="Experiencer"/>
      <role pb-arg="1" vn-theta="Stimulus"/>
    </argmap>
  </predicate>
  <predicate lemma="fill">
    <argmap pb-roleset="fill.01" vn-class="9.8">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Destination"/>
      <role pb-arg="2" vn-theta="Theme"/>
    </argmap>
    <argmap pb-roleset="fill.01" vn-class="47.8">
      <role pb-arg="1" vn-theta="Theme"/>
      <role pb-arg="2" vn-theta="Co-Theme"/>
    </argmap>
  </predicate>
  <predicate lemma="find">
    <argmap pb-roleset="find.01" vn-class="13.5.1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Theme"/>
    </argmap>
    <argmap pb-roleset="find.01" vn-class="84">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Theme"/>
    </argmap>
  </predicate>
  <predicate lemma="frighten">
    <argmap pb-roleset="frighten.01" vn-class="31.1">
      <role pb-arg="0" vn-theta="Stimulus"/>
      <role pb-arg="1" vn-theta="Experiencer"/>
    </argmap>
  </predicate>
  <predicate lemma="give">
    <argmap pb-roleset="give.01" vn-class="13.1-1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Theme"/>
      <role pb-arg="2" vn-theta="Recipient"/>
    </argmap>
  </predicate>
  <predicate lemma="hear">
    <argmap pb-roleset="hear.01" vn-class="30.1-1-1">
      <role pb-arg="0" vn-theta="Experiencer"/>
      <role pb-arg="1" vn-theta="Stimulus"/>
    </argmap>
  </predicate>
  <predicate lemma="hit">
    <argmap pb-roleset="hit.01" vn-class="18.1-1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Patient"/>
      <role pb-arg="2" vn-theta="Instrument"/>
    </argmap>
    <argmap pb-roleset="hit.01" vn-class="18.4">
      <role pb-arg="1" vn-theta="Location"/>
      <role pb-arg="2" vn-theta="Theme"/>
    </argmap>
  </predicate>
  <predicate lemma="kill">
    <argmap pb-roleset="kill.01" vn-class="42.1-1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Patient"/>
    </argmap>
  </predicate>
  <predicate lemma="know">
    <argmap pb-roleset="know.01" vn-class="29.5-1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Theme"/>
    </argmap>
  </predicate>
  <predicate lemma="laugh">
    <argmap pb-roleset="laugh.01" vn-class="40.2">
      <role pb-arg="0" vn-theta="Agent"/>
    </argmap>
  </predicate>
  <predicate lemma="leave">
    <argmap pb-roleset="leave.01" vn-class="51.2-1">
      <role pb-arg="0" vn-theta="Theme"/>
      <role pb-arg="1" vn-theta="Initial_Location"/>
    </argmap>
    <argmap pb-roleset="leave.02" vn-class="13.3">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Theme"/>
      <role pb-arg="2" vn-theta="Goal"/>
    </argmap>
  </predicate>
  <predicate lemma="like">
    <argmap pb-roleset="like.01" vn-class="31.2-1">
      <role pb-arg="0" vn-theta="Experiencer"/>
      <role pb-arg="1" vn-theta="Stimulus"/>
    </argmap>
    <argmap pb-roleset="like.01" vn-class="32.1-1-1">
      <role pb-arg="0" vn-theta="Pivot"/>
      <role pb-arg="1" vn-theta="Theme"/>
    </argmap>
  </predicate>
  <predicate lemma="load">
    <argmap pb-roleset="load.01" vn-class="9.7-2">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Destination"/>
      <role pb-arg="2" vn-theta="Theme"/>
    </argmap>
  </predicate>
  <predicate lemma="love">
    <argmap pb-roleset="love.01" vn-class="31.2-1">
      <role pb-arg="0" vn-theta="Experiencer"/>
      <role pb-arg="1" vn-theta="Stimulus"/>
    </argmap>
  </predicate>
  <predicate lemma="melt">
    <argmap pb-roleset="melt.01" vn-class="45.4">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Patient"/>
    </argmap>
  </predicate>
  <predicate lemma="offer">
    <argmap pb-roleset="offer.01" vn-class="13.3">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Theme"/>
      <role pb-arg="3" vn-theta="Goal"/>
    </argmap>
  </predicate>
  <predicate lemma="open">
    <argmap pb-roleset="open.01" vn-class="45.4">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Patient"/>
      <role pb-arg="2" vn-theta="Instrument"/>
    </argmap>
  </predicate>
  <predicate lemma="own">
    <argmap pb-roleset="own.01" vn-class="100">
      <role pb-arg="0" vn-theta="Pivot"/>
      <role pb-arg="1" vn-theta="Theme"/>
    </argmap>
  </predicate>
  <predicate lemma="persuade">
    <argmap pb-roleset="persuade.01" vn-class="59">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Patient"/>
      <role pb-arg="2" vn-theta="Result"/>
    </argmap>
  </predicate>
  <predicate lemma="please">
    <argmap pb-roleset="please.01" vn-class="31.1">
      <role pb-arg="0" vn-theta="Stimulus"/>
      <role pb-arg="1" vn-theta="Experiencer"/>
    </argmap>
  </predicate>
  <predicate lemma="promise">
    <argmap pb-roleset="promise.01" vn-class="13.3">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Goal"/>
      <role pb-arg="2" vn-theta="Theme"/>
    </argmap>
  </predicate>
  <predicate lemma="put">
    <argmap pb-roleset="put.01" vn-class="9.1-2">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Theme"/>
      <role pb-arg="2" vn-theta="Destination"/>
    </argmap>
  </predicate>
  <predicate lemma="receive">
    <argmap pb-roleset="receive.01" vn-class="13.5.2">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Theme"/>
    </argmap>
  </predicate>
  <predicate lemma="rise">
    <argmap pb-roleset="rise.01" vn-class="45.6-1">
      <role pb-arg="1" vn-theta="Patient"/>
      <role pb-arg="2" vn-theta="Extent"/>
    </argmap>
    <argmap pb-roleset="rise.01" vn-class="51.1">
      <role pb-arg="1" vn-theta="Theme"/>
    </argmap>
  </predicate>
  <predicate lemma="say">
    <argmap pb-roleset="say.01" vn-class="37.7-1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Topic"/>
    </argmap>
  </predicate>
  <predicate lemma="see">
    <argmap pb-roleset="see.01" vn-class="30.1-1">
      <role pb-arg="0" vn-theta="Experiencer"/>
      <role pb-arg="1" vn-theta="Stimulus"/>
    </argmap>
  </predicate>
  <predicate lemma="sell">
    <argmap pb-roleset="sell.01" vn-class="13.1-1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Theme"/>
      <role pb-arg="2" vn-theta="Recipient"/>
    </argmap>
  </predicate>
  <predicate lemma="send">
    <argmap pb-roleset="send.01" vn-class="11.1-1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Theme"/>
      <role pb-arg="2" vn-theta="Destination"/>
    </argmap>
  </predicate>
  <predicate lemma="show">
    <argmap pb-roleset="show.01" vn-class="37.1.1-1-1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Topic"/>
      <role pb-arg="2" vn-theta="Recipient"/>
    </argmap>
    <argmap pb-roleset="show.01" vn-class="48.1.2">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Theme"/>
      <role pb-arg="2" vn-theta="Recipient"/>
    </argmap>
  </predicate>
  <predicate lemma="steal">
    <argmap pb-roleset="steal.01" vn-class="10.5-1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Theme"/>
      <role pb-arg="2" vn-theta="Source"/>
    </argmap>
  </predicate>
  <predicate lemma="surprise">
    <argmap pb-roleset="surprise.01" vn-class="31.1">
      <role pb-arg="0" vn-theta="Stimulus"/>
      <role pb-arg="1" vn-theta="Experiencer"/>
    </argmap>
  </predicate>
  <predicate lemma="teach">
    <argmap pb-roleset="teach.01" vn-class="37.1.1-1-1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Topic"/>
      <role pb-arg="2" vn-theta="Recipient"/>
    </argmap>
  </predicate>
  <predicate lemma="tell">
    <argmap pb-roleset="tell.01" vn-class="37.2-1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Topic"/>
      <role pb-arg="2" vn-theta="Recipient"/>
    </argmap>
  </predicate>
  <predicate lemma="throw">
    <argmap pb-roleset="throw.01" vn-class="17.1-1-1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Theme"/>
      <role pb-arg="2" vn-theta="Destination"/>
    </argmap>
  </predicate>
  <predicate lemma="try">
    <argmap pb-roleset="try.01" vn-class="61">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Theme"/>
    </argmap>
  </predicate>
  <predicate lemma="wait">
    <argmap pb-roleset="wait.01" vn-class="47.1-1">
      <role pb-arg="1" vn-theta="Theme"/>
    </argmap>
  </predicate>
  <predicate lemma="walk">
    <argmap pb-roleset="walk.01" vn-class="51.3.2-2-1">
      <role pb-arg="0" vn-theta="Theme"/>
    </argmap>
  </predicate>
  <predicate lemma="want">
    <argmap pb-roleset="want.01" vn-class="32.1-1-1">
      <role pb-arg="0" vn-theta="Pivot"/>
      <role pb-arg="1" vn-theta="Theme"/>
    </argmap>
  </predicate>
  <predicate lemma="worry">
    <argmap pb-roleset="worry.01" vn-class="31.1">
      <role pb-arg="0" vn-theta="Stimulus"/>
      <role pb-arg="1" vn-theta="Experiencer"/>
    </argmap>
    <argmap pb-roleset="worry.02" vn-class="31.3-2">
      <role pb-arg="0" vn-theta="Experiencer"/>
      <role pb-arg="1" vn-theta="Stimulus"/>
    </argmap>
  </predicate>
  <predicate lemma="write">
    <argmap pb-roleset="write.01" vn-class="37.11-1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Topic"/>
      <role pb-arg="2" vn-theta="Recipient"/>
    </argmap>
    <argmap pb-roleset="write.01" vn-class="26.7-2-1">
      <role pb-arg="0" vn-theta="Agent"/>
      <role pb-arg="1" vn-theta="Theme"/>
      <role pb-arg="2" vn-theta="Beneficiary"/>
    </argmap>
  </predicate>
</pbvn-typemap>

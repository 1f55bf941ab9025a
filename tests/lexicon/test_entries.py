"""All of VerbNet and of the frame files is read, typed, saved and drawn."""

import zipfile
from xml.etree import ElementTree

import pytest
from helpers import assert_same_graph, cells, quietly, written
from hypothesis import given
from hypothesis import strategies as st

from rolealign import Corpus, RoleAlignError
from rolealign.lexicon import Feature, Restriction, verb_classes

CLASS = """<VNCLASS ID="ladle-9.9">
<MEMBERS><MEMBER name="ladle" wn="ladle%2:35:00 ?ladle%2:35:01" grouping="ladle.01" features="+liquid"/></MEMBERS>
<THEMROLES>
<THEMROLE type="Agent"><SELRESTRS logic="or"><SELRESTR Value="+" type="animate"/>
  <SELRESTRS><SELRESTR Value="+" type="machine"/><SELRESTR Value="-" type="vehicle"/></SELRESTRS></SELRESTRS></THEMROLE>
<THEMROLE type="Theme"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
</THEMROLES>
<FRAMES><FRAME><DESCRIPTION primary="NP V NP PP" secondary="&lt;b&gt;" descriptionNumber="2.3" xtag=""/>
<EXAMPLES><EXAMPLE>Ida ladled
  soup into it.</EXAMPLE></EXAMPLES>
<SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"><SYNRESTRS><SYNRESTR Value="-" type="sentential"/></SYNRESTRS></NP>
<PREP value="into onto"/><NP value="?Goal"/></SYNTAX>
<SEMANTICS>
<PRED bool="!" value="at"><ARGS><ARG type="Event" value="e1"/><ARG type="ThemRole" value="Theme"/></ARGS></PRED>
<PRED value="move"><ARGS><ARG type="Event" value="e2"/></ARGS></PRED></SEMANTICS></FRAME></FRAMES>
<SUBCLASSES><VNSUBCLASS ID="ladle-9.9-1"><MEMBERS><MEMBER name="spoon"/></MEMBERS>
<THEMROLES><THEMROLE type="Theme"><SELRESTRS><SELRESTR Value="+" type="comestible"/></SELRESTRS></THEMROLE></THEMROLES>
<FRAMES><FRAME><SYNTAX><NP value="Theme"/><VERB/><ADV/></SYNTAX></FRAME></FRAMES></VNSUBCLASS></SUBCLASSES></VNCLASS>"""
FRAMES = """<frameset><predicate lemma="ladle"><roleset id="ladle.01" name="serve">
<aliases><alias pos="v">ladle</alias><alias pos="n">ladle</alias><alias pos="n">ladling</alias></aliases>
<note>Of &lt;script&gt;soup.</note><roles><role n="0" descr="server"/><role n="1" descr="soup"/></roles>
<example name="chain"><inflection voice="passive"/><text>The $5 pea-soup-1 had been ladled *trace-1* by Mr. Oak.</text>
<arg n="1">*trace-1* -> The $5 pea soup</arg><rel>had been ladled</rel><arg n="0" f="by">by Mr. Oak</arg></example>
<example><text>*trace* Ladle it, and it is gone.</text>
<arg n="0">*trace*</arg><rel>Ladle</rel>
<arg n="1">it</arg></example>
</roleset></predicate></frameset>"""
NEW_FRAMES = """<frameset><predicate lemma="ladle"><roleset id="ladle.01" name="serve"><roles>
<role n="1"><rolelinks><rolelink class="ladle-9.9" resource="VerbNet" version="verbnet3.4">theme</rolelink>
<rolelink class="{other}" resource="VerbNet" version="verbnet3.4">patient</rolelink></rolelinks></role></roles>
<lexlinks><lexlink class="ladle-9.9" resource="VerbNet" version="verbnet3.4"/></lexlinks>
<example><text>it , it ladles it</text><propbank><rel relloc="3">ladles</rel><arg type="ARG1" start="4" end="4">it</arg>
</propbank></example></roleset></predicate></frameset>"""


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return Corpus.read(*written(tmp_path_factory.mktemp("lexicon"), class_xml=CLASS, ladle_xml=FRAMES))


def test_a_class_has_its_frames_semantics_restrictions_and_members(corpus):
    ladle = corpus.lexicon.classes["ladle-9.9"]
    (frame,), (member,) = ladle.frames, ladle.verbs
    assert str(frame) == "Agent V Theme[-sentential] {into/onto} ?Goal"
    assert (frame.primary, frame.examples) == ("NP V NP PP", ("Ida ladled soup into it.",))
    assert [(each.name, each.negated, len(each.arguments)) for each in frame.semantics] == [
        ("at", 1, 2),
        ("move", 0, 1),
    ]
    machine = Restriction((Feature("machine"), Feature("vehicle", False)))
    assert ladle.restrictions["Agent"] == Restriction((Feature("animate"), machine), "or")
    assert (member.wordnet, member.features) == (("ladle%2:35:00", "?ladle%2:35:01"), ("+liquid",))


def test_a_subclass_inherits_what_it_does_not_state(corpus):
    parent, spoon = corpus.lexicon.classes["9.9"], corpus.lexicon.classes["9.9-1"]
    assert [(frame.verbnet_class, frame.number) for frame in spoon.frames] == [("9.9", 1), ("9.9-1", 1)]
    assert spoon.restrictions["Agent"] == parent.restrictions["Agent"]
    assert (str(spoon.restrictions["Theme"]), parent.subclasses) == ("+comestible", ("9.9-1",))


def test_a_roleset_has_its_examples_notes_and_parts_of_speech(corpus):
    ladle = corpus.lexicon.rolesets["ladle.01"]
    assert ladle.parts_of_speech == {"ladle": ("v", "n"), "ladling": ("n",)}
    assert ladle.notes == ("Of <script>soup.",)
    assert [argument.label for argument in ladle.examples[0].arguments] == ["ARG1", "ARG0-by"]


FEATURES = st.builds(Feature, st.sampled_from(["animate", "solid", "that_comp"]), st.booleans())


def _restrictions(parts):
    return st.builds(Restriction, st.lists(parts, min_size=2, max_size=3).map(tuple), st.sampled_from(["and", "or"]))


@given(_restrictions(st.recursive(FEATURES, _restrictions, max_leaves=5)))
def test_a_restriction_is_read_back_from_its_text(restriction):
    assert verb_classes.parse_restriction(str(restriction)) == restriction


@pytest.mark.slow
def test_the_lexicon_is_saved_and_survives_joins_in_any_order(corpus, tmp_path):
    corpus.save(tmp_path / "saved.rolealign")
    opened = Corpus.open(tmp_path / "saved.rolealign")
    assert_same_graph(opened, corpus, ignore=())
    for joined in (Corpus.load("sample").join(opened), opened.join(Corpus.load("sample"))):
        assert joined.lexicon.classes["9.9-1"].frames == corpus.lexicon.classes["9.9-1"].frames
        assert joined.lexicon.rolesets["ladle.01"].examples == corpus.lexicon.rolesets["ladle.01"].examples
        assert joined.lexicon.classes["13.1"].frames == Corpus.load("sample").lexicon.classes["13.1"].frames


def test_the_examples_are_a_corpus_in_which_nothing_is_guessed(corpus):
    examples = corpus.examples()
    assert examples.propositions[0].context() == "[ARG1 The $ 5 pea-soup] had been *ladled* [ARG0 by Mr. Oak] ."
    assert cells(examples, "voice", "preposition", "text", "span")[1:] == [
        ("passive", "by", "by Mr. Oak", "7-9"),
        (None, None, "*trace*", None),
        (None, None, "it", None),
    ]
    assert cells(examples.findings, "code", "file", "line") == [("words-not-found", "ladle.xml", 8)]
    assert examples.lexicon.rolesets["ladle.01"] == corpus.lexicon.rolesets["ladle.01"]


def test_the_examples_of_each_release_can_be_had(corpus, tmp_path):
    both = corpus.join(*written(tmp_path, new_xml=NEW_FRAMES.format(other="ladle-9.9-1")))
    assert both.examples().propositions[0].context() == "it , it *ladles* [ARG1 it]"
    assert len(both.examples("3.1").propositions) == 2
    with pytest.raises(RoleAlignError, match="unknown version of the frames '1'"):
        both.examples("1")
    with pytest.raises(RoleAlignError, match="has no examples"):
        Corpus.read(*written(tmp_path, class_xml=CLASS)).examples()


@pytest.mark.parametrize(("other", "rows"), [("crack-45.1", [("stray-link", 3)]), ("best_guess", []), ("9.9-1", [])])
def test_a_role_link_to_a_class_that_the_roleset_is_not_in_is_reported(tmp_path, other, rows):
    read = Corpus.read(*written(tmp_path, new_xml=NEW_FRAMES.format(other=other), prop_txt=PROP))
    assert "45.1" not in read.lexicon.rolesets["ladle.01"].verbnet_classes
    assert "45.1" not in set(read.lookup("ladle")["within"].dropna())
    assert cells(read.audit().rows, "code", "line") == rows


PROP = "wsj/90/wsj_9001.mrg 0 1 gold ladle.01 vp--a 0:1-ARG1 1:0-rel"


def test_a_guessed_version_is_marked_and_a_stated_one_is_taken(tmp_path):
    (tmp_path / "variant").mkdir()
    written(tmp_path / "variant", a_xml=CLASS.replace('name="spoon"', 'name="spoon" verbnet_key="spoon#1"'))
    (links,) = written(tmp_path, map_json='{"ladle.01": {"48.1": {"ARG0": "agent"}}}')
    guessed, stated = (Corpus.read(tmp_path / "variant", links, version=version) for version in (None, "3.3"))
    for read, expected in ((guessed, ("3.4?", "guessed")), (stated, ("3.3", "stated"))):
        assert (read.lexicon.classes["9.9"].version, read.lexicon.classes["9.9"].version_source) == expected
    assert guessed.audit().rows["message"][0].endswith("which the VerbNet in variant lacks")
    assert stated.audit().rows["message"][0].endswith("which VerbNet 3.3 lacks")


def test_a_named_dataset_knows_its_versions(sample):
    assert {sample.lexicon.classes["13.1"].version_source, sample.lexicon.rolesets["give.01"].version_source} == {
        "stated"
    }


def test_frames_that_are_named_by_word_class_are_not_the_first_release(tmp_path):
    (tmp_path / "ferry-v.xml").write_text('<frameset><roleset id="ferry.01" framnet="Bringing"/></frameset>')
    assert Corpus.read(tmp_path).lexicon.rolesets["ferry.01"].version == "2.1.5"


@pytest.mark.parametrize(
    ("version", "message"),
    [("3.3", "say whose version"), ({"wordnet": "3"}, "unknown lexicon"), ({"frames": "?"}, "a number or a name")],
)
def test_a_version_must_say_whose_it_is(tmp_path, version, message):
    with pytest.raises(RoleAlignError, match=message):
        Corpus.read(*written(tmp_path, class_xml=CLASS, ladle_xml=FRAMES), version=version)


def test_two_releases_differ_in_their_frames_and_restrictions(corpus, tmp_path):
    later = CLASS.replace('"concrete"', '"solid"').replace('value="move"', 'value="flow"').replace("<ADV/>", "")
    rows = corpus.lexicon.diff(Corpus.read(*written(tmp_path, a_xml=later, b_xml=FRAMES)).lexicon)
    assert cells(rows, "kind", "what", "id", "after") == [
        ("changed", "syntactic frame", "9.9 Agent V Theme[-sentential] {into/onto} ?Goal", "¬at(e1, Theme) ∧ flow(e2)"),
        ("added", "syntactic frame", "9.9-1 Theme V", None),
        ("removed", "syntactic frame", "9.9-1 Theme V ADV", None),
        ("changed", "restriction", "9.9 Theme", "+solid"),
    ]


def test_only_the_newest_verbnets_links_to_framenet_are_compared(tmp_path):
    def release(version, frame):
        (tmp_path / version).mkdir()
        text = CLASS.replace('name="spoon"', f'name="spoon" fn_mapping="{frame}"')
        return written(tmp_path / version, class_xml=text)[0]

    both = Corpus.read(release("3.2", "Filling"), version="3.2").join(
        Corpus.read(release("3.3", "Placing"), version="3.3")
    )
    rows = both.lexicon.diff(Corpus.read(release("3.4", "Removing"), version="3.4").lexicon)
    assert cells(rows, "what", "id", "before", "after") == [("frame link", "9.9-1 spoon", "Placing", "Removing")]


def test_a_notebook_shows_entries_and_keeps_their_text_as_text(corpus):
    shown = corpus.lexicon.rolesets["ladle.01"]._repr_html_()
    assert "server" in shown and "Mr. Oak" in shown and "&lt;script&gt;" in shown and "<script>" not in shown
    assert "¬at(e1, Theme)" in corpus.lexicon.classes["9.9-1"]._repr_html_()
    assert ">frames<" in corpus.lexicon._repr_html_()


def test_a_notebook_shows_a_corpus_an_audit_and_a_score(sample):
    assert all(text in sample._repr_html_() for text in ("359 arguments", "semlink", "The baker"))
    assert "0 arguments" in sample.select(text="nothing")._repr_html_()
    audit = sample.audit()
    assert all(code in audit._repr_html_() for code in [*audit.counts, *audit.skipped])
    assert "ambiguous" in sample.score_conversion("verbnet")._repr_html_()


@pytest.mark.parametrize(
    ("archive", "counts"),
    [
        ("nltk_data/corpora/verbnet.zip", (1310, 3153, 207)),
        ("nltk_data/corpora/verbnet3.zip", (1555, 4957, 157)),
        ("verbnet/verbnet-3.4.zip", (1602, 6744, 1002)),
    ],
)
def test_every_frame_and_predicate_of_verbnet_is_read(data, archive, counts):
    lexicon = Corpus.read(data / archive).lexicon
    predicates = lexicon.table("predicates")
    assert (len(lexicon.table("frames")), len(predicates), predicates["negated"].sum()) == counts


@pytest.mark.parametrize(
    ("archive", "count"),
    [
        ("nltk_data/corpora/propbank.zip", 8222),
        ("propbank-frames/propbank-frames-3.1.zip", 22637),
        ("propbank-frames/propbank-frames-3.4.0.zip", 23439),
    ],
)
def test_every_example_and_note_of_the_frames_is_read(data, archive, count, tmp_path):
    with zipfile.ZipFile(data / archive) as packed:
        names = [name for name in packed.namelist() if "/frames/" in name and name.endswith(".xml")]
        packed.extractall(tmp_path, names)
    read = quietly(Corpus.read, (tmp_path / names[0]).parent)
    examples = read.examples()
    assert len(read.lexicon.table("examples")) == len(examples.propositions) == count
    files = {name.rpartition("/")[2] for name in read.lexicon.table("rolesets")["file"].unique()}
    roots = [ElementTree.parse(tmp_path / name) for name in names if name.rpartition("/")[2] in files]
    notes = sum(bool("".join(note.itertext()).strip()) for root in roots for note in root.iter("note"))
    assert len(read.lexicon.table("notes")) == notes
    assert examples.to_frame("span")["span"].notna().mean() > 0.85


def _as_nltk(frame):
    def direct(restriction):
        return [{"value": "+" if each.positive else "-", "type": each.name} for each in restriction.features]

    return {
        "example": frame.examples[0],
        "description": {"primary": frame.primary, "secondary": frame.secondary or ""},
        "syntax": [
            (slot.category, slot.value or "", direct(slot.restrictions), direct(slot.syntactic_restrictions))
            for slot in frame.syntax
        ],
        "semantics": [(each.name, [tuple(term) for term in each.arguments], each.negated) for each in frame.semantics],
    }


def _tidied(frame):
    """NLTK keeps the files' white space."""

    def tidy(text):
        return " ".join((text or "").split())

    return {
        "example": tidy(frame["example"]),
        "description": {name: tidy(text) for name, text in frame["description"].items()},
        "syntax": [
            (slot["pos_tag"], tidy(own["value"]), own["selrestrs"], own["synrestrs"])
            for slot in frame["syntax"]
            for own in [slot["modifiers"]]
        ],
        "semantics": [
            (each["predicate_value"], [(a["type"], tidy(a["value"])) for a in each["arguments"]], each["negated"])
            for each in frame["semantics"]
        ],
    }


def test_the_frames_of_verbnet_2_1_are_those_that_nltk_reads(data, tmp_path, monkeypatch):
    import nltk
    from nltk.corpus.reader import VerbnetCorpusReader

    archive = data / "nltk_data/corpora/verbnet.zip"
    monkeypatch.setattr(nltk.data, "path", [str(data / "nltk_data")])
    theirs = VerbnetCorpusReader(nltk.data.ZipFilePathPointer(str(archive), "verbnet/"), r"(?!\.).*\.xml")
    ours = Corpus.read(archive).lexicon.classes
    assert {entry.name for entry in ours.values()} == set(theirs.classids())
    for entry in ours.values():
        own = [_as_nltk(frame) for frame in entry.frames if frame.verbnet_class == entry.id]
        assert own == [*map(_tidied, theirs.frames(entry.name))], entry.name

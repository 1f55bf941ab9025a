from xml.sax.saxutils import escape

import pytest
from framenets import XMLNS, FrameNetFiles
from helpers import assert_same_graph, cells, fixture, quietly, text_of, written
from hypothesis import given
from hypothesis import strategies as st

from rolealign import Corpus, RoleAlignError, stats

GAVE = "[Donor NP.Ext The cook] *gave/VBD* [Theme NP.Obj a pan] [Recipient PP.Dep to Zoë] ."


@pytest.fixture
def files(tmp_path):
    return FrameNetFiles(tmp_path)


def one(files, marked, unit="give.v"):
    return Corpus.read(files.full_text("a", (unit, "Giving", marked)), strict=True)


def changed(tmp_path, old, new):
    assert old in text_of("fulltext.xml")
    return quietly(Corpus.read, *written(tmp_path, a_xml=text_of("fulltext.xml").replace(old, new, 1)))


def test_an_annotation_set_is_a_proposition_with_phrase_types_functions_and_null_instantiations():
    corpus = fixture("fulltext.xml")
    assert cells(corpus, "framenet", "text", "phrase_type", "framenet_function", "function", "null_instantiation") == [
        ("Lender", "Zoë", "NP", "Ext", "subject", None),
        ("Recipient", "the cook", "NP", "Obj", "indirect_object", None),
        ("Theme", "a pan", "NP", "Dep", "object", None),
        ("Duration", None, None, None, None, "INI"),
    ]
    assert set(cells(corpus, "lemma", "pos", "framenet_frame", "framenet_source")) == {
        ("lend", "verb", "Lending", "annotated")
    }


def test_columns_of_framenet_are_shown_only_where_they_are_filled(sample):
    assert {"phrase_type", "null_instantiation", "concept", "verbatlas"}.isdisjoint(sample.to_frame())


@given(st.lists(st.text("aë&<>'-7", min_size=1, max_size=4), min_size=4, max_size=9), st.data())
def test_any_words_come_back_under_their_element(tmp_path_factory, words, drawn):
    start = drawn.draw(st.integers(2, len(words) - 1))
    end = drawn.draw(st.integers(start + 1, len(words)))
    theme = " ".join(words[start:end])
    marked = [words[0], f"*{words[1]}*", *words[2:start], f"[Theme NP.Obj {theme}]", *words[end:]]
    corpus = one(FrameNetFiles(tmp_path_factory.mktemp("any")), " ".join(marked))
    assert list(corpus.sentences[0].words) == words
    assert (cells(corpus, "text"), corpus.propositions[0].word) == ([theme], 1)


def test_a_label_that_ends_inside_a_word_cuts_it_and_the_text_is_kept(tmp_path):
    corpus = changed(tmp_path, "the cook a pan .", "the cook a pan's")
    assert corpus.sentences[0].words[-2:] == ("pan", "'s")
    assert corpus.sentences[0].raw_text == "Zoë lent the cook a pan's"
    assert cells(corpus, "text")[2] == "a pan"


def test_the_pieces_of_an_element_are_one_argument(files):
    corpus = one(files, "[Theme NP.Ext A pan] was *given/VBN* [Theme PP.Dep of copper]")
    assert cells(corpus, "framenet", "phrase_type", "function") == [("Theme", "NP+PP", "subject")]
    assert corpus.arguments[0]["parts"].startswith("C:")


@pytest.mark.parametrize(
    ("marked", "voice"),
    [
        (GAVE, "active"),
        ("[Theme NP.Ext It] was *given/VBN*", "passive"),
        ("[Theme NP.Ext It] was *offered/VBD*", "passive"),
        ("[Donor NP.Ext She] has *given/VBN*", "active"),
        ("[Theme NP.Ext a pan] *given/VBN* [Recipient PP.Dep to her]", "passive"),
        ("[Theme NP.Ext It] was *given*", None),
    ],
)
def test_the_voice_comes_from_the_tag_and_the_auxiliary(files, marked, voice):
    assert set(cells(one(files, marked), "voice")) == {voice}


def test_a_preposition_is_the_marker_and_a_phrasal_unit_has_one_lemma(files):
    assert cells(one(files, GAVE), "function", "marker")[2] == ("oblique", "to")
    assert cells(one(files, "[Donor NP.Ext She] *gave out* pans", "give out.v"), "lemma", "predicate") == [
        ("give_out", 1)
    ]


def test_an_exemplar_that_repeats_a_full_text_is_read_once(files):
    files.full_text("a", ("give.v", "Giving", GAVE))
    files.exemplars("give.v", "Giving", GAVE, "[Donor NP.Ext Owls] *give* [Theme INI]", first=1)
    corpus = Corpus.read(files.folder, strict=True)
    assert cells(corpus, "layers") == ["framenet"] * 3 + ["exemplars"] * 2
    assert set(cells(corpus, "lemma", "framenet_frame")) == {("give", "Giving")}
    assert len(corpus.sentences) == 2 and corpus.findings.empty


def test_an_exemplar_with_a_known_number_and_other_labels_is_kept(files):
    files.full_text("a", ("give.v", "Giving", GAVE))
    files.exemplars("give.v", "Giving", "[Donor NP.Ext Owls] *give* [Theme INI]", first=1)
    corpus = Corpus.read(files.folder)
    assert len(corpus.propositions) == 2
    assert cells(corpus.findings, "code", "line") == [("duplicate-entry", 2)]


@pytest.mark.parametrize(
    ("old", "new", "code", "line", "arguments"),
    [
        ('end="22" name="Theme"', 'end="220" name="Theme"', "words-not-found", 16, 4),
        ('start="18" end="22" name="Theme"', 'start="x" end="22" name="Theme"', "words-not-found", 16, 4),
        (' name="Theme"', "", "bad-label", 16, 3),
        (' frameName="Lending"', "", "bad-record", 9, 4),
        ('name="Target">', 'name="Other">', "words-not-found", 9, 4),
        ('end="7" name="Target"', 'end="70" name="Target"', "words-not-found", 11, 4),
    ],
)
def test_damage_is_a_finding_at_its_line(tmp_path, old, new, code, line, arguments):
    corpus = changed(tmp_path, old, new)
    assert cells(corpus.findings, "code", "line") == [(code, line)]
    assert len(corpus) == arguments


def test_a_target_that_nobody_annotated_is_no_proposition(files):
    path = files.full_text("a", ("give.v", "Giving", "Owls *give* ."), ("give.v", "Giving", GAVE))
    path.write_text(path.read_text("utf-8").replace("MANUAL", "UNANN", 1), "utf-8")
    corpus = Corpus.read(path)
    assert (len(corpus.sentences), len(corpus.propositions)) == (2, 1)
    assert cells(corpus.findings, "code", "line") == [("not-annotated", 2)]


def test_other_xml_is_refused(tmp_path):
    with pytest.raises(RoleAlignError, match=r"a\.xml:1: is no file of FrameNet's"):
        Corpus.read(*written(tmp_path, a_xml="<frameset/>"), format="framenet")


FRAME = f"""<frame {XMLNS} name="Lending" ID="7">
<definition>{escape("<def-root>A <fen>Lender</fen> lends. <ex>She <t>lent</t> it.</ex></def-root>")}</definition>
<FE name="Lender" coreType="Core"><semType name="Sentient"/><requiresFE name="Theme"/></FE>
<FE name="Duration" coreType="Core"/>
<FE name="Recipient" coreType="Extra-Thematic"/>
<FEcoreSet><memberFE name="Lender"/></FEcoreSet>
<lexUnit name="lend out.v" incorporatedFE="Theme"><definition>to lend</definition></lexUnit>
</frame>"""
RELATIONS = f"""<frameRelations {XMLNS}><frameRelationType name="Inheritance">
<frameRelation superFrameName="Giving" subFrameName="Lending"><FERelation superFEName="Donor" subFEName="Lender"/>
</frameRelation></frameRelationType></frameRelations>"""
TYPES = f'<semTypes {XMLNS}><semType name="Sentient"><superType superTypeName="Animate"/></semType></semTypes>'


@pytest.fixture
def lending(tmp_path):
    return Corpus.read(*written(tmp_path, a_xml=FRAME, b_xml=RELATIONS, c_xml=TYPES, d_xml=text_of("fulltext.xml")))


def test_the_lexicon(lending):
    table = lending.lexicon.table
    assert cells(table("framenet_frames"), "framenet_frame", "definition", "examples") == [
        ("Lending", "A Lender lends.", "She lent it.")
    ]
    assert cells(
        table("frame_elements"), "framenet", "core_type", "semantic_types", "requires", "core_set", "line"
    ) == [
        ("Lender", "Core", "Sentient", "Theme", 1, 3),
        ("Duration", "Core", None, None, None, 4),
        ("Recipient", "Extra-Thematic", None, None, None, 5),
    ]
    assert cells(table("lexical_units"), "lemma", "pos", "incorporated") == [("lend_out", "verb", "Theme")]
    assert cells(table("frame_relations"), "relation", "parent", "child") == [("Inheritance", "Giving", "Lending")]
    assert cells(table("element_relations"), "parent_element", "child_element") == [("Donor", "Lender")]
    assert cells(table("semantic_types"), "semantic_type", "parent") == [("Sentient", "Animate")]


def test_the_frame_and_not_the_name_says_what_is_core(lending):
    assert cells(lending, "framenet", "core_type", "core") == [
        ("Lender", "Core", True),
        ("Recipient", "Extra-Thematic", False),
        ("Theme", None, True),
        ("Duration", "Core", True),
    ]


def test_statistics_say_when_the_frames_are_lacking(lending):
    notices = [stats.inventories(each, "framenet").provenance.notices for each in (fixture("fulltext.xml"), lending)]
    assert "frames were not read" in notices[0][0] and not notices[1]


def test_everything_is_saved(lending, tmp_path):
    lending.save(tmp_path / "a.rolealign")
    assert_same_graph(Corpus.open(tmp_path / "a.rolealign"), lending, ignore=())


@pytest.mark.parametrize("ending", ["jsonl", "parquet", "csv"])
def test_exports_keep_framenets_columns(lending, tmp_path, ending):
    quietly(lending.write, tmp_path / f"out.{ending}")
    columns = ("framenet", "phrase_type", "framenet_function", "null_instantiation", "core_type", "core")
    assert cells(Corpus.read(tmp_path / f"out.{ending}"), *columns) == cells(lending, *columns)


def test_a_score_counts_the_elements_that_have_words_and_notices_wrong_ones(lending, tmp_path):
    assert lending.score(lending, scheme="framenet", senses=False).f1 == 1
    wrong = changed(tmp_path, 'name="Theme"', 'name="Place"')
    assert lending.score(wrong, scheme="framenet", senses=False).f1 == pytest.approx(2 / 3)

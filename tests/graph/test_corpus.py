import re
import statistics
from pathlib import Path

import pandas as pd
import pytest
from helpers import assert_same_graph, cells, fixture, text_of, written
from hypothesis import given, settings
from hypothesis import strategies as st

from rolealign import Corpus, RoleAlignError, labels
from rolealign.graph import provenance, spans


@pytest.fixture(scope="module")
def story():
    return fixture("story.mrg", "prop.txt", "semlink.okay", "spr1.tsv")


def test_the_frame_has_its_columns_and_missing_values_are_na(story):
    frame = story.to_frame()
    promised = "document sentence predicate proposition lemma roleset verbnet_class framenet_frame voice split propbank"
    promised += " verbnet verbnet_group framenet verbnet_source function deprel text head spr_volition"
    assert set(promised.split()) <= set(frame.columns)
    assert all(frame.loc[8, column] is pd.NA for column in ("verbnet", "deprel", "spr_volition", "section"))
    assert story.to_frame(["verbnet"], categorical=True)["verbnet"].dtype == "category"


def test_nothing_changes_a_corpus(story):
    for frame in (story.to_frame(), story.to_frame(categorical=True)):
        frame.loc[0, ["propbank", "spr_volition"]] = ["ARG1", 1]
    assert cells(story, "propbank", "spr_volition")[0] == ("ARG0", 5)
    with pytest.raises(AttributeError):
        story.arguments[0].propbank = "ARG1"


def test_views(story):
    proposition = story.sentences[2].propositions[-1]
    assert (proposition.roleset, proposition.predicate, proposition.word) == ("give.07", 4, 3)
    assert [argument.context() for argument in proposition.arguments] == [
        "[She] tried to *give* it up .",
        "She tried to *give* [it] up .",
    ]
    assert proposition.arguments[0].proposition == proposition
    assert story.arguments[0].ratings == {"created": 0, "volition": 5}
    assert repr(story.arguments[1:2]) == "[<Argument ARG2=Recipient=Recipient 'her'>]"


def test_a_proposition_draws_its_layers_and_keeps_text_as_text(tmp_path):
    corpus = Corpus.read(*written(tmp_path, a_conllu=text_of("up.conllu").replace("Zoë", "<b>&")))
    html = corpus.add_scheme("<i>", {"ARG0": "<u>"}, source="propbank").propositions[0]._repr_html_()
    assert set(re.findall(r"<(\w+)", html)) == {"div"}
    assert re.search(r"&lt;b&gt;&amp;.*?ARG0.*?&lt;u&gt;.*?subject.*?give_up\.07", html, re.DOTALL)


@pytest.mark.parametrize(
    ("where", "texts"),
    [
        ({"lemma": "give", "verbnet": ["Recipient", "Goal"]}, ["her"]),
        ({"propbank": "A0", "function": "oblique"}, ["by Zoë"]),
        ({"spr_volition": "<=2"}, ["a pie"]),
        ({"spr_volition": lambda rating: rating > 2}, ["The cook"]),
        ({"verbnet": None}, ["She", "it"]),
        ({"verbnet_class": "eat-39.1-1", "sentence": range(2)}, ["The pie", "by Zoë"]),
        ({"split": "test"}, ["a pie"]),
        ({"verbnet": "Instrument"}, []),
    ],
)
def test_select(story, where, texts):
    selected = story.select(**where)
    assert cells(selected, "text") == texts
    assert [argument.context() for argument in selected.arguments] == [
        argument.context() for argument in story.arguments if argument.pointer and (argument.text, argument["line"]) in
        cells(selected, "text", "line")
    ]  # fmt: skip
    assert len(selected.judgments) == 2 * selected.to_frame()["spr_volition"].count()


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ({"verbent": "Agent"}, "did you mean 'verbnet'"),
        ({"verbnet": "recipent"}, "did you mean 'Recipient'"),
        ({"lemma": "giv"}, "did you mean 'give'"),
        ({"lemma": lambda lemma: lemma.startswith("g")}, "gets the whole column"),
        ({"sentence": "first"}, "holds numbers"),
        ({"deprel": "obj"}, "no argument of this corpus"),
    ],
)
def test_a_slip_suggests_the_nearest_name(story, where, message):
    with pytest.raises(RoleAlignError, match=message):
        story.select(**where)


def test_a_scheme_from_a_mapping_a_function_or_a_series(story):
    frame = story.to_frame()
    ways = [
        story.add_scheme("mine", {"ARG0": "A"}, source="propbank"),
        story.add_scheme("mine", lambda label: "A" if label == "ARG0" else None, source="propbank"),
        story.add_scheme("mine", lambda f: f["propbank"].map({"ARG0": "A"})),
        story.add_scheme("mine", pd.Series("A", index=frame.index[frame["propbank"] == "ARG0"][::-1])),
    ]
    for corpus in ways:
        assert cells(corpus, "mine") == ["A" if label == "ARG0" else None for label in frame["propbank"]]
        assert corpus.schemes[-1] == "mine"
    for name, given_labels, source in [
        ("lemma", {"ARG0": "A"}, "propbank"),
        ("x", ["A"], None),
        ("x", {"a": "b"}, "propbank"),
    ]:
        with pytest.raises(RoleAlignError):
            story.add_scheme(name, given_labels, source=source)


def test_from_frame_is_the_inverse_of_to_frame(story):
    frame = story.to_frame().drop(columns=["layers", "file", "line"])
    pd.testing.assert_frame_equal(Corpus.from_frame(frame).to_frame(frame.columns), frame)


def test_a_frame_needs_no_keys():
    corpus = Corpus.from_frame(
        pd.DataFrame({"Lemma": ["a", "a"], "propbank": ["A3-from", "AM-TMP"], "Mine": ["x", "y"]})
    )
    assert cells(corpus, "proposition", "propbank", "preposition", "Mine") == [
        (0, "ARG3", "from", "x"),
        (1, "ARGM-TMP", None, "y"),
    ]


@pytest.mark.parametrize(
    "keys", [("document",), ("sentence",), ("predicate",), ("proposition",), ("document", "proposition")]
)
def test_any_part_of_the_keys_will_do_and_rows_keep_their_order(keys):
    frame = pd.DataFrame({"propbank": ["ARG1", "ARG0"], **dict.fromkeys(keys, 1)})
    assert cells(Corpus.from_frame(frame), "propbank") == ["ARG1", "ARG0"]


JUDGMENTS = st.lists(
    st.lists(st.tuples(st.integers(1, 5), st.booleans()), min_size=1, max_size=4), min_size=1, max_size=12
)


@pytest.mark.slow
@settings(max_examples=15)
@given(JUDGMENTS, st.sampled_from(["median", "mean", "min", "max"]))
def test_aggregation_against_plain_python(tmp_path_factory, judged, how):
    rows = [f"d_{n}\t0\t0\t1:1\tvolition\t{response}\t{ok}" for n, own in enumerate(judged) for response, ok in own]
    text = "\n".join(["Sentence.ID\tPred.Token\tArg\tArg.Pos\tProperty\tResponse\tApplicable", *rows])
    corpus = Corpus.read(*written(tmp_path_factory.mktemp("spr"), a_tsv=text)).aggregate_judgments(how)
    function = {"median": statistics.median, "mean": statistics.mean, "min": min, "max": max}[how]

    def expected(own):
        responses = [response for response, ok in own if ok]
        if 2 * len(responses) < len(own):
            return 0
        return min(range(1, 6), key=lambda r: (abs(r - function(responses)), abs(r - 3)))

    assert cells(corpus, "spr_volition") == [expected(own) for own in judged]


def test_aggregation_can_leave_pilots_and_protocols_out():
    corpus = fixture("spr2.tsv")
    assert cells(corpus.aggregate_judgments(pilots=False), "spr_volition")[0] == 4
    assert corpus.aggregate_judgments(protocols=["spr1"]).to_frame().filter(like="spr_").count().to_dict() == {
        "spr_volition": 1
    }
    assert_same_graph(corpus.aggregate_judgments("min").aggregate_judgments(), corpus)


@given(st.sets(st.integers(0, 30)))
def test_spans_round_trip(words):
    assert spans.decode(spans.encode(words)) == sorted(words)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("A0", ("ARG0", None, None, None)),
        ("R-AM-TMP", ("ARGM-TMP", None, None, "R")),
        ("ARG1-FOR", ("ARG1", "for", None, None)),
        ("arg2-ext", ("ARG2", None, "EXT", None)),
        ("ARGM-with", ("ARGM", "with", None, None)),
        ("AA", ("ARGA", None, None, None)),
        ("Agent", None),
    ],
)
def test_propbank_labels(text, parts):
    assert labels.propbank_label(text) == parts


def test_every_finding_code_is_declared_and_documented():
    root = Path(__file__).parents[2]
    documented = re.findall(r"^\| `([a-z0-9-]+)` \|", (root / "docs" / "findings.md").read_text(encoding="utf-8"), re.M)
    assert documented == [*provenance.DAMAGE, *provenance.NOTES]
    sources = "".join(
        p.read_text(encoding="utf-8") for f in ("formats", "align") for p in (root / "rolealign" / f).glob("*.py")
    )
    assert set(re.findall(r'report\(\s*"([a-z0-9-]+)"', sources)) <= set(documented)

"""AMR and UMR."""

import penman
import pytest
from helpers import FORMATS, cells, fixture, quietly, text_of, written
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from rolealign import Corpus
from rolealign.cli import app


def changed(tmp_path, name, old, new):
    assert old in text_of(name)
    return quietly(Corpus.read, *written(tmp_path, a_txt=text_of(name).replace(old, new, 1)))


def test_an_aligned_graph_gives_rolesets_concepts_and_heads():
    corpus = fixture("graphs.amr").select(sentence=0)
    assert cells(corpus, "roleset", "propbank", "concept", "head", "line") == [
        ("want.01", "ARG0", "person", "Zoë", 6),
        ("want.01", "ARG1", "give-up-07", "give", 7),
        ("give_up.07", "ARG0", "person", "Zoë", 8),
        ("give_up.07", "ARG1", "cook-01", "cooking", 9),
        ("cook.01", "ARG0", "person", "Zoë", 9),
    ]
    assert (corpus.sentences[0].document, corpus.sentences[0].sent_id) == ("pans", "pans.1")


def test_inverted_roles_are_turned_round_and_other_roles_are_no_propbank_labels():
    assert cells(fixture("graphs.amr").select(sentence=1), "roleset", "amr_role", "propbank", "core", "concept") == [
        ("be-located-at.91", "polarity", None, False, "-"),
        ("be-located-at.91", "ARG1", "ARG1", True, "pan"),
        ("be-located-at.91", "ARG2", "ARG2", True, "here"),
        ("break.01", "ARG1", "ARG1", True, "pan"),
    ]


@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 4)), min_size=1, max_size=12), st.integers(0, 99))
def test_any_graph_gives_its_edges_from_whichever_node_it_is_written(tmp_path_factory, links, top):
    edges = [(parent % child, f"ARG{role}", child) for child, (parent, role) in enumerate(links, 1)]
    nodes = [(f"v{n}", ":instance", f"see-{n + 1:02}") for n in range(len(links) + 1)]
    graph = penman.Graph([*nodes, *((f"v{a}", f":{role}", f"v{b}") for a, role, b in edges)])
    text = penman.encode(graph, top=f"v{top % len(nodes)}")
    corpus = Corpus.read(*written(tmp_path_factory.mktemp("amr"), a_txt=text), strict=True)
    expected = [(f"see.{a + 1:02}", role, f"see-{b + 1:02}") for a, role, b in edges]
    assert sorted(cells(corpus, "roleset", "propbank", "concept")) == sorted(expected)
    assert len(corpus.propositions) == len(nodes)


def test_umr_has_spans_and_predicates_without_a_sense():
    assert cells(fixture("graphs.umr"), "lemma", "roleset", "amr_role", "core", "text", "line") == [
        ("break", "break.01", "ARG0", True, "Zoë", 9),
        ("break", "break.01", "ARG1", True, "the pan", 10),
        ("break", "break.01", "aspect", False, None, 11),
        ("mip", None, "actor", True, None, 29),
    ]


@pytest.mark.parametrize(
    ("name", "old", "new", "code", "line", "propositions"),
    [
        ("graphs.amr", ":ARG0 p)))", ":ARG0 p))", "bad-record", 5, 2),
        ("graphs.amr", '"Zoë"))', '"Zoë")))', "bad-record", 5, 2),
        ("graphs.amr", ":ARG0 p)))", ":ARG0)))", "bad-record", 5, 2),
        ("graphs.amr", ":ARG0 p)))", ":ARG0 p2)))", "bad-record", 9, 5),
        ("graphs.amr", ":ARG0 p)))", ":ARGO p)))", "bad-record", 9, 5),
        ("graphs.amr", "(h / here)", "(p / here)", "bad-record", 16, 5),
        ("graphs.amr", "cook-01~e.5", "cook-01~e.50", "words-not-found", 9, 5),
        ("graphs.umr", "performance)", "performance", "bad-record", 8, 1),
        ("graphs.umr", "s1p: 1-1", "s1p: one", "bad-record", 15, 2),
        ("graphs.umr", "3   4\n", "3   4 5\n", "words-not-found", 13, 2),
        ("graphs.umr", "(s2m / mip-00\n    :actor (s2p / person))", "", "not-annotated", 21, 1),
    ],
)
def test_damage_is_a_finding_and_its_sentence_stays(tmp_path, name, old, new, code, line, propositions):
    corpus = changed(tmp_path, name, old, new)
    assert cells(corpus.findings, "code", "line") == [(code, line)]
    assert (len(corpus.sentences), len(corpus.propositions)) == (2, propositions)


def test_a_graph_of_umr_needs_no_heading(tmp_path):
    corpus = changed(tmp_path, "graphs.umr", "# sentence level graph:\n(s2m", "(s2m")
    assert len(corpus.propositions) == 2 and corpus.findings.empty


def test_a_search_shows_the_concept_and_the_sentence_of_an_argument_without_words():
    result = CliRunner().invoke(app, ["search", str(FORMATS / "graphs.amr"), "--where", "roleset=break.01"])
    assert "(pan)" in result.output and "The pan that broke is not here" in result.output


def test_a_graph_that_is_nested_without_end_is_a_finding(tmp_path):
    deep = "# ::snt Deep\n" + "(a / go-01 :ARG1 " * 5000 + "b" + ")" * 5000
    corpus = quietly(Corpus.read, *written(tmp_path, a_txt=f"{text_of('graphs.amr')}\n{deep}"))
    assert "nested too deeply" in corpus.findings["message"][0]


def test_graphs_are_converted_and_audited_like_any_corpus(tmp_path):
    [links] = written(tmp_path, links_csv="roleset,propbank,verbnet\nbreak.01,ARG1,Patient\n")
    converted = fixture("graphs.amr").convert(to="verbnet", maps=[links])
    assert cells(converted.select(verbnet="Patient"), "concept") == ["pan"]
    missing = (
        Corpus.read(FORMATS / "graphs.amr", FORMATS / "frames.xml").audit().rows.query("code == 'missing-roleset'")
    )
    assert {"want.01", "break.01"} <= set(missing["roleset"]) and "be-located-at.91" not in set(missing["roleset"])

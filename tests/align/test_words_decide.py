"""A table's rows go where their words are, whatever their labels say."""

import pandas as pd
import pytest
from annotating import read
from helpers import cells, quietly, written

from rolealign import Corpus, RoleAlignError

GOLD = ["[A0 A grey heron] *spear.01 speared* [A1 the frog] [AM-TMP at dusk]"]
PLACES = {
    "text": {"text": ["a grey heron", "the frog"]},
    "head": {"head": ["heron", "frog"]},
    "span": {"span": ["0-2", "4-5"]},
    "offsets": {"start": [0, 21], "end": [12, 29]},
}


@pytest.fixture(scope="module")
def gold(tmp_path_factory):
    return read(tmp_path_factory.mktemp("gold"), "pond.txt", GOLD)


def table(**columns):
    return pd.DataFrame({"document": "pond", "sentence": 0, "predicate": 3, **columns})


@pytest.mark.parametrize("place", PLACES)
def test_a_join_goes_by_the_words_and_reports_the_labels(gold, place):
    joined = gold.join(table(propbank=["ARG1", "ARG0"], part=["hunter", "prey"], **PLACES[place]))
    assert cells(joined, "text", "part") == [("A grey heron", "hunter"), ("the frog", "prey"), ("at dusk", None)]
    assert cells(joined.findings, "code") == ["label-disagreement"] * 2


@pytest.mark.parametrize("place", PLACES)
def test_swapped_labels_are_wrong_in_a_score_an_agreement_and_a_diff(gold, place):
    right, swapped = (
        Corpus.from_frame(table(propbank=labels, **PLACES[place])) for labels in (["ARG0", "ARG1"], ["ARG1", "ARG0"])
    )
    assert (gold.score(right).total, gold.score(swapped).total) == ((2, 0, 1), (0, 2, 3))
    assert gold.agreement(swapped).overall.loc["labelling", "observed"] == 0
    assert cells(gold.diff(swapped), "kind") == ["relabelled", "relabelled", "removed"]


@pytest.mark.parametrize("compare", [Corpus.score, Corpus.agreement, Corpus.diff])
def test_labels_without_places_cannot_be_compared(gold, compare):
    with pytest.raises(RoleAlignError, match=r"labels but no place.*span, text, head"):
        compare(gold, Corpus.from_frame(table(propbank=["ARG0", "ARG1"])))


def test_offsets_in_the_column_span_match_nothing(gold):
    score = gold.score(Corpus.from_frame(table(propbank=["ARG0", "ARG1"], span=["0-12", "21-29"])))
    assert score.total == (0, 2, 3) and "character offsets" in " ".join(score.notices)


def test_a_string_that_is_not_there_stays_and_is_excess(gold):
    rows = table(propbank=["ARG0", "ARG1", "ARGM-TMP"], text=["A grey heron", "the frog", "at noon"])
    assert gold.score(Corpus.from_frame(rows)).total == (2, 1, 1)
    joined = gold.join(rows)
    assert len(joined) == 4 and "words-not-found" in cells(joined.findings, "code")


def test_a_documents_name_may_have_other_capitals(gold):
    joined = gold.join(table(propbank=["ARG0"], part="hunter").assign(document="Pond"))
    assert cells(joined, "document", "part") == [("pond", "hunter"), ("pond", None), ("pond", None)]


def test_a_table_that_counts_from_1_is_refused(sample):
    rows = sample.to_frame(["document", "sentence", "predicate", "propbank"]).head(40).assign(mine="x")
    assert len(sample.join(rows)) == len(sample)
    with pytest.raises(RoleAlignError, match=r"of 40 rows.*count from 0"):
        sample.join(rows.assign(sentence=rows["sentence"] + 1))


def test_a_head_outside_its_span_is_one_argument_with_a_finding(tmp_path):
    text = (
        "# global.columns = ID FORM UP:PRED UP:ARGHEADS UP:ARGSPANS\n1\tNow\t_\t_\t_\n2\tbees\t_\t_\t_\n"
        "3\tmake\tmake.01\tA0:2|A1:4\tA0:2-2|A1:1-1\n4\twax\t_\t_\t_\n"
    )
    corpus = quietly(Corpus.read, *written(tmp_path, a_conllup=text))
    assert (len(corpus), cells(corpus.findings, "code", "line")) == (2, [("two-readings", 4)])


@pytest.mark.parametrize(
    "columns", [{"span": ["1-3", "5-6"]}, {"predicate": 4, **PLACES["text"]}, {"predicate": 4, **PLACES["span"]}]
)
def test_words_that_are_counted_from_1_are_refused(gold, columns):
    with pytest.raises(RoleAlignError, match="count from 0"):
        gold.join(table(propbank=["ARG0", "ARG1"], **columns))


def test_the_text_of_an_argument_with_a_gap_finds_it(tmp_path):
    corpus = read(tmp_path, "pond.txt", ["[A1 Frogs] , Bo *say.01 says* , [C-A1 can swim]"])
    joined = corpus.join(table(text=["Frogs can swim"], part="quote"))
    assert cells(joined, "span", "part") == [("0,5-6", "quote")] and joined.findings.empty

import random
import shutil

import pandas as pd
import pytest
from helpers import FORMATS, assert_same_graph, cells, fixture, quietly, text_of, written
from marks import slow_except

from rolealign import Corpus
from rolealign.graph import schema, schemes


def propbank(token, lemma, items):
    return f"d.mrg 0 {token} gold {lemma}.01 ----- {items}\n"


def semlink(token, lemma, items, suffix="parse"):
    return f"d.{suffix} 0 {token} gold {lemma}-v 1.1 NF {lemma}.01 null ----- {items}\n"


def joined(folder, first, incoming):
    return Corpus.read(*written(folder, a_prop="".join(first), b_okay="".join(incoming)))


def test_predicates_pair_by_lemma_and_order_not_by_position(tmp_path):
    first = [propbank(2, "say", "0:1-ARG0"), propbank(4, "trade", "3:1-ARG0"), propbank(6, "say", "5:1-ARG0")]
    incoming = [semlink(4, "say", "0:1-ARG0=Agent"), semlink(8, "say", "7:1-ARG0=Source")]
    assert cells(joined(tmp_path, first, incoming), "predicate", "verbnet") == [(2, "Agent"), (4, None), (6, "Source")]


def test_with_fewer_tokens_the_nearest_is_taken_and_one_to_one(tmp_path):
    first = [propbank(token, "say", "0:1-ARG0") for token in (2, 12, 22)]
    assert cells(joined(tmp_path, first, [semlink(14, "say", "0:1-ARG0=Agent")]), "verbnet") == [None, "Agent", None]
    incoming = [semlink(2, "say", "0:1-ARG0=Agent"), semlink(4, "say", "0:1-ARG0=Source")]
    assert cells(joined(tmp_path, first[:1], incoming), "verbnet", "layers") == [
        ("Agent", "propbank+semlink"),
        ("Source", "semlink"),
    ]


@pytest.mark.parametrize(
    "incoming",
    [
        semlink(4, "harm", "0:1-ARG0=Agent"),
        semlink(4, "harm", "0:1-ARG0=Agent", "mrg"),
        semlink(6, "trade", "0:1-ARG0=Agent", "mrg"),
        semlink(40, "trade", "0:1-ARG0=Agent"),
    ],
)
def test_another_verb_is_never_joined_and_stays_on_its_own(incoming, tmp_path):
    corpus = joined(tmp_path, [propbank(4, "trade", "0:1-ARG0")], [incoming])
    assert dict(cells(corpus, "layers", "verbnet")) == {"propbank": None, "semlink": "Agent"}
    assert cells(corpus.findings, "code", "file", "line") == [("predicate-unmatched", "b.okay", 1)]


@pytest.mark.parametrize(
    ("first", "incoming", "roles", "codes"),
    [
        ("0:0-ARG0 3:1-ARG1", "0:1-ARG0=Agent 5:1-ARG1=Theme", ["Agent", "Theme"], []),
        ("0:1-ARG0 3:1-ARG1", "0:1-ARG1=Agent 3:1-ARG2=Theme", ["Agent", "Theme"], ["label-disagreement"] * 2),
        ("3:1-ARG1 7:1-ARG2", "7:1-ARG1=Theme 11:1-ARG2=Goal", ["Theme", "Goal"], []),
        ("3:2-ARG1", "3:1-ARG2=Goal 4:2-ARG1=Theme", ["Theme", "Goal"], ["argument-unmatched"]),
        ("3:1-ARG1 9:1-ARG1", "10:1-ARG1=Goal 4:1-ARG1=Theme", ["Theme", "Goal"], []),
    ],
)
def test_arguments_pair_by_pointer_or_label(first, incoming, roles, codes, tmp_path):
    corpus = joined(tmp_path, [propbank(2, "put", first)], [semlink(2, "put", incoming)])
    kept = corpus.select(layers=lambda layers: layers.str.startswith("propbank"))
    assert [f"{pointer}-{label}" for pointer, label in cells(kept, "pointer", "propbank")] == first.split()
    assert sorted(cells(corpus, "verbnet")) == sorted(roles)
    assert cells(kept, "verbnet") == roles[: len(kept)]
    assert cells(corpus.findings, "code") == codes


def test_a_pointer_that_differs_in_the_same_treebank_is_a_finding(tmp_path):
    corpus = joined(tmp_path, [propbank(2, "put", "3:1-ARG1")], [semlink(2, "put", "5:1-ARG1=Theme", "mrg")])
    assert cells(corpus, "pointer", "verbnet") == [("3:1", "Theme")]
    assert cells(corpus.findings, "code") == ["pointer-disagreement"]


def test_a_roleset_that_was_not_chosen_is_not_taken_from_another_layer():
    corpus = fixture("prop.txt", "semlink.okay")
    assert set(cells(corpus.select(lemma="try"), "roleset", "verbnet_class")) == {(None, "61")}
    assert cells(corpus.findings, "code", "message") == [
        ("roleset-disagreement", "roleset is try.01 here; kept: not chosen at prop.txt:3")
    ]


def test_gapped_propositions_each_find_their_own(tmp_path):
    first = [propbank(2, "rise", "0:1-ARG1 3:1-ARG2"), propbank(2, "rise", "6:1-ARG1 8:1-ARG2")]
    incoming = [
        semlink(2, "rise", "6:1-ARG1=Theme 8:1-ARG2=Goal"),
        semlink(2, "rise", "0:1-ARG1=Patient 3:1-ARG2=Extent"),
    ]
    ratings = "Sentence.ID\tPred.Token\tArg\tArg.Pos\tRoleset\tProperty\tResponse\tApplicable\n"
    ratings += "".join(
        f"d_0\t2\t{n}\t{at}\trise.01\tvolition\t{r}\tTrue\n"
        for n, at, r in [(1, "0:1", 1), (2, "3:1", 2), (2, "8:1", 3)]
    )
    corpus = joined(tmp_path, first, incoming).join(*written(tmp_path, c_tsv=ratings))
    assert cells(corpus, "proposition", "verbnet", "spr_volition") == [
        (0, "Patient", 1),
        (0, "Extent", 2),
        (1, "Theme", None),
        (1, "Goal", 3),
    ]
    assert corpus.findings.empty


def test_spr_gives_the_function_only_where_no_tree_does(tmp_path):
    ratings = written(tmp_path, r_tsv=text_of("spr1.tsv").replace("\tobj\t", "\tother\t"))
    alone = Corpus.read(FORMATS / "prop.txt", *ratings).select(spr_volition=">=0")
    assert cells(alone, "function", "function_source") == [("subject", "spr"), ("other", "spr")]
    corpus = Corpus.read(FORMATS / "prop.txt", FORMATS / "story.mrg", *ratings)
    assert cells(corpus.select(spr_volition=">=0"), "function", "function_source") == [
        ("subject", "tree"),
        ("object", "tree"),
    ]
    assert cells(corpus.findings, "code", "line") == [("function-disagreement", 4)]


def test_spr2_lands_on_heads_and_relative_pronouns():
    corpus = fixture("spr2.tsv", "up.conllu")
    assert cells(corpus.select(core=True), "text", "spr_volition", "spr_changes_possession", "adjunct_location") == [
        ("Zoë", 5, None, None),
        ("it", None, 0, None),
        ("The fox", 3, None, None),
        ("The fox that sang", None, None, None),
        ("to us", None, None, 2),
    ]
    assert cells(corpus.judgments.query("argument == 0"), "annotator", "response") == [("1", 5), ("2", 4), ("3", 5)]
    assert corpus.findings.empty


def test_an_spr2_phrase_that_is_not_there_stays_alone(tmp_path):
    corpus = Corpus.read(
        FORMATS / "up.conllu", *written(tmp_path, a_tsv=text_of("spr2.tsv").replace("\tit\t", "\tthem\t"))
    )
    assert cells(corpus.select(spr_changes_possession=0), "text", "propbank", "span") == [("them", None, None)]
    assert cells(corpus.findings, "code", "line") == [("argument-unmatched", 5), ("phrase-mismatch", 5)]


def test_a_table_joins_as_a_new_scheme():
    corpus = fixture("story.mrg", "prop.txt", "mine.csv")
    assert "macrorole" in corpus.schemes and "salience" not in corpus.schemes
    assert cells(corpus, "macrorole", "salience")[:5] == [
        ("Actor", 0.75),
        (None, None),
        ("Undergoer", 0.5),
        (None, None),
        ("Actor", 1.25),
    ]
    assert len(corpus) == 9 and corpus.findings.empty
    assert_same_graph(fixture("story.mrg", "prop.txt").join(FORMATS / "mine.csv"), corpus)


@pytest.mark.parametrize(
    "key", [{"pointer": "3:1"}, {"span": "3"}, {"head": "her"}, {"text": "her"}, {"propbank": "A2"}]
)
def test_a_table_names_an_argument_in_any_of_five_ways(key):
    row = {"document": "story", "sentence": 0, "predicate": 2, "mine": "X", **key}
    corpus = fixture("story.mrg", "prop.txt").join(pd.DataFrame([row]))
    assert cells(corpus.select(mine="X"), "propbank", "layers") == [("ARG2", "propbank+table")]


@pytest.mark.slow
def test_own_columns_may_have_the_names_of_other_tables_columns(tmp_path):
    names = sorted({name for table in schema.TABLES.values() for name in table} - {*schema.TABLES["arguments"]})
    own = {name: "X" for name in [*names, "graph", "own"] if name not in schema.RESERVED}
    own = {name: label for name, label in own.items() if not schemes.described_column(name)}
    row = {"document": "fable", "sentence": 1, "predicate": 4, "propbank": "ARG2", **own}
    corpus = fixture("up.conllu").join(FORMATS / "fable.gold_skel", pd.DataFrame([row]))
    assert cells(corpus.select(word="X"), "text", *own) == [("to us", *own.values())]
    for name in ("a.jsonl", "a.conllup", "a.csv"):
        quietly(corpus.write, tmp_path / name)
        assert cells(Corpus.read(tmp_path / name), *own) == cells(corpus, *own)


def test_numbers_joined_onto_labels_are_spelled_as_labels():
    row = {"document": "story", "sentence": 0, "predicate": 2, "propbank": "ARG2", "mine": 2}
    corpus = fixture("prop.txt").add_scheme("mine", {"ARG0": "1"}, source="propbank").join(pd.DataFrame([row]))
    assert cells(corpus, "mine")[:2] == ["1", "2"]


def test_a_table_row_that_is_ambiguous_or_has_no_partner_is_a_finding(tmp_path):
    corpus = Corpus.read(*written(tmp_path, a_prop=propbank(2, "put", "0:1-ARGM-TMP 5:1-ARGM-TMP")))
    rows = pd.DataFrame({"document": "d", "sentence": 0, "predicate": [2, 3], "propbank": "ARGM-TMP", "mine": "X"})
    assert cells(corpus.join(rows), "mine") == [None, None, "X", "X"]
    assert set(cells(corpus.join(rows).findings, "code")) == {"argument-unmatched", "predicate-unmatched"}


def test_two_files_on_the_same_sentences_are_joined_not_doubled(tmp_path):
    corpus = fixture("up.conllu", "fable.gold_skel")
    assert (len(corpus.sentences), len(corpus.propositions), len(corpus)) == (2, 3, 7)
    first, *rest = text_of("prop.txt").splitlines(keepends=True)[::-1]
    halves = Corpus.read(*written(tmp_path, a_prop="".join(rest), b_prop=first))
    assert_same_graph(halves, fixture("prop.txt"))


LAYERS = ["story.mrg", "prop.txt", "semlink.okay", "spr1.tsv", "mine.csv", "frames.xml", "up.conllu", "spr2.tsv"]


@pytest.mark.parametrize("seed", slow_except(range(4), 3))
def test_any_subset_in_any_order_loses_no_label(seed, tmp_path):
    generator = random.Random(seed)
    names = generator.sample(LAYERS, generator.randint(2, len(LAYERS)))
    corpus = fixture(*names)
    assert_same_graph(corpus, fixture(*names[::-1]), ignore=())
    for layer, name in [("verbnet", "semlink.okay"), ("macrorole", "mine.csv")]:
        if name in names:
            assert sorted(filter(None, cells(corpus, layer))) == sorted(cells(fixture(name), layer))
    assert len(corpus.judgments) == 4 * ("spr1.tsv" in names) + 6 * ("spr2.tsv" in names)
    for name in names:
        shutil.copy(FORMATS / name, tmp_path)
    assert_same_graph(Corpus.read(tmp_path), corpus)


def test_a_span_with_another_label_is_the_same_argument():
    rows = {"document": "tale", "sentence": 0, "predicate": 1, "lemma": "lend", "span": ["2-3", "4-5"]}
    first = Corpus.from_frame(pd.DataFrame({**rows, "propbank": ["ARG1", "ARG2"]}))
    both = first.join(pd.DataFrame({**rows, "propbank": ["ARG3", "ARG4"]}), layer="second")
    assert cells(both.prefer("second"), "span", "propbank") == [("2-3", "ARG3"), ("4-5", "ARG4")]

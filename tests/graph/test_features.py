"""What an argument is like, from trees, dependencies and bare words."""

import pandas as pd
import pytest
from helpers import cells, quietly, written
from syntax import conllu, in_tree

from rolealign import Corpus, RoleAlignError, stats
from rolealign.graph.features import COLUMNS

#: A phrase after "We saw", as a tree and as dependencies, with its `COLUMNS` other than `animate`.
PHRASES = [
    (
        "(NP (DT the) (JJ old) (NNS ponies))",
        "the/DET/DT/5/det old/ADJ/JJ/5/amod ponies/NOUN/NNS/2/obj/ARG1",
        ("pony", "NOUN", "NP", 3, False, True),
    ),
    ("(NP (NNS women))", "women/NOUN/NNS/2/obj/ARG1", ("woman", "NOUN", "NP", 1, False, False)),
    ("(PP (TO to) (NP (PRP him)))", "to/ADP/TO/4/case him/PRON/PRP/2/obl/ARG1", ("he", "PRON", "PP", 1, True, True)),
    ("(PP (TO to) (NP (PRP him)))", "to/ADP/TO/2/prep/ARG1 him/PRON/PRP/3/pobj", ("he", "PRON", "PP", 1, True, True)),
    (
        "(PP (IN out) (IN of) (NP (DT a) (JJ big) (, ,) (JJ red) (NN box)))",
        "out/ADP/IN/9/case of/ADP/IN/9/case a/DET/DT/9/det big/ADJ/JJ/9/amod ,/PUNCT/,/9/punct red/ADJ/JJ/9/amod"
        " box/NOUN/NN/2/obl/ARG1",
        ("box", "NOUN", "PP", 4, False, False),
    ),
    (
        "(NP (NP (NNP Ann) (POS 's)) (NN goat))",
        "Ann/PROPN/NNP/5/nmod:poss 's/PART/POS/3/case goat/NOUN/NN/2/obj/ARG1",
        ("goat", "NOUN", "NP", 3, False, True),
    ),
    ("(NP (NNP US))", "US/PROPN/NNP/2/obj/ARG1", ("US", "PROPN", "NP", 1, False, True)),
    ("(NP (NN something))", "something/NOUN/NN/2/obj/ARG1", ("something", "NOUN", "NP", 1, True, False)),
    (
        "(SBAR (IN that) (S (NP (PRP it)) (VP (MD may) (VP (VB rain)))))",
        "that/SCONJ/IN/6/mark it/PRON/PRP/6/nsubj may/AUX/MD/6/aux rain/VERB/VB/2/ccomp/ARG1",
        ("rain", "VERB", "that-clause", 4, False, None),
    ),
    (
        "(S (VP (TO to) (VP (VB go))))",
        "to/PART/TO/4/mark go/VERB/VB/2/xcomp/ARG1",
        ("go", "VERB", "infinitive", 2, False, None),
    ),
    (
        "(S (NP (VBG rising) (NNS costs)) (VP (VBD hurt)))",
        "rising/VERB/VBG/4/amod costs/NOUN/NNS/5/nsubj hurt/VERB/VBD/2/ccomp/ARG1",
        (None, "VERB", "clause", 3, False, None),
    ),
    (
        "(PP (IN about) (S (VP (VBG going))))",
        "about/SCONJ/IN/4/mark going/VERB/VBG/2/advcl/ARG1",
        (None, "VERB", "PP", 1, False, None),
    ),
    ("(ADVP (RB well))", "well/ADV/RB/2/advmod/ARG1", ("well", "ADV", "ADVP", 1, False, None)),
]
DESCRIBING = list(COLUMNS)[:-1]
#: A noun, its lexicographer file, and the line of the noun above it.
NOUNS = [
    ("person", 3, 0),
    ("baker", 18, 1),
    ("location", 3, 0),
    ("lisbon", 15, 3),
    ("loaf", 13, 0),
    ("new_york", 15, 3),
]
NOUNS += [("group", 3, 0), ("social_group", 14, 7), ("organization", 14, 8), ("meeting", 14, 8)]


def in_clause(folder, phrase, **options):
    return in_tree(folder, f"(S (NP (PRP We)) (VP (VBD saw) {phrase}))", 1, {"ARG1": (2, None)}, **options)


@pytest.fixture
def wordnet(tmp_path):
    data = index = ""
    for number, (noun, field, above) in enumerate(NOUNS, 1):
        pointers = f"001 @ {above:08} n 0000" if above else "000"
        data += f"{number:08} {field:02} n 01 {noun} 0 {pointers} | a gloss\n"
        index += f"{noun} n 1 0 1 0 {number:08}\n"
    return written(tmp_path, data_noun=data, index_noun=index)


@pytest.mark.parametrize(("tree", "dependencies", "expected"), PHRASES)
def test_trees_and_dependencies_give_the_same(tree, dependencies, expected, tmp_path):
    assert cells(in_clause(tmp_path, tree), *DESCRIBING) == [expected]
    assert cells(conllu(tmp_path, f"We/PRON/PRP/2/nsubj saw/VERB/VBD/0/root/V {dependencies}"), *DESCRIBING) == [
        expected
    ]


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        ("(NP (DT the) (NNS ponies))", (None, "NOUN", "NP", 2, False, None)),
        ("(NP (PRP him))", (None, "PRON", "NP", 1, True, True)),
        ("(NP (DT this))", (None, "DET", "NP", 1, None, None)),
        ("(SBAR (IN that) (S (NP (PRP it)) (VP (VBD fell))))", (None, "VERB", None, 3, False, None)),
    ],
)
def test_a_skeleton_tells_only_what_its_tags_do(tree, expected, tmp_path):
    assert cells(in_clause(tmp_path, tree, masked=True), *DESCRIBING) == [expected]


def test_bare_words_tell_only_what_the_lists_do():
    texts = ["to her", "the old baker", "bread", "US", "they", None]
    expected = [
        (1, True, True, True),
        (3, False, True, None),
        (1, False, None, None),
        (1, False, None, None),
        (1, True, True, None),
        (None, None, None, None),
    ]
    table = Corpus.from_frame(pd.DataFrame({"lemma": "see", "propbank": "ARG1", "text": texts, "sentence": range(6)}))
    assert cells(table, "length", "pronoun", "definite", "animate") == expected
    records = [
        {"text": f"Look {text} .", "propositions": [{"predicate": 0, "arguments": {"ARG1": text}}]}
        for text in texts[:-1]
    ]
    assert cells(Corpus.from_records(records), "length", "pronoun", "definite", "animate") == expected[:-1]
    assert set(cells(Corpus.from_records(records, language="sv"), "pronoun", "definite", "animate")) == {(None,) * 3}


@pytest.mark.parametrize(
    ("phrase", "alone", "with_wordnet"),
    [
        ("(NP (PRP her))", True, True),
        ("(NP (PRP it))", False, False),
        ("(NP (PRP them))", None, None),
        ("(NP (DT the) (NNS bakers))", None, True),
        ("(NP (NNS loaves))", None, False),
        ("(NP (NNS wugs))", None, None),
        ("(NP (NNS meetings))", None, None),
        ("(NP (NNS groups))", None, None),
        ("(NP (NNP Ann))", None, True),
        ("(NP (NNP New) (NNP York))", None, False),
        ("(NP (NNP Ann) (NNP York))", None, True),
        ("(PP (IN in) (NP (NNP Lisbon)))", None, False),
        ("(S (VP (TO to) (VP (VB go))))", None, False),
    ],
)
def test_animacy(phrase, alone, with_wordnet, tmp_path, wordnet):
    corpus = in_clause(tmp_path, phrase)
    assert cells(corpus, "animate") == [alone]
    source = None if with_wordnet is None else "predicted"
    assert cells(corpus.join(*wordnet), "animate", "animate_source") == [(with_wordnet, source)]
    assert cells(in_clause(tmp_path, phrase, language="pt").join(*wordnet), "animate") == [None]


def test_the_analysis_of_animacy_counts_nouns_and_the_papers_test_does_not(sample, wordnet):
    without, with_nouns = stats.animacy(sample), stats.animacy(sample.join(*wordnet))
    assert with_nouns.population.used > without.population.used
    assert with_nouns.anova.equals(without.anova)


def test_a_file_of_sentences_says_that_it_lacks_what_wordnet_told(sample, wordnet, tmp_path):
    with pytest.warns(match="animacy of nouns"):
        sample.join(*wordnet).write(tmp_path / "out.jsonl")
    assert cells(Corpus.read(tmp_path / "out.jsonl", *wordnet), "animate") == cells(sample.join(*wordnet), "animate")


def test_a_selection_keeps_its_features(sample):
    whole = sample.to_frame(["propbank", *COLUMNS]).query("propbank == 'ARG2'")
    assert cells(sample.select(propbank="ARG2"), *DESCRIBING[1:]) == cells(whole, *DESCRIBING[1:])
    assert set(cells(sample.select(length=">=3", pronoun=False), "pronoun")) == {False}


@pytest.mark.parametrize("ending", ["csv", "parquet", "xlsx"])
def test_a_table_that_we_wrote_keeps_the_features_and_gains_no_scheme(sample, ending, tmp_path):
    quietly(sample.write, tmp_path / f"out.{ending}")
    back = Corpus.read(tmp_path / f"out.{ending}")
    pd.testing.assert_frame_equal(back.to_frame(list(COLUMNS)), sample.to_frame(list(COLUMNS)))
    assert back.schemes == sample.schemes


def test_a_head_that_looks_like_a_date_or_a_number_comes_back_as_a_word(tmp_path):
    heads = ["04/25/01", "2.5", "1.10", "NA", "i", "I"]
    lines = [
        f"1\tsee\tsee\tVERB\t_\t_\t0\troot\t_\tSrlPred=see.01\n2\tx\t{head}\tX\t_\t_\t1\tobj\t_\tSrlArg=1:ARG1\n"
        for head in heads
    ]
    corpus = Corpus.read(*written(tmp_path, a_conllu="\n".join(lines)))
    quietly(corpus.write, tmp_path / "out.csv")
    back = Corpus.read(tmp_path / "out.csv", strict=True)
    assert cells(back, "head_lemma") == [*heads[:4], "I", "I"]
    assert back.findings.empty


def test_a_users_column_goes_before_ours(sample):
    keys = sample.to_frame(["document", "sentence", "predicate", "pointer", "propbank"])
    corpus = sample.join(keys.assign(animate=(keys["propbank"] == "ARG1").map({True: "yes", False: "no"})))
    assert "animate" in corpus.schemes
    assert set(cells(corpus, "animate", "animate_source")) == {("yes", None), ("no", None)}
    assert stats.animacy(corpus, "propbank").tables["propbank"].loc["ARG0", "animate"] == 0


def test_the_page_of_a_verb_has_the_fillers_of_its_roles(sample, tmp_path):
    profile = sample.profile("eat")
    heads = sample.select(roleset="eat.01", propbank="ARG1").to_frame(["head_lemma"])["head_lemma"]
    fillers = profile.fillers.query("role == 'eat.01 ARG1'")
    assert dict(cells(fillers, "head_lemma", "arguments")) == heads.value_counts().to_dict()
    assert fillers["share"].sum() == pytest.approx(1)
    profile.write(tmp_path / "eat.html")
    assert f"{heads[0]} (1)" in (tmp_path / "eat.html").read_text(encoding="utf-8")


def test_a_sample_has_whole_propositions_and_follows_its_seed(sample):
    contexts = [[each.context() for each in sample.sample(20, random_state=seed).propositions] for seed in (0, 0, 1)]
    assert contexts[0] == contexts[1] != contexts[2]
    assert len(set(contexts[0])) == 20
    assert set(contexts[0]) <= {each.context() for each in sample.propositions}
    for size, message in ((146, "has 145"), (0, "at least 1")):
        with pytest.raises(RoleAlignError, match=message):
            sample.sample(size)

"""A function or a voice is right, or else it is missing."""

import pytest
from helpers import cells, written
from syntax import conllu, in_tree, with_pointer

from rolealign import Corpus
from rolealign.linking.positions import positions


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "Windows/NOUN/NNS/5/nsubj/ARG1 broken/VERB/VBN/1/acl/V by/ADP/IN/4/case boys/NOUN/NNS/2/obl/ARG0"
            " leak/VERB/VBP/0/root",
            [("passive", "subject"), ("passive", "oblique")],
        ),
        ("Boys/NOUN/NNS/0/root/ARG0 singing/VERB/VBG/1/acl/V", [("active", "subject")]),
        ("hope/NOUN/NN/0/root/ARG0 of/SCONJ/IN/3/mark winning/VERB/VBG/1/acl/V", [("active", None)]),
        ("time/NOUN/NN/0/root/ARGM-TMP waiting/VERB/VBG/1/acl/V", [("active", None)]),
        ("rising/VERB/VBG/2/amod/V prices/NOUN/NNS/0/root/ARG1", [("active", "other")]),
        (
            "books/NOUN/NNS/0/root/ARG1 I/PRON/PRP/3/nsubj/ARG0 read/VERB/VBD/1/acl:relcl/V",
            [("active", None), ("active", "subject")],
        ),
        ("Posted/VERB/VBN/0/root/V by/ADP/IN/3/case Ann/PROPN/NNP/1/obl/ARG0", [("passive", "oblique")]),
        ("Seen/VERB/VBN/0/root/V it/PRON/PRP/1/obj/ARG1", [(None, "object")]),
        (
            "He/PRON/PRP/3/nsubj/ARG1 has/AUX/VBZ/3/aux come/VERB/VBN/0/root and/CCONJ/CC/5/cc gone/VERB/VBN/3/conj/V",
            [("active", "subject")],
        ),
        (
            "It/PRON/PRP/3/nsubj:pass/ARG1 was/AUX/VBD/3/aux:pass cut/VERB/VBN/0/root and/CCONJ/CC/5/cc"
            " dried/VERB/VBN/3/conj/V",
            [("passive", "subject")],
        ),
        (
            "Ann/PROPN/NNP/2/nsubj/ARG0 lent/VERB/VBD/0/ROOT/V Bo/PROPN/NNP/2/dative/ARG2 it/PRON/PRP/2/dobj/ARG1",
            [("active", "subject"), ("active", "indirect_object"), ("active", "object")],
        ),
        (
            "Lent/VERB/VBN/0/ROOT/V to/ADP/IN/1/dative/ARG2 Bo/PROPN/NNP/2/pobj by/ADP/IN/1/agent/ARG0"
            " Ann/PROPN/NNP/4/pobj",
            [("passive", "oblique"), ("passive", "oblique")],
        ),
        (
            "men/NOUN/NNS/0/ROOT/ARG1 who/PRON/WP/4/dobj we/PRON/PRP/4/nsubj/ARG0 met/VERB/VBD/1/relcl/V",
            [("active", "object"), ("active", "subject")],
        ),
    ],
)
def test_dependencies(sentence, expected, tmp_path):
    assert cells(conllu(tmp_path, sentence), "voice", "function") == expected


def test_a_participle_is_told_by_its_features_and_is_passive_by_its_place_only_in_english(tmp_path):
    text = "1\tWindows\twindow\tNOUN\t_\t_\t0\troot\t_\tSrlArg=2:ARG1\n"
    text += "2\tbroken\tbreak\tVERB\t_\tTense=Past|VerbForm=Part\t1\tacl\t_\tSrlPred=break.01\n"
    [path] = written(tmp_path, a_conllu=text)
    assert cells(Corpus.read(path), "voice", "function") == [("passive", "subject")]
    assert cells(Corpus.read(path, language="ru"), "voice", "function") == [(None, "subject")]


@pytest.mark.parametrize(
    ("tree", "verb", "pointer", "function"),
    [
        ("(S (NP-SBJ (PRP She)) (VP (VBZ is) (ADVP (RB still)) (ADJP-PRD (VBN concerned))))", 3, "0:1", "subject"),
        ("(S (NP-SBJ (PRP She)) (VP (VBZ is) (ADJP-PRD (VBN tired) (PP (IN of) (NP (PRP it))))))", 2, "3:1", "oblique"),
        ("(NP (NP (NNS boys)) (VP (VBG singing)))", 1, "0:1", "subject"),
        ("(NP (VBG rising) (NNS prices))", 0, "1:0", "other"),
        ("(S (NP-SBJ (PRP It)) (VP (VBD rose) (NP-EXT (CD 5) (NN %))))", 1, "2:1", "other"),
        ("(S (NP-SBJ (PRP It)) (VP (VBD bought) (NP (CD 5) (NN %))))", 1, "2:1", "object"),
        ("(S (NP (PRP It)) (VP (VBD rose) (NP (CD 5) (NN %))))", 1, "2:1", None),
        ("(S (S (NP-SBJ (PRP I)) (VP (VBD came))) (S (NP-SBJ (PRP he)) (VP (VBD left))))", 3, "0:1", None),
    ],
)
def test_trees_with_pointers(tree, verb, pointer, function, tmp_path):
    assert cells(with_pointer(tmp_path, tree, verb, pointer), "function") == [function]


@pytest.mark.parametrize(
    ("complement", "with_words", "in_skeleton"),
    [
        ("(NP (CD 5) (NN %))", None, None),
        ("(NP (NP ($ $) (CD 5)) (NP (DT a) (NN share)))", None, None),
        ("(NP (DT a) (JJ mere) (CD 3) (NNS cents))", None, None),
        ("(NP (CD 3) (NNS goats))", "object", None),
        ("(NP (CD 3) (JJ old) (NNS goats))", "object", "object"),
        ("(NP (DT the) (NNS stakes))", "object", "object"),
    ],
)
def test_an_amount_may_be_a_measure(complement, with_words, in_skeleton, tmp_path):
    tree = f"(S (NP (PRP It)) (VP (VBD moved) {complement}))"
    spans = {"ARG0": (0, 0), "ARG1": (2, None)}
    assert cells(in_tree(tmp_path, tree, 1, spans), "function") == ["subject", with_words]
    assert cells(in_tree(tmp_path, tree, 1, spans, masked=True), "function") == ["subject", in_skeleton]


def test_the_object_before_an_amount_may_be_either_object(tmp_path):
    tree = "(S (NP (PRP We)) (VP (VBD cut) (NP (PRP it)) (NP (CD 5) (NN %))))"
    corpus = in_tree(tmp_path, tree, 1, {"ARG0": (0, 0), "ARG1": (2, 2), "ARG2": (3, 4)})
    assert cells(corpus, "function") == ["subject", None, None]


@pytest.mark.parametrize(
    ("tree", "language", "expected"),
    [
        ("(S (NP (PRP isso)) (VP (VBD comem) (NP (NNS lontras))))", "en", ["subject", "object"]),
        ("(S (NP (PRP isso)) (VP (VBD comem) (NP (NNS lontras))))", "zh", ["subject", "object"]),
        ("(S (NP (PRP isso)) (VP (VBD comem) (NP (NNS lontras))))", "pt", [None, None]),
        ("(FCL (NP (PRP isso)) (VP (VBD comem)) (NP (NNS lontras)))", None, [None, None]),
        ("(S (sn (PRP isso)) (grup (VBD comem)) (sn (NNS lontras)))", None, [None, None]),
    ],
)
def test_english_word_order_is_not_applied_to_other_languages_or_treebanks(tree, language, expected, tmp_path):
    corpus = in_tree(tmp_path, tree, 1, {"ARG1": (0, 0), "ARG0": (2, 2)}, language=language)
    assert cells(corpus, "function") == expected


def test_a_word_deep_in_a_foreign_tree_has_no_function_and_no_lemma(tmp_path):
    corpus = in_tree(tmp_path, "(FCL (NP (art as) (n lontras)) (VP (v-fin comem)))", 2, {"ARG0": (1, 1)})
    assert cells(corpus, "function", "head_lemma") == [(None, None)]


def test_one_query_by_marker_serves_with_and_without_words(tmp_path):
    line = "wsj/90/wsj_9001.mrg 0 1 gold give.01 vp--a 0:1-ARG0 1:0-rel 3:1-ARG2-to\n"
    assert cells(Corpus.read(*written(tmp_path, a_prop=line)).select(marker="to"), "propbank") == ["ARG2"]


def test_a_linking_model_does_not_take_the_relation_to_another_verb_for_a_missing_function(tmp_path):
    sentence = "books/NOUN/NNS/4/nsubj/ARG1 I/PRON/PRP/3/nsubj/ARG0 read/VERB/VBD/1/acl:relcl/V fell/VERB/VBD/0/root"
    assert positions(conllu(tmp_path, sentence).to_frame()).isna().tolist() == [True, False]

import numpy as np
import pandas as pd
import pytest
from helpers import FORMATS, assert_same_graph, cells, fixture, quietly, text_of, written
from hypothesis import given
from hypothesis import strategies as st

from rolealign import Corpus
from rolealign.align.traces import TracedForest
from rolealign.graph.trees import checked_words

BRACKETS = ["(NN é)", "(VB go)", "(-NONE- *)", "(NP (DT a) (NN b))", "(VP", "(", ")", "word", "(NN)"]


def resolved(folder, tree, token, pointer):
    files = written(folder, a_mrg=f"( {tree})", a_prop=f"a.mrg 0 {token} gold verb.01 ----- {pointer}-ARG1")
    return Corpus.read(*files, strict=True)


def test_pointers_become_text_heads_and_functions():
    assert cells(fixture("story.mrg", "prop.txt"), "text", "head", "function") == [
        ("The cook", "cook", "subject"),
        ("her", "her", "indirect_object"),
        ("a pie", "pie", "object"),
        ("The pie", "pie", "subject"),
        ("by Zoë", "Zoë", "oblique"),
        ("She", "She", "subject"),
        ("to give it up", "give", "other"),
        ("She", "She", "subject"),
        ("it", "it", "object"),
    ]


RELATIVE = "(NP (NP (DT the) (NN pie)) (SBAR (WHNP-1 {}) (S (NP-SBJ (PRP we)) (VP (VBD ate) (NP (-NONE- *T*-1))))))"
QUOTE = "(S-1 (NP-SBJ (PRP We)) (PRN (, ,) (S (NP-SBJ (PRP she)) (VP (VBD said) (SBAR (-NONE- 0) (S (-NONE- *T*-1))))) (, ,)) (VP (VBD won)))"  # noqa: E501
SPLIT = "(S (NP-SBJ (NP (NN News)) (PP (-NONE- *ICH*-1))) (VP (VBD came) (PP-1 (IN of) (NP (NN rain)))))"


@pytest.mark.parametrize(
    ("tree", "token", "pointer", "expected"),
    [
        (RELATIVE.format("(WDT that)"), 4, "0:1*2:1*5:0", ("the pie", "pie", "object")),
        (RELATIVE.format("(WDT that)"), 4, "2:1*5:0", ("the pie", "pie", "object")),
        (RELATIVE.format("(-NONE- 0)"), 4, "5:1", ("the pie", "pie", "object")),
        (QUOTE, 3, "4:1", ("We won", "won", "other")),
        (SPLIT, 2, "0:1,3:1", ("News of rain", "News", None)),
        (SPLIT, 2, "0:2;3:1", ("News of rain", "News", "subject")),
        (SPLIT, 2, "1:1*0:1,3:1", ("News of rain", "News", None)),
        ("(S (NP-SBJ (-NONE- *)) (VP (VB Go)))", 1, "0:0", (None, None, "subject")),
        ("(S (NP-SBJ-1 (-NONE- *-1)) (VP (VB Go)))", 1, "0:1", (None, None, "subject")),
        ("(S (NP-SBJ (PRP It)) (VP (VBD fell) (NP-TMP (NN today))))", 1, "2:1", ("today", "today", "other")),
        ("(PP (VBG including) (NP (NNS cats) (CC and) (NNS dogs)))", 0, "1:1", ("cats and dogs", "cats", "object")),
    ],
)
def test_chains_splits_and_traces(tree, token, pointer, expected, tmp_path):
    assert cells(resolved(tmp_path, tree, token, pointer), "text", "head", "function") == [expected]


@pytest.mark.parametrize(
    ("token", "pointer"), [(2, "9:0"), (2, "0:4"), (2, "0:9"), (2, "0:1*9:1"), (9, "0:1"), (1, "0:1")]
)
def test_a_pointer_outside_its_tree_is_a_finding_and_never_the_root(token, pointer, tmp_path):
    files = written(tmp_path, a_mrg=f"( {SPLIT})", a_prop=f"a.mrg 0 {token} gold come.01 ----- {pointer}-ARG1")
    corpus = quietly(Corpus.read, *files)
    assert cells(corpus, "pointer", "text") == [(pointer, None)]
    assert cells(corpus.findings, "code", "file", "line") == [("bad-pointer", "a.prop", 1)]


def test_an_ontonotes_pointer_is_resolved_on_an_ontonotes_tree_only(tmp_path):
    assert cells(fixture("story.mrg", "semlink.okay").select(lemma="eat"), "text") == [None, None]
    parse = """(TOP (NP (NN Title)))\n
(TOP (S (NP-SBJ-1 (DT The) (JJ half) (HYPH -) (NN pie)) (VP (VBD was) (VP (VBN eaten) (NP (-NONE- *-1))
    (PP (IN by) (NP (NNP Zoë)))))))"""
    both = [FORMATS / "story.mrg", FORMATS / "semlink.okay", *written(tmp_path, story_parse=parse)]
    assert cells(Corpus.read(*both).select(lemma="eat"), "text") == ["The half - pie", "by Zoë"]
    with_propbank = Corpus.read(*both, FORMATS / "prop.txt").select(lemma="eat")
    assert cells(with_propbank, "text", "verbnet") == [("The pie", "Patient"), ("by Zoë", "Agent")]


@pytest.mark.parametrize(
    ("name", "trees", "lines"), [("story_mrg", 2, [3, 4]), ("other_mrg", 3, [1]), ("story_parse", 3, [1])]
)
def test_trees_that_are_cut_short_or_not_the_annotated_ones_are_reported(name, trees, lines, tmp_path):
    text = "\n( (".join(text_of("story.mrg").split("\n( (")[:trees])
    corpus = quietly(Corpus.read, FORMATS / "prop.txt", *written(tmp_path, **{name: text}))
    assert cells(corpus.findings, "code", "line") == [("bad-pointer", line) for line in lines]


def conversion(*sentences):
    lines = (
        "".join(
            f"{n}\t{form}\t_\t_\t_\t_\t{head}\t{relation}\t_\t_\n" for n, (form, head, relation) in enumerate(words, 1)
        )
        for words in ([word.split("/") for word in sentence.split()] for sentence in sentences)
    )
    return "\n".join(lines)


def test_a_conversion_is_matched_by_its_words_and_supplies_deprel(tmp_path):
    text = conversion(
        "She/2/nsubj tried/0/root to/4/mark give/2/xcomp it/4/dobj up/4/compound:prt",
        "Something/0/root else/1/amod",
        "The/2/det cook/3/nsubj gave/0/root her/3/iobj a/6/det pie/3/dobj ./3/punct",
    ).replace("prt\t_\t_\n", "prt\t_\t_\n7\t.\t_\t_\t_\t_\t2\tpunct\t_\t_\n")
    corpus = Corpus.read(FORMATS / "story.mrg", FORMATS / "prop.txt", *written(tmp_path, other_conllu=text))
    assert cells(corpus, "deprel") == ["nsubj", "iobj", "dobj", None, None, "nsubj", "xcomp", "nsubj", "dobj"]
    assert cells(corpus, "function") == cells(fixture("story.mrg", "prop.txt"), "function")
    assert cells(corpus.select(sentence=[0, 1]), "function_source") == ["dependencies"] * 3 + ["tree"] * 2
    assert cells(corpus.findings, "code", "line") == [("sentence-unmatched", 9)]
    later = fixture("story.mrg", "prop.txt").join(tmp_path / "other.conllu")
    assert_same_graph(later, corpus, tables=["arguments"])


def test_a_skeleton_takes_words_from_a_treebank_and_differences_are_aligned(tmp_path):
    plain = "\n".join("\t".join(line.split("\t")[:10]) for line in text_of("up.conllu").split("\n"))
    corpus = Corpus.read(FORMATS / "fable.gold_skel", *written(tmp_path, ud_conllu=plain))
    assert cells(corpus.select(core=True), "lemma", "text", "deprel") == [
        ("give_up", "Zoë", "nsubj"),
        ("give_up", "it", "obj"),
        ("sing", "The fox", "nsubj"),
        ("write", "The fox that sang", "nsubj"),
        ("write", "to us", "obl"),
    ]
    assert cells(corpus.findings, "code", "file", "line") == [("tokens-differ", "fable.gold_skel", 8)]
    assert corpus.sentences[0].tree.leaves()[0] == "Zoë"


def test_stand_off_columns_take_their_words_by_sent_id(tmp_path):
    rows = "".join(f"{n}\t_\t_\t_\n" if n != 4 else "4\tgive.01\tA0:1\tA0:1-1\n" for n in range(1, 7))
    stand_off = f"# global.columns = ID UP:PRED UP:ARGHEADS UP:ARGSPANS\n# sent_id = fable-1\n{rows}"
    plain = "\n".join("\t".join(line.split("\t")[:10]) for line in text_of("up.conllu").split("\n"))
    corpus = Corpus.read(*written(tmp_path, a_conllup=stand_off, ud_conllu=plain))
    assert cells(corpus, "document", "text", "function") == [("fable", "Zoë", "subject")]


def test_trees_joined_later_give_the_same_graph():
    assert_same_graph(fixture("prop.txt").join(FORMATS / "story.mrg"), fixture("prop.txt", "story.mrg"))


def test_nodes_are_those_that_nltk_selects(sample):
    from nltk.corpus.reader.propbank import PropbankTreePointer

    forest = TracedForest(pd.Series([sentence.tree.pformat() for sentence in sample.sentences]))
    for number, sentence in enumerate(sample.sentences):
        theirs = sentence.tree
        for terminal in range(len(theirs.leaves())):
            heights = np.arange(len(theirs.leaf_treeposition(terminal)))
            *nodes, beyond = forest.node(np.full_like(heights, number), np.full_like(heights, terminal), heights)
            assert beyond == -1
            for height, node in enumerate(nodes):
                first, after = (edge[node] - forest.first[forest.root[number]] for edge in (forest.first, forest.after))
                expected = PropbankTreePointer(terminal, height).select(theirs)
                assert theirs.leaves()[first:after] == expected.leaves()
                assert forest.where(lambda name, tags, e=expected: "-".join([name, *tags]) == e.label())[node]


@pytest.mark.parametrize("length", [300, pytest.param(5000, marks=pytest.mark.slow)])
def test_a_long_chain_of_dependencies_gives_each_argument_its_own_word(length, tmp_path):
    """Every word but the first is an argument of the first, and hangs on the word before it."""
    lines = ["1\tgo\tgo\tVERB\tVB\t_\t0\troot\t_\t_\tgo.01\tV"]
    lines += [f"{n + 1}\tw{n}\t_\tNOUN\tNN\t_\t{n}\tconj\t_\t_\t_\tARG1" for n in range(1, length)]
    corpus = Corpus.read(*written(tmp_path, a_conllu="\n".join(lines)))
    assert cells(corpus, "text") == [f"w{n}" for n in range(1, length)]


@given(st.lists(st.lists(st.sampled_from(BRACKETS), max_size=6), min_size=1, max_size=30))
def test_a_tree_is_accepted_if_nltk_reads_it_and_each_word_has_a_tag_of_its_own(drawn):
    from nltk import Tree

    def by_nltk(text):
        tree = Tree.fromstring(text)
        if any(len(node) != 1 and (not node or str in map(type, node)) for node in tree.subtrees()):
            raise ValueError("a word without a tag, or a tag without a word")
        return [word for word, tag in tree.pos() if tag != "-NONE-"]

    def words(parser, text):
        try:
            return parser(text)
        except ValueError:
            return None

    for text in (f"(S {' '.join(parts)})" for parts in drawn):
        assert words(checked_words, text) == words(by_nltk, text)


@pytest.mark.parametrize(
    ("tree", "reason"),
    [
        ("( (S (NN a) b))", "every word needs a tag"),
        ("( (S (NN a)", "its brackets do not balance"),
        ("( (NN a)) (NN b)", "its brackets close too early"),
        ("( " + "(S " * 200 + "(NN a)" + ")" * 201, "past the limit of 200 levels"),
    ],
)
def test_a_damaged_tree_is_reported_with_its_line_and_keeps_its_number(tree, reason, tmp_path):
    corpus = quietly(Corpus.read, *written(tmp_path, a_mrg=f"( {SPLIT})\n{tree}\n( {SPLIT})"))
    ((file, line, message),) = cells(corpus.findings, "file", "line", "message")
    assert (file, line) == ("a.mrg", 2)
    assert reason in message
    assert cells(corpus.tokens.drop_duplicates("sentence"), "sentence") == [0, 2]

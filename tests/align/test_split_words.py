"""Two sources spell a sentence with the same letters, and cut it into different tokens."""

import pytest
from helpers import cells, written

from rolealign import Corpus
from rolealign.align import passages

PARSE = """1 Owls owl NOUN NNS _ 4 nsubj _ _
2 ca can AUX MD _ 4 aux _ _
3 n't not PART RB _ 4 advmod _ _
4 build build VERB VB _ 0 root _ _
5 tree tree NOUN NN _ 6 compound _ _
6 houses house NOUN NNS _ 4 obj _ _
7 tonight tonight NOUN NN _ 4 obl:tmod _ _
""".replace(" ", "\t")
EXPECTED = [
    ("ARG0", "Owls", "Owls", "subject"),
    ("ARGM-MOD", "ca n't", "ca", "other"),
    ("ARG1", "tree houses", "houses", "object"),
    ("ARGM-TMP", "tonight", "tonight", "other"),
]


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("treehouses to night", "tree houses tonight", [[0, 1], [2], [2]]),
        ("a b ab", "ab a b", [[0], [0], [1, 2]]),
        ("new_york today x", "new york to day x", [[0, 1], [2, 3], [4]]),
        ("the colour red", "the color red", [[0], [1], [2]]),
        ("a du b", "a xy z b", [[0], [1, 2], [3]]),
        ("a uh b", "a b", [[0], [], [1]]),
    ],
)
def test_a_token_stands_for_those_that_spell_it(source, target, expected):
    assert [list(pieces) for pieces in passages.word_map(source.split(), target.split())] == expected


def test_a_label_on_a_head_goes_to_the_piece_that_governs_the_others(tmp_path):
    words = {"Owls": "A0", "can't": "AM-MOD", "build": "_", "treehouses": "A1", "tonight": "AM-TMP"}
    heads = "".join(
        f"{number} {form} {'_ ' * 10}{'Y build.01' if form == 'build' else '_ _'} {label}\n"
        for number, (form, label) in enumerate(words.items(), 1)
    )
    corpus = Corpus.read(*written(tmp_path, a_conllu=PARSE, a_conll=heads))
    assert cells(corpus, "propbank", "text", "head", "function") == EXPECTED


@pytest.mark.slow
def test_a_span_keeps_its_letters(tmp_path):
    spans = "Owls - (A0*)\ncan't - (AM-MOD*)\nbuild build (V*)\ntreehouses - (A1*)\nto - (AM-TMP*\nnight - *)\n"
    corpus = Corpus.read(*written(tmp_path, a_conllu=PARSE, a_txt=spans))
    assert cells(corpus, "propbank", "text", "head", "function") == EXPECTED

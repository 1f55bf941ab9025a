"""The table of words, and what draws on it."""

import json

import conllu
from annotating import conllu_text
from helpers import FORMATS, cells, fixture, quietly, written

from rolealign import Corpus

PARSE = "# text = Herons gave frogs  flies.\n" + conllu_text(
    "Herons gave frogs flies .", "heron give frog fly .", "2 0 2 2 2", "nsubj root iobj obj punct"
)
TAGS = ["B-ARG0", "B-V", "B-ARG2", "B-ARG1", "O"]
ROLES = json.dumps({"words": ["Herons", "gave", "frogs", "flies", "."], "verbs": [{"verb": "gave", "tags": TAGS}]})


def test_a_word_has_what_the_parse_says_and_its_offsets(tmp_path):
    tokens = Corpus.read(*written(tmp_path, parse_conllu=PARSE)).tokens
    assert " ".join(tokens) == "document sentence word form lemma upos xpos feats head deprel start end"
    assert cells(tokens, "word", "form", "lemma", "head", "deprel", "start", "end")[1:4] == [
        (1, "gave", "give", None, "root", 7, 11),
        (2, "frogs", "frog", 1, "iobj", 12, 17),
        (3, "flies", "fly", 1, "obj", 19, 24),
    ]


def test_the_words_of_a_contraction_share_its_offsets(tmp_path):
    lines = conllu_text("in dem Haus", "in der Haus", "3 3 0", "case det root")
    corpus = Corpus.read(*written(tmp_path, a_conllu="# text = im Haus\n1-2\tim" + "\t_" * 8 + "\n" + lines))
    assert cells(corpus.tokens, "form", "start", "end") == [("in", 0, 2), ("dem", 0, 2), ("Haus", 3, 7)]


def test_a_tree_and_a_parse_each_give_what_they_have(tmp_path):
    tree = "( (S (NP-SBJ (NNS Herons)) (VP (VBD gave) (NP (-NONE- *)) (NP (NNS frogs)) (NP (NNS flies))) (. .)))"
    tokens = Corpus.read(*written(tmp_path, pond_mrg=tree, parse_conllu=PARSE)).tokens
    assert cells(tokens, "document", "form", "lemma", "xpos", "deprel")[2] == ("pond", "frogs", "frog", "NNS", "iobj")


def test_a_labellers_output_beside_a_parse_has_lemmas_and_functions_and_converts(tmp_path):
    paths = written(tmp_path, parse_conllu=PARSE, roles_json=ROLES)
    lexicon = [FORMATS / name for name in ("frames.xml", "verbnet.xml", "typemap.xml")]
    for corpus in (Corpus.read(*paths, *lexicon), Corpus.read(paths[1], *lexicon).join(paths[0])):
        assert len(corpus.sentences) == 1 and corpus.findings.empty
        assert cells(corpus.convert("verbnet", policy="first"), "lemma", "function", "verbnet") == [
            ("give", "subject", "Agent"),
            ("give", "indirect_object", "Recipient"),
            ("give", "object", None),
        ]


def test_a_tree_keeps_its_tags_in_conllu(tmp_path):
    corpus = fixture("story.mrg", "prop.txt")
    quietly(corpus.write, tmp_path / "a.conllu")
    first = conllu.parse((tmp_path / "a.conllu").read_text(encoding="utf-8"))[0]
    assert [(word["form"], word["xpos"]) for word in first] == corpus.sentences[0].tree.pos()

"""Two things are not taken for one, nor one for two: documents, sentences and versions of a proposition."""

import pandas as pd
import pytest
from helpers import cells, fixture, quietly

from rolealign import Corpus

OTTERS = "(TOP (S (NP-SBJ (NNS Otters)) (VP (VBP crack) (NP (NNS shells))) (. .)))\n"
HERON = "(TOP (S (NP-SBJ (DT A) (NN heron)) (VP (VBD caught) (NP (DT an) (NN eel))) (. .)))\n"
CRACK = "{} 0 1 gold crack crack.01 ----- 0:1-ARG0 1:0-rel 2:1-ARG1\n"
CATCH = "{} 0 2 gold catch catch.01 ----- 0:1-ARG0 2:0-rel 3:1-ARG1\n"
SKELETON = """\
{0} 0 0 [WORD] NNS (TOP(S(NP*) - - (ARG0*)
{0} 0 1 [WORD] VBP (VP* crack crack.01 (V*)
{0} 0 2 [WORD] NNS (NP*)) - - (ARG1*)
{0} 0 3 [WORD] . *)) - - *
"""


@pytest.fixture
def lay(tmp_path):
    """Write files by their paths, and give the top folder or file of each, once."""

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return [tmp_path / top for top in dict.fromkeys(name.partition("/")[0] for name in files)]

    return write


def in_every_order(paths):
    """Read at once, and joined one by one from either end."""
    yield Corpus.read(*paths)
    for first, *others in (paths, paths[::-1]):
        corpus = quietly(Corpus.read, first)
        for other in others:
            corpus = quietly(corpus.join, other)
        yield corpus


def conllu(*sentences, roles=False, document="d"):
    lines = [f"# newdoc id = {document}"] if document else []
    for noun, verb in map(str.split, sentences):
        lines.append(f"1\t{noun}\t_\tNOUN\tNNS\t_\t2\tnsubj\t_\t_" + "\t_\tARG0" * roles)
        lines.append(f"2\t{verb}\t{verb}\tVERB\tVBP\t_\t0\troot\t_\t_" + f"\t{verb}.01\tV" * roles + "\n")
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize(
    ("first", "second", "names"),
    [
        ("bn/p9.9_x/00/p9.9_x_01", "wb/p9.9_x/00/p9.9_x_01", ["bn-p9.9_x_01", "wb-p9.9_x_01"]),
        ("bn/abc/00/x", "bn/cnn/00/x", ["abc-bn-x", "cnn-bn-x"]),
        ("river/x", "marsh/x", ["river-x", "marsh-x"]),
    ],
)
def test_two_documents_of_one_base_name_are_two(lay, first, second, names):
    trees = {f"trees/{first}.parse": OTTERS, f"trees/{second}.parse": HERON}
    paths = lay({**trees, "a.prop": CRACK.format(f"{first}.parse"), "b.prop": CATCH.format(f"{second}.parse")})
    for corpus in in_every_order(paths):
        assert sorted(cells(corpus.select(propbank="ARG0"), "roleset", "document", "text")) == [
            ("catch.01", names[1], "A heron"),
            ("crack.01", names[0], "Otters"),
        ]
        assert set(corpus.findings["code"]) <= (set() if first.startswith("bn") else {"ambiguous-document"})


def test_a_name_that_collides_with_none_stays(lay):
    corpus = Corpus.read(*lay({"a.prop": CRACK.format("bn/p9.9_x/00/p9.9_x_01.parse")}))
    assert cells(corpus, "document", "genre")[0] == ("p9.9_x_01", "bn")


def test_a_name_that_fits_two_documents_joins_neither(lay):
    trees = {"trees/river/x.parse": OTTERS, "trees/marsh/x.parse": HERON}
    corpus = quietly(Corpus.read, *lay({**trees, "a.prop": CRACK.format("x.parse")}))
    assert cells(corpus, "document", "text") == [("x", None)] * 2
    assert ("ambiguous-document", "a.prop") in cells(corpus.findings, "code", "file")


def test_two_texts_with_one_document_id_are_two_documents(lay):
    paths = lay({"east.conllu": conllu("Geese honk", roles=True), "west.conllu": conllu("Wolves howl", roles=True)})
    for corpus in in_every_order(paths):
        assert sorted(cells(corpus, "document", "sentence", "text")) == [
            ("east-d", 0, "Geese"),
            ("west-d", 0, "Wolves"),
        ]


@pytest.mark.parametrize("tree", ["abc_01.parse", "abc/00/abc_01.parse", "release/data/bn/abc/00/abc_01.parse"])
def test_one_document_under_a_longer_or_a_shorter_path_is_one(lay, tree):
    for corpus in in_every_order(lay({tree: OTTERS, "a.prop": CRACK.format("bn/abc/00/abc_01.parse")})):
        assert cells(corpus, "text", "genre") == [("Otters", "bn"), ("shells", "bn")]
        assert (len(corpus.sentences), len(corpus.findings)) == (1, 0)


def test_a_table_can_name_a_document_by_its_base_name(lay):
    corpus = Corpus.read(*lay({"a.prop": CRACK.format("bn/abc/00/abc_01.parse")}))
    mine = pd.DataFrame([{"document": "abc_01", "sentence": 0, "predicate": 1, "propbank": "ARG1", "mine": "x"}])
    assert cells(corpus.join(mine), "document", "mine") == [("bn-abc_01", None), ("bn-abc_01", "x")]


def test_skeleton_pointers_and_trees_are_one_document(lay):
    files = {
        "abc_01.gold_skel": SKELETON.format("ontonotes/bn/abc/00/abc_01"),
        "abc_01.prop": CRACK.format("bn/abc/00/abc_01.parse"),
        "abc_01.parse": OTTERS,
    }
    for corpus in in_every_order(lay(files)):
        assert cells(corpus, "text", "layers") == [("Otters", "propbank+spans"), ("shells", "propbank+spans")]
        assert (len(corpus.sentences), len(corpus.propositions), len(corpus.findings)) == (1, 1, 0)


GOLD = "wsj/91/wsj_9101.mrg 0 1 gold crack.02 vp--a 0:1-ARG0 1:0-rel 2:1-ARG1\n"
AUTO = "wsj/91/wsj_9101.mrg 0 1 auto crack.01 vp--a 0:1-ARG1 1:0-rel 3:0-ARG2\n"
COLUMNS = (
    "bn/abc/00/abc_01 0 0 Otters NNS (TOP(S(NP*) - - - - * ({}*) -\n"
    "bn/abc/00/abc_01 0 1 crack VBP (VP* crack {} - - * (V*) -\n"
    "bn/abc/00/abc_01 0 2 shells NNS (NP*)))) - - - - * ({}*) -\n"
)


@pytest.mark.parametrize(
    "files",
    [
        {"both.prop": AUTO + GOLD},
        {"auto.prop": AUTO, "gold.prop": GOLD},
        {"d.auto_conll": COLUMNS.format("ARG1", "01", "ARG2"), "d.gold_conll": COLUMNS.format("ARG0", "02", "ARG1")},
    ],
)
def test_an_automatic_version_gives_way_to_the_gold_one(lay, files):
    for corpus in in_every_order(lay(files)):
        assert cells(corpus, "roleset", "propbank") == [("crack.02", "ARG0"), ("crack.02", "ARG1")]
        assert cells(corpus.findings[corpus.findings["code"] == "superseded"], "file") == [next(iter(files))]


def test_an_automatic_version_can_be_a_layer_of_its_own(lay):
    auto, gold = lay({"auto.prop": AUTO, "gold.prop": GOLD})
    assert set(Corpus.read(gold).join(auto, layer="system").annotations("roleset")["value"]) == {"crack.01", "crack.02"}


@pytest.mark.parametrize(
    "roles",
    [
        {"up.conllu": conllu("Geese honk", "Wolves howl", roles=True)},
        {"d.txt": "Geese - (A0*)\nhonk honk (V*)\n\nWolves - (A0*)\nhowl howl (V*)\n"},
    ],
)
def test_a_sentence_that_the_roles_lack_is_reported_and_keeps_its_place(lay, roles):
    for corpus in in_every_order(lay({"ud.conllu": conllu("Geese honk", "Mice squeak", "Wolves howl"), **roles})):
        assert [(each.sentence, each.text, len(each.propositions)) for each in corpus.sentences] == [
            (0, "Geese honk", 1),
            (1, "Mice squeak", 0),
            (2, "Wolves howl", 1),
        ]
        alone = corpus.findings[corpus.findings["code"] == "sentence-unmatched"]
        assert cells(alone, "file", "line") == [("ud.conllu", 5)]


def test_sentences_that_only_one_source_has_do_not_share_a_number(lay):
    first, second = conllu("Geese honk", "Mice squeak", "Cows moo"), conllu("Geese honk", "Cows moo", "Owls hoot")
    corpus = Corpus.read(*lay({"a.conllu": first, "b.conllu": second}))
    assert [(each.sentence, each.words[0]) for each in corpus.sentences] == list(
        enumerate(["Geese", "Mice", "Cows", "Owls"])
    )


PP = "( (S (NP-SBJ (PRP$ Her) (NN offer)) (VP (VBD went) (PP-DIR (TO To) (NP (NNS banks))))))\n"
CASES = """\
# language = fi
1	Kissa	kissa	NOUN	N	Case=Nom	2	nsubj	_	_	_	ARG1	_
2	meni	mennä	VERB	V	_	0	root	_	_	mennä.01	V	_
3	taloon	talo	NOUN	N	Case=Ill|Number=Sing	2	obl	_	_	talo.01	ARG4	V
"""


def test_pos_and_marker_come_from_the_tree(lay):
    lines = "x.mrg 0 2 gold go go.01 ----- 0:1-ARG1 2:0-rel 3:1-ARG4\n"
    lines += "x.mrg 0 1 gold offer offer.01 ----- 0:0-ARG0 1:0-rel\n"
    corpus = Corpus.read(*lay({"x.mrg": PP, "x.prop": lines}))
    assert cells(corpus, "pos", "marker", "preposition") == [
        ("noun", None, None),
        ("verb", None, None),
        ("verb", "to", None),
    ]


def test_marker_and_language_come_from_conllu(lay):
    [path] = lay({"x.conllu": CASES})
    corpus = Corpus.read(path)
    assert cells(corpus, "marker", "language") == [("Nom", "fi"), ("Ill", "fi")]
    assert [proposition.pos for proposition in corpus.propositions] == ["verb", "noun"]
    assert cells(Corpus.read(path, language="krl"), "language") == ["krl", "krl"]


def test_a_ud_file_tells_its_language_and_a_document_its_genre(lay):
    corpus = Corpus.read(*lay({"de_gsd-ud-dev.conllu": conllu("Gänse schnattern", roles=True, document="reviews-7")}))
    assert cells(corpus, "language", "genre") == [("de", "reviews")]


def test_the_family_is_the_top_class():
    rows = pd.DataFrame({"verbnet": "Agent", "verbnet_class": ["give-13.1-1", "13.1", "13.1.2", None]})
    assert cells(Corpus.from_frame(rows), "verbnet_family") == ["13.1", "13.1", "13.1.2", None]


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["jsonl", "conllup", "csv", "parquet"])
def test_the_new_columns_survive_an_export(lay, tmp_path, ending):
    lines = "bn/abc/00/x.mrg 0 2 gold go go.01 ----- 0:1-ARG1 2:0-rel 3:1-ARG4\n"
    corpus = Corpus.read(*lay({"x.mrg": PP, "x.prop": lines}), language="en").join(
        fixture("semlink.okay", "story.mrg", "prop.txt")
    )
    quietly(corpus.write, tmp_path / f"out.{ending}")
    again, names = (
        quietly(Corpus.read, tmp_path / f"out.{ending}"),
        ("pos", "genre", "language", "marker", "verbnet_family"),
    )
    assert cells(again.select(document="bn-x"), *names) == cells(corpus.select(document="bn-x"), *names)
    assert cells(again, *names)[1] == ("verb", "bn", "en", "to", None)
    assert again.schemes == corpus.schemes


def test_a_file_name_as_macos_spells_it_is_the_same_document(tmp_path):
    (trees := tmp_path / "cafe\u0301.mrg").write_text("( (S (NP-SBJ (NN Rain)) (VP (VBD fell))))")
    (roles := tmp_path / "a.prop").write_text("caf\u00e9.mrg 0 1 gold fall.01 vp--a 0:1-ARG1 1:0-rel", "utf-8")
    assert cells(Corpus.read(trees, roles), "text") == ["Rain"]

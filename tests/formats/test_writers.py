import conllu
import pandas as pd
import pytest
from helpers import FORMATS, ORIGINS, assert_same_graph, cells, fixture, quietly, text_of, written
from hypothesis import given, settings
from hypothesis import strategies as st

from rolealign import Corpus, RoleAlignError, RoleAlignWarning
from rolealign.formats import registry
from rolealign.formats.codec import ANY_TEXT, Writer
from rolealign.graph import features

LABELS = st.sampled_from(["ARG0", "ARG1", "ARG2-to", "ARG3-EXT", "ARGA", "ARGM-TMP", "ARGM-at"])
ROLESETS = st.sampled_from(["give.01", "give_up.07", "co-own.02", "try.XX", "make.LV"])
ROLES = st.sampled_from(["", "=Agent", "=Co-Theme;Part_1", "=Topic;Message/Topic"])
FORMS = st.sampled_from(["cat", "Zoë", "#", "=1+1", '"', "<b>&_%", "a|b", "7", "Y", "1;2"])
NODES = st.builds("{}:{}".format, st.integers(0, 30), st.integers(0, 3))
POINTERS = st.builds(
    lambda first, rest: first + "".join(map("".join, rest)),
    NODES,
    st.lists(st.tuples(st.sampled_from("*,;"), NODES), max_size=2),
)


@st.composite
def pointer_lines(draw, semlink):
    lines = []
    for _ in range(draw(st.integers(1, 5))):
        roleset, token = draw(ROLESETS), draw(st.integers(0, 3))
        items = [
            f"{draw(POINTERS)}-{label}{draw(ROLES) if semlink else ''}" for label in draw(st.lists(LABELS, max_size=4))
        ]
        items += [f"{token}:0-rel", *draw(st.sampled_from([[], ["1:1*2:1-LINK-SLC"]]))]
        fields = (
            f"{roleset.split('.')[0]}-v 13.1-1 {draw(st.sampled_from(['NF', 'Giving']))} {roleset} null"
            if semlink
            else roleset
        )
        start = f"{draw(st.sampled_from(['a/doc_1.mrg', 'doc_2.parse']))} {draw(st.integers(0, 2))} {token} gold"
        lines.append(
            f"{start} {fields} {draw(st.sampled_from(['-----', 'pp--p']))} {' '.join(draw(st.permutations(items)))}"
        )
    return "\n".join(lines)


@st.composite
def dependency_file(draw, layout):
    """Random trees with roles on random heads, as UP or as CoNLL-2009."""
    sentences = []
    for _ in range(draw(st.integers(1, 3))):
        count = draw(st.integers(1, 6))
        predicates = sorted(draw(st.sets(st.integers(1, count), max_size=2)))
        rows = ["# note = kept"] * (layout == "up")
        for word in range(1, count + 1):
            form, head = draw(FORMS), draw(st.integers(min(1, word - 1), word - 1))
            relation = draw(st.sampled_from(["nsubj", "obj", "conj", "xcomp", "cop", "acl", "punct"]))
            roleset = draw(ROLESETS) if word in predicates else "_"
            roles = [
                draw(st.one_of(st.just("_"), LABELS, st.sampled_from(["C-ARG1", "R-ARG0", "C-V"]))) for _ in predicates
            ]
            if layout == "up":
                row = [word, form, "lemma", "VERB", "VB", "_", head, relation, "_", "Note=x"]
            else:
                row = [
                    word,
                    form,
                    "lemma",
                    "guess",
                    "VB",
                    "NN",
                    "_",
                    "_",
                    head,
                    0,
                    relation,
                    "dep",
                    "_Y"[word in predicates],
                ]
            rows.append("\t".join(map(str, [*row, roleset, *roles])))
        sentences.append("\n".join(rows) + "\n\n")
    return "".join(sentences)


def assert_round_trip(corpus, folder, name):
    (folder / "out").mkdir(exist_ok=True)
    quietly(corpus.write, folder / "out" / name)
    assert_same_graph(Corpus.read(folder / "out" / name, strict=True), corpus)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("content", "suffix"),
    [
        pytest.param(pointer_lines(semlink=False), "prop", marks=pytest.mark.slow),
        (pointer_lines(semlink=True), "semlink"),
        pytest.param(pointer_lines(semlink=True), "jsonl", marks=pytest.mark.slow),
        pytest.param(dependency_file("up"), "conllu", marks=pytest.mark.slow),
        pytest.param(dependency_file("up"), "conllup", marks=pytest.mark.slow),
        pytest.param(dependency_file("up"), "jsonl", marks=pytest.mark.slow),
        pytest.param(dependency_file("2009"), "conll", marks=pytest.mark.slow),
        pytest.param(dependency_file("2009"), "conllup", marks=pytest.mark.slow),
    ],
)
@settings(max_examples=20)
@given(drawn=st.data())
def test_read_write_read_gives_the_same_graph(content, suffix, drawn, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trip")
    corpus = Corpus.read(*written(folder, a_txt=drawn.draw(content)), strict=True)
    assert_round_trip(corpus, folder, f"a.{suffix}")


ROWS = st.fixed_dictionaries(
    {
        "document": st.sampled_from(["a", "=b"]),
        "sentence": st.integers(0, 1),
        "predicate": st.integers(0, 1),
        "lemma": st.just("give"),
        "propbank": st.none() | LABELS,
        "text": st.none() | FORMS | st.sampled_from(["a,\nb", "'=quoted", "-x", "NA"]),
        "mine": st.sampled_from(["@A", "<b>&_%", "NA"]),
        "weight": st.floats(-10, 10),
        "spr_volition": st.none() | st.integers(0, 5),
    }
)


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["csv", "tsv", "parquet"])
@settings(max_examples=15)
@given(rows=st.lists(ROWS, min_size=1, max_size=6))
def test_tables_round_trip(suffix, rows, tmp_path_factory):
    corpus = Corpus.from_frame(pd.DataFrame(rows), strict=True)
    path = tmp_path_factory.mktemp("trip") / f"a.{suffix}"
    quietly(corpus.write, path)
    back = Corpus.read(path, strict=True)
    # A table stores the features, which the first corpus computes.
    assert_same_graph(back, corpus, ignore=[*ORIGINS, *features.COLUMNS, "animate_source"])
    pd.testing.assert_frame_equal(*(each.to_frame(list(features.COLUMNS)) for each in (back, corpus)))
    assert back.schemes == corpus.schemes


def test_json_lines_hold_every_layer(sample, tmp_path):
    sample.write(tmp_path / "a.jsonl")
    tables = ("sentences", "propositions", "arguments", "judgments")
    assert_same_graph(Corpus.read(tmp_path / "a.jsonl"), sample, tables=tables)


def test_conllu_plus_holds_every_label_and_says_what_it_lacks(sample, tmp_path):
    corpus = sample.add_scheme("my roles", {"ARG0": "a|b; 100% _", "ARG1": "_"}, source="propbank")
    with pytest.warns(RoleAlignWarning, match="leaves out constituency trees; tree pointers"):
        corpus.write(tmp_path / "a.conllup")
    dropped = ["pointer", "treebank", "position", "layers", "file", "line"]
    frames = (c.to_frame().drop(columns=dropped) for c in (corpus, Corpus.read(tmp_path / "a.conllup")))
    pd.testing.assert_frame_equal(*(f.sort_values(["proposition", "span"], ignore_index=True) for f in frames))


def test_comments_and_other_columns_survive_for_the_conllu_library(tmp_path):
    fixture("plus.conllup").write(tmp_path / "a.conllup")
    first = conllu.parse((tmp_path / "a.conllup").read_text(encoding="utf-8"))[0]
    assert first.metadata["checked"] == "twice"
    assert (first[1]["my:note"], first[2]["pb:args"], first[2]["pb:spans"]) == (
        "sly",
        "A0:2|A1:4",
        "A0:1-2|A1:4",
    )


def test_a_selection_keeps_its_sentence_numbers(tmp_path):
    fixture("up.conllu").select(lemma="write").write(tmp_path / "other.conllu")
    assert set(cells(Corpus.read(tmp_path / "other.conllu"), "document", "sentence")) == {("fable", 1)}


def test_gapped_propositions_survive_or_are_counted(tmp_path):
    gapped = text_of("prop.txt") + "story.mrg 0 2 gold give.01 vp--a 0:1-ARG0 2:0-rel 3:1-ARG1\n"
    corpus = Corpus.read(FORMATS / "story.mrg", *written(tmp_path, a_txt=gapped))
    quietly(corpus.write, tmp_path / "a.conllup")
    columns = ("proposition", "propbank", "text", "function")
    assert cells(Corpus.read(tmp_path / "a.conllup"), *columns) == cells(corpus, *columns)
    for name in ("a.conllu", "a.conll"):
        with pytest.warns(RoleAlignWarning, match="1 propositions that share their predicate"):
            corpus.write(tmp_path / name)
        assert len(Corpus.read(tmp_path / name, strict=True).propositions) == 4


def test_a_format_warns_of_the_layers_that_it_cannot_hold(sample, tmp_path):
    with pytest.warns(RoleAlignWarning, match="proto-role ratings; .*; verbnet labels; framenet labels"):
        sample.write(tmp_path / "a.prop")


def test_text_stays_text_in_a_spreadsheet(tmp_path):
    Corpus.from_frame(pd.DataFrame({"lemma": ["=1+1"], "=name": ["@x"]})).write(tmp_path / "a.csv")
    frame = pd.read_csv(tmp_path / "a.csv")
    assert (frame.loc[0, "lemma"], frame.loc[0, "'=name"]) == ("'=1+1", "'@x")


def test_a_failed_write_leaves_the_file_intact(tmp_path, monkeypatch):
    [path] = written(tmp_path, a_conllu="earlier")
    with pytest.raises(RoleAlignError, match="4 propositions without words"):
        fixture("prop.txt").write(path)

    def full_disk(graph, temporary):
        temporary.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setitem(registry.WRITERS, "conllu", Writer("conllu", (".conllu",), full_disk, bool, ANY_TEXT))
    with pytest.raises(RoleAlignError, match="No space left"):
        fixture("up.conllu").write(path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.conllu", "earlier")]


@pytest.mark.parametrize("whole_folder", [False, True])
def test_an_input_is_overwritten_only_when_asked(whole_folder, tmp_path):
    [path] = written(tmp_path, a_conllu=text_of("up.conllu"))
    corpus = Corpus.read(tmp_path if whole_folder else path).select(lemma="give")
    for refused in (corpus.write, corpus.save):
        with pytest.raises(RoleAlignError, match="among the inputs"):
            refused(tmp_path / ".." / tmp_path.name / "a.conllu")
    corpus.write(path, overwrite_input=True)
    assert len(Corpus.read(path).sentences) == 1


@pytest.mark.parametrize(
    ("names", "lost"),
    [(("story.mrg", "nouns.txt"), "which rolesets are NomBank's"), (("up.conllu", "fable.gold_skel"), "frame files")],
)
def test_conllu_plus_says_that_it_does_not_hold_where_a_roleset_is_defined(names, lost, tmp_path):
    with pytest.warns(RoleAlignWarning, match=lost):
        fixture(*names).write(tmp_path / "a.conllup")

"""The published resources, read and aligned. The expected figures come from independent counts of the files."""

import re
from functools import cache

import pandas as pd
import pytest
from helpers import ORIGINS, assert_same_graph, quietly

from rolealign import Corpus, RoleAlignWarning

NLTK = "nltk_data/corpora"
#: Path: sentences, propositions, judgments, distinct rolesets, VerbNet classes, VerbNet members. None is not checked.
FILES = {
    f"{NLTK}/propbank.zip": (None, 112_917, 0, 4_655, 0, 0),
    f"{NLTK}/treebank.zip": (3_914, 0, 0, 0, 0, 0),
    f"{NLTK}/verbnet.zip": (0, 0, 0, 0, 429, 4_991),
    f"{NLTK}/verbnet3.zip": (0, 0, 0, 0, 594, 6_759),
    "verbnet/verbnet-3.4.zip": (0, 0, 0, 0, 609, 6_740),
    "propbank-frames/propbank-frames-3.1.zip": (0, 0, 0, 10_687, 0, 0),
    "propbank-frames/propbank-frames-3.4.0.zip": (0, 0, 0, 11_205, 0, 0),
    "semlink-1.2.2c/1.2.2c.okay": (None, 74_977, 0, 0, 0, 0),
    "semlink-1.2.2c/vnpbMappings": (0, 0, 0, 0, 0, 0),
    "semlink-1.2.2c/VNC-FNF.s": (0, 0, 0, 0, 0, 0),
    "semlink-1.2.2c/VN-FNRoleMapping.txt": (0, 0, 0, 0, 0, 0),
    "semlink-2/pb-vn2.json": (0, 0, 0, 0, 0, 0),
    "semlink-2/vn-fn2.json": (0, 0, 0, 0, 0, 0),
    "spr/protoroles_eng_pb.tar.gz": (4_912, 5_201, 9_738 * 18, 0, 0, 0),
    "spr/protoroles_eng_udewt.tar.gz": (None, None, 207_506 + 8_016, 0, 0, 0),
    "up-1.0/en_ewt-up-dev.conllu": (2_002, 4_977, 0, 0, 0, 0),
    "up-1.0/en_ewt-up-dev.conllup": (2_002, 4_977, 0, 0, 0, 0),
    "up-1.0/en_ewt-up-test.conllu": (2_077, 4_799, 0, 0, 0, 0),
    "up-1.0/en_ewt-up-train.conllu": (12_543, 40_362, 0, 0, 0, 0),
    "up-1.0/de-up-dev.conllu": (799, 1_180, 0, 0, 0, 0),
    "ud-ewt/en-ud-dev.conllu": (2_002, 0, 0, 0, 0, 0),
    "ud-ewt/en_ewt-ud-dev.conllu": (2_001, 0, 0, 0, 0, 0),
    "propbank-release/ewt.zip": (None, 50_262, 0, 0, 0, 0),
    "conll/CoNLL2009-ST-English-trial.txt": (18, 101, 0, 0, 0, 0),
    "conll/trial.closed.sample.conll": (2, 6, 0, 0, 0, 0),
}


@pytest.fixture(scope="module")
def read(data):
    @cache
    def reading(*names):
        for name in names:
            if not (data / name).exists():
                pytest.skip(f"needs {name} under ROLEALIGN_DATA")
        return Corpus.read(*(data / name for name in names), strict=True)

    return reading


@pytest.mark.parametrize("name", FILES)
def test_each_file_reads_by_its_path_alone_without_damage(read, name):
    corpus = read(name)
    lexicon = corpus.lexicon
    parts = (
        corpus.sentences,
        corpus.propositions,
        corpus.judgments,
        lexicon.rolesets,
        lexicon.classes,
        lexicon.table("members"),
    )
    assert tuple(None if n is None else len(part) for part, n in zip(parts, FILES[name], strict=True)) == FILES[name]


def test_propbank_one(read):
    corpus = read(f"{NLTK}/propbank.zip")
    frame = corpus.to_frame()
    assert (len(frame), frame["core"].sum(), corpus.provenance.resources[0].files) == (292_975, 217_995, 3_323 + 1)
    tokens = pd.Series([(p.sentence.id, p.predicate) for p in corpus.propositions]).value_counts()
    assert (tokens > 1).sum() == 315
    assert corpus.lexicon.rolesets["give_up.07"].predicate == "give_up"


def test_versions_are_told_from_content(read):
    tables = {
        name: "classes" if "verbnet" in name else "rolesets"
        for name in FILES
        if re.search("verbnet|frames|propbank.zip", name)
    }
    versions = [read(name).lexicon.table(table)["version"].unique().tolist() for name, table in tables.items()]
    assert versions == [["1"], ["2.1"], ["3.3"], ["3.4"], ["3.1"], ["3.4"]]
    assert read(f"{NLTK}/treebank.zip").provenance.resources[0].files == 199
    assert (read("propbank-frames/propbank-frames-3.4.0.zip").findings["code"] == "duplicate-entry").sum() == 1


def test_semlink_tokens(semlink):
    core = semlink.to_frame().query("core")
    assert (len(core), core["verbnet"].count(), core["framenet"].count()) == (147_830, 121_398, 38_986)
    assert semlink._graph.propositions["treebank"].value_counts().to_dict() == {"ontonotes": 57_537, "ptb": 17_440}
    assert not core["framenet_frame"].isin(["IN", "NF"]).any()


def test_type_maps(read):
    def links(name):
        return read(name).lexicon.table("links")

    assert links("semlink-1.2.2c/vnpbMappings")["propbank"].isna().value_counts().to_dict() == {
        True: 5_591,
        False: 12_551,
    }
    assert links("semlink-1.2.2c/VNC-FNF.s")["lemma"].count() == 3_739
    assert links("semlink-1.2.2c/VN-FNRoleMapping.txt")["framenet"].count() == 1_663
    classes = links("semlink-2/pb-vn2.json").groupby("roleset")["verbnet_class"].nunique()
    assert (len(classes), (classes > 1).sum()) == (4_177, 818)
    assert len(links("semlink-2/vn-fn2.json").drop_duplicates(["verbnet_class", "lemma"])) == 1_681


@pytest.mark.parametrize(("part", "cells", "unmarked"), [("dev", 9_682, 28), ("test", 9_435, 15)])
def test_every_cell_of_universal_propositions_is_an_argument_or_a_part(read, data, part, cells, unmarked):
    name = f"up-1.0/en_ewt-up-{part}.conllu"
    corpus = read(name)
    rows = (line.split("\t")[11:] for line in (data / name).read_text(encoding="utf-8").split("\n"))
    verb_parts = sum(row.count("C-V") for row in rows)
    parts = corpus.to_frame()["parts"].str.count(":").sum()
    assert len(corpus) + parts + verb_parts == cells
    assert corpus.findings["code"].tolist() == ["not-annotated"] * unmarked


def test_unified_propbank_joins_its_skeletons(read):
    corpus = read("propbank-release/ewt.zip")
    assert corpus.provenance.resources[0].files == 2 * 1_145
    assert set(corpus._graph.propositions["layers"]) == {"propbank+spans"}
    assert not corpus.findings["code"].str.contains("unmatched|disagreement").any()


def test_skeletons_take_their_words_from_ud_and_derived_spans_mostly_equal_them(read):
    keys = ["document", "sentence", "roleset", "propbank", "head_word"]
    gold = read("propbank-release/ewt.zip", "ud-ewt/en_ewt-ud-dev.conllu").select(split="dev").to_frame()
    derived = read("up-1.0/en_ewt-up-dev.conllu").to_frame()
    pairs = gold.dropna(subset="text").merge(derived, on=keys)
    assert len(pairs) > 9_000
    assert (pairs["text_x"] == pairs["text_y"]).mean() > 0.95


def test_semlink_lands_on_propbank_with_its_own_lemma(wsj, semlink):
    def tokens(corpus, layers):
        propositions = corpus._graph.propositions
        rows = propositions[propositions["layers"].str.contains(layers)]
        places = corpus._graph.sentences[["document", "sentence"]].iloc[rows["sentence_id"]].reset_index(drop=True)
        return places.assign(**rows[["predicate", "lemma"]].reset_index(drop=True)).astype(str).drop_duplicates()

    given, joined, alone = tokens(semlink, "semlink"), tokens(wsj, r"propbank\+semlink"), tokens(wsj, "^semlink")
    assert (len(given), len(joined)) == (74_920, 74_552)
    by_lemma = ["document", "sentence", "lemma"]
    assert pd.concat([joined, alone]).value_counts(by_lemma).to_dict() == given.value_counts(by_lemma).to_dict()
    assert (wsj.findings["code"] == "predicate-unmatched").sum() == len(alone)
    assert wsj.to_frame()["verbnet"].value_counts().equals(semlink.to_frame()["verbnet"].value_counts())


def test_spr1_is_attached_whole(wsj):
    rated = wsj.to_frame().dropna(subset="spr_volition")
    assert len(rated) == 9_738 and rated["layers"].str.startswith("propbank").all()
    assert rated.filter(like="spr_").count().tolist() == [9_738] * 18
    assert (rated["verbnet_source"] == "annotated").sum() >= 4_600


def test_every_argument_in_the_treebank_sample_has_text_unless_it_is_an_empty_trace(wsj):
    on_trees = [p for p in wsj.propositions if p.word is not None and "propbank" in p._cell("layers")]
    assert len(on_trees) == 9_353
    silent = [a for p in on_trees for a in p.arguments if a.text is None and "propbank" in a["layers"]]
    assert len(silent) < 300
    for argument in silent:
        tree = argument.proposition.sentence.tree
        for terminal, height in re.findall(r"(\d+):(\d+)", argument.pointer):
            node = tree[tree.leaf_treeposition(int(terminal))[: -1 - int(height)]]
            indexes = [word.rpartition("-")[2] for word, _ in node.pos()]
            antecedents = [t for t in tree.subtrees() if t.label().rpartition("-")[2] in indexes]
            assert {tag for t in (node, *antecedents) for _, tag in t.pos()} == {"-NONE-"}


def test_functions_from_trees_agree_with_spr(wsj, read):
    keys = ["document", "sentence", "predicate", "pointer", "propbank"]
    trees = wsj.to_frame().dropna(subset="spr_volition").query("function_source == 'tree'")
    pairs = trees.merge(read("spr/protoroles_eng_pb.tar.gz").to_frame(), on=keys)
    coarse = pairs["function_x"].where(pairs["function_x"].isin(["subject", "object"]), "other")
    assert len(pairs) == 821
    assert (coarse == pairs["function_y"]).mean() >= 0.97


def test_ewt_holds_all_of_spr2(ewt):
    frame = ewt.to_frame()
    rated = frame[frame.index.isin(ewt.judgments.query("protocol != 'adjunct'")["argument"])]
    alone = rated[rated["propbank"].isna()]
    assert len(rated) == 6_142 and len(rated) - len(alone) >= 5_900
    reported = ewt.findings.query("code == 'argument-unmatched'")
    assert len(alone.merge(reported, on=["file", "line"])) == len(alone)
    assert len(ewt.judgments) == 207_506 + 8_016
    assert (ewt.findings["code"] == "missing-rating").sum() == 7
    assert set(frame["verbnet_source"].dropna()) == {"mapped"}


@pytest.mark.parametrize(
    ("name", "suffix"),
    [
        (f"{NLTK}/propbank.zip", "prop"),
        ("semlink-1.2.2c/1.2.2c.okay", "semlink"),
        ("up-1.0/en_ewt-up-dev.conllu", "conllu"),
        ("up-1.0/en_ewt-up-test.conllu", "conllup"),
        ("up-1.0/en_ewt-up-dev.conllup", "conllup"),
        ("up-1.0/de-up-dev.conllu", "conllu"),
        ("conll/CoNLL2009-ST-English-trial.txt", "conll"),
        ("conll/trial.closed.sample.conll", "conllup"),
        ("up-1.0/en_ewt-up-test.conllu", "jsonl"),
    ],
)
def test_read_write_read(read, name, suffix, tmp_path):
    path = tmp_path / f"{name.split('/')[-1].removesuffix('.zip').rpartition('.')[0] or 'a'}.{suffix}"
    ignored = ORIGINS
    if name.startswith("up-1.0/de"):
        with pytest.warns(RoleAlignWarning, match="the marks that tell inferred labels"):
            read(name).write(path)
        ignored += ("roleset_source", "propbank_source")
    else:
        read(name).write(path)
    tables = ("sentences", "propositions", "arguments")
    assert_same_graph(Corpus.read(path, strict=True), read(name), tables=tables, ignore=ignored)


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_tables_of_real_arguments_round_trip(ewt, suffix, tmp_path):
    corpus = ewt.select(split="dev")
    quietly(corpus.write, tmp_path / f"a.{suffix}")
    frames = (
        c.to_frame().drop(columns=["layers", "file", "line"])
        for c in (Corpus.read(tmp_path / f"a.{suffix}", strict=True), corpus)
    )
    pd.testing.assert_frame_equal(*frames)


def test_both_labels_stay_where_semlink_and_propbank_differ(wsj):
    said = wsj.annotations("propbank").query("layer in ['propbank', 'semlink']")
    both = said[said["argument"].isin(said.loc[~said["kept"], "argument"])]
    sides = both.groupby("layer")
    assert sides.size().to_dict() == {"propbank": 2280, "semlink": 2280}
    # Two lines have the same disagreement twice, and equal findings are listed once.
    assert wsj.findings["message"].str.startswith("propbank is").sum() == 2278
    assert sides["file"].unique().map(list).to_dict() == {
        "propbank": ["propbank.zip/propbank/prop.txt"],
        "semlink": ["1.2.2c.okay"],
    }
    assert both["line"].notna().all()
    theirs = sides.get_group("semlink")
    shown = wsj.prefer("semlink").to_frame(["propbank"])["propbank"]
    assert shown[theirs["argument"]].tolist() == theirs["value"].tolist()
    assert (shown != wsj.to_frame(["propbank"])["propbank"]).sum() == 2280


def test_a_users_verbnet_role_counts_on_ewt(ewt):
    frame = ewt.to_frame(["document", "sentence", "predicate", "propbank", "span", "verbnet", "verbnet_source"])
    mine = frame[frame["verbnet_source"] == "mapped"].head(3).drop(columns="verbnet_source").assign(verbnet="Pivot")
    joined = ewt.join(mine).select(verbnet_source="annotated").to_frame()
    assert joined["verbnet"].tolist() == ["Pivot"] * 3


def test_ontonotes_has_the_releases_documents_propositions_and_splits(ontonotes):
    graph = ontonotes._graph
    places = graph.sentences.iloc[graph.sentence_of]
    assert (len(graph.sentences), places["document"].nunique(), len(places)) == (137_812, 7212, 390_267)
    assert places.groupby("split")["document"].agg(["size", "nunique"]).to_dict("index") == {
        "train": {"size": 314_158, "nunique": 5832},
        "dev": {"size": 43_666, "nunique": 774},
        "test": {"size": 32_443, "nunique": 606},
    }
    genres = {"nw": 155_412, "pt": 51_647, "bn": 44_820, "bc": 43_698, "wb": 40_253, "mz": 30_965, "tc": 23_472}
    assert places["genre"].value_counts().to_dict() == genres
    tagged = graph.propositions["pos"].value_counts()
    assert tagged[["verb", "noun", "adjective"]].tolist() == [349_352, 40_163, 750]
    assert graph.propositions["layers"].str.startswith("propbank+spans").sum() == 390_266


def test_every_semlink_line_is_on_ontonotes_or_a_finding(ontonotes):
    placed = ontonotes.layers.set_index("name").loc["semlink", "propositions"]
    alone = ontonotes.findings.query("code == 'predicate-unmatched'")
    assert set(alone["file"]) == {"1.2.2c.okay"}
    assert placed + len(alone) == 74_977
    assert placed > 57_000


def test_functions_from_skeletons_cover_semlink_and_agree_with_spr(wsj):
    frame = wsj.to_frame(["verbnet", "function"])
    assert (len(frame), len(wsj.propositions)) == (295_519, 113_285)
    assert frame.notna().all(axis=1).sum() >= 85_000
    said = wsj.annotations("function").pivot_table("value", "argument", "layer", aggfunc="first")
    both = said[["skeleton syntax", "spr1"]].dropna().replace(["oblique", "indirect_object"], "other")
    assert len(both) > 7000
    assert (both["skeleton syntax"] == both["spr1"]).mean() >= 0.975


def test_masc_finds_its_trees_whatever_they_are_called(data):
    masc = quietly(Corpus.read, data / "propbank-release" / "masc.zip", data / "masc" / "treebank.zip")
    assert len(masc.propositions) == 14_220
    assert all(each.sentence.words and each.word is not None for each in masc.propositions)

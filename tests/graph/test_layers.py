"""What each layer says stays in the graph, and a stated rule picks the value that is shown."""

from itertools import permutations
from pathlib import Path

import pandas as pd
import pytest
from helpers import FORMATS, assert_same_graph, cells, fixture, quietly, written
from hypothesis import given, settings
from hypothesis import strategies as st

import rolealign.formats
from rolealign import Corpus, RoleAlignError, RoleAlignWarning
from rolealign.formats import registry, sources

LEND = "wsj/91/wsj_9101.mrg 0 1 gold lend.01 vp--a 0:1-ARG0 1:0-rel 2:1-ARG1 4:1-ARG2-to\n"
OTHERWISE = "\n" + LEND.replace("lend.01", "lend.02").replace("4:1-ARG2-to", "4:0-ARG3")
SEMLINK = (
    "wsj/91/wsj_9101.mrg 0 1 gold lend-v 11.1 NF lend.01 null ----- "
    "0:1-ARG0=Agent 1:0-rel 2:1-ARG1=Theme 4:1-ARG3=Destination\n"
)
MAP = '{"lend.01": {"13.1": {"ARG0": "agent", "ARG1": "theme", "ARG2": "recipient"}}}'
KEY = {"document": "wsj_9101", "sentence": 0, "predicate": 1}


@pytest.fixture
def files(tmp_path):
    paths = written(tmp_path, first_prop=LEND, second_prop=OTHERWISE, tokens_semlink=SEMLINK, map_json=MAP)
    return {path.stem: path for path in paths}


def test_each_layer_keeps_its_label_file_and_line(files):
    corpus = Corpus.read(files["tokens"], files["first"])
    assert cells(corpus.layers, "name", "format", "propositions", "arguments") == [
        ("propbank", "propbank", 1, 3),
        ("semlink", "semlink", 1, 3),
    ]
    assert cells(corpus.annotations("propbank"), *corpus.annotations("propbank"))[-2:] == [
        (2, "propbank", "ARG2", "annotated", True, "first.prop", 1),
        (2, "semlink", "ARG3", "annotated", False, "tokens.semlink", 1),
    ]
    assert cells(corpus.annotations("verbnet_class"), "argument", "layer", "value") == [
        (argument, "semlink", "11.1") for argument in range(3)
    ]


def test_prefer_shows_another_layer_and_changes_no_row(files):
    corpus = Corpus.read(files["tokens"], files["first"])
    preferred = corpus.prefer("semlink")
    assert cells(corpus, "propbank", "preposition")[2] == ("ARG2", "to")
    assert cells(preferred, "propbank", "preposition")[2] == ("ARG3", None)
    assert cells(preferred.findings, "file", "message") == [
        ("first.prop", "propbank is ARG2 here; kept: ARG3 at tokens.semlink:1")
    ]
    assert_same_graph(preferred.prefer("propbank"), corpus, ignore=())
    assert cells(preferred.join(files["map"]).select(verbnet="Destination"), "propbank") == ["ARG3"]
    with pytest.raises(RoleAlignError, match="semlink"):
        corpus.prefer("semlnk")


def test_two_files_of_one_format_on_one_text_are_two_layers(files):
    corpus = Corpus.read(files["second"], files["first"])
    assert cells(corpus.layers, "name") == ["propbank", "propbank-2"]
    assert set(cells(corpus.annotations("roleset"), "layer", "value", "line")) == {
        ("propbank", "lend.01", 1),
        ("propbank-2", "lend.02", 2),
    }
    assert cells(corpus.prefer("propbank-2"), "roleset", "pointer", "propbank")[2] == ("lend.02", "4:0", "ARG3")


def test_two_files_of_one_format_on_different_texts_are_one_layer(files, tmp_path):
    [other] = written(tmp_path, other_prop=LEND.replace("9101", "9102"))
    for corpus in (Corpus.read(files["first"], other), Corpus.read(other).join(Corpus.read(files["first"]))):
        assert cells(corpus.layers, "name", "propositions") == [("propbank", 2)]


def test_two_annotators_in_one_file_are_two_layers(tmp_path):
    corpus = Corpus.read(*written(tmp_path, both_prop=LEND.replace("gold", "a") + OTHERWISE.replace("gold", "b")))
    assert (len(corpus.propositions), cells(corpus.layers, "name")) == (1, ["propbank", "propbank-2"])


@pytest.mark.parametrize("as_corpus", [False, True])
def test_a_named_layer_comes_after_the_others(files, as_corpus):
    second = Corpus.read(files["second"]) if as_corpus else files["second"]
    corpus = Corpus.read(files["tokens"]).join(second, layer="second")
    assert cells(corpus, "roleset", "layers")[0] == ("lend.01", "semlink+second")
    with pytest.raises(RoleAlignError, match="'second' already annotates"):
        corpus.join(files["first"], layer="second")


def test_a_joined_corpus_brings_all_its_layers_and_its_lexicon(files):
    other = Corpus.read(files["first"], files["tokens"], files["map"]).convert().add_scheme("n", [1, 2, 3])
    corpus = Corpus.read(files["second"]).join(other, layer="b")
    assert cells(corpus.layers, "name") == ["propbank", "b", "b:semlink", "b:convert(verbnet)", "b:add_scheme(n)"]
    assert cells(corpus, "verbnet", "n") == [("Agent", 1), ("Theme", 2), ("Destination", 3)]
    assert corpus.has_maps
    assert [resource.name for resource in corpus.provenance.resources][1:] == [
        "first.prop",
        "map.json",
        "tokens.semlink",
    ]


def test_a_corpus_joined_to_itself_doubles_nothing(sample):
    corpus = sample.join(sample)
    assert_same_graph(corpus, sample)
    assert corpus.findings.empty


def test_files_of_one_name_in_two_folders_stay_apart(tmp_path):
    paths = []
    for folder, text in (("a", LEND), ("b", OTHERWISE)):
        (tmp_path / folder).mkdir()
        paths += written(tmp_path / folder, roles_prop=text)
    for second in (paths[1], Corpus.read(paths[1])):
        said = Corpus.read(paths[0]).join(second).annotations("roleset")
        assert set(cells(said, "value", "file")) == {("lend.01", "roles.prop"), ("lend.02", "b/roles.prop")}


@pytest.mark.parametrize("name", ["", "a+b", 2])
def test_a_layers_name_is_plain_text(files, name):
    with pytest.raises(RoleAlignError, match="layer's name"):
        Corpus.read(files["first"], layer=name)


def test_two_layers_survive_save_and_open(files, tmp_path):
    corpus = Corpus.read(files["first"], files["map"]).join(files["second"], layer="second").convert().prefer("second")
    corpus.save(tmp_path / "two.rolealign")
    opened = Corpus.open(tmp_path / "two.rolealign")
    assert_same_graph(opened, corpus, ignore=(), tables=corpus._graph.tables)
    pd.testing.assert_frame_equal(opened.layers, corpus.layers)
    for column in ("propbank", "pointer", "roleset", "verbnet"):
        pd.testing.assert_frame_equal(opened.annotations(column), corpus.annotations(column))
    assert_same_graph(opened.prefer("propbank").join(files["tokens"]), corpus.prefer("propbank").join(files["tokens"]))


def test_a_selection_keeps_its_arguments_layers(files):
    corpus = Corpus.read(files["first"], files["tokens"]).select(propbank="ARG2")
    assert cells(corpus.annotations("propbank"), "argument", "value") == [(0, "ARG2"), (0, "ARG3")]


def test_an_export_says_that_it_holds_only_what_is_shown(files, tmp_path):
    with pytest.warns(RoleAlignWarning, match="values that lost"):
        Corpus.read(files["first"], files["second"]).write(tmp_path / "out.jsonl")


def test_the_audit_points_to_the_file_of_the_contradicted_value(files):
    rows = Corpus.read(files["first"], files["tokens"], files["map"]).audit().rows
    assert set(cells(rows, "code", "file")) == {
        ("class-not-allowed", "tokens.semlink"),
        ("role-not-allowed", "tokens.semlink"),
    }


def test_an_annotation_beats_a_conversion_that_came_first(files):
    converted = Corpus.read(files["first"], files["map"]).convert(to="verbnet")
    corpus = converted.join(files["tokens"])
    assert cells(converted, "verbnet", "verbnet_source")[2] == ("Recipient", "mapped")
    assert cells(corpus, "verbnet", "verbnet_source", "verbnet_group_source", "verbnet_class", "verbnet_map") == [
        (role, "annotated", "annotated", "11.1", None) for role in ("Agent", "Theme", "Destination")
    ]
    assert cells(corpus.annotations("verbnet"), "value", "source", "kept")[-2:] == [
        ("Destination", "annotated", True),
        ("Recipient", "mapped", False),
    ]
    assert cells(corpus.prefer("convert(verbnet)"), "verbnet")[2] == "Destination"


def test_an_annotation_beats_a_converted_label_read_from_a_file(files, tmp_path):
    quietly(Corpus.read(files["first"], files["map"]).convert().write, tmp_path / "converted.jsonl")
    mine = pd.DataFrame([{**KEY, "propbank": "ARG2", "verbnet": "Goal"}])
    assert cells(Corpus.read(tmp_path / "converted.jsonl").join(mine), "verbnet", "verbnet_source")[1:] == [
        ("Theme", "mapped"),
        ("Goal", "annotated"),
    ]


def test_a_conversion_that_is_out_of_date_says_so(files):
    corpus = Corpus.read(files["first"], files["second"], files["map"]).convert().prefer("propbank-2")
    assert [
        notice for notice in corpus.provenance.notices if notice.startswith("Out of date: of the verbnet labels, 3")
    ]
    assert not [notice for notice in corpus.convert().provenance.notices if notice.startswith("Out of date")]


@pytest.mark.parametrize(
    "options",
    [
        {"labels": {"Agent": "doer"}, "source": "verbnet"},
        {"labels": lambda frame: frame["verbnet"].map({"Agent": "doer"})},
        {"labels": ["doer", None, None], "basis": ["verbnet"]},
        {"labels": ["doer", None, None], "label_source": "mapped"},
    ],
)
def test_what_is_computed_from_a_mapped_role_is_mapped(files, options):
    corpus = Corpus.read(files["first"], files["map"]).convert().add_scheme("mine", **options)
    assert cells(corpus, "mine", "mine_source") == [("doer", "mapped"), (None, None), (None, None)]


def test_what_is_computed_from_annotations_is_annotated(files):
    corpus = Corpus.read(files["first"], files["map"]).convert().add_scheme("mine", lambda frame: frame["propbank"])
    assert set(corpus.annotations("mine")["source"]) == {"annotated"}


def test_a_join_does_not_bring_back_ratings_that_were_left_out():
    rated = fixture("spr2.tsv").aggregate_judgments("min", protocols=["spr2"], pilots=False)
    ratings = rated.to_frame().filter(regex="^(spr|adjunct)_")
    assert ratings.shape[1] < fixture("spr2.tsv").to_frame().filter(regex="^(spr|adjunct)_").shape[1]
    pd.testing.assert_frame_equal(
        rated.join(FORMATS / "typemap.json").to_frame().filter(regex="^(spr|adjunct)_"), ratings
    )


def test_free_text_is_no_scheme_and_numbers_stay_numbers(files):
    rows = [{**KEY, "propbank": "ARG0", "notes": "unsure", "why": "see the next sentence", "macro": "Actor"}]
    corpus = Corpus.read(files["first"]).join(pd.DataFrame(rows)).add_scheme("weight", [0.5, 2, 10])
    assert corpus.schemes == ("propbank", "macro")
    assert corpus.scheme("notes").name == "notes"
    assert corpus.to_frame()["weight"].sum() == 12.5
    assert cells(corpus.select(weight=">1"), "propbank") == ["ARG1", "ARG2"]
    ranked = corpus.add_scheme("rank", {"ARG0": 1, "ARG1": 2, "ARG2": 10}, source="propbank")
    assert (ranked.to_frame()["rank"].sum(), ranked.schemes[-1]) == (13, "rank")
    assert cells(ranked.select(rank=">=2"), "propbank") == ["ARG1", "ARG2"]


def facts(corpus):
    """Each argument's annotated labels, whatever row it has."""
    frame = corpus.to_frame()
    for name in ("propbank", "verbnet", "verbnet_group", "framenet", "verbnet_class", "framenet_frame"):
        frame[name] = frame[name].where(frame[f"{name}_source"] == "annotated")
    names = "document sentence predicate roleset propbank verbnet verbnet_group framenet verbnet_class framenet_frame"
    return sorted(map(repr, cells(frame, *names.split(), *sorted(frame.filter(regex="^spr_")))))


SOURCES = ["story.mrg", "prop.txt", "semlink.okay", "spr1.tsv", "mine.csv", "up.conllu", "fable.gold_skel", "spr2.tsv"]


@pytest.mark.slow
@given(
    st.permutations(SOURCES), st.lists(st.sampled_from(["with", "join", "corpus", "convert"]), min_size=8, max_size=8)
)
@settings(max_examples=12)
def test_any_order_of_read_join_and_convert_ends_with_the_same_annotated_labels(order, steps):
    batches = [["typemap.json"]]
    for name, step in zip(order, steps, strict=True):
        batches += [] if step == "with" else [[step]]
        batches[-1].append(name)
    corpus = fixture(*batches[0])
    for step, *names in batches[1:]:
        if step == "convert" and "propbank" in corpus.schemes:
            corpus = corpus.convert(policy="first")
        corpus = corpus.join(*([fixture(*names)] if step == "corpus" else (FORMATS / name for name in names)))
    assert facts(corpus) == facts(fixture(*SOURCES))


@pytest.mark.slow
def test_the_order_of_joining_does_not_decide_a_disagreement(files):
    mine = pd.DataFrame([{**KEY, "pointer": "4:1", "propbank": "ARG4", "verbnet": "Goal"}])
    for first, *others in permutations([files["first"], files["tokens"], mine]):
        corpus = Corpus.from_frame(first) if first is mine else Corpus.read(first)
        for other in others:
            corpus = corpus.join(other)
        assert cells(corpus, "propbank", "verbnet", "layers")[2] == ("ARG2", "Destination", "propbank+semlink+table")
        assert set(corpus.findings["code"]) == {"label-disagreement"}


NEW_FORMAT = """
from rolealign.formats.codec import Reader, each
from rolealign.graph.layers import Layer

def read(file, records):
    for line, text in file.lines():
        if text.startswith("ROLE "):
            _, document, lemma, pointer, label = text.split()
            origin = {"file": file.name, "line": line, "treebank": "ptb"}
            owner = records.propositions.add(document=document, sentence=0, predicate=1, lemma=lemma, **origin)
            records.arguments.add(proposition=owner, pointer=pointer, propbank=label, **origin)

READERS = [Reader("toy", lambda file: file.text.startswith("ROLE "), each(read), Layer("toy", rank=60))]
"""


def test_a_new_format_is_one_module_and_one_line_in_the_registry(files, tmp_path, monkeypatch):
    listed = Path(registry.__file__).read_text().replace("    table,\n", "    table,\n    toy,\n")
    *_, data = written(tmp_path, toy_py=NEW_FORMAT, roles_toy="ROLE wsj_9101 lend 2:1 ARG4\n")
    monkeypatch.setattr(rolealign.formats, "__path__", [*rolealign.formats.__path__, str(tmp_path)])
    names = {}
    exec(listed, names)
    monkeypatch.setattr(sources, "READERS", names["READERS"])
    corpus = Corpus.read(data, files["first"])
    assert "toy" not in registry.READERS
    assert cells(corpus, "propbank", "layers")[1] == ("ARG1", "propbank+toy")
    assert (len(corpus.propositions), cells(corpus.prefer("toy"), "propbank")[1]) == (1, "ARG4")

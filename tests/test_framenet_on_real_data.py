"""FrameNet, MASC, VerbAtlas, AMR and UMR. The expected counts come from independent counts of the files."""

import runpy
from pathlib import Path

import pytest
from helpers import quietly

from rolealign import Corpus, stats
from rolealign.convert.framenet.model import stored_weights
from rolealign.convert.scores import calibration_error


@pytest.fixture(scope="module")
def framenet(data):
    return Corpus.load("framenet")


@pytest.fixture(scope="module")
def masc(data):
    return Corpus.load("masc")


def test_framenet_has_each_annotation_set_once(framenet):
    assert framenet.layers.set_index("name")["propositions"].to_dict() == {"framenet": 28_171, "exemplars": 173_909}
    assert len(framenet.propositions) == 202_080
    in_texts = framenet.select(layers="framenet").to_frame(["null_instantiation"])
    assert in_texts["null_instantiation"].count() == 8_288
    assert set(framenet.findings["code"]) == {"not-annotated", "words-not-found"}


def test_framenets_lexicon(framenet):
    sizes = {"framenet_frames": 1_221, "frame_elements": 11_428, "lexical_units": 13_631, "frame_relations": 2_070}
    assert {name: len(framenet.lexicon.table(name)) for name in sizes} == sizes
    assert (framenet.lexicon.table("frame_elements")["core_type"] == "Core").sum() == 3_501


def test_masc_joins_the_two_projects_document_by_document(masc):
    assert masc.layers.set_index("name")["propositions"]["propbank"] == 14_220
    both = masc.to_frame().dropna(subset=["propbank", "framenet"])
    assert (both["proposition"].nunique() >= 1_050, len(both) >= 1_900) == (True, True)
    assert set(both["framenet_source"]) == {"annotated"} and set(both["split"]) == {"dev", "test"}
    names = masc._graph.sentences.dropna(subset="other_names")
    of_framenet = names["other_names"].str.extract(r"^\d+ (.*)", expand=False)
    assert set(names.groupby(of_framenet)["document"].nunique()) == {1}


def test_functions_from_framenets_labels_agree_with_the_trees(masc):
    said = masc.annotations("function").pivot(index="argument", columns="layer", values="value").dropna()
    assert len(said) > 2_000 and (said["propbank"] == said["framenet"]).mean() > 0.9


def test_the_report_compares_the_two_annotations(masc):
    differences = stats.compare(masc).edges["difference"].value_counts(normalize=True)
    assert differences["The same words"] == pytest.approx(0.89, abs=0.005)


def test_conversion_to_framenet_on_the_test_documents(masc, framenet):
    score = masc.score_conversion("framenet", policy="predict", train=framenet)
    rows = score.rows.join(masc.to_frame(["split", "core"])).query("split == 'test' and core")
    right = (rows["annotated"] == rows["converted"]).fillna(False).astype(float)
    labelled = rows["converted"].notna()
    assert (len(rows), right.mean()) == (1_389, pytest.approx(0.77, abs=0.005))
    error = calibration_error(rows["confidence"][labelled], right[labelled])
    assert error == pytest.approx(0.057, abs=0.002)  # the figure of the manual
    assert any("recur" in notice for notice in score.provenance.notices)


def test_the_stored_weights_are_those_of_the_development_documents(masc, framenet):
    script = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks" / "framenet_weights.py"))
    for name, examples in script["examples_of"](masc, framenet).items():
        assert script["fit"](examples) == pytest.approx(stored_weights()[name], abs=0.015)
        assert all(example.document[0].isdecimal() for example in examples)


def test_the_audit_finds_the_donor_of_receive(framenet, data):
    maps = (data / "semlink-1.2.2c" / name for name in ("VNC-FNF.s", "VN-FNRoleMapping.txt"))
    rows = framenet.join(*maps).audit().rows.query("code == 'element-not-subject'")
    assert ["Agent", "Donor"] in rows.query("framenet_frame == 'Receiving'")[["verbnet", "framenet"]].values.tolist()


def test_verbatlas_on_predicates_that_its_map_lacks(data):
    challenge = quietly(Corpus.read, data / "verbatlas", data / "propbank-frames" / "propbank-frames-3.4.0.zip")
    links = challenge.lexicon.table("links").query("source == 'verbatlas'")
    assert (links["verbatlas_frame"].nunique(), links["roleset"].nunique()) == (432, 5_306)
    assert len(challenge.propositions) == 288
    rows = challenge.score_conversion("verbatlas", policy="predict").rows.query("~propbank.str.startswith('ARGM')")
    assert len(rows) == 446 and (rows["annotated"] == rows["converted"]).sum() >= 0.55 * len(rows)


@pytest.mark.parametrize(
    ("name", "counts"),
    [("amr-bank-struct-v3.0.txt", (1_562, 3_949, 6_553)), ("alignment-release-dev-bio.txt", (500, 4_169, 6_130))],
)
def test_amr(data, name, counts):
    corpus = Corpus.read(data / "amr" / name, strict=True)
    assert (len(corpus.sentences), len(corpus.propositions), corpus.to_frame()["propbank"].count()) == counts


def test_every_graph_of_umr_is_a_sentence_or_a_finding(data):
    corpus = quietly(Corpus.read, data / "umr" / "umr-data.zip")
    stated = {(sentence.document, sentence.sentence) for sentence in corpus.sentences}
    empty = corpus.findings["message"].str.contains("neither words nor a predicate").sum()
    assert len(stated) + empty == 31_534 + 2_476 + 506 + 406 + 105
    assert {sentence.language for sentence in corpus.sentences} == {"en", "zh", "nv", "arp", "cod"}

import json
import runpy
import zipfile
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import conllu
import pytest
from typer.testing import CliRunner

from rolealign import Corpus
from rolealign.cli import app
from rolealign.labels import VERBNET_GROUPS

benchmark = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "conversion.py")))


@pytest.fixture(scope="module")
def tokens(data):
    return benchmark.read(data)


@pytest.mark.parametrize(("to", "least"), [("verbnet", 0.994), ("propbank", 0.987)])
def test_predict_on_held_out_sections(tokens, to, least):
    train, test = benchmark.split(tokens)
    score = test.score_conversion(to, policy="predict", train=train)
    assert score.arguments == score.labelled == 9259
    assert score.accuracy >= least


def test_unique_agrees_with_a_plain_reading_of_the_map(tokens):
    score = benchmark.split(tokens)[1].score_conversion(maps=["semlink-xml"])
    assert (score.coverage, score.accuracy) == pytest.approx((0.763, 0.981), abs=0.002)


def test_verbs_with_no_map_and_no_example(tokens):
    rows = benchmark.unseen_verbs(tokens)
    figures = benchmark.by_type(rows)
    assert set(rows["map"]) == {"model"}
    assert figures["accuracy"] >= 0.72 and figures["calibration"] < 0.05


@pytest.mark.filterwarnings("ignore::rolealign.RoleAlignWarning")
def test_universal_propositions_get_roles_that_conllu_reads(data, tmp_path):
    names = (
        "up-1.0/en_ewt-up-dev.conllu",
        "propbank-frames/propbank-frames-3.4.0.zip",
        "semlink-1.2.2c/vnpbMappings",
        "semlink-2/pb-vn2.json",
    )
    output = tmp_path / "dev.conllup"
    words = ["convert", *(str(data / name) for name in names), "--to", "verbnet", "-o", str(output), "--json"]
    mapped = json.loads(CliRunner().invoke(app, words, catch_exceptions=False).stdout)["sources"]["mapped"]
    with output.open(encoding="utf-8") as file:
        sentences = list(conllu.parse_incr(file))
    assert len(sentences) == len(conllu.parse((data / names[0]).read_text("utf-8")))
    written = Corpus.read(output).to_frame(["verbnet", "verbnet_source"]).dropna()
    assert len(written) == mapped > 4000 and set(written["verbnet"]) <= set(VERBNET_GROUPS)
    column = next(name for name in sentences[0][0] if name.endswith("verbnet"))
    cells = [word[column] for sentence in sentences for word in sentence if word[column] not in ("_", None)]
    roles = [entry.partition(":")[0] for cell in cells for entry in cell.split("|")]
    assert sorted(role for role in roles if role in VERBNET_GROUPS) == sorted(written["verbnet"])


def test_audit_finds_the_classes_that_a_plain_check_misses_in_verbnet(data):
    typemap, verbnet = data / "semlink-2" / "pb-vn2.json", data / "verbnet" / "verbnet-3.4.zip"
    with zipfile.ZipFile(verbnet) as archive:
        roots = [ElementTree.fromstring(archive.read(name)) for name in archive.namelist() if name.endswith(".xml")]
    classes = {node.get("ID").partition("-")[2] for root in roots for node in root.iter() if node.get("ID")}
    entries = json.loads(typemap.read_text("utf-8"))
    plain = {(roleset, name) for roleset, named in entries.items() for name in named if name not in classes}
    rows = Corpus.read(typemap, verbnet).audit().rows.query("code == 'missing-class'")
    assert set(zip(rows["roleset"], rows["verbnet_class"], strict=True)) == plain
    assert len(rows) == len(plain) == 55


def test_ewt_arrives_with_the_roles_on_which_the_maps_agree(ewt):
    frame = ewt.to_frame(["verbnet", "verbnet_source", "verbnet_reason"])
    assert set(frame["verbnet_source"].dropna()) == {"mapped"}
    assert (frame["verbnet"].isna() == frame["verbnet_reason"].notna()).all()
    assert any("VerbNet versions are mixed" in notice for notice in ewt.provenance.notices)

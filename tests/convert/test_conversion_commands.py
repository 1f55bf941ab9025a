import json
from pathlib import Path

import pytest
from helpers import cells
from typer.testing import CliRunner

from rolealign import Corpus, RoleAlignError
from rolealign.cli import app


@pytest.fixture
def run(tmp_path, monkeypatch, make):
    monkeypatch.chdir(tmp_path)
    make.corpus(["hand.01 ARG0 ARG1=Topic ARGM-TMP", "crack.01 ARG1"]).write("in.csv")
    return lambda *words: CliRunner().invoke(app, [*map(str, words)], catch_exceptions=False)


def test_convert_writes_and_ends_with_a_summary(run, typemap):
    done = run("convert", "in.csv", typemap, "--to", "verbnet", "-o", "out.jsonl")
    assert cells(Corpus.read("out.jsonl"), "verbnet") == ["Agent", "Topic", None, None]
    assert done.stdout.split()[-7:] == ["labelled", "adjunct", "1", "25.0%", "ambiguous", "1", "25.0%"]
    result = json.loads(run("convert", "in.csv", typemap, "--to", "verbnet", "--policy", "first", "--json").stdout)
    assert (result["sources"], result["maps"], result["reasons"]) == (
        {"mapped": 2, "annotated": 1},
        {"semlink-xml": 2},
        {"adjunct": 1},
    )


def test_without_a_scheme_only_the_format_changes(run, typemap):
    run("convert", "in.csv", typemap, "-o", "out.txt", "--output-format", "jsonl")
    assert Path("out.txt").read_text("utf-8").startswith("{")
    assert cells(Corpus.read("out.txt"), "verbnet") == [None, "Topic", None, None]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["in.csv", "in.rolealign"])
def test_an_input_is_replaced_only_when_asked(run, typemap, name):
    run("convert", "in.csv", "-o", "in.rolealign")
    words, before = ("convert", name, typemap, "--to", "verbnet", "-o", name), Path(name).read_bytes()
    with pytest.raises(RoleAlignError, match="--overwrite-input"):
        run(*words)
    with pytest.raises(RoleAlignError, match="--overwrite-input"):
        run("convert", "--to", "verbnet", "--policy", "frequent", "--train", name, "-o", name)
    assert Path(name).read_bytes() == before
    run(*words, "--overwrite-input", "--overwrite-annotations")
    again = Corpus.read(name) if name == "in.csv" else Corpus.open(name)
    assert cells(again, "verbnet")[:2] == ["Agent", "Theme"]


def test_training_abstaining_and_scoring(run, typemap):
    trained = ("convert", "in.csv", typemap, "--to", "verbnet", "--policy", "predict", "--train", "sample")
    assert json.loads(run(*trained, "--min-confidence", "1", "--json").stdout)["reasons"]["low confidence"] == 2
    scoring = ("convert", "in.csv", typemap, "--to", "verbnet", "--score")
    assert json.loads(run(*scoring, "--json").stdout)["confusion"] == {"Topic": {"Theme": 1}}
    assert "0.00%" in run(*scoring).stdout


def test_notices_go_to_standard_error(run):
    done = run("convert", "--to", "verbnet", "--json")
    assert "versions are mixed" in done.stderr and json.loads(done.stdout)["output"] is None


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["convert", "in.csv"], "-o out.conllup"),
        (["convert", "--policy", "first", "-o", "a.csv"], "--to verbnet"),
        (["convert", "--to", "verbnet", "--score", "-o", "a.csv"], "writes nothing"),
        (["convert", "-o", "a.docx"], "end the name in"),
        (["convert", "in.csv", "--to", "verbnet"], "no map leads"),
        (["audit", "--code", "missing-clas"], "did you mean 'missing-class'"),
    ],
)
def test_mistakes(run, words, message):
    with pytest.raises(RoleAlignError, match=message):
        run(*words)


def test_lookup(run, typemap):
    lines = run("lookup", "hand.01", "ARG2", typemap).stdout.splitlines()
    assert lines[0] == "hand.01 ARG2"
    assert [line.split() for line in lines[1:]] == [
        ["verbnet", "Recipient", "13.1", "semlink-xml", "(VerbNet", "3.2)", "map.xml:5"]
    ]
    assert len(json.loads(run("lookup", "crack", typemap, "--json").stdout)["rows"]) == 5
    assert "model-labelled" in run("lookup", "give.01", "ARG2").stderr


def test_audit_gives_counts_then_rows(run, make):
    files = (
        make.xml({f"hand.{n:02}": {"7": "0=Agent"} for n in range(12)}),
        make.verbnet({"eat-39": ("dine", "Agent")}),
    )
    text = run("audit", *files).stdout
    assert text.split()[:2] == ["missing-class", "12"] and "not run: needs the frames" in text
    assert text.count("map.xml:") == 10 and "and 2 more" in text
    assert run("audit", *files, "--code", "missing-class").stdout.count("map.xml:") == 12
    result = json.loads(run("audit", *files, "--json").stdout)
    assert result["counts"]["missing-class"] == len(result["rows"]) == 12


def test_converting_from_lemmas(run, make, typemap):
    make.corpus(["hand ARG0", "hand.01 ARG1=Theme"]).write("lemmas.csv")
    words = ("convert", "lemmas.csv", typemap, "--to", "verbnet", "--json")
    assert json.loads(run(*words).stdout)["caveats"] == {"from lemma": 1}
    assert json.loads(run(*words, "--no-from-lemma").stdout)["reasons"] == {"roleset not chosen": 1}
    assert json.loads(run(*words, "--score", "--hide-senses", "--no-from-lemma").stdout)["labelled"] == 0
    with pytest.raises(RoleAlignError, match="add --score"):
        run(*words, "--hide-senses")

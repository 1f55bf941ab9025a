import errno
import io
import json
import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures.process import BrokenProcessPool

import pytest
from helpers import FORMATS, cells, text_of, written

from rolealign import Corpus
from rolealign.cli import main


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["rolealign", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return command


def test_info_shows_counts_coverage_and_the_samples_notice(run, sample):
    status, out, _ = run("info")
    assert status == 0 and re.search(rf"arguments +{len(sample)}\n", out) and "no evidence about English" in out
    result = json.loads(run("info", FORMATS / "prop.txt", FORMATS / "semlink.okay", "--json", "--findings")[1])
    assert result["counts"]["propositions"] == 4
    assert result["coverage"][1] == {"layer": "verbnet", "arguments": 7, "share": pytest.approx(7 / 9)}
    assert result["findings"][0]["line"] == 3


def test_damage_is_one_warning_or_with_strict_one_error(run, tmp_path):
    [path] = written(tmp_path, a_txt=text_of("prop.txt") + "oops\n[bold]again\n")
    status, out, err = run("info", path, "--findings")
    assert (status, err.count("\n")) == (0, 1) and err.startswith("warning: 2 problems")
    assert "a.txt:6: bad-record: '[bold]again'" in out
    status, out, err = run("info", path, "--strict")
    assert (status, out) == (1, "") and err.startswith("error: a.txt:5: ")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["info", "wjs"], "did you mean 'wsj'"),
        (["info", "missing.txt"], "no such file"),
        (["info", "sample", "wsj"], "one dataset"),
        (["info", FORMATS / "prop.txt", "--treebank", FORMATS], "one more source"),
        (["search", "--where", "verbent=Agent"], "did you mean 'verbnet'"),
        (["search", "--where", "verbnet=Recipent"], "did you mean 'Recipient'"),
        (["search", "--where", "verbnet"], "must look like"),
        (["search", "-o", "found.xyz"], "end the name in"),
        (["info", "a" * 300], "a" * 300),
        (["report", "--groups", "missing.json"], "missing.json"),
    ],
)
def test_a_mistake_is_one_line(run, arguments, message):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (1, "", 1) and message in err


@pytest.mark.skipif(os.name == "nt", reason="Windows guesses any user's home folder")
@pytest.mark.parametrize(
    "words", ["info ~x1/a.csv", "convert -o ~x1/a.csv", "report -o ~x1/a.html", "fetch wsj --to ~x1"]
)
def test_a_forgotten_slash_after_the_tilde_is_one_line(run, words):
    status, _, err = run(*words.split())
    assert (status, err.count("\n")) == (1, 1) and "start with ~/" in err


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        (OSError(errno.EIO, "Input/output error", "a.csv"), "error: a.csv: Input/output error"),
        (MemoryError(), "error: there is not enough memory"),
        (OSError(errno.ENOMEM, "Cannot allocate memory"), "error: there is not enough memory"),
        (BrokenProcessPool(), "error: a worker was killed"),
    ],
)
def test_a_failure_of_the_machine_is_one_line(run, monkeypatch, failure, message):
    def fail(_):
        raise failure

    monkeypatch.setattr(Corpus, "coverage", fail)
    status, _, err = run("info")
    assert (status, err.count("\n")) == (1, 1) and err.startswith(message)


def test_a_fault_of_the_program_keeps_its_traceback(run, monkeypatch):
    monkeypatch.setattr(Corpus, "coverage", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run("info")


def disguised():
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        raise ImportError("an extension failed to load") from None


def swallowed():
    type("Finalised", (), {"__del__": lambda _: signal.raise_signal(signal.SIGINT)})()
    for _ in range(1000):
        time.sleep(0.01)
    print("went on")


@pytest.mark.parametrize("press", [lambda: signal.raise_signal(signal.SIGINT), disguised, swallowed])
def test_ctrl_c_is_one_line(run, monkeypatch, press):
    monkeypatch.setattr(Corpus, "coverage", lambda _: press())
    monkeypatch.setattr(sys, "unraisablehook", sys.unraisablehook)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        status, out, err = run("info")
    finally:
        signal.signal(signal.SIGINT, before)
    assert (status, out, err.split()[-1], "Traceback" in err) == (130, "", "interrupted", False)


@pytest.mark.slow
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")  # noqa: PTH110
def test_a_full_disk_under_the_output_is_one_line():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run([sys.executable, "-m", "rolealign", "info"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"error: No space left on device\n")


@pytest.mark.parametrize(("flags", "expected"), [([], b"Zo\xeb \\u0141ucja"), (["--json"], "Zoë Łucja".encode())])
def test_output_in_windows_encoding_escapes_what_it_lacks_and_json_is_utf8(run, tmp_path, monkeypatch, flags, expected):
    [path] = written(tmp_path, a_csv="lemma,propbank,text\nsing,ARG0,Zoë Łucja\n")
    monkeypatch.setattr(sys, "stdout", stream := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert run("search", path, "--where", "propbank=ARG0", *flags)[0] == 0
    assert expected in stream.buffer.getvalue()


STORY = [FORMATS / name for name in ("story.mrg", "prop.txt", "semlink.okay", "spr1.tsv")]


def test_search_marks_the_argument_in_its_sentence(run):
    assert run("search", *STORY, "-w", "propbank=ARG2", "-w", "verbnet=Goal,Recipient") == (
        0,
        "story 0  give.01  ARG2 Recipient Recipient indirect_object\n    The cook *gave* [her] a pie .\n",
        "1 match\n",
    )


@pytest.mark.parametrize(
    ("condition", "texts"),
    [("spr_volition <= 2", ["a pie"]), ("verbnet=", ["She", "it"]), ("sentence!=0,2", ["The pie", "by Zoë"])],
)
def test_search_conditions(run, condition, texts):
    result = json.loads(run("search", *STORY, "--where", condition, "--json")[1])
    assert [example["text"] for example in result["examples"]] == texts


def test_matches_go_out_to_a_table_and_come_back_onto_a_saved_corpus(run, tmp_path):
    Corpus.read(*STORY).save("story.rolealign")
    assert run("search", "story.rolealign", "-w", "lemma=eat", "-o", "mine.csv")[0] == 0
    header, *rows = (tmp_path / "mine.csv").read_text(encoding="utf-8-sig").splitlines()
    (tmp_path / "mine.csv").write_text("\n".join([f"{header},Mine", *(f"{row},X" for row in rows)]), encoding="utf-8")
    assert run("search", "story.rolealign", "mine.csv", "-w", "mine=X", "-o", "again.jsonl")[0] == 0
    assert cells(Corpus.read("again.jsonl"), "text") == ["The pie", "by Zoë"]


@pytest.mark.slow
@pytest.mark.parametrize("module", ["pandas", "typer"])
def test_ctrl_c_while_the_command_is_still_starting_is_one_line(module):
    script = f"""import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, given: event == "import" and given[0] == {module!r} and signal.raise_signal(2))
runpy.run_module("rolealign", run_name="__main__")"""
    done = subprocess.run([sys.executable, "-c", script, "info"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "interrupted\n")


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [["-c", "from rolealign import Corpus, stats"], ["-m", "rolealign", "--help"]])
def test_starting_imports_nothing_heavy(arguments):
    done = subprocess.run([sys.executable, "-X", "importtime", *arguments], capture_output=True, text=True, check=True)
    imported = set(re.findall(r"\| +(\w+)$", done.stderr, re.MULTILINE))
    assert "pandas" in imported and not imported & {"sklearn", "scipy", "nltk", "matplotlib"}


def test_what_is_stated_about_files_reaches_the_readers(run, tmp_path):
    both = [FORMATS / "verbnet.xml", FORMATS / "frames.xml", "--lexicon-version", "verbnet=3.2"]
    assert run("convert", *both, "--lexicon-version", "frames=3.1", "-o", "both.rolealign")[0] == 0
    lexicon = Corpus.open("both.rolealign").lexicon
    assert [{*lexicon.table(name)["version"]} for name in ("classes", "rolesets")] == [{"3.2"}, {"3.1"}]
    assert run("convert", both[0], "--lexicon-version", "3.3", "-o", "one.rolealign")[0] == 0
    assert {*Corpus.open("one.rolealign").lexicon.table("classes")["version"]} == {"3.3"}


@pytest.mark.parametrize(
    "command",
    ["info", "search", "audit", "link", "report", "convert -o a.csv", "lookup give", "score sample", "diff sample"],
)
def test_every_command_that_reads_files_checks_what_is_stated(command, run):
    for flags, message in [
        (["--encoding", "klingon"], "unknown encoding 'klingon'"),
        (["--type", "id"], "as in --type id=text"),
        (["--type", "id=text", "--type", "id=number"], "gives id both text and number"),
        (["--lexicon-version", "3.3", "--lexicon-version", "3.1"], "as in --lexicon-version verbnet=3.3"),
    ]:
        status, _, error = run(*command.split(), FORMATS / "mine.csv", *flags)
        assert status == 1 and message in error


def test_a_saved_corpus_is_found_under_a_tilde_that_no_shell_expanded(run, sample, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    sample.save(tmp_path / "mine.rolealign")
    status, out, err = run("info", "~/mine.rolealign", "--json")
    assert (status, err) == (0, "") and json.loads(out)["counts"]["arguments"] == len(sample)
    status, _, err = run("convert", "~/mine.rolealign", "-o", "mine.rolealign")
    assert status == 1 and "is among the inputs" in err

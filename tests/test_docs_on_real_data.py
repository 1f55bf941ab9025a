"""The manual's examples run on the real resources."""

import re
import shlex

import pytest
from test_docs import PAGES, blocks
from typer.testing import CliRunner

from rolealign import datasets
from rolealign.cli import app

#: The files that examples name without their folder, and where they are among the resources.
FILES = {
    "resources": ".",
    "pb-vn2.json": "semlink-2/pb-vn2.json",
    "vnpbMappings": "semlink-1.2.2c/vnpbMappings",
    "verbnet-3.4.zip": "verbnet/verbnet-3.4.zip",
    "propbank-frames-3.1.zip": "propbank-frames/propbank-frames-3.1.zip",
    "propbank-frames-3.4.0.zip": "propbank-frames/propbank-frames-3.4.0.zip",
    "propbank-frames": "propbank-frames",
    "en_ewt-up-dev.conllu": "up-1.0/en_ewt-up-dev.conllu",
    "maps": "semlink-1.2.2c",
    "protoroles_eng_pb.tar.gz": "spr/protoroles_eng_pb.tar.gz",
}
REAL = re.compile("|".join(rf"\b{re.escape(name)}\b" for name in {*datasets.NAMES, *FILES} - {"sample"}))
#: These need the network, or files that only the reader has.
ELSEWHERE = re.compile(r"\bfetch\b|treebank=|my\.prop|mine\.csv|macrorole|corpus/|prop\.txt|wsj\.parquet")
#: These take minutes, and the tests of their own figures run the same analyses.
LONG = re.compile(r"^link ")


def examples(page):
    """The page's code for real data, in its order."""
    for language, code in blocks(page, "py", "sh"):
        pieces = [code] if language == "py" else re.findall(r"^rolealign (.*)", code.replace("\\\n", " "), re.MULTILINE)
        yield from (
            (language, each)
            for each in pieces
            if REAL.search(each) and not (ELSEWHERE.search(each) or LONG.search(each))
        )


@pytest.mark.filterwarnings("ignore::rolealign.RoleAlignWarning")
@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(page))], ids=lambda page: page.name)
def test_examples_run(page, data, tmp_path, monkeypatch):
    for name, path in FILES.items():
        (tmp_path / name).symlink_to((data / path).resolve())
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("from rolealign import Corpus", names)
    for language, code in examples(page):
        if language == "py":
            exec(code, names)
            continue
        words = [
            str(path)
            for word in shlex.split(code, comments=True)
            for path in sorted(tmp_path.glob(word) if "*" in word else [word])
        ]
        done = CliRunner().invoke(app, words)
        assert done.exit_code == 0, (code, done.exception)
        assert "\n0 matches" not in f"\n{done.output}", code

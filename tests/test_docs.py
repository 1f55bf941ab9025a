"""The examples in the README and the manual run, and what the pages point to exists."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
import typer.main

import rolealign
from rolealign.cli import app

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
SLOW_PAGES = {
    "recipes.md",
    "performance.md",
    "own-data.md",
    "predicted-ratings.md",
    "lexicon.md",
    "tutorial.md",
    "statistics.md",
    "groups.md",
    "linking.md",
    "scoring.md",
    "agreement.md",
    "differences.md",
}
COMMANDS = typer.main.get_command(app).commands


def blocks(page, *languages):
    found = re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    return [(language, code) for language, code in found if language in languages]


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.name, marks=[pytest.mark.slow] if page.name in SLOW_PAGES else [])
        for page in PAGES
        if blocks(page, "python", "pycon")
    ],
)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, code in blocks(page, "python", "pycon"):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
        else:
            test = doctest.DocTestParser().get_doctest(code, names, page.name, None, 0)
            result = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test, clear_globs=False)
            names = test.globs
            assert result.attempted and not result.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_flags_exist(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
    for _, code in blocks(page, "sh"):
        for line in re.findall(r"\brolealign (\w.*)", code.replace("\\\n", " ")):
            command, *words = shlex.split(line, comments=True)
            flags = {flag for option in COMMANDS[command].params for flag in (*option.opts, *option.secondary_opts)}
            assert {word for word in words if word.startswith("-")} <= flags, line


def test_the_reference_lists_every_public_name_and_command():
    text = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    names = [*rolealign.__all__, *rolealign.stats.__all__, *rolealign.linking.__all__, *rolealign.datasets.__all__]
    names += [*rolealign.scoring.__all__, *rolealign.lexicon.__all__]
    names += [name for name in vars(rolealign.Corpus) if not name.startswith("_")]
    assert [name for name in [*names, *COMMANDS] if not re.search(rf"`[\w. ]*\b{name}\b", text)] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []

"""The pages of the site that are not in `docs/`: the README and its like, and the reference."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import typer.main
from mkdocs.structure.files import File

from rolealign.cli import app

ROOT = Path(__file__).parents[1]
#: Each file outside `docs/` that a page links to, with its name in the site.
OUTSIDE = {
    "README.md": "index.md",
    "CONTRIBUTING.md": "CONTRIBUTING.md",
    "CHANGELOG.md": "CHANGELOG.md",
    "rolealign/datasets/registry.toml": "registry.toml",
    "LICENSE": "LICENSE",
    "CITATION.cff": "CITATION.cff",
}
PACKAGES = ("", "lexicon", "convert", "audit", "scoring", "stats", "linking", "datasets")


def reference(package):
    """Every public name, with the docstring that it has where it is defined."""
    module = import_module(f"rolealign.{package}".rstrip("."))
    public = {
        name: getattr(module, name) for name in sorted(module.__all__, key="Corpus".__ne__) if not name.startswith("_")
    }
    entries = [
        f"::: {getattr(value, '__module__', module.__name__)}.{name}"
        for name, value in public.items()
        if not inspect.ismodule(value)
    ]
    imports = (
        "The examples may assume `from rolealign import Corpus`, `from pathlib import Path` and `import pandas as pd`."
    )
    return "\n\n".join([f"# {module.__name__}", inspect.getdoc(module), imports, *entries])


def commands():
    lines = ["# Commands"]
    for name, command in typer.main.get_command(app).commands.items():
        lines += ["", f"## rolealign {name}", "", command.help, "", "| Argument or option | Meaning |", "|---|---|"]
        for option in command.params:
            flags = option.opts if option.param_type_name == "option" else [option.metavar or option.name]
            lines.append(f"| `{'`, `'.join([*flags, *option.secondary_opts])}` | {option.help or ''} |")
    return "\n".join(lines)


def on_files(files, config):
    pages = {page: (ROOT / name).read_text(encoding="utf-8").replace("](docs/", "](") for name, page in OUTSIDE.items()}
    pages |= {f"reference/{package or 'rolealign'}.md": reference(package) for package in PACKAGES}
    for name, text in {**pages, "reference/commands.md": commands()}.items():
        files.append(File.generated(config, name, content=text))


def on_page_markdown(markdown, **_):
    return re.sub(r"\]\(\.\./([\w./]+)", lambda link: f"]({OUTSIDE[link[1]]}", markdown)

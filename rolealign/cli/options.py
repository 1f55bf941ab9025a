"""The arguments that commands share, and turning them into a corpus."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import pandas as pd
import typer

from rolealign import datasets
from rolealign.corpus import Corpus
from rolealign.errors import RoleAlignError, unknown
from rolealign.formats.exports import refuse_input
from rolealign.formats.read_options import TYPES, ReadOptions
from rolealign.graph import storage
from rolealign.graph.tables import Row
from rolealign.locations import expanded

Sources = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[SOURCE]...",
        help="A dataset (wsj, ewt, ontonotes), a saved corpus, or files, folders and archives. Default: sample.",
        show_default=False,
    ),
]
Download = Annotated[bool, typer.Option("--download", help="Fetch the files that a dataset lacks.")]
Treebank = Annotated[Path | None, typer.Option("--treebank", help="Your own licensed trees, for wsj or ontonotes.")]
Format = Annotated[str | None, typer.Option("--format", help="The format of the files, if it is not recognised.")]
Encoding = Annotated[
    str | None, typer.Option("--encoding", metavar="NAME", help="The encoding of the text files, such as cp1250.")
]
Types = Annotated[
    list[str] | None,
    typer.Option("--type", metavar="COLUMN=TYPE", help=f"What a table's column holds: {', '.join(TYPES)}. Repeatable."),
]
LexiconVersion = Annotated[
    list[str] | None,
    typer.Option(
        "--lexicon-version",
        metavar="[LEXICON=]VERSION",
        help="The release of the VerbNet or frame files: 3.3, or verbnet=3.3 and again frames=3.1.",
    ),
]
Strict = Annotated[bool, typer.Option("--strict", help="Stop at the first damaged record.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def _pairs(flag: str, given: Sequence[str], example: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in given:
        name, _, value = map(str.strip, text.rpartition("="))
        if not (name and value):
            raise RoleAlignError(f"write {flag} {text} with a name and a value, as in {flag} {example}")
        if pairs.setdefault(name, value) != value:
            raise RoleAlignError(f"{flag} gives {name} both {pairs[name]} and {value}; keep one")
    return pairs


def stated(encoding: str | None, types: Sequence[str] | None, versions: Sequence[str] | None) -> ReadOptions:
    """What `--encoding`, `--type` and `--lexicon-version` say about the files."""
    bare = versions and len(versions) == 1 and "=" not in versions[0]
    version = versions[0] if versions and bare else _pairs("--lexicon-version", versions or (), "verbnet=3.3")
    return ReadOptions(encoding, _pairs("--type", types or (), "id=text") or None, version or None)


def is_whole_corpus(source: str) -> bool:
    """Whether a source is a dataset or a saved corpus, and not a file to be aligned."""
    return source in datasets.NAMES or storage.is_saved(expanded(source))


def open_corpus(
    sources: Sequence[str] | None,
    *,
    download: bool = False,
    treebank: Path | None = None,
    format: str | None = None,
    options: ReadOptions | None = None,
    strict: bool = False,
) -> Corpus:
    """A dataset's name means the dataset; a folder of that name is `./wsj`. Files are joined onto either."""
    sources = list(dict.fromkeys(sources or ["sample"]))
    whole = [source for source in sources if is_whole_corpus(source)]
    files = [source for source in sources if source not in whole]
    for source in files:
        if source.isalpha() and not Path(source).exists():
            raise unknown("file or dataset", source, datasets.NAMES)
    if len(whole) > 1:
        raise RoleAlignError(f"give one dataset or saved corpus, not {' and '.join(whole)}")
    if treebank and not (whole and whole[0] in datasets.NAMES):
        raise RoleAlignError("--treebank belongs to wsj or ontonotes; with files, name the treebank as one more source")
    options = options or ReadOptions()
    if options.version and not files:
        raise RoleAlignError(f"--lexicon-version describes files, and {whole[0]} already has the versions of its own")
    if not whole:
        return Corpus.read(*files, format=format, strict=strict, **vars(options))
    if whole[0] in datasets.NAMES:
        corpus = Corpus.load(whole[0], download=download, treebank=treebank, strict=strict)
    else:
        corpus = Corpus.open(whole[0])
    return corpus.join(*files, format=format, strict=strict, **vars(options)) if files else corpus


def check_output(path: Path, corpus: Corpus) -> None:
    """Refuse, before the work starts, to write over an input or a saved corpus."""
    refuse_input(path, corpus.provenance)
    if storage.is_saved(path):
        raise RoleAlignError("is a saved corpus; choose another name", file=str(path))


def file_and_line(row: Row, prefix: str = "") -> str:
    """`prop.txt:3`, or as much of it as the row has in the columns `file` and `line` with this prefix."""
    return ":".join(str(row[name]) for name in (f"{prefix}file", f"{prefix}line") if name in row)


def print_json(result: object) -> None:
    """Print plain values and DataFrames, with null for what is missing."""

    def plain(value: object) -> object:
        if isinstance(value, pd.DataFrame):
            return json.loads(value.to_json(orient="records"))
        return None if value is pd.NA else value.item() if hasattr(value, "item") else str(value)

    typer.echo(json.dumps(result, default=plain, ensure_ascii=False, indent=1))

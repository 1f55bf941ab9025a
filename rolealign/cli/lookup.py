"""`rolealign lookup`: what one role maps to, according to whom, and how often."""

from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from rolealign import labels
from rolealign.cli.options import (
    Download,
    Encoding,
    Format,
    Json,
    LexiconVersion,
    Strict,
    Types,
    open_corpus,
    print_json,
    stated,
)
from rolealign.graph import tables


def _line(row: tables.Row) -> str:
    if "label" not in row:
        return "no map links this role"
    source = row["source"] + (f" (VerbNet {row['version']})" if "version" in row else "")
    count = f"{row['count']:,}×" if "count" in row else ""
    place = f"{row['file']}:{row['line']}" if "file" in row else ""
    role = f"{row['scheme']:<9}{row['label']:<17} {row.get('within', ''):<20}"
    return f"{role} {source:<26}{count:>7}  {place}".rstrip()


def lookup(
    roleset: Annotated[
        str, typer.Argument(metavar="ROLESET", help="Such as give.01; a lemma shows all of its rolesets.")
    ],
    rest: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[LABEL] [SOURCE]...",
            help="A label such as ARG2, then maps, frames, a dataset or a saved corpus. Default: sample.",
            show_default=False,
        ),
    ] = None,
    download: Download = False,
    format: Format = None,
    encoding: Encoding = None,
    column_types: Types = None,
    lexicon_version: LexiconVersion = None,
    strict: Strict = False,
    as_json: Json = False,
) -> None:
    """Show what a PropBank role maps to, according to whom, and how often."""
    sources = list(rest or ())
    named = sources and labels.propbank_label(sources[0]) and not Path(sources[0]).exists()
    label = sources.pop(0) if named else None
    options = stated(encoding, column_types, lexicon_version)
    corpus = open_corpus(sources, download=download, format=format, options=options, strict=strict)
    found = corpus.lookup(roleset, label)
    if as_json:
        print_json({"rows": found, "provenance": corpus.provenance.to_dict()})
        return
    if corpus.provenance.dataset == "sample":
        typer.echo(f"notice: {corpus.provenance.notices[0]} Name a map or a dataset after the role.", err=True)
    for (name, role, text), rows in groupby(
        tables.rows(found), lambda row: (row["roleset"], row["propbank"], row.get("description"))
    ):
        typer.echo("\n  ".join([f"{name} {role}" + (f": {text}" if text else ""), *map(_line, rows)]))
    if found.empty:
        typer.echo(f"{roleset}: no role is described, linked or used")

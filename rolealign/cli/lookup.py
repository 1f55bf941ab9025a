"""`rolealign lookup`: what a role maps to, or the page of a verb or a class."""

from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from rolealign import labels
from rolealign.cli.options import Reading, print_json
from rolealign.cli.pages import Destination
from rolealign.errors import RoleAlignError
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
        str, typer.Argument(metavar="NAME", help="A roleset (give.01), a verb (give) or a class (give-13.1).")
    ],
    rest: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[LABEL] [SOURCE]...",
            help="A label such as ARG2, then maps, frames, a dataset or a saved corpus. Default: sample.",
            show_default=False,
        ),
    ] = None,
    *,
    destination: Destination,
    reading: Reading,
) -> None:
    """Show what a verb's roles map to and according to whom, or write the page of a verb or a class."""
    sources = list(rest or ())
    named = sources and labels.propbank_label(sources[0]) and not Path(sources[0]).exists()
    label = sources.pop(0) if named else None
    if destination.has_files and label:
        raise RoleAlignError(f"a page has all the roles of a verb; leave out {label}")
    corpus = reading.open(sources)
    if destination.has_files or (not label and roleset in corpus.lexicon.classes):
        destination.check(corpus)
        destination.deliver(corpus.profile(roleset)._page(), corpus)
        return
    found = corpus.lookup(roleset, label)
    if destination.as_json:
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

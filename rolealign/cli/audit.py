"""`rolealign audit`: where the resources contradict each other."""

from typing import Annotated

import typer

from rolealign.audit.checks import CHECKS
from rolealign.cli.options import (
    Download,
    Encoding,
    Format,
    Json,
    LexiconVersion,
    Sources,
    Strict,
    Treebank,
    Types,
    file_and_line,
    open_corpus,
    print_json,
    stated,
)
from rolealign.errors import RoleAlignError, unknown
from rolealign.graph import tables

_SHOWN = 10


def audit(
    sources: Sources = None,
    codes: Annotated[
        list[str] | None, typer.Option("--code", metavar="CODE", help="Only this check, with every row. Repeatable.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help=f"Every row, not the first {_SHOWN} of each check.")] = False,
    download: Download = False,
    treebank: Treebank = None,
    format: Format = None,
    encoding: Encoding = None,
    column_types: Types = None,
    lexicon_version: LexiconVersion = None,
    strict: Strict = False,
    as_json: Json = False,
) -> None:
    """List where maps, frames, VerbNet and annotations contradict each other."""
    for code in codes or ():
        if code not in CHECKS:
            raise unknown("check", code, CHECKS)
    options = stated(encoding, column_types, lexicon_version)
    result = open_corpus(
        sources, download=download, treebank=treebank, format=format, options=options, strict=strict
    ).audit()
    for code in codes or ():
        if code in result.skipped:
            raise RoleAlignError(f"the check {code} {result.skipped[code]}; add what is missing as a source")
    counts = {code: count for code, count in result.counts.items() if not codes or code in codes}
    rows, skipped = result.rows[result.rows["code"].isin(counts)], {} if codes else result.skipped
    if as_json:
        print_json({"counts": counts, "skipped": skipped, "rows": rows, "provenance": result.provenance.to_dict()})
        return
    for notice in result.provenance.notices:
        typer.echo(f"notice: {notice}", err=True)
    for code, count in counts.items():
        typer.echo(f"{code:<22}{count:>8,}")
    for code, reason in skipped.items():
        typer.echo(f"{code:<22} not run: {reason}")
    for code in rows["code"].unique():
        found = rows[rows["code"] == code]
        shown = found if every or codes else found.drop_duplicates("message").head(_SHOWN)
        typer.echo(f"\n{code}")
        for row in tables.rows(shown):
            typer.echo(f"  {file_and_line(row)}: {row['message']}")
        if len(shown) < len(found):
            typer.echo(f"  and {len(found) - len(shown):,} more: --code {code}")

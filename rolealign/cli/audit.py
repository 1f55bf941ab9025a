"""`rolealign audit`: where the resources contradict each other."""

from dataclasses import replace
from typing import Annotated

import typer

from rolealign.audit.checks import CHECKS
from rolealign.cli.options import Reading, Sources, file_and_line, print_json
from rolealign.cli.pages import Destination
from rolealign.errors import RoleAlignError, unknown
from rolealign.graph import tables

_SHOWN = 10


def audit(
    sources: Sources = None,
    codes: Annotated[
        list[str] | None, typer.Option("--code", metavar="CODE", help="Only this check, with every row. Repeatable.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help=f"Every row, not the first {_SHOWN} of each check.")] = False,
    *,
    destination: Destination,
    reading: Reading,
) -> None:
    """List where maps, frames, VerbNet and annotations contradict each other."""
    for code in codes or ():
        if code not in CHECKS:
            raise unknown("check", code, CHECKS)
    corpus = reading.open(sources)
    destination.check(corpus)
    result = corpus.audit()
    for code in codes or ():
        if code in result.skipped:
            raise RoleAlignError(f"the check {code} {result.skipped[code]}; add what is missing as a source")
    counts = {code: count for code, count in result.counts.items() if not codes or code in codes}
    rows = result.rows[result.rows["code"].isin(counts)]
    skipped = {} if codes else result.skipped
    if destination.has_files:
        chosen = replace(result, counts=counts, rows=rows, skipped=skipped)
        typer.echo("\n".join(destination.write(chosen._page(), corpus)), err=True)
    if destination.as_json:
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

"""`rolealign diff`: two annotators, two releases of a corpus, or two releases of a lexicon."""

from pathlib import Path
from typing import Annotated

import pandas as pd
import typer

from rolealign.cli.options import Reading, file_and_line
from rolealign.cli.pages import Destination
from rolealign.cli.score import Beside, SchemeName, Unit
from rolealign.errors import RoleAlignError
from rolealign.graph import tables
from rolealign.graph.tables import Row

_SHOWN = 10


def _side(row: Row, end: str) -> str:
    place = row.get(f"{end}_pointer") or row.get(f"{end}_words")
    origin = file_and_line(row, f"{end}_")
    return " ".join(filter(None, [row.get(end, "–"), place and f"at {place}", origin and f"({origin})"]))


def _print_rows(rows: pd.DataFrame, every: bool) -> None:
    from rolealign.report.table_formats import one_line

    typer.echo("", nl=not rows.empty)
    for row in tables.rows(rows if every else rows.head(_SHOWN)):
        name = row.get("id") or " ".join(str(row[key]) for key in ("document", "sentence", "lemma") if key in row)
        typer.echo(one_line(f"{row['what']} {row['kind']}: {name}: {_side(row, 'before')} → {_side(row, 'after')}"))
    if not every and len(rows) > _SHOWN:
        typer.echo(f"and {len(rows) - _SHOWN:,} more: --all")


def diff(
    first: Annotated[
        str, typer.Argument(metavar="A", help="A dataset, a saved corpus, a file, a folder or an archive.")
    ],
    second: Annotated[str, typer.Argument(metavar="B", help="Another annotation of that text, or another release.")],
    unit: Unit = None,
    scheme: SchemeName = "propbank",
    beside: Beside = None,
    every: Annotated[bool, typer.Option("--all", help=f"Print every difference, not the first {_SHOWN}.")] = False,
    disagreements: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a .csv or .xlsx table for an adjudicator.")
    ] = None,
    *,
    destination: Destination,
    reading: Reading,
) -> None:
    """List what differs between two annotations of one text, or between two releases of a lexicon."""
    old, new = reading.open_each([first, second], beside)
    destination.check(old, new)
    changes = old.changes(new, scheme=scheme, unit=unit)
    if disagreements and not changes.annotated:
        raise RoleAlignError("--disagreements is for two annotations of a text, and not for lexicons")
    page = changes._page()
    if disagreements:
        changes.agreement.write_disagreements(disagreements)
        typer.echo(f"Wrote {disagreements}", err=True)
    destination.deliver(page, old, new)
    for rows in () if destination.as_json else (changes.rows if changes.annotated else None, changes.lexicon):
        if rows is not None:
            _print_rows(rows, every)

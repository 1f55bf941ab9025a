"""`rolealign score`: a labeller's output against gold, or two labellers against each other."""

from functools import partial
from typing import Annotated

import typer

from rolealign.cli.options import Reading
from rolealign.cli.pages import Destination
from rolealign.scoring import Scorecard

Unit = Annotated[
    str | None, typer.Option(metavar="NAME", help="spans, heads or pointers. By default the files decide.")
]
SchemeName = Annotated[str, typer.Option("--scheme", metavar="NAME", help="The column whose labels are compared.")]
Beside = Annotated[
    list[str] | None,
    typer.Option("--with", metavar="FILE", help="Trees, frames or maps to read with each. Repeatable."),
]


def score(
    gold: Annotated[str, typer.Argument(help="A dataset, a saved corpus, a file, a folder or an archive.")],
    system: Annotated[str, typer.Argument(help="The labeller's output, in any format.")],
    system2: Annotated[str | None, typer.Argument(help="A second output, to test against the first.")] = None,
    unit: Unit = None,
    scheme: SchemeName = "propbank",
    senses: Annotated[
        bool | None, typer.Option("--senses/--no-senses", help="Count each sense as an item. The default for heads.")
    ] = None,
    convert: Annotated[
        str | None, typer.Option(metavar="POLICY", help="First convert both to the scheme: unique or first.")
    ] = None,
    sentences: Annotated[
        str, typer.Option(metavar="WHICH", help="all, or shared to score only the sentences that both have.")
    ] = "all",
    by: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Also score each value of a column. Repeatable.")
    ] = None,
    train: Annotated[
        list[str] | None, typer.Option(metavar="SOURCE", help="The training corpus, to score seen and unseen verbs.")
    ] = None,
    beside: Beside = None,
    resample: Annotated[
        str | None, typer.Option(metavar="UNIT", help="document, sentence, proposition or verb.")
    ] = None,
    resamples: Annotated[int, typer.Option(metavar="N", help="For the interval and the test.")] = 1000,
    seed: Annotated[int, typer.Option(metavar="N", help="The seed of the resamples.")] = 0,
    *,
    destination: Destination,
    reading: Reading,
) -> None:
    """Score a labeller against gold as the CoNLL shared tasks do, or test two labellers against each other."""
    from rolealign.report import table_formats
    from rolealign.report.scoring import score_page

    reference, *systems = reading.open_each([gold, system, *filter(None, [system2])], beside)
    destination.check(reference, *systems)
    breakdowns: dict[str, score_page.Breakdown] = {name: partial(Scorecard.by, column=name) for name in by or ()}
    if train:
        seen = reading.for_others.open(train)
        breakdowns["seen"] = partial(Scorecard.by, column="seen", train=seen)
    first, *others = (
        reference.score(
            each,
            unit=unit,
            scheme=scheme,
            senses=senses,
            convert=convert,
            sentences=sentences,
            resample=resample,
            resamples=resamples,
            random_state=seed,
        )
        for each in systems
    )
    page = score_page.page(
        first.compare(others[0]) if others else first, breakdowns, examples=destination.has_files or destination.as_json
    )
    destination.deliver(page, reference, *systems)
    if not destination.as_json:
        wanted = ("systems", "score", "labels", *(table.name for table in page.tables if table.name.startswith("by-")))
        for table in (table for table in page.tables if table.name in wanted):
            typer.echo(f"\n{table_formats.aligned(table)}")
        typer.echo(f"\n{first.signature}")

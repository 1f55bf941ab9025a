"""`rolealign score`: a labeller's output against gold, or two labellers against each other."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from rolealign.cli import pages
from rolealign.cli.options import (
    Download,
    Encoding,
    Format,
    Json,
    LexiconVersion,
    Strict,
    Types,
    check_output,
    open_corpus,
    stated,
)
from rolealign.corpus import Corpus
from rolealign.formats.read_options import ReadOptions
from rolealign.scoring import Scorecard

Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Also write the page.")]
Unit = Annotated[
    str | None, typer.Option(metavar="NAME", help="spans, heads or pointers. By default the files decide.")
]
SchemeName = Annotated[str, typer.Option("--scheme", metavar="NAME", help="The column whose labels are compared.")]
Beside = Annotated[
    list[str] | None,
    typer.Option("--with", metavar="FILE", help="Trees, frames or maps to read with each. Repeatable."),
]


def open_each(
    sources: list[str],
    beside: list[str] | None,
    output: Path | None,
    *,
    download: bool,
    format: str | None,
    options: ReadOptions,
    strict: bool,
) -> list[Corpus]:
    """A corpus for each source, joined with the files `beside`.

    `format` describes only the sources. A lexicon's version describes the files `beside` if there are any.
    """
    of_sources = replace(options, version=None) if beside else options
    corpora = [
        open_corpus([source], download=download, format=format, options=of_sources, strict=strict) for source in sources
    ]
    corpora = [corpus.join(*beside, strict=strict, **vars(options)) for corpus in corpora] if beside else corpora
    if output is not None:
        for corpus in corpora:
            check_output(output, corpus)
    return corpora


def score(
    gold: Annotated[str, typer.Argument(help="A dataset, a saved corpus, a file, a folder or an archive.")],
    system: Annotated[str, typer.Argument(help="The labeller's output, in any format.")],
    system2: Annotated[str | None, typer.Argument(help="A second output, to test against the first.")] = None,
    output: Output = None,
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
    resample: Annotated[str | None, typer.Option(metavar="UNIT", help="documents or sentences.")] = None,
    resamples: Annotated[int, typer.Option(metavar="N", help="For the interval and the test.")] = 1000,
    seed: Annotated[int, typer.Option(metavar="N", help="The seed of the resamples.")] = 0,
    export: pages.Export = None,
    export_formats: pages.ExportFormats = None,
    download: Download = False,
    format: Format = None,
    encoding: Encoding = None,
    column_types: Types = None,
    lexicon_version: LexiconVersion = None,
    strict: Strict = False,
    as_json: Json = False,
) -> None:
    """Score a labeller against gold as the CoNLL shared tasks do, or test two labellers against each other."""
    from rolealign.report import table_formats
    from rolealign.report.scoring import score_page

    destination = pages.Destination(output, export, export_formats, as_json)
    sources = [gold, system, *([system2] if system2 else [])]
    options = stated(encoding, column_types, lexicon_version)
    reference, *systems = open_each(
        sources, beside, output, download=download, format=format, options=options, strict=strict
    )
    breakdowns: dict[str, score_page.Breakdown] = {name: partial(Scorecard.by, column=name) for name in by or ()}
    if train:
        seen = open_corpus(train, download=download, options=replace(options, version=None), strict=strict)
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
        first.compare(others[0]) if others else first, breakdowns, examples=bool(output or export or as_json)
    )
    destination.deliver(page, reference, *systems)
    if not as_json:
        wanted = ("systems", "score", "labels", *(table.name for table in page.tables if table.name.startswith("by-")))
        for table in (table for table in page.tables if table.name in wanted):
            typer.echo(f"\n{table_formats.aligned(table)}")
        typer.echo(f"\n{first.signature}")

"""`rolealign report`."""

import re
from json import loads
from pathlib import Path
from typing import Annotated, Any

import typer

from rolealign.cli.options import (
    Download,
    Format,
    Json,
    Sources,
    Strict,
    Treebank,
    check_output,
    open_corpus,
    print_json,
)
from rolealign.errors import RoleAlignError


def _option(name: str, metavar: str | None, help: str, panel: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help, rich_help_panel=panel)


def report(
    sources: Sources = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="The page to write: report.html, or with --json none."
        ),
    ] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Also write each table and figure here.")
    ] = None,
    export_formats: Annotated[
        str | None, typer.Option(metavar="LIST", help="Some of md,tex,csv,json,svg,pdf; all by default.")
    ] = None,
    examples: Annotated[bool, typer.Option(help="Quote sentences. Mind the text's licence.")] = True,
    schemes: Annotated[
        str | None,
        _option("--schemes", "A,B", "One scheme or two; by default the corpus's first two.", "Schemes"),
    ] = None,
    groups: Annotated[
        Path | None,
        _option("--groups", "FILE", "JSON that maps each group to a list of VerbNet roles.", "Schemes"),
    ] = None,
    train: Annotated[
        list[str] | None,
        _option(
            "--train",
            "SOURCE",
            "Annotated VerbNet roles, for the policies that learn. Repeatable.",
            "Schemes",
        ),
    ] = None,
    sections: Annotated[
        str | None, _option("--sections", "LIST", "Only these WSJ sections: 2-21,24.", "Filters")
    ] = None,
    exclude_sections: Annotated[
        str | None,
        _option("--exclude-sections", "LIST", "Not these WSJ sections; the paper leaves out 23.", "Filters"),
    ] = None,
    split: Annotated[
        str | None, _option("--split", "LIST", "Only these of train,dev,test.", "Filters")
    ] = None,
    core_only: Annotated[
        bool, _option("--core-only/--with-adjuncts", None, "Only numbered PropBank arguments.", "Filters")
    ] = True,
    annotated_only: Annotated[
        bool, _option("--annotated-only", None, "No mapped or predicted labels.", "Filters")
    ] = False,
    complete_only: Annotated[
        bool,
        _option("--complete-only", None, "Only propositions whose every argument is labelled.", "Filters"),
    ] = False,
    resamples: Annotated[
        int, _option("--resamples", "N", "Bootstrap resamples; 0 for none.", "Intervals")
    ] = 1000,
    confidence: Annotated[
        float, _option("--confidence", "LEVEL", "The intervals' level.", "Intervals")
    ] = 0.95,
    unit: Annotated[
        str | None, _option("--unit", "UNIT", "document, sentence or proposition.", "Intervals")
    ] = None,
    seed: Annotated[int, _option("--seed", "N", "Seed of the resamples.", "Intervals")] = 0,
    download: Download = False,
    treebank: Treebank = None,
    format: Format = None,
    strict: Strict = False,
    json: Json = False,
) -> None:
    """Compare two role schemes, and write the report as one HTML page."""
    from rolealign import stats
    from rolealign.report import comparison, document

    formats = document.export_formats(export_formats)
    if export_formats is not None and export is None:
        raise RoleAlignError("--export-formats needs --export FOLDER")
    names = _names(schemes) or []
    if len(names) > 2:
        raise RoleAlignError(f"--schemes takes one scheme or two, not {len(names)}")
    if output is None and not json:
        output = Path("report.html")
    if output is not None and output.suffix.lower() not in (".html", ".htm"):
        raise RoleAlignError(
            "the report is a page: end its name in .html, and use --export for other formats",
            file=str(output),
        )
    only, excluded, grouping = _sections(sections), _sections(exclude_sections), _groups(groups)
    corpus = open_corpus(sources, download=download, treebank=treebank, format=format, strict=strict)
    if output is not None:
        check_output(output, corpus)
    result = stats.compare(
        corpus,
        *names,
        resamples=resamples,
        confidence=confidence,
        unit=unit,
        random_state=seed,
        train=open_corpus(train, download=download, treebank=None, format=None, strict=strict)
        if train
        else None,
        examples=examples,
        progress=True,
        sections=only,
        exclude_sections=excluded,
        split=_names(split),
        core_only=core_only,
        annotated_only=annotated_only,
        complete_only=complete_only,
        groups=grouping,
    )
    page = comparison.page(result)
    for path in page.export_paths(export, formats) if export else ():
        check_output(path, corpus)
    if json:
        print_json(page.to_dict())
    else:
        typer.echo(page.to_text())
    if output is not None:
        page.write(output)
        typer.echo(f"Wrote {output}", err=True)
    if export is not None:
        typer.echo(f"Wrote {len(page.export(export, formats))} files to {export}", err=True)


def _names(text: str | None) -> list[str] | None:
    return None if text is None else [name.strip() for name in text.split(",")]


def _sections(text: str | None) -> list[int] | None:
    if text is None:
        return None
    numbers: list[int] = []
    for part in text.split(","):
        match = re.fullmatch(r"(\d\d?)(?:-(\d\d?))?", part.strip())
        if not match or int(match[1]) > int(match[2] or match[1]):
            raise RoleAlignError(f"cannot read the sections {text!r}; write them like 23 or 2-21,24")
        numbers += range(int(match[1]), int(match[2] or match[1]) + 1)
    return numbers


def _groups(path: Path | None) -> Any:
    if path is None:
        return None
    try:
        return loads(path.read_bytes())
    except OSError as error:
        raise RoleAlignError(f"cannot be read ({error.strerror})", file=str(path)) from error
    except ValueError as error:
        raise RoleAlignError('is not JSON like {"Actor": ["Agent", "Cause"]}', file=str(path)) from error

"""`rolealign link`."""

import re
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


def _option(metavar: str, help: str, panel: str) -> Any:
    return typer.Option(metavar=metavar, help=help, rich_help_panel=panel)


def link(
    sources: Sources = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="The page to write: linking.html, or with --json none."
        ),
    ] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Also write each table and figure here.")
    ] = None,
    export_formats: Annotated[
        str | None, typer.Option(metavar="LIST", help="Some of md,tex,csv,json,svg,pdf; all by default.")
    ] = None,
    schemes: Annotated[
        str | None, _option("LIST", "The role schemes to test; by default all but framenet.", "Classifiers")
    ] = None,
    folds: Annotated[int, _option("N", "Folds of the outer and the inner loop.", "Classifiers")] = 10,
    group: Annotated[
        str | None, _option("UNIT", "Keep each clause or verb in one fold.", "Classifiers")
    ] = None,
    roles: Annotated[
        str, _option("LIST", "Numbers of roles for AIC to choose among: 6, or 2-8.", "SPROLIM")
    ] = "1-10",
    types: Annotated[str, _option("KIND", "Argument types by roleset or by lemma.", "SPROLIM")] = "roleset",
    solver: Annotated[str, _option("NAME", "em, or the paper's much slower adagrad.", "SPROLIM")] = "em",
    restarts: Annotated[int, _option("N", "Random starts for each number of roles.", "SPROLIM")] = 10,
    save_model: Annotated[
        Path | None, _option("FILE", "Also save the chosen model, as JSON.", "SPROLIM")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Seed of the folds, starts and resamples.")] = 0,
    jobs: Annotated[
        int, typer.Option(metavar="N", help="Cores to use, -1 for all. No result depends on it.")
    ] = -1,
    download: Download = False,
    treebank: Treebank = None,
    format: Format = None,
    strict: Strict = False,
    json: Json = False,
) -> None:
    """Test linking theories and induce natural roles (White et al.), and write one HTML page."""
    from rolealign import linking
    from rolealign.linking.settings import whole
    from rolealign.report import document
    from rolealign.report import linking as report

    formats, sizes = document.export_formats(export_formats), _numbers(roles)
    if export_formats is not None and export is None:
        raise RoleAlignError("--export-formats needs --export FOLDER")
    if output is None and not json:
        output = Path("linking.html")
    if output is not None and output.suffix.lower() not in (".html", ".htm"):
        message = "the report is a page: end its name in .html, and use --export for other formats"
        raise RoleAlignError(message, file=str(output))
    if output is not None and save_model is not None and output.resolve() == save_model.resolve():
        raise RoleAlignError("--output and --save-model need different files")
    for name, value, least in (("--folds", folds, 2), ("--restarts", restarts, 1), ("--seed", seed, 0)):
        whole(name, value, least)
    corpus = open_corpus(sources, download=download, treebank=treebank, format=format, strict=strict)
    for path in filter(None, (output, save_model)):
        check_output(path, corpus)
    study = linking.replicate(
        corpus,
        schemes=None if schemes is None else [name.strip() for name in schemes.split(",")],
        n_roles=sizes,
        sprolim=linking.Sprolim(types=types, solver=solver, n_init=restarts, random_state=seed),
        folds=folds,
        group=group,
        random_state=seed,
        n_jobs=jobs,
        progress=True,
    )
    page = report.page(study)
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
    if save_model is not None:
        if study.selection is None:
            raise RoleAlignError("there is no model to save, since the corpus has no proto-role ratings")
        study.selection.best.save(save_model)
        typer.echo(f"Wrote {save_model}", err=True)


def _numbers(text: str) -> list[int]:
    numbers: list[int] = []
    for part in text.split(","):
        match = re.fullmatch(r"([1-9]\d?)(?:-([1-9]\d?))?", part.strip())
        if not match or int(match[1]) > int(match[2] or match[1]):
            raise RoleAlignError(
                f"cannot read --roles {text!r}; write numbers from 1 to 99, like 6 or 2-8,10"
            )
        numbers += range(int(match[1]), int(match[2] or match[1]) + 1)
    return numbers

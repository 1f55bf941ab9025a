"""`rolealign link`."""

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
    Sources,
    Strict,
    Treebank,
    Types,
    check_output,
    open_corpus,
    stated,
)
from rolealign.cli.pages import Export, ExportFormats, ExportOnly, LabelPrefix
from rolealign.errors import RoleAlignError


def link(
    sources: Sources = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="The page to write: linking.html, or with --json none."),
    ] = None,
    export: Export = None,
    export_formats: ExportFormats = None,
    export_only: ExportOnly = None,
    label_prefix: LabelPrefix = "",
    schemes: Annotated[
        str | None, typer.Option(metavar="LIST", help="The role schemes to test; by default all but framenet.")
    ] = None,
    folds: Annotated[int, typer.Option(metavar="N", help="Folds of the outer and the inner loop.")] = 10,
    group: Annotated[str | None, typer.Option(metavar="UNIT", help="Keep each clause or verb in one fold.")] = None,
    roles: Annotated[
        str, typer.Option(metavar="LIST", help="Numbers of roles for AIC to choose among: 6, or 2-8.")
    ] = "1-10",
    types: Annotated[str, typer.Option(metavar="KIND", help="Argument types by roleset or by lemma.")] = "roleset",
    solver: Annotated[str, typer.Option(metavar="NAME", help="em, or the paper's much slower adagrad.")] = "em",
    restarts: Annotated[int, typer.Option(metavar="N", help="Random starts for each number of roles.")] = 10,
    save_model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also save the chosen model, as JSON.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Seed of the folds, starts and resamples.")] = 0,
    jobs: Annotated[int, typer.Option(metavar="N", help="Cores to use, -1 for all. No result depends on it.")] = -1,
    download: Download = False,
    treebank: Treebank = None,
    format: Format = None,
    encoding: Encoding = None,
    column_types: Types = None,
    lexicon_version: LexiconVersion = None,
    strict: Strict = False,
    json: Json = False,
) -> None:
    """Test linking theories and induce natural roles (White et al.), and write one HTML page."""
    from rolealign import linking
    from rolealign.linking.settings import whole
    from rolealign.report import linking as report

    sizes = pages.numbers("--roles", roles, 1)
    if output is None and not json:
        output = Path("linking.html")
    destination = pages.Destination(output, export, export_formats, json, export_only, label_prefix)
    if output is not None and save_model is not None and output.resolve() == save_model.resolve():
        raise RoleAlignError("--output and --save-model need different files")
    for name, value, least in (("--folds", folds, 2), ("--restarts", restarts, 1), ("--seed", seed, 0)):
        whole(name, value, least)
    of_files = stated(encoding, column_types, lexicon_version)
    corpus = open_corpus(sources, download=download, treebank=treebank, format=format, options=of_files, strict=strict)
    for path in filter(None, (output, save_model)):
        check_output(path, corpus)
    study = linking.replicate(
        corpus,
        schemes=pages.names(schemes),
        n_roles=sizes,
        sprolim=linking.Sprolim(types=types, solver=solver, n_init=restarts, random_state=seed),
        folds=folds,
        group=group,
        random_state=seed,
        n_jobs=jobs,
        progress=True,
    )
    destination.deliver(report.page(study), corpus)
    if save_model is not None:
        if study.selection is None:
            raise RoleAlignError("there is no model to save, since the corpus has no proto-role ratings")
        study.selection.best.save(save_model)
        typer.echo(f"Wrote {save_model}", err=True)

"""`rolealign fetch`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from rolealign import datasets
from rolealign.cli.options import Json, print_json


def fetch(
    dataset: Annotated[str, typer.Argument(help=f"{', '.join(datasets.NAMES)}, or one resource such as verbnet-2.1.")],
    to: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Build a complete ROLEALIGN_DATA folder here, not in the cache."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Download again, replacing what is there.")] = False,
    as_json: Json = False,
) -> None:
    """Download and verify the files of a dataset."""
    files = datasets.fetch(dataset, to=to, force=force, progress=True)
    if as_json:
        print_json({"dataset": dataset, "files": [asdict(file) for file in files]})
        return
    if not files:
        typer.echo(f"{dataset} is part of the package, so there is nothing to fetch.")
    for file in files:
        typer.echo(f"{file.status:<11}{file.path}  (licence: {file.licence})")
    for file in files:
        if file.notice:
            remedy = " It is used as it is; --force downloads the published one." if file.status == "own" else ""
            typer.echo(f"{file.notice}{remedy}", err=True)

"""`rolealign link`."""

from itertools import product
from pathlib import Path
from typing import Annotated

import typer

from rolealign.cli import pages
from rolealign.cli.options import Reading, Sources, check_output
from rolealign.cli.pages import Destination
from rolealign.errors import RoleAlignError, whole
from rolealign.locations import expanded


def _theories(options: list[str]) -> dict[str, list[str]]:
    """`mine=verbnet,salience` is a theory called mine. Without a name it is called by its columns."""
    found: dict[str, list[str]] = {}
    for option in options:
        name, _, listed = option.rpartition("=")
        columns = pages.names(listed) or []
        if not all(columns):
            raise RoleAlignError(f"cannot read --theory {option!r}; list columns, like mine=verbnet,salience")
        if (name := name.strip() or " + ".join(columns)) in found:
            raise RoleAlignError(f"two theories are called {name!r}; give each its own name")
        found[name] = columns
    return found


def link(
    sources: Sources = None,
    schemes: Annotated[
        str | None, typer.Option(metavar="LIST", help="The role schemes to test; by default all but framenet.")
    ] = None,
    theory: Annotated[
        list[str] | None,
        typer.Option(metavar="[NAME=]LIST", help="Columns to test as one theory: mine=verbnet,salience. Repeatable."),
    ] = None,
    diagnose: Annotated[
        bool, typer.Option("--diagnose", help="Give the ratings an ablation and a learning curve too.")
    ] = False,
    predicted: Annotated[
        bool, typer.Option("--predicted", help="Also use predicted ratings, though position went into them.")
    ] = False,
    folds: Annotated[int, typer.Option(metavar="N", help="Folds of the outer and the inner loop.")] = 10,
    group: Annotated[
        str | None, typer.Option(metavar="UNIT", help="Keep each clause, sentence, document or verb in one fold.")
    ] = None,
    roles: Annotated[
        str, typer.Option(metavar="LIST", help="Numbers of roles for AIC to choose among: 6, or 2-8.")
    ] = "1-10",
    types: Annotated[str, typer.Option(metavar="KIND", help="Argument types by roleset or by lemma.")] = "roleset",
    solver: Annotated[str, typer.Option(metavar="NAME", help="em, or the paper's much slower adagrad.")] = "em",
    restarts: Annotated[int, typer.Option(metavar="N", help="Random starts for each number of roles.")] = 10,
    repeats: Annotated[
        int, typer.Option(metavar="N", help="Seeds, and halves of the verbs, with which to look for the roles again.")
    ] = 3,
    other: Annotated[
        list[str] | None, typer.Option(metavar="SOURCE", help="A second rated corpus to look for the roles in, as ewt.")
    ] = None,
    save_model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also save the chosen model, as JSON.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Seed of the folds, starts and resamples.")] = 0,
    jobs: Annotated[int, typer.Option(metavar="N", help="Cores to use, -1 for all. No result depends on it.")] = -1,
    *,
    destination: Destination,
    reading: Reading,
) -> None:
    """Test linking theories and induce natural roles (White et al.), and write the page, by default linking.html."""
    from rolealign import linking

    sizes = pages.numbers("--roles", roles, 1)
    destination = destination.by_default("linking.html")
    if destination.output and save_model and expanded(destination.output).resolve() == expanded(save_model).resolve():
        raise RoleAlignError("--output and --save-model need different files")
    counts = {"--folds": (folds, 2), "--restarts": (restarts, 1), "--repeats": (repeats, 2), "--seed": (seed, 0)}
    for name, (value, least) in counts.items():
        whole(name, value, least)
    theories = _theories(theory or [])
    corpus = reading.open(sources)
    second = Reading(reading.download, strict=reading.strict).open(other) if other else None
    corpora = [corpus] if second is None else [corpus, second]
    for path, each in product(filter(None, (destination.output, save_model)), corpora):
        check_output(path, each)
    study = linking.replicate(
        corpus,
        schemes=pages.names(schemes),
        theories=theories,
        diagnose=diagnose,
        repeats=repeats,
        other=second,
        predicted=predicted,
        n_roles=sizes,
        sprolim=linking.Sprolim(types=types, solver=solver, n_init=restarts, random_state=seed),
        folds=folds,
        group=group,
        random_state=seed,
        n_jobs=jobs,
        progress=True,
    )
    destination.deliver(study._page(), *corpora)
    if save_model is not None:
        if study.selection is None:
            raise RoleAlignError("there is no model to save, since the corpus has no proto-role ratings")
        study.selection.best.save(save_model)
        typer.echo(f"Wrote {save_model}", err=True)

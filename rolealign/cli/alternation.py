"""`rolealign alternation`: an alternation, from the search to the model."""

from pathlib import Path
from typing import Annotated, Any

import typer

from rolealign.base.errors import RoleAlignError
from rolealign.base.paths import replacing
from rolealign.cli import conditions
from rolealign.cli.options import Destination, Inputs, Sources, check_output, split_names
from rolealign.corpus import Corpus
from rolealign.formats import sheets
from rolealign.formats.overwriting import refuse_losing_columns
from rolealign.stats.alternations.variants import WITHOUT

_EXAMPLE = "'to=recipient: propbank=ARG2 marker=to; theme: propbank=ARG1'"


def _slots(corpus: Corpus, text: str, given: str) -> dict[str, Any]:
    """The slots of one variant, from the `text` after its name."""
    slots: dict[str, Any] = {WITHOUT: []}
    for part in filter(str.strip, text.split(";")):
        slot, _, described = map(str.strip, part.partition(":"))
        if not (slot and described) or "=" in slot:
            raise RoleAlignError(f"--variant {given!r} must look like {_EXAMPLE}; for a shipped one, use --name")
        where = conditions.of_argument(corpus, "--variant", described)
        if slot == WITHOUT:
            slots[WITHOUT].append(where)
        elif slots.setdefault(slot, where) is not where:
            raise RoleAlignError(f"--variant {given!r} has the slot {slot} twice; give each another name")
    return slots


def _variants(corpus: Corpus, given: list[str]) -> dict[str, dict[str, Any]]:
    variants = {}
    for text in given:
        name, _, slots = map(str.strip, text.partition("="))
        if name in variants:
            raise RoleAlignError(f"two variants are called {name}; give each another name")
        variants[name] = _slots(corpus, slots if name and slots and ":" not in name else "?", text)
    return variants


def alternation(
    sources: Sources = None,
    name: Annotated[
        str | None,
        typer.Option("--name", help="dative, causative, locative, conative, transitivity or passive."),
    ] = None,
    variants: Annotated[
        list[str] | None,
        typer.Option("--variant", metavar="NAME=SLOTS", help=f"Your own, as in {_EXAMPLE}. Give two or more."),
    ] = None,
    verbs: Annotated[str | None, typer.Option("--verbs", metavar="LIST", help="Only these lemmas.")] = None,
    predictors: Annotated[
        str | None, typer.Option("--predictors", metavar="LIST", help="Such as theme_length,recipient_pronoun,genre.")
    ] = None,
    table: Annotated[
        Path | None, typer.Option("--table", metavar="FILE", help="Write a row for each use to this CSV file.")
    ] = None,
    confidence: Annotated[float, typer.Option("--confidence", metavar="LEVEL", help="The intervals' level.")] = 0.95,
    seed: Annotated[int, typer.Option("--seed", metavar="N", help="Seed of the folds.")] = 0,
    *,
    destination: Destination,
    reading: Inputs,
) -> None:
    """Find the uses of an alternation, model the choice, and write the page, by default alternation.html."""
    from rolealign import stats

    if bool(name) == bool(variants):
        raise RoleAlignError(f"give either --name, as in --name dative, or two or more like --variant {_EXAMPLE}")
    if table and table.suffix.lower() != ".csv":
        raise RoleAlignError("the table of uses is CSV; end its name in .csv", file=str(table))
    destination = destination.by_default("alternation.html")
    corpus = reading.open(sources)
    destination.check(corpus)
    study = stats.alternation(
        corpus,
        name or _variants(corpus, variants or []),
        verbs=split_names(verbs),
        predictors=split_names(predictors),
        confidence=confidence,
        random_state=seed,
    )
    if table:
        check_output(table, corpus)
        if not destination.overwrite_columns:
            refuse_losing_columns(table, list(study.table.columns))
        with replacing(table) as temporary:
            sheets.write_delimited(study.table.convert_dtypes(), temporary)
        typer.echo(f"Wrote {table}", err=True)
    destination.deliver(study._page(), corpus)

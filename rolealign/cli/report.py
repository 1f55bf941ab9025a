"""`rolealign report`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from rolealign.cli import pages
from rolealign.cli.options import Reading, Sources
from rolealign.cli.pages import Destination
from rolealign.errors import RoleAlignError
from rolealign.locations import expanded


def report(
    sources: Sources = None,
    examples: Annotated[bool, typer.Option(help="Quote sentences. Mind the text's licence.")] = True,
    schemes: Annotated[
        str | None,
        typer.Option("--schemes", metavar="A,B,…", help="One scheme or more; by default the corpus's first two."),
    ] = None,
    by: Annotated[
        str | None,
        typer.Option(
            "--by", metavar="COLUMN", help="Compare the values of a column, such as genre; corpus compares the sources."
        ),
    ] = None,
    size: Annotated[
        int | None, typer.Option("--size", metavar="N", help="With --by, the size of each group's samples.")
    ] = None,
    groups: Annotated[
        Path | None,
        typer.Option("--groups", metavar="FILE", help="JSON that maps each group to a list of VerbNet roles."),
    ] = None,
    unpooled: Annotated[
        str | None,
        typer.Option(
            "--unpooled", metavar="LIST", help="Schemes whose labels count apart for each frame, such as framenet."
        ),
    ] = None,
    train: Annotated[
        list[str] | None,
        typer.Option(
            "--train", metavar="SOURCE", help="Annotated VerbNet roles, for the policies that learn. Repeatable."
        ),
    ] = None,
    sections: Annotated[
        str | None, typer.Option("--sections", metavar="LIST", help="Only these WSJ sections: 2-21,24.")
    ] = None,
    exclude_sections: Annotated[
        str | None,
        typer.Option("--exclude-sections", metavar="LIST", help="Not these WSJ sections; the paper leaves out 23."),
    ] = None,
    split: Annotated[str | None, typer.Option("--split", metavar="LIST", help="Only these of train,dev,test.")] = None,
    pos: Annotated[
        str | None, typer.Option("--pos", metavar="LIST", help="Only predicates that are verb,noun,adjective,other.")
    ] = None,
    exclude_lemmas: Annotated[
        str | None, typer.Option("--exclude-lemmas", metavar="LIST", help="Not these predicates, such as be.")
    ] = None,
    core_only: Annotated[bool, typer.Option("--core-only/--with-adjuncts", help="Leave out the adjuncts.")] = True,
    annotated_only: Annotated[bool, typer.Option("--annotated-only", help="No mapped or predicted labels.")] = False,
    complete_only: Annotated[
        bool, typer.Option("--complete-only", help="Only propositions whose every argument is labelled.")
    ] = False,
    resamples: Annotated[int, typer.Option("--resamples", metavar="N", help="Bootstrap resamples; 0 for none.")] = 1000,
    confidence: Annotated[float, typer.Option("--confidence", metavar="LEVEL", help="The intervals' level.")] = 0.95,
    unit: Annotated[
        str | None,
        typer.Option("--unit", metavar="UNIT", help="What is resampled: document, sentence, proposition or verb."),
    ] = None,
    seed: Annotated[int, typer.Option("--seed", metavar="N", help="Seed of the resamples.")] = 0,
    *,
    destination: Destination,
    reading: Reading,
) -> None:
    """Compare role schemes, or with --by genres and corpora, and write the page, by default report.html."""
    from rolealign import stats

    if by is None and size is not None:
        raise RoleAlignError("--size needs --by COLUMN")
    if by is not None and train:
        raise RoleAlignError("--by counts the roles that a corpus has; to infer some first, use rolealign convert")
    destination = destination.by_default("report.html")
    only, excluded = (
        None if text is None else pages.numbers("the sections", text, 0) for text in (sections, exclude_sections)
    )
    names = pages.names(schemes) or []
    options = stats.Options(
        also=names[2:] or None,
        sections=only,
        exclude_sections=excluded,
        split=pages.names(split),
        pos=pages.names(pos),
        exclude_lemmas=pages.names(exclude_lemmas),
        core_only=core_only,
        annotated_only=annotated_only,
        complete_only=complete_only,
        groups=_groups(groups),
        unpooled=pages.names(unpooled),
    )
    apart = by == "corpus" and len(set(sources or ())) > 1
    if apart and reading.treebank:
        raise RoleAlignError("--treebank belongs to one corpus; save that with rolealign convert, and name the file")
    corpora = {name: reading.open([name]) for name in sources or ()} if apart else {"": reading.open(sources)}
    destination.check(*corpora.values())
    result: stats.Comparison | stats.GroupComparison
    if by is None:
        result = stats.compare(
            corpora[""],
            *names[:2],
            resamples=resamples,
            confidence=confidence,
            unit=unit,
            random_state=seed,
            train=reading.for_others.open(train) if train else None,
            examples=examples,
            progress=True,
            **options,
        )
    else:
        result = stats.compare_groups(
            corpora if apart else corpora[""],
            *names[:2],
            by=None if apart else by,
            size=size,
            resamples=resamples,
            confidence=confidence,
            unit=unit,
            random_state=seed,
            progress=True,
            **options,
        )
    destination.deliver(result._page(), *corpora.values())


def _groups(path: Path | None) -> dict[str, str | list[str]] | None:
    if path is None:
        return None
    try:
        groups: dict[str, str | list[str]] = json.loads(expanded(path).read_bytes())  # `compare` checks the shape
    except OSError as error:
        raise RoleAlignError(f"cannot be read ({error.strerror})", file=str(path)) from error
    except ValueError as error:
        raise RoleAlignError('is not JSON like {"Actor": ["Agent", "Cause"]}', file=str(path)) from error
    return groups

"""The ledger of a scoring: a row for each gold item, each system item, or each pair of the two."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign.graph import spans, tables
from rolealign.graph.schemes import PROPBANK
from rolealign.scoring.items import Item, Items, Unit
from rolealign.scoring.outcomes import Kind, Outcome, outcomes
from rolealign.scoring.sides import Side, Sides

#: The labels under which the predicate's own words, and its sense, are counted.
VERB, SENSE = "V", "sense"
_NOTHING = Item(None, None, (), -1)


class Part(StrEnum):
    """The part of a proposition that a row is about."""

    ARGUMENT = "argument"
    SENSE = "sense"
    VERB = "verb"


class _Row(NamedTuple):
    proposition: int
    part: str
    kind: str
    error: int
    gold: str | None
    system: str | None
    gold_row: int
    system_row: int
    gold_words: str | None
    system_words: str | None


class Ledger(NamedTuple):
    """The `rows` of one error share its number. `left_out` says what has no row."""

    rows: pd.DataFrame
    left_out: list[str]


def _sense(roleset: str | None) -> str | None:
    """CoNLL-2009 compares only what follows the lemma, and `1` is `01`."""
    sense = roleset and roleset.rpartition(".")[2]
    return str(int(sense)) if sense and sense.isdecimal() else sense


def _by_proposition(side: Side, column: str) -> dict[int, tables.Cell]:
    return dict(zip(side.propositions.index.tolist(), tables.values(side.column("propositions", column)), strict=True))


def _particles(side: Side) -> Iterator[tuple[int, Item]]:
    """The words of each predicate other than its head, as items `C-V`. CoNLL-2009 counts them like arguments."""
    words = _by_proposition(side, "word")
    for proposition, span in _by_proposition(side, "predicate_span").items():
        for word in spans.decode(span):
            if word != words[proposition]:
                yield proposition, Item(f"C-{VERB}", (word, word), ((word, word),), -1)


def _judged(gold: list[Item], system: list[Item], left_out: Counter[str]) -> list[Outcome]:
    """The outcomes of one proposition's labelled items. The others are counted in `left_out`.

    Where gold has an argument without a label in the scheme, nothing says whether the system's label is right.
    """
    if unlabelled := {item.place for item in gold if item.label is None}:
        unlabelled -= {item.place for item in gold if item.label is not None}
    labelled_gold = [item for item in gold if item.label is not None]
    labelled_system = [item for item in system if item.label is not None]
    scorable = [item for item in labelled_system if item.place not in unlabelled]
    if len(labelled_gold) < len(gold) or len(scorable) < len(system):
        left_out["Arguments of gold without a {} label"] += len(gold) - len(labelled_gold)
        left_out["Arguments of system without a {} label"] += len(system) - len(labelled_system)
        unscorable = len(labelled_system) - len(scorable)
        left_out["Labels of system on arguments that gold has without a {} label"] += unscorable
    return outcomes(labelled_gold, scorable)


def _of_predicates(sides: Sides, part: Part, start: int) -> Iterator[_Row]:
    """A row for each proposition, about its sense or about the words of its predicate."""
    column, label, wrong = (
        ("roleset", SENSE, Kind.SENSE) if part is Part.SENSE else ("predicate_span", VERB, Kind.BOUNDARY)
    )
    gold, system = (_by_proposition(side, column) for side in sides.sides)
    for row in range(len(sides.graph.propositions)):
        if row in gold and row in system:
            same = _sense(gold[row]) == _sense(system[row]) if part is Part.SENSE else gold[row] == system[row]
            kind = Kind.CORRECT if same else wrong
        else:
            kind = Kind.MISSED if row in gold else Kind.EXTRA
        gold_label, system_label = (label if row in side else None for side in (gold, system))
        yield _Row(row, part, kind, start + row, gold_label, system_label, -1, -1, None, None)


def ledger(sides: Sides, unit: Unit, scheme: str) -> Ledger:
    """Judge every item of two sides, gold and system."""
    items = Items(sides, unit, scheme, whole=False)
    gold, system = items.of(0), items.of(1)
    left_out = Counter[str]()
    with_verbs = scheme == PROPBANK.name and all(side.fills("propositions", "predicate_span") for side in sides.sides)
    for side, by_proposition in zip(sides.sides, (gold, system), strict=True):
        if unit != Unit.HEADS or side.spans:
            continue
        for proposition, item in _particles(side):
            if with_verbs and not any(compared.spans for compared in sides.sides):
                by_proposition[proposition].append(item)
            else:
                left_out[f"Cells C-{VERB} of {side.name}, which mark a predicate's particle,"] += 1
    rows: list[_Row] = []
    for proposition in sorted({*gold, *system}):
        for kind, gold_items, system_items in _judged(gold[proposition], system[proposition], left_out):
            error = len(rows)
            for one, other in zip_longest(gold_items, system_items, fillvalue=_NOTHING):
                words = (None, None) if kind is Kind.CORRECT else (spans.encode(one.words), spans.encode(other.words))
                rows.append(
                    _Row(proposition, Part.ARGUMENT, kind, error, one.label, other.label, one.row, other.row, *words)
                )
    rows += _of_predicates(sides, Part.SENSE, len(rows))
    if unit == Unit.SPANS and with_verbs:
        rows += _of_predicates(sides, Part.VERB, len(rows))
    numbers = ("proposition", "error", "gold_row", "system_row")
    columns = zip(_Row._fields, zip(*rows, strict=True), strict=True)
    frame = {name: np.array(cells) if name in numbers else tables.as_labels(cells) for name, cells in columns}
    notices = (f"{what.format(scheme)} were left out: {count:,}." for what, count in left_out.items() if count)
    return Ledger(pd.DataFrame(frame), [*items.notices(), *notices])

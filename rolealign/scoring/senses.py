"""A predicate's sense: its roleset or, where the labels belong to frames, its frame."""

import numpy as np

from rolealign.graph import tables
from rolealign.graph.schemes import ROLESET
from rolealign.graph.tables import Column, Ids, Mask
from rolealign.scoring.sides import Side, Sides


def has_senses(side: Side, column: str) -> bool:
    """Also true of a side with no predicate at all, so that gold's senses count as missed."""
    return side.propositions.empty or side.fills("propositions", column)


def _without_zeros(roleset: str) -> str:
    lemma, dot, number = roleset.rpartition(".")
    return f"{lemma}{dot}{int(number)}" if number.isdecimal() else roleset


def _compared(side: Side, column: str, rows: Ids, *, whole: bool) -> Column:
    senses = side.at("propositions", column, rows)
    if column != ROLESET:
        return tables.map_labels(senses, str.casefold)
    senses = tables.map_labels(senses, _without_zeros)
    return senses if whole else tables.map_labels(senses, lambda roleset: roleset.rpartition(".")[2])


def differ(sides: Sides, column: str, *, whole: bool) -> Mask:
    """The propositions to which both sides give a sense, and not the same one.

    `give.1` is `give.01`. Unless the `whole` roleset counts, only what follows its lemma does, as in CoNLL-2009.
    """
    every = np.arange(len(sides.graph.propositions))
    first, second = (_compared(side, column, every, whole=whole) for side in sides.sides)
    return ~tables.equal(first, second) & ~tables.missing(first) & ~tables.missing(second)


def only_in_gold(sides: Sides, column: str) -> int:
    """How many of the predicates that both sides have get a sense only from the first."""
    gold, system = (side.at("propositions", column, np.flatnonzero(sides.shared)) for side in sides.sides)
    return int((~tables.missing(gold) & tables.missing(system)).sum())

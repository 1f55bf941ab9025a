"""What two arguments must share to be in the same place, and whether the sides give places that can be compared."""

from enum import StrEnum

import numpy as np

from rolealign.errors import RoleAlignError, unknown
from rolealign.graph import schema, tables
from rolealign.graph.tables import Ids
from rolealign.methods import resampling
from rolealign.scoring.sides import Side, Sides


class Unit(StrEnum):
    """What two arguments must share to be in the same place."""

    SPANS = "spans"
    HEADS = "heads"
    POINTERS = "pointers"


#: The kinds of place, each with the columns that give it.
_WORDS = ("span", "head_word", schema.LOST_PLACE)
_STRINGS = ("text", "head")
_KINDS = (_WORDS, _STRINGS, ("pointer",))


def _gives(side: Side, columns: tuple[str, ...]) -> bool:
    return side.arguments.empty or any(side.fills("arguments", name) for name in columns)


def _kinds_of_place(sides: Sides, side: Side) -> Ids:
    """For each proposition, a bit for each kind of place that one of its arguments has."""
    owners = sides.graph.proposition_of[side.arguments.index]
    kinds = np.zeros(len(sides.graph.propositions), dtype=np.int64)
    for bit, columns in enumerate(_KINDS):
        for name in columns:
            kinds[owners[~tables.missing(side.column("arguments", name))]] |= 1 << bit
    return kinds


def incomparable(sides: Sides) -> tuple[int, int]:
    """Of the propositions to which all sides give places, how many have no kind of place in common, and all."""
    kinds = np.array([_kinds_of_place(sides, side) for side in sides.sides])
    placed = kinds[:, (kinds > 0).all(axis=0)]
    return int((np.bitwise_and.reduce(placed, axis=0) == 0).sum()), placed.shape[1]


def _check_places(sides: Sides) -> None:
    for side in sides.sides:
        if not any(_gives(side, columns) for columns in _KINDS):
            raise RoleAlignError(
                f"the arguments of {side.name} have labels but no place, and labels are what is compared. Add one of"
                " the columns span, text, head, head_word or pointer. Character offsets go in start and end, and need"
                " the words of their sentences"
            )
    without_common_kind, total = incomparable(sides)
    if 2 * without_common_kind > total:
        pointing = [side.name for side in sides.sides if side.fills("arguments", "pointer")]
        remedy = f"the trees that {pointing[0]} points into" if pointing else "the words of the sentences"
        raise RoleAlignError(
            f"{' and '.join(side.name for side in sides.sides)} give their arguments' places in ways that cannot be"
            f" compared, for {without_common_kind:,} of {total:,} predicates; read {remedy} too (--with)"
        )


def choose_unit(sides: Sides, asked: str | None) -> Unit:
    """Spans if every side annotates them, else heads if every side has words, else pointers."""
    if asked is not None and asked not in list(Unit):
        if str(asked).removesuffix("s") in resampling.UNITS:
            raise RoleAlignError(f"a score's unit is spans, heads or pointers; to resample {asked}, give `resample`")
        raise unknown("unit", asked, Unit)
    _check_places(sides)
    without_words = [side.name for side in sides.sides if not _gives(side, (*_WORDS, *_STRINGS))]
    if asked is None:
        if without_words:
            return Unit.POINTERS
        return Unit.SPANS if all(side.spans or side.arguments.empty for side in sides.sides) else Unit.HEADS
    if asked != Unit.POINTERS and without_words:
        raise RoleAlignError(
            f"the arguments of {without_words[0]} have no words; read its treebank, or compare pointers"
        )
    for side in sides.sides:
        if asked == Unit.SPANS and not side.spans and not _gives(side, ("span",)):
            raise RoleAlignError(f"{side.name} has heads without a tree, and so no spans; compare heads")
        if asked == Unit.POINTERS and not _gives(side, ("pointer",)):
            raise RoleAlignError(f"the arguments of {side.name} have no pointers; compare spans or heads")
    return Unit(asked)

"""Pairing the items of two sides within a proposition, and naming what is wrong with those that differ."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from rolealign.graph import spans
from rolealign.scoring.items import Item


class Kind(StrEnum):
    """What became of an item. The kinds of error follow He et al. (2017)."""

    CORRECT = "correct"
    LABEL = "wrong label"
    BOUNDARY = "boundary"
    SPLIT = "split or merged"
    MISSED = "missed"
    EXTRA = "extra"
    SENSE = "wrong sense"


class Outcome(NamedTuple):
    """The items of each side that belong together. Only a split or a merger has more than one on a side."""

    kind: Kind
    gold: tuple[Item, ...]
    system: tuple[Item, ...]


def paired(gold: list[Item], system: list[Item], fit: Callable[[Item, Item], bool]) -> Iterator[tuple[Item, Item]]:
    """Take the pairs that `fit` out of the two lists, one to one."""
    for item in list(gold):
        for place, other in enumerate(system):
            if fit(item, other):
                gold.remove(item)
                yield item, system.pop(place)
                break


def same_place(one: Item, other: Item) -> bool:
    return one.place == other.place


def same_label(one: Item, other: Item) -> bool:
    return one.label == other.label


def identical(one: Item, other: Item) -> bool:
    return one.place == other.place and one.label == other.label


def shifted(one: Item, other: Item) -> bool:
    """The same label on some of the same words. A head counts as the phrase that it heads."""
    if one.label != other.label:
        return False
    if not (one.runs and other.runs):
        return one.row == other.row
    one_phrase, other_phrase = ({*item.words, *spans.decode(item.span)} for item in (one, other))
    return not (one_phrase.isdisjoint(other.words) and other_phrase.isdisjoint(one.words))


def _cut_up(wholes: list[Item], pieces: list[Item]) -> Iterator[tuple[tuple[Item, ...], tuple[Item, ...]]]:
    """Take out each item that the other side has in pieces: as several arguments, or as one with a `C-` seam."""
    for whole in list(wholes):
        words = set(whole.words)
        inside = tuple(piece for piece in pieces if piece.runs and words.issuperset(piece.words))
        seam = len(inside) == 1 and same_label(whole, inside[0]) and len(inside[0].runs) > len(whole.runs)
        if len(inside) > 1 or seam:
            wholes.remove(whole)
            pieces[:] = [piece for piece in pieces if piece not in inside]
            yield (whole,), inside


def outcomes(gold: Sequence[Item], system: Sequence[Item]) -> list[Outcome]:
    """An outcome for every item of both sides. No item may have the place of one on the other side."""
    missed, extra = (sorted(items, key=lambda item: item.runs) for items in (gold, system))
    judged = [Outcome(Kind.SPLIT, whole, pieces) for whole, pieces in _cut_up(missed, extra)]
    judged += (Outcome(Kind.SPLIT, pieces, whole) for whole, pieces in _cut_up(extra, missed))
    judged += (Outcome(Kind.BOUNDARY, (one,), (other,)) for one, other in paired(missed, extra, shifted))
    judged += (Outcome(Kind.MISSED, (item,), ()) for item in missed)
    judged += (Outcome(Kind.EXTRA, (), (item,)) for item in extra)
    return judged

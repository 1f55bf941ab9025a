"""Which argument of one layer is which argument of another, within a pair of propositions.

An `incoming` argument belongs to the layer that is being joined, and a `kept` one to those joined before.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from rolealign.graph import spans


class Argument(NamedTuple):
    """What can identify an argument. `predicate` and `sentence` are those of its proposition."""

    id: int
    label: str | None
    pointer: str | None
    treebank: str | None
    position: int | None
    span: str | None
    head_word: int | None
    parts: str | None
    text: str | None
    head: str | None
    predicate: int | None
    sentence: int


@lru_cache(maxsize=100_000)
def _nodes(pointer: str | None) -> frozenset[tuple[int, int]]:
    """Terminal and height of each node. A word and the phrase just above it count as one: layers differ on that."""
    return frozenset((int(t), max(int(h), 1)) for t, h in re.findall(r"(\d+):(\d+)", pointer or ""))


def _shift(kept: Argument, incoming: Argument) -> int:
    return 0 if kept.predicate is None or incoming.predicate is None else incoming.predicate - kept.predicate


def _distance(incoming: Argument, kept: Argument) -> int:
    return abs((kept.position or 0) + _shift(kept, incoming) - (incoming.position or 0))


def _shares_node(kept: Argument, incoming: Argument, *, any_height: bool = False) -> bool:
    """A node in common, counted from the predicate or, if it is before the predicate, from the start."""
    shift, predicate = _shift(kept, incoming), kept.predicate or 0
    return any(
        (any_height or height == kept_height) and (start - shift == kept_start or start == kept_start < predicate)
        for start, height in _nodes(incoming.pointer)
        for kept_start, kept_height in _nodes(kept.pointer)
    )


def _same_head(kept: Argument, incoming: Argument) -> bool:
    return kept.sentence == incoming.sentence and kept.head_word is not None and kept.head_word == incoming.head_word


def _same_span(kept: Argument, incoming: Argument) -> bool:
    return kept.sentence == incoming.sentence and kept.span is not None and kept.span == incoming.span


def _same_label(kept: Argument, incoming: Argument) -> bool:
    return kept.label is not None and kept.label == incoming.label


def _holds_head(kept: Argument, incoming: Argument) -> bool:
    """For an incoming argument that is only a span: the kept one's head, or its relative pronoun's, is in it."""
    if incoming.label or not incoming.span or kept.sentence != incoming.sentence:
        return False
    heads = {kept.head_word, *(words[0] for _, words in spans.decode_parts(kept.parts))}
    return not heads.isdisjoint(spans.decode(incoming.span))


def _same_words(kept: Argument, incoming: Argument) -> bool:
    if incoming.label and not _same_label(kept, incoming):
        return False
    if incoming.span:
        return _same_span(kept, incoming)
    return not incoming.pointer and any(
        b and a == b for a, b in ((kept.text, incoming.text), (kept.head, incoming.head))
    )


def _identical(kept: Argument, incoming: Argument) -> bool:
    return _same_label(kept, incoming) and (kept.pointer == incoming.pointer is not None or _same_head(kept, incoming))


def _alike(kept: Argument, incoming: Argument) -> bool:
    return _same_label(kept, incoming) and _shares_node(kept, incoming, any_height=True)


def _relabelled(kept: Argument, incoming: Argument) -> bool:
    return _shares_node(kept, incoming) or _same_head(kept, incoming) or _same_span(kept, incoming)


def _in_step(kept_side: Sequence[Argument], incoming_side: Sequence[Argument]) -> list[tuple[Argument, Argument]]:
    """The same labels in the same order. Between two treebanks, that outweighs pointers that happen to agree."""
    pairs = list(
        zip(*(sorted(side, key=lambda a: a.position or 0) for side in (kept_side, incoming_side)), strict=False)
    )
    agree = all(
        _same_label(kept, incoming) and kept.treebank != incoming.treebank and incoming.treebank
        for kept, incoming in pairs
    )
    return pairs if agree and len(kept_side) == len(incoming_side) else []


def match(kept_side: Sequence[Argument], incoming_side: Sequence[Argument]) -> list[tuple[int, int]]:
    """Pairs of ids, one to one, by the strongest evidence first.

    An incoming argument that fits several takes the nearest, or none if it has no position.
    """
    pairs: list[tuple[int, int]] = []
    free, waiting = list(kept_side), list(incoming_side)
    rules: tuple[Callable[[Argument, Argument], bool], ...] = (
        _identical,
        _alike,
        _same_words,
        _relabelled,
        _holds_head,
        _same_label,
    )
    for rule in rules:
        if rule is _relabelled and (rest := _in_step(free, waiting)):
            return pairs + [(kept.id, incoming.id) for kept, incoming in rest]
        for incoming in list(waiting):
            fitting = [kept for kept in free if rule(kept, incoming)]
            if len(fitting) == 1 or (fitting and incoming.position is not None):
                kept = min(fitting, key=partial(_distance, incoming))
                pairs.append((kept.id, incoming.id))
                free.remove(kept)
                waiting.remove(incoming)
        if not (free and waiting):
            break
    return pairs


def overlap(kept_side: Sequence[Argument], incoming_side: Sequence[Argument]) -> int:
    """How alike two propositions of one gapped predicate are."""
    return sum(
        3 * _identical(kept, incoming) + _alike(kept, incoming) for kept in kept_side for incoming in incoming_side
    )

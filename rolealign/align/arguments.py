"""Which argument of one layer is which argument of another, within a pair of propositions."""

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
def _terminals(pointer: str | None) -> frozenset[int]:
    return frozenset(map(int, re.findall(r"(\d+):", pointer or "")))


def _shift(host: Argument, guest: Argument) -> int:
    return 0 if host.predicate is None or guest.predicate is None else guest.predicate - host.predicate


def _distance(guest: Argument, host: Argument) -> int:
    return abs((host.position or 0) + _shift(host, guest) - (guest.position or 0))


def _same_head(host: Argument, guest: Argument) -> bool:
    return (
        host.sentence == guest.sentence and host.head_word is not None and host.head_word == guest.head_word
    )


def _same_pointer(host: Argument, guest: Argument) -> bool:
    """Where the predicate has moved, equal numbers after it are a coincidence."""
    if not host.pointer or host.pointer != guest.pointer:
        return False
    return not _shift(host, guest) or max(_terminals(host.pointer)) < min(
        host.predicate or 0, guest.predicate or 0
    )


def _same_start(host: Argument, guest: Argument) -> bool:
    """A terminal in common: counted from the sentence's start before the predicate, or from the predicate."""
    own, theirs, shift = _terminals(host.pointer), _terminals(guest.pointer), _shift(host, guest)
    return any(t - shift in own or (t in own and t < (host.predicate or 0)) for t in theirs)


def _same_label(host: Argument, guest: Argument) -> bool:
    return host.label is not None and host.label == guest.label


def _holds_head(host: Argument, guest: Argument) -> bool:
    """For a guest that is only a span: the host's head, or that of its relative pronoun, is in it."""
    if guest.label or not guest.span or host.sentence != guest.sentence:
        return False
    heads = {host.head_word, *(words[0] for _, words in spans.decode_parts(host.parts))}
    return not heads.isdisjoint(spans.decode(guest.span))


def _same_words(host: Argument, guest: Argument) -> bool:
    if guest.label and not _same_label(host, guest):
        return False
    if guest.span:
        return guest.span == host.span and host.sentence == guest.sentence
    return not guest.pointer and any(
        b and a == b for a, b in ((host.text, guest.text), (host.head, guest.head))
    )


#: The evidence that two arguments are one, strongest first.
_RULES: tuple[Callable[[Argument, Argument], bool], ...] = (
    lambda host, guest: (
        _same_label(host, guest) and (host.pointer == guest.pointer is not None or _same_head(host, guest))
    ),
    lambda host, guest: _same_label(host, guest) and _same_start(host, guest),
    _same_words,
    lambda host, guest: _same_pointer(host, guest) or _same_head(host, guest),
    lambda host, guest: _same_start(host, guest) and not _shift(host, guest),
    _holds_head,
    _same_label,
    _same_start,
)


def match(hosts: Sequence[Argument], guests: Sequence[Argument]) -> list[tuple[int, int]]:
    """Pairs of ids, one to one. A guest that fits several hosts takes the nearest, or none if it has no position."""
    pairs, free, waiting = [], list(hosts), list(guests)
    for rule in _RULES:
        for guest in list(waiting):
            fitting = [host for host in free if rule(host, guest)]
            if len(fitting) == 1 or (fitting and guest.position is not None):
                host = min(fitting, key=partial(_distance, guest))
                pairs.append((host.id, guest.id))
                free.remove(host)
                waiting.remove(guest)
        if not (free and waiting):
            break
    return pairs


def overlap(hosts: Sequence[Argument], guests: Sequence[Argument]) -> int:
    """How alike two propositions of one gapped predicate are."""
    return sum(3 * _RULES[0](host, guest) + _RULES[1](host, guest) for host in hosts for guest in guests)

"""Which argument of one layer is which argument of another, within a pair of propositions.

An `incoming` argument belongs to the layer that is being joined, and a `kept` one to those joined before. Their words
decide. A label counts only between two pointers, and where the two places cannot be compared at all.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from rolealign.graph import letters, spans

#: Between two treebanks, an argument that starts this many terminals from where it is expected is still the same.
_DRIFT = 3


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
    lost_place: str | None
    predicate: int | None
    sentence: int

    @property
    def has_words(self) -> bool:
        return self.span is not None or self.head_word is not None


class Evidence(NamedTuple):
    """What may count in pairing a layer's arguments.

    Attributes:
        labels: False where the labels are what is being compared.
        heads_only: The layer marks heads, so that its spans only follow from a tree.
    """

    labels: bool
    heads_only: bool


_Rule = Callable[[Argument, Argument], bool]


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


def _starts_together(kept: Argument, incoming: Argument) -> bool:
    return _shares_node(kept, incoming, any_height=True)


def _has_drifted(kept: Argument, incoming: Argument) -> bool:
    """OntoNotes splits hyphenated words, which moves an argument a little from its predicate."""
    return kept.treebank != incoming.treebank and _distance(incoming, kept) <= _DRIFT


def _same_head(kept: Argument, incoming: Argument) -> bool:
    return kept.sentence == incoming.sentence and kept.head_word is not None and kept.head_word == incoming.head_word


def _same_span(kept: Argument, incoming: Argument) -> bool:
    return kept.sentence == incoming.sentence and kept.span is not None and kept.span == incoming.span


def _same_label(kept: Argument, incoming: Argument) -> bool:
    return kept.label is not None and kept.label == incoming.label


def _same_strings(kept: Argument, incoming: Argument) -> bool:
    """The same text or, where one has none, the same head."""
    one, other = (kept.text, incoming.text) if kept.text and incoming.text else (kept.head, incoming.head)
    return one is not None and other is not None and letters.spelling(one) == letters.spelling(other)


def _on_same_tokens(kept: Argument, incoming: Argument) -> bool:
    return kept.has_words and incoming.has_words and kept.sentence == incoming.sentence


def _same_strings_only(kept: Argument, incoming: Argument) -> bool:
    return not _on_same_tokens(kept, incoming) and _same_strings(kept, incoming)


@lru_cache(maxsize=20_000)
def _decoded(span: str | None, head: int | None) -> frozenset[int]:
    return frozenset(spans.decode(span) or ([] if head is None else [head]))


def _words(argument: Argument) -> frozenset[int]:
    return _decoded(argument.span, argument.head_word)


def _holds_head(outer: Argument, inner: Argument) -> bool:
    """Whether the head of one, or that of its relative pronoun, is in the span of the other."""
    if outer.span is None or outer.sentence != inner.sentence or inner.head_word is None:
        return False
    heads = {inner.head_word, *(words[0] for _, words in spans.decode_parts(inner.parts))}
    return not heads.isdisjoint(_words(outer))


def _overlap_without_heads(kept: Argument, incoming: Argument) -> bool:
    has_both_heads = kept.head_word is not None and incoming.head_word is not None
    return kept.sentence == incoming.sentence and not has_both_heads and not _words(kept).isdisjoint(_words(incoming))


def _shared_words(kept: Argument, incoming: Argument) -> float:
    """The share of all their words that both have."""
    one, other = _words(kept), _words(incoming)
    return len(one & other) / max(len(one | other), 1)


def _both_point(kept: Argument, incoming: Argument) -> bool:
    return kept.pointer is not None and incoming.pointer is not None


def _cannot_be_compared(kept: Argument, incoming: Argument) -> bool:
    """One gives no place, or each gives a kind of place that the other lacks."""
    if _on_same_tokens(kept, incoming) or (kept.text and incoming.text) or (kept.head and incoming.head):
        return False
    return not ((kept.lost_place and incoming.has_words) or (incoming.lost_place and kept.has_words))


def _identical(kept: Argument, incoming: Argument) -> bool:
    return _same_label(kept, incoming) and (kept.pointer == incoming.pointer or _same_head(kept, incoming))


def _alike(kept: Argument, incoming: Argument) -> bool:
    return _same_label(kept, incoming) and _starts_together(kept, incoming)


def _same_span_and_no_other_label(kept: Argument, incoming: Argument) -> bool:
    return _same_span(kept, incoming) and (incoming.label is None or _same_label(kept, incoming))


def _relabelled(kept: Argument, incoming: Argument) -> bool:
    return _shares_node(kept, incoming) or _same_head(kept, incoming) or _same_span(kept, incoming)


def _same_nodes(kept: Argument, incoming: Argument) -> bool:
    return kept.treebank == incoming.treebank and _nodes(kept.pointer) == _nodes(incoming.pointer)


class _Pairs:
    """The arguments of two propositions, as they are paired one to one."""

    def __init__(self, kept_side: Sequence[Argument], incoming_side: Sequence[Argument]) -> None:
        self.free = list(kept_side)
        self.waiting = list(incoming_side)
        self.ids: list[tuple[int, int]] = []

    def _pair(self, kept: Argument, incoming: Argument) -> None:
        self.ids.append((kept.id, incoming.id))
        self.free.remove(kept)
        self.waiting.remove(incoming)

    def nearest(self, applies: _Rule, *rules: _Rule) -> None:
        """By each rule in turn. An argument that fits several takes the nearest, or none if it has no position."""
        for rule in rules:
            for incoming in list(self.waiting) if self.free else ():
                fitting = [kept for kept in self.free if applies(kept, incoming) and rule(kept, incoming)]
                if len(fitting) == 1 or (fitting and incoming.position is not None):
                    self._pair(min(fitting, key=partial(_distance, incoming)), incoming)

    def most_alike(self, applies: _Rule, *rules: _Rule) -> None:
        """By each rule in turn, first the two arguments that share the most of their words."""
        candidates = [(kept, each) for each in self.waiting for kept in self.free if applies(kept, each)]
        if len(candidates) > 1:
            candidates.sort(key=lambda pair: -_shared_words(*pair))
        for rule in rules:
            for kept, incoming in candidates if self.free and self.waiting else ():
                if rule(kept, incoming) and kept in self.free and incoming in self.waiting:
                    self._pair(kept, incoming)

    def in_step(self) -> None:
        """The same labels in the same order. Between two treebanks, that outweighs pointers that happen to agree."""
        sides = (sorted(side, key=lambda argument: argument.position or 0) for side in (self.free, self.waiting))
        pairs = list(zip(*sides, strict=False))
        agree = all(
            _both_point(kept, incoming)
            and _same_label(kept, incoming)
            and incoming.treebank not in (None, kept.treebank)
            for kept, incoming in pairs
        )
        for kept, incoming in pairs if agree and len(self.free) == len(self.waiting) else ():
            self._pair(kept, incoming)


def _rules_for_words(evidence: Evidence) -> Iterator[_Rule]:
    yield from (_same_span, _same_head)
    yield lambda kept, incoming: _holds_head(incoming, kept)
    if evidence.heads_only:
        yield _holds_head
    yield _overlap_without_heads


def match(
    kept_side: Sequence[Argument], incoming_side: Sequence[Argument], evidence: Evidence
) -> list[tuple[int, int]]:
    """Pairs of ids, one to one, by the strongest evidence first."""
    pairs = _Pairs(kept_side, incoming_side)
    have_pointers = any(each.pointer for each in kept_side) and any(each.pointer for each in incoming_side)

    def goes_by_words(kept: Argument, incoming: Argument) -> bool:
        return not (evidence.labels and _both_point(kept, incoming))

    if have_pointers and evidence.labels:
        pairs.nearest(_both_point, _identical, _alike, _same_span_and_no_other_label)
        pairs.in_step()
        pairs.nearest(_both_point, _relabelled)
    elif have_pointers:
        pairs.nearest(_both_point, _same_nodes)
    pairs.most_alike(goes_by_words, *_rules_for_words(evidence))
    if evidence.labels:
        # A string that occurs twice may have been placed where the corpus has no argument.
        pairs.nearest(goes_by_words, _same_strings)
        pairs.nearest(lambda *both: _both_point(*both) or _cannot_be_compared(*both), _same_label)
    else:
        pairs.nearest(goes_by_words, _same_strings_only)
        if have_pointers:
            pairs.nearest(_both_point, _shares_node, _starts_together, _has_drifted)
    return pairs.ids


def overlap(kept_side: Sequence[Argument], incoming_side: Sequence[Argument], evidence: Evidence) -> int:
    """How alike two propositions of one gapped predicate are."""

    def likeness(kept: Argument, incoming: Argument) -> int:
        if evidence.labels and _both_point(kept, incoming):
            return 3 * _identical(kept, incoming) + _alike(kept, incoming)
        return 3 * _relabelled(kept, incoming) + _starts_together(kept, incoming)

    return sum(likeness(kept, incoming) for kept in kept_side for incoming in incoming_side)

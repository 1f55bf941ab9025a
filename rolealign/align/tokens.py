"""Comparing two tokenisations of what may be the same text."""

from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher

_ESCAPES = {
    "-lrb-": "(", "-rrb-": ")", "-lcb-": "{", "-rcb-": "}", "-lsb-": "[", "-rsb-": "]",
    "``": '"', "''": '"', "“": '"', "”": '"', "`": "'", "‘": "'", "’": "'",
}  # fmt: skip
#: Two sentences in the same place are one sentence if this share of their tokens agrees.
_SIMILAR = 0.6
_WINDOW = 10


def spelling(words: Sequence[str]) -> tuple[str, ...]:
    """The words without the treebank's escapes."""
    return tuple(_ESCAPES.get(word, word) for word in (word.lower().replace("\\", "") for word in words))


def _matcher(first: Sequence[Hashable], second: Sequence[Hashable]) -> SequenceMatcher[Hashable]:
    return SequenceMatcher(None, first, second, autojunk=False)


def word_map(guest: Sequence[str], host: Sequence[str]) -> list[range]:
    """For each guest token, the host tokens that stand in its place."""
    found = []
    for _, start, end, host_start, host_end in _matcher(guest, host).get_opcodes():
        if end - start == host_end - host_start:
            found += [range(word, word + 1) for word in range(host_start, host_end)]
        else:
            found += [range(host_start, host_end)] * (end - start)
    return found


def pair_sentences(guests: Sequence[tuple[str, ...]], hosts: Sequence[tuple[str, ...]]) -> list[tuple[int, int]]:
    """Pairs of positions, in order: equal sentences, and between them those that are alike."""
    pairs: list[tuple[int, int]] = []
    for kind, start, end, host_start, host_end in _matcher(guests, hosts).get_opcodes():
        if kind == "equal":
            pairs += zip(range(start, end), range(host_start, host_end), strict=True)
            continue
        for guest in range(start, end):
            near = range(host_start, min(host_end, host_start + _WINDOW))
            score, host = max(((_matcher(guests[guest], hosts[h]).ratio(), -h) for h in near), default=(0, 0))
            if score >= _SIMILAR:
                pairs.append((guest, -host))
                host_start = 1 - host
    return pairs

"""Comparing two tokenisations of what may be the same text."""

from collections import defaultdict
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


def _letters(words: Sequence[str]) -> str:
    return "".join("".join(words).split())


def _by_letters(source: Sequence[str], target: Sequence[str], offset: int) -> list[range]:
    """For each source token, the target tokens that spell it, counted from `offset`; all of them if none does."""
    source_word, target_word = (
        [n for n, word in enumerate(side) for _ in _letters([word])] for side in (source, target)
    )
    first, second = _letters(source), _letters(target)
    shared = [(0, 0, len(first))] if first == second else list(_matcher(first, second).get_matching_blocks())
    pieces = defaultdict(list)
    for start, target_start, length in shared:
        for step in range(length):
            pieces[source_word[start + step]].append(offset + target_word[target_start + step])
    whole = range(offset, offset + len(target))
    return [range(pieces[n][0], pieces[n][-1] + 1) if n in pieces else whole for n in range(len(source))]


def word_map(source: Sequence[str], target: Sequence[str], *, spelled: bool = True) -> list[range]:
    """For each source token, the target tokens that stand in its place. Tags are not `spelled`, and match whole."""
    if spelled and _letters(source) == _letters(target):
        return _by_letters(source, target, 0)
    found = []
    for kind, start, end, target_start, target_end in _matcher(source, target).get_opcodes():
        replaced, replacing = source[start:end], target[target_start:target_end]
        if (
            spelled
            and kind == "replace"
            and (len(replaced) != len(replacing) or _letters(replaced) == _letters(replacing))
        ):
            found += _by_letters(replaced, replacing, target_start)
        elif len(replaced) == len(replacing):
            found += [range(word, word + 1) for word in range(target_start, target_end)]
        else:
            found += [range(target_start, target_end)] * len(replaced)
    return found


def _likeness(source: Sequence[str], target: Sequence[str]) -> float:
    return 1.0 if _letters(source) == _letters(target) else _matcher(source, target).ratio()


def pair_sentences(sources: Sequence[tuple[str, ...]], targets: Sequence[tuple[str, ...]]) -> list[tuple[int, int]]:
    """Pairs of positions, in order: equal sentences, and between them those that are alike."""
    pairs: list[tuple[int, int]] = []
    for kind, start, end, target_start, target_end in _matcher(sources, targets).get_opcodes():
        if kind == "equal":
            pairs += zip(range(start, end), range(target_start, target_end), strict=True)
            continue
        for source in range(start, end):
            near = range(target_start, min(target_end, target_start + _WINDOW))
            score, target = max(((_likeness(sources[source], targets[at]), -at) for at in near), default=(0, 0))
            if score >= _SIMILAR:
                pairs.append((source, -target))
                target_start = 1 - target
    return pairs

"""Which words of one tokenisation are which words of another. The words are given in their `letters.spelling`."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher

from rolealign.graph import letters


def _matcher(first: Sequence[str], second: Sequence[str]) -> SequenceMatcher[str]:
    return SequenceMatcher(None, first, second, autojunk=False)


def _by_letters(source: Sequence[str], target: Sequence[str], offset: int) -> list[range]:
    """For each source token, the target tokens that spell it, counted from `offset`; all of them if none does."""
    source_word = [number for number, word in enumerate(source) for _ in word]
    target_word = [number for number, word in enumerate(target) for _ in word]
    pieces = defaultdict(list)
    for start, target_start, length in letters.shared_letters("".join(source), "".join(target)):
        for step in range(length):
            pieces[source_word[start + step]].append(offset + target_word[target_start + step])
    whole = range(offset, offset + len(target))
    return [range(pieces[n][0], pieces[n][-1] + 1) if n in pieces else whole for n in range(len(source))]


def _by_letters_and_digits(source: Sequence[str], target: Sequence[str]) -> list[range]:
    """For two tokenisations that differ only in their punctuation. A sign stands for the same sign nearby, if any."""
    word_map = _by_letters([*map(letters.alphanumeric, source)], [*map(letters.alphanumeric, target)], 0)
    lettered = [number for number, word in enumerate(source) if letters.alphanumeric(word)]
    for before, after in zip([-1, *lettered], [*lettered, len(source)], strict=True):
        start = word_map[before].stop if before >= 0 else 0
        stop = word_map[after].start if after < len(source) else len(target)
        signs = _by_tokens(source[before + 1 : after], target[start:stop], spelled=True) if after > before + 1 else []
        word_map[before + 1 : after] = [range(start + each.start, start + each.stop) for each in signs]
    return word_map


def _by_tokens(source: Sequence[str], target: Sequence[str], *, spelled: bool) -> list[range]:
    word_map = []
    for kind, start, end, target_start, target_end in _matcher(source, target).get_opcodes():
        replaced = source[start:end]
        replacing = target[target_start:target_end]
        one_to_one = len(replaced) == len(replacing)
        if spelled and kind == "replace" and (not one_to_one or "".join(replaced) == "".join(replacing)):
            word_map += _by_letters(replaced, replacing, target_start)
        elif one_to_one:
            word_map += [range(word, word + 1) for word in range(target_start, target_end)]
        else:
            word_map += [range(target_start, target_end)] * len(replaced)
    return word_map


def word_map(source: Sequence[str], target: Sequence[str], *, spelled: bool = True) -> list[range]:
    """For each source token, the target tokens that stand in its place. Tags are not `spelled`, and match whole."""
    if spelled and "".join(source) == "".join(target):
        return _by_letters(source, target, 0)
    if spelled and "".join(map(letters.alphanumeric, source)) == "".join(map(letters.alphanumeric, target)):
        return _by_letters_and_digits(source, target)
    return _by_tokens(source, target, spelled=spelled)


def likeness(source: Sequence[str], target: Sequence[str]) -> float:
    """The share of their tokens in which two sentences agree."""
    return _matcher(source, target).ratio()

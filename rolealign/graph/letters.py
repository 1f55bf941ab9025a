"""The letters of a text, which stay the same however it is cut into words, capitalised or quoted."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

#: The Penn Treebank's names for brackets, which it also uses inside a word, as in `:-RRB-`.
_BRACKETS = {"-lrb-": "(", "-rrb-": ")", "-lcb-": "{", "-rcb-": "}", "-lsb-": "[", "-rsb-": "]"}
_BRACKET = re.compile("|".join(_BRACKETS))
_DOUBLE_QUOTES = '"“”„‟«»'
_SINGLE_QUOTES = "`´‘’‚‛‹›"
#: A double quotation mark becomes two single ones, as the Penn Treebank writes it. Invisible characters go.
_SIGNS = str.maketrans(
    {
        **dict.fromkeys(_DOUBLE_QUOTES, "''"),
        **dict.fromkeys(_SINGLE_QUOTES, "'"),
        **dict.fromkeys("‐‑–−", "-"),
        **dict.fromkeys("İı", "i"),  # Turkish pairs its capitals otherwise
        "—": "--",
        **dict.fromkeys("\\\u00ad\u200b\ufeff", None),
    }
)
#: A stretch of a text that is spelled on its own: the name of a bracket, or else one character.
_CHARACTER = re.compile(rf"{_BRACKET.pattern}|\S", re.IGNORECASE)


@lru_cache(maxsize=2**17)
def spelling(text: str) -> str:
    """`text` in lower case, without white space or a treebank's escapes, and with one kind of quotation mark."""
    plain = unicodedata.normalize("NFKD", text.translate(_SIGNS)).casefold()
    plain = _BRACKET.sub(lambda name: _BRACKETS[name[0]], plain)
    return "".join(plain.split())


def spellings(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(spelling, words))


@lru_cache(maxsize=2**17)
def alphanumeric(text: str) -> str:
    """The letters, accents and digits of the `spelling` of `text`."""
    return "".join(character for character in spelling(text) if unicodedata.category(character)[0] in "LMN")


def located(text: str) -> tuple[str, list[tuple[int, int]]]:
    """The `spelling` of a text, and for each of its letters the start and the end of what it stands for there."""
    letters = []
    places = []
    for character in _CHARACTER.finditer(text):
        spelled = spelling(character[0])
        letters.append(spelled)
        places += [character.span()] * len(spelled)
    return "".join(letters), places


def shared_letters(first: str, second: str) -> list[tuple[int, int, int]]:
    """The stretches that two spellings have in common: where each starts in both, and its length."""
    if first == second:
        return [(0, 0, len(first))]
    return list(SequenceMatcher(None, first, second, autojunk=False).get_matching_blocks())


def _verbatim_offsets(text: str, words: Sequence[str]) -> list[tuple[int, int] | None] | None:
    """The offsets, if `text` is just these words with or without white space between them."""
    offsets: list[tuple[int, int] | None] = []
    end = 0
    for word in words:
        start = text.find(word, end)
        if start < 0 or text[end:start].strip():
            return None
        end = start + len(word)
        offsets.append((start, end))
    return offsets


def offsets(text: str, words: Sequence[str]) -> list[tuple[int, int] | None]:
    """Where each word starts and ends in `text`, as in a slice. It is None for a word that the text lacks."""
    if verbatim := _verbatim_offsets(text, words):
        return verbatim
    letters, places = located(text)
    spelled = spellings(words)
    word_of_letter = [word for word, form in enumerate(spelled) for _ in form]
    word_offsets: list[tuple[int, int] | None] = [None] * len(words)
    for in_words, in_text, length in shared_letters("".join(spelled), letters):
        for step in range(length):
            word = word_of_letter[in_words + step]
            start, end = places[in_text + step]
            so_far = word_offsets[word]
            word_offsets[word] = (so_far[0] if so_far else start, end)
    return word_offsets

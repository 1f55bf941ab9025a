"""Where the predicate and the arguments of a frame file's example are among its words.

Release 3.4 numbers the words. Earlier ones repeat each argument's text, often with other spacing and with traces.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

_TRACE = re.compile(
    r"\[(?:0|\*[^\]\s]*)\](?:-\d+)?|\*(?:[A-Za-z?]+\*)?(?:-\d+)?|(?<=\])-\d+|(?<=[A-Za-z])-\d\b(?![-.,]\w)"
)
_WORD = re.compile(r"``|''|--|\.\.\.|n't\b|'(?:s|re|ve|ll|d|m)\b|\w+?(?=n't\b)|\w+(?:[-.,/&]\w+)*|[^\s\[\]]", re.I)
Span = tuple[int, ...]


class Located(NamedTuple):
    """A span is empty if the words are not in the text, or fit it in several places."""

    words: list[str]
    predicate: Span
    arguments: list[Span]


def _words(text: str | None) -> list[str]:
    return _WORD.findall(_TRACE.sub(" ", text or ""))


def _places(part: str | None, words: Sequence[str]) -> list[Span]:
    """Where the letters and digits of `part` are those of a run of words. `*trace* -> he` stands for *he*."""
    wanted = [word.lower() for word in _words((part or "").rpartition("->")[2]) if word[-1].isalnum()]
    kept = [number for number, word in enumerate(words) if word[-1].isalnum()]
    forms = [words[number].lower() for number in kept]
    starts = [at for at, form in enumerate(forms) if wanted[:1] == [form] and forms[at : at + len(wanted)] == wanted]
    return [tuple(range(kept[at], kept[at + len(wanted) - 1] + 1)) for at in starts]


def _settled(options: Sequence[Sequence[Span]]) -> list[Span]:
    """A part has the one place that fits it and that no other part has taken."""
    found: list[Span] = [own[0] if len(own) == 1 else () for own in options]
    taken = {word for span in found for word in span}
    free = ([span for span in own if taken.isdisjoint(span)] for own in options)
    return [span or (own[0] if len(own) == 1 else ()) for span, own in zip(found, free, strict=True)]


def located(
    text: str | None, predicate: str | None, numbered: Span, arguments: Sequence[tuple[str | None, Span]]
) -> Located:
    """`numbered` has the predicate's words as the file numbers them, and each argument has its text and its own."""
    parts = [(predicate, numbered), *arguments]
    stated = any(span for _, span in parts)
    words = (text or "").split() if stated else _words(text)
    options = []
    for number, (part, span) in enumerate(parts):
        if span and span[-1] < len(words) and [words[word] for word in span] == (part or "").split():
            options.append([span])
        elif number:
            options.append(_places(part, words))
        else:  # a particle may stand apart from its verb
            options.append(_places(part, words) or _places(next(iter(_words(part)), None), words))
    found = _settled(options)
    return Located(words, found[0], found[1:])

"""Where the predicate and the arguments of a frame file's example are among its words.

Release 3.4 numbers the words. Earlier ones repeat each argument's text, often with other spacing and with traces.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rolealign.graph.letters import alphanumeric
from rolealign.graph.phrases import Phrases
from rolealign.graph.spans import MAX_WORDS

_TRACE = re.compile(
    r"\[(?:0|\*[^\]\s]*)\](?:-\d+)?|\*(?:[A-Za-z?]+(?:-?\d+|=[^*]*)?\*)?(?:-\d+)?"
    r"|(?<=\])-\d+|(?<=[A-Za-z])-\d\b(?![-.,]\w)"
)
_WORD = re.compile(
    r"``|''|--|\.\.\.|-[LR][RCS]B-|n't\b|'(?:s|re|ve|ll|d|m)\b|\w+?(?=n't\b)"
    r"|[A-Z][a-z]{0,3}(?:\.[A-Z])*\.(?=\s*,|\s+\w)|\w+(?:[-.,/&]\w+)*|[^\s\[\]]"
)
_RELATIVE = re.compile(r"(\w+ )?(that|which|who|whom|where|when|why|0)", re.IGNORECASE)
Span = tuple[int, ...]


class Located(NamedTuple):
    """A span is empty if the words are not in the text, or fit it in several places."""

    words: list[str]
    predicate: Span
    arguments: list[Span]


def _words(text: str | None) -> list[str]:
    return _WORD.findall(_TRACE.sub(" ", text or ""))


def overt(part: str | None) -> str:
    """The phrase that has an argument's words: in a chain like `a gene ---> that ---> *T*-1`, the antecedent."""
    links = re.split(r"-+>", re.sub(r"\*trace=([^*]*)\*", r"\1", part or ""))
    spoken = [link for link in links if alphanumeric("".join(_words(link))) and link.strip() != "NIL"]
    return min(spoken, key=lambda link: bool(_RELATIVE.fullmatch(" ".join(_words(link)))), default="")


def _runs(phrases: Phrases, phrase: str) -> list[Span]:
    words = " ".join(_words(phrase))
    return [tuple(run) for run in phrases.places(words)] if alphanumeric(words) else []


def _places(phrases: Phrases, phrase: str) -> list[Span]:
    """Every run of words that reads as `phrase`. In `[too] , [to see]`, each piece must occur just once."""
    if runs := _runs(phrases, phrase):
        return runs
    pieces = [_runs(phrases, piece) for piece in re.split(r"\]\s*,\s*\[", phrase)]
    if any(len(runs) != 1 for runs in pieces):
        return []
    return [tuple(sorted({word for (run,) in pieces for word in run}))]


def _unambiguous(options: Sequence[Sequence[Span]]) -> list[Span]:
    """For the predicate and each argument, the only place that fits it and that none of the others has taken."""
    found: list[Span] = [places[0] if len(places) == 1 else () for places in options]
    taken = {word for span in found for word in span}
    free = ([span for span in places if taken.isdisjoint(span)] for places in options)
    return [span or (places[0] if len(places) == 1 else ()) for span, places in zip(found, free, strict=True)]


def located(
    text: str | None, predicate: str | None, numbered: Span, arguments: Sequence[tuple[str | None, Span]]
) -> Located:
    """`numbered` has the predicate's word numbers, if the file gives any. Each argument is a text and word numbers."""
    parts = [(predicate, numbered), *arguments]
    words = ((text or "").split() if any(span for _, span in parts) else _words(text))[:MAX_WORDS]
    whole, options = Phrases(words), []
    for number, (part, span) in enumerate(parts):
        if span and span[-1] < len(words) and (not part or [words[word] for word in span] == part.split()):
            options.append([span])
        elif number:
            options.append(_places(whole, overt(part)))
        else:  # a particle may stand apart from its verb
            options.append(_places(whole, part or "") or _places(whole, next(iter(_words(part)), "")))
    found = _unambiguous(options)
    return Located(words, found[0], found[1:])

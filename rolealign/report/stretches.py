"""A sentence cut to the words around its predicate and its arguments' edges, with the arguments marked."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from rolealign.graph import spans
from rolealign.report.blocks import Stretch

_CONTEXT_WORDS = 4


def shown_words(words: Sequence[str], predicate: int | None, arguments: Iterable[Sequence[int]]) -> dict[int, str]:
    """By their numbers, the words near the predicate or the edge of an argument. Dots stand for a run of the others.

    With neither a predicate nor an argument, all are shown.
    """
    landmarks = [edge for span in arguments for run in spans.runs(span) for edge in run]
    if predicate is not None:
        landmarks.append(predicate)
    if not landmarks:
        return dict(enumerate(words))
    near = {word for mark in landmarks for word in range(mark - _CONTEXT_WORDS, mark + _CONTEXT_WORDS + 1)}
    found: dict[int, str] = {}
    for kept, stretch in groupby(range(len(words)), near.__contains__):
        run = [*stretch]
        found |= {word: words[word] for word in run} if kept or len(run) < _CONTEXT_WORDS else {run[0]: "…"}
    return found


def stretches(
    shown: Mapping[int, str], predicate: int | None, pieces: Sequence[tuple[Sequence[int], str]]
) -> Iterator[Stretch]:
    """Group the `shown` words by piece, which is a span with its label. Where two overlap, the later one wins."""
    piece_of = {word: number for number, (span, _) in enumerate(pieces) for word in span}
    for (number, is_predicate), group in groupby(shown, lambda word: (piece_of.get(word), word == predicate)):
        text = " ".join(shown[word] for word in group)
        yield Stretch(text, None if number is None else pieces[number][1], is_predicate)

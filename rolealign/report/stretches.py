"""A sentence cut to the words around its predicate and its arguments' edges, with the arguments marked."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from rolealign.report.blocks import Stretch

_AROUND = 4


def shown_words(words: Sequence[str], landmarks: Sequence[int]) -> dict[int, str]:
    """The words near the predicate or the edge of an argument. A stretch that is left out has dots at its start."""
    near = {word for mark in landmarks for word in range(mark - _AROUND, mark + _AROUND + 1)}
    found: dict[int, str] = {}
    for kept, stretch in groupby(range(len(words)), near.__contains__):
        run = [*stretch]
        found |= {word: words[word] for word in run} if kept or len(run) < _AROUND else {run[0]: "…"}
    return found


def stretches(
    shown: Mapping[int, str], predicate: int | None, pieces: Sequence[tuple[Sequence[int], str]]
) -> Iterator[Stretch]:
    owner = {word: number for number, (span, _) in enumerate(pieces) for word in span}
    for (number, is_predicate), group in groupby(shown, lambda word: (owner.get(word), word == predicate)):
        text = " ".join(shown[word] for word in group)
        yield Stretch(text, None if number is None else pieces[number][1], is_predicate)

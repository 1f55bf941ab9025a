"""A proposition in its sentence: as marked text for a terminal, and as boxes for a notebook."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from rolealign.graph import spans

Labels = Sequence[str | None]


def marked(words: Sequence[str], predicate: int | None, arguments: Iterable[tuple[Sequence[int], str | None]]) -> str:
    """The predicate in stars, and each argument in brackets that open with its label, if it has one."""
    shown = [f"*{word}*" if index == predicate else word for index, word in enumerate(words)]
    runs = [(run, label) for span, label in arguments for run in spans.runs(at for at in span if at < len(shown))]
    for (first, last), label in sorted(runs, key=lambda each: each[0][1] - each[0][0]):
        shown[first] = f"[{label} {shown[first]}" if label else f"[{shown[first]}"
        shown[last] += "]"
    return " ".join(shown)


class Box(NamedTuple):
    """Some words, with a label for each layer. They are the `argument` of this number, the `predicate`, or neither."""

    text: str
    labels: Labels = ()
    argument: int | None = None
    predicate: bool = False


def boxes(
    words: Sequence[str],
    predicate: tuple[int | None, Labels],
    arguments: Sequence[tuple[Sequence[int] | None, Labels]],
    lemma: str | None,
) -> list[Box]:
    """One box for each stretch of words. What has no words of its own follows the sentence."""
    word, names = predicate
    wordless = "∅" if words else "…"
    parts = [Box(wordless, labels, number) for number, (_, labels) in enumerate(arguments)]
    parts.append(Box(lemma or "∅", names, predicate=True))
    extents = [set(span or ()) for span, _ in arguments]
    extents.append(set() if word is None else {word})
    # A word that is in several parts goes to the shortest.
    owner: dict[int, int] = {}
    for number in sorted(range(len(parts)), key=lambda number: -len(extents[number])):
        owner.update(dict.fromkeys(extents[number], number))
    shown = []
    for part, stretch in groupby(enumerate(words), key=lambda pair: owner.get(pair[0])):
        text = " ".join(form for _, form in stretch)
        shown.append(Box(text) if part is None else parts[part]._replace(text=text))
    for number, box in enumerate(parts):
        if not words or number not in owner.values():
            text = " ".join(form for index, form in enumerate(words) if index in extents[number])
            shown.append(box._replace(text=text or box.text))
    return shown

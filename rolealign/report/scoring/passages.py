"""Rows of a table of errors or differences, drawn in their sentences."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import pandas as pd

from rolealign.graph import spans, tables
from rolealign.graph.tables import Row
from rolealign.report.blocks import Excerpt, Stretch
from rolealign.report.stretches import shown_words, stretches

#: The words of a sentence by its document and number, or None if it has none.
Words = Callable[[str, int], Sequence[str] | None]
_EXAMPLES = 3


def _pieces(row: Row, side: str) -> list[tuple[list[int], str]]:
    """A split argument has several labels and spans, each joined by a plus sign."""
    if f"{side}_words" not in row:
        return []
    places, names = row[f"{side}_words"].split(" + "), row.get(side, "?").split(" + ")
    return [(spans.decode(place), name) for place, name in zip(places, names, strict=False)]


def _in_brief(row: Row, side: str) -> list[Stretch]:
    """Without a text, the label and the numbers of its words, or its pointer."""
    if side not in row:
        return [Stretch("nothing")]
    pointer, numbers = row.get(f"{side}_pointer"), row.get(f"{side}_words")
    place = f"pointer {pointer}" if pointer else numbers and f"words {numbers}"
    return [Stretch(place, row[side]) if place else Stretch(row[side])]


def _is_about_predicate(row: Row, sides: Iterable[str]) -> bool:
    """False for a row about an argument, even one that has no place."""
    names_roleset = "roleset" in row and any(row.get(side) == row["roleset"] for side in sides)
    return names_roleset or "sense" in row.get("kind", "sense")


def _excerpt(row: Row, sides: Mapping[str, str], words_of: Words) -> Excerpt:
    words = words_of(row["document"], row["sentence"]) if "document" in row and "sentence" in row else None
    pieces = {side: _pieces(row, side) for side in sides}
    place = f"{row.get('roleset') or row.get('lemma', '')} in {row.get('document')}, sentence {row.get('sentence')}"
    marked = [span for of_side in pieces.values() for span, _ in of_side if span]
    if not words or not (marked or ("word" in row and _is_about_predicate(row, sides))):
        return Excerpt(place, [(name, _in_brief(row, side)) for side, name in sides.items()])
    predicate = row.get("word")
    shown, lines = shown_words(words, predicate, marked), []
    for side, name in sides.items():
        # A row with no argument is about a sense, which is written on the predicate.
        labelled = pieces[side] if marked or side not in row else [([row["word"]], row[side])]
        lines.append((name, [*stretches(shown, predicate, labelled)]))
    return Excerpt(place, lines)


def excerpts(rows: pd.DataFrame, sides: Mapping[str, str], words_of: Words, context: str) -> list[Excerpt]:
    """A few of `rows`, spread evenly over those that have a `context`. `sides` gives each column's name on the page."""
    rows = rows[rows[context].notna()] if rows[context].notna().any() else rows
    chosen = sorted({int((place + 0.5) * len(rows) / _EXAMPLES) for place in range(_EXAMPLES) if len(rows)})
    return [_excerpt(row, sides, words_of) for row in tables.rows(rows.iloc[chosen])]

"""Sets of word indexes as text, such as `3-5,8`, and the `C-` and `R-` parts of an argument."""

from collections.abc import Iterable
from itertools import pairwise

import pandas as pd

from rolealign.graph import schema, tables

MAX_WORDS = 5000


def runs(words: Iterable[int]) -> list[tuple[int, int]]:
    """The first and last index of each unbroken stretch."""
    ordered = sorted(set(words))
    if not ordered or ordered[-1] - ordered[0] < len(ordered):
        return [(ordered[0], ordered[-1])] if ordered else []
    gaps = [(last, first) for last, first in pairwise(ordered) if first > last + 1]
    return list(zip([ordered[0], *(gap[1] for gap in gaps)], [*(gap[0] for gap in gaps), ordered[-1]], strict=True))


def encode(words: Iterable[int]) -> str | None:
    return ",".join(f"{first}-{last}" if last > first else str(first) for first, last in runs(words)) or None


def stretches(span: str) -> list[tuple[int, int]]:
    """The first and last index of each stretch of an encoded span."""
    return [(int(first), int(last or first)) for first, _, last in (run.partition("-") for run in span.split(","))]


def last_words(column: pd.Series) -> tables.Ids:
    """The highest index in each cell of a column of indexes, spans or parts, or -1. Other text raises ValueError."""

    def last(text: str) -> int:
        return max(last for part in text.split() for _, last in stretches(part.rpartition(":")[2]))

    return tables.ids(tables.map_values(column, last, schema.INDEX) if tables.is_label(column) else column)


def decode(span: str | None) -> list[int]:
    """The inverse of `encode`; raises ValueError for anything else."""
    words: list[int] = []
    for start, end in stretches(span) if span else ():
        if not 0 <= start <= end < MAX_WORDS or len(words) > MAX_WORDS:
            raise ValueError(f"{span!r} is no span of words")
        words.extend(range(start, end + 1))
    return words


def encode_parts(parts: Iterable[tuple[str, Iterable[int]]]) -> str | None:
    """`[("C", [7]), ("R", [3])]` becomes `C:7 R:3`."""
    return " ".join(sorted(f"{kind}:{span}" for kind, words in parts if (span := encode(words)))) or None


def decode_parts(parts: str | None) -> list[tuple[str, list[int]]]:
    return [(part[0], decode(part[2:])) for part in (parts or "").split()]

"""Sets of word indexes as text, such as `3-5,8`, and the `C-` and `R-` parts of an argument."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign.graph import schema, tables
from rolealign.graph.tables import Column, Ids, Mask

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


@lru_cache(maxsize=2**14)
def of_range(words: range) -> str | None:
    """As `encode`, and quicker for the unbroken stretches that recur in a corpus."""
    return encode(words)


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


def stretches_of(column: Column | pd.Series) -> tuple[Ids, Ids, Ids]:
    """The first and the last word of every stretch of a column of spans, and the row of each stretch."""
    labels = tables.as_labels(column)
    parsed = [stretches(span) for span in labels.categories.tolist()]
    places, row = tables.members(parsed, tables.ids(labels))
    first, last = np.array([each for of_span in parsed for each in of_span], dtype=np.int64).reshape(-1, 2).T
    return first[places], last[places], row


def words_of(column: Column | pd.Series) -> tuple[Ids, Ids]:
    """Every word of a column of spans, and the row of each."""
    first, last, row = stretches_of(column)
    words, stretch = tables.ranges(first, last + 1)
    return words, row[stretch]


def first_words(column: Column | pd.Series) -> Ids:
    """The lowest index in each cell of a column of spans, or -1."""
    return tables.ids(tables.map_values(column, lambda span: stretches(span)[0][0], schema.INDEX))


def of_stretches(first: Ids, last: Ids) -> pd.Categorical:
    """A column of spans, each from a word in `first` to its counterpart in `last`."""
    codes, distinct = tables.factorize(first.astype(np.int64) * MAX_WORDS + last)
    bounds = (divmod(number, MAX_WORDS) for number in distinct)
    return tables.coded([f"{start}-{end}" if end > start else str(start) for start, end in bounds], codes)


def of_words(rows: Ids, words: Ids) -> tuple[Ids, pd.Categorical]:
    """The inverse of `words_of`: the distinct `rows`, and the span of each one's `words`."""
    width = MAX_WORDS + 1  # so that no row's last word is next to the first of the next row
    keys = np.sort(rows * width + words)
    first = keys[np.diff(keys, prepend=-2) > 1]
    last = keys[np.diff(keys, append=np.iinfo(np.int64).max) > 1]
    return tables.joined(of_stretches(first % width, last % width), first // width, ",")


class Parts(NamedTuple):
    """The parts of many arguments, an entry each. One that `continues` is a `C-` part, and any other an `R-` part."""

    row: Ids
    continues: Mask
    span: pd.Categorical


def parts_of(column: Column | pd.Series) -> Parts:
    """Every part in a column of parts."""
    labels = tables.as_labels(column)
    parsed = [parts.split() for parts in labels.categories.tolist()]
    places, row = tables.members(parsed, tables.ids(labels))
    every = [part for parts in parsed for part in parts]
    continues = np.array([part[0] == "C" for part in every], dtype=bool)
    return Parts(row, continues[places], tables.coded([part[2:] for part in every], places))


def encoded_parts(parts: Parts) -> tuple[Ids, pd.Categorical]:
    """The inverse of `parts_of`: the distinct rows, and the parts of each."""
    continuing = tables.map_labels(parts.span, "C:{}".format)
    texts = tables.as_labels(tables.where(parts.continues, continuing, tables.map_labels(parts.span, "R:{}".format)))
    order = np.lexsort((texts.codes, parts.row))
    return tables.joined(texts.take(order), parts.row[order], " ")

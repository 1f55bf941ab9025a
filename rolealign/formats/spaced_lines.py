"""Lines of cells between spaces, held as a number for each cell, so that a reader looks at each distinct cell once."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rolealign.formats.files import File
from rolealign.graph import tables
from rolealign.graph.tables import Ids

_CHUNK = 16_000_000  # characters
_IS_SPACE = bytes(bytes([byte]).isspace() for byte in range(256))


class Passage(NamedTuple):
    """Whole lines of a file, the first of which has the number `line`."""

    file: str
    line: int
    text: str


def chunks(files: Iterable[File]) -> Iterator[list[Passage]]:
    """The text of `files` in portions of about equal size: many small files together, and a large one in parts."""
    chunk: list[Passage] = []
    room = _CHUNK
    for file in files:
        text, start, line = file.checked_text(), 0, 1
        while (end := text.find("\n", start + max(room, 0))) >= 0:
            yield [*chunk, Passage(file.name, line, text[start:end])]
            chunk, room, start, line = [], _CHUNK, end + 1, line + text.count("\n", start, end) + 1
        chunk.append(Passage(file.name, line, text[start:]))
        room -= len(text) - start
    if chunk:
        yield chunk


class SpacedLines:
    """The lines of some passages that are not blank.

    Attributes:
        cells: For each cell of each line, its place in `texts`.
        first: For each line, the place of its first cell in `cells`; `length` says how many it has.
        origin: The `file` and the `line` number of each.
    """

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._data = data = "\n".join(["", *(passage.text for passage in passages), ""]).encode()
        is_space = np.frombuffer(data.translate(_IS_SPACE), dtype=bool)
        marks = np.zeros(len(data) + 1, dtype=bool)
        np.greater(is_space[:-1], is_space[1:], out=marks[1:-1])
        marks[-1] = True
        starts = np.flatnonzero(marks)
        # A cell keeps the spaces after it, so that Arrow can look at the text where it lies, without a copy.
        padded = pa.Array.from_buffers(pa.large_string(), len(starts) - 1, [None, *map(pa.py_buffer, (starts, data))])
        distinct = padded.dictionary_encode()
        self.cells: Ids = distinct.indices.to_numpy()
        self.texts: pa.Array = pc.ascii_rtrim_whitespace(distinct.dictionary)

        breaks = np.flatnonzero(np.equal(np.frombuffer(data, dtype=np.uint8), ord("\n"), out=marks[:-1]))
        first = np.searchsorted(starts, breaks)
        filled = np.flatnonzero(np.diff(first))
        self.first: Ids = first[filled]
        self.length: Ids = np.diff(first)[filled]
        self._starts = breaks[filled] + 1
        openings = np.cumsum([0, *(each.text.count("\n") + 1 for each in passages[:-1])])
        passage = np.searchsorted(openings, filled, "right") - 1
        numbers = filled + (np.array([each.line for each in passages]) - openings)[passage]
        names = tables.as_labels([each.file for each in passages])
        self.origin = pd.DataFrame({"file": names.take(passage), "line": numbers}, copy=False)

    def text(self, line: int) -> str:
        start = self._starts[line]
        return self._data[start : self._data.index(b"\n", start)].strip().decode()

    def distinct(self, places: Ids) -> tuple[Ids, pa.Array]:
        """A number for each of the cells at `places`, and the text of each number."""
        cells, used = self.cells[places], np.zeros(len(self.texts), dtype=bool)
        used[cells] = True
        return (np.cumsum(used, dtype=np.int64) - 1)[cells], self.texts.filter(used)

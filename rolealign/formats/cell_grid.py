"""Lines of cells as arrays. Arrow splits the text, and each distinct cell is parsed once.

Of the files with a word a line, `read` takes only those in which nothing is unusual. The others are left to the readers
that go line by line, which give the same result and can say what is wrong.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Protocol

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rolealign import progress, threads
from rolealign.formats.files import File
from rolealign.formats.records import Records
from rolealign.graph import tables
from rolealign.graph.tables import Column, Ids, Mask

#: How many bytes of files are cut up together.
_CHUNK = 2**25


def _filled_lines(files: Sequence[File]) -> tuple[pa.Array, Ids, Ids]:
    """The lines that are not blank, and for each the place of its file in `files` and its number there."""
    split = pc.split_pattern(pa.array([file.checked_text() for file in files], pa.large_string()), "\n")
    lines = pc.ascii_trim_whitespace(split.flatten())
    filled = np.flatnonzero(pc.binary_length(lines).to_numpy())
    file = pc.list_parent_indices(split).to_numpy()[filled]
    number = filled - split.offsets.to_numpy()[file] + 1
    return lines.take(filled), file, number


class Grid:
    """The lines of some files that are not blank. Every cell is a number into `texts`.

    Attributes:
        file: For each line, the place of its file in `files`; `line` is its number there.
        width: How many cells each line has.
        offsets: The place of each line's first cell among all the cells, and then the number of cells.
        starts: The first line of each sentence, and then the number of lines. A blank line ends a sentence.
        sentence: The sentence of each line; `word` is its place there.
    """

    def __init__(self, files: Sequence[File], separator: str | None = None) -> None:
        self.files = files
        self._lines, self.file, self.line = _filled_lines(files)
        cells = pc.split_pattern(self._lines, separator) if separator else pc.ascii_split_whitespace(self._lines)
        encoded = cells.flatten().dictionary_encode()
        self._dictionary = encoded.dictionary
        self._codes = encoded.indices.to_numpy()
        self.offsets: Ids = cells.offsets.to_numpy().astype(np.int64)
        self.width: Ids = np.diff(self.offsets)
        begins = (np.diff(self.line, prepend=-1) > 1) | (np.diff(self.file, prepend=-1) > 0)
        self.starts: Ids = np.append(np.flatnonzero(begins), len(self.line))
        self.sentence: Ids = np.cumsum(begins) - 1
        self.word: Ids = np.arange(len(self.line)) - self.starts[self.sentence]

    @cached_property
    def texts(self) -> Sequence[str]:
        return list(self._dictionary.to_pylist())

    def text(self, line: int) -> str:
        """A whole line, without the spaces around it."""
        return str(self._lines[line].as_py())

    def distinct(self, places: Ids) -> tuple[Ids, pa.Array]:
        """A number for each of the cells at `places`, and the text of each number."""
        codes = self._codes[places]
        used = np.zeros(len(self._dictionary), dtype=bool)
        used[codes] = True
        numbers = np.cumsum(used, dtype=np.int64) - 1
        return numbers[codes], self._dictionary.filter(used)

    def column(self, number: int) -> Ids:
        return np.asarray(self._codes[np.minimum(self.offsets[:-1] + number, len(self._codes) - 1)])

    def parsed(self, codes: Ids, parse: Callable[[str], int]) -> Ids:
        """What `parse` makes of each of these cells."""
        values = np.zeros(len(self.texts), dtype=np.int64)
        used = np.flatnonzero(np.bincount(codes))
        values[used] = [parse(self.texts[code]) for code in used.tolist()]
        return values[codes]

    def where(self, column: int, holds: Callable[[str], object]) -> Mask:
        """The lines of whose cell in a column something `holds`."""
        return self.parsed(self.column(column), lambda text: bool(holds(text))) > 0

    def number(self, column: int) -> Ids:
        return self.parsed(self.column(column), lambda text: int(text) if re.fullmatch("[0-9]{1,9}", text) else -1)

    def labels(self, codes: Ids, spell: Callable[[str], str | None] = str) -> pd.Categorical:
        places, used = tables.factorize(codes)
        return tables.coded([spell(self.texts[code]) for code in used], places)

    def spelled(self, column: int, spell: Callable[[str], str]) -> pa.Array:
        """What `spell` makes of each line's cell in a column."""
        codes = self.column(column)
        used = np.flatnonzero(np.bincount(codes))
        texts = pa.array([spell(self.texts[code]) for code in used.tolist()], pa.large_string())
        return texts.take(tables.renumbering(used, len(self.texts))[codes])

    def numbered(self, template: str) -> pa.Array:
        """For each line, `template` filled with the number of its word, counted from 1."""
        texts = [template.format(word + 1) for word in range(self.word.max() + 1)]
        return pa.array(texts, pa.large_string()).take(self.word)

    def joined(self, separator: str, *pieces: pa.Array) -> Column:
        """For each sentence, the `pieces` of each of its lines, with `separator` between the lines."""
        lines = pc.binary_join_element_wise(*pieces, pa.scalar("", pa.large_string()))
        sentences = pa.LargeListArray.from_arrays(self.starts, lines)
        return pd.arrays.ArrowStringArray(pc.binary_join(sentences, pa.scalar(separator, pa.large_string())))

    def file_names(self, lines: Ids) -> pd.Categorical:
        return tables.coded([file.name for file in self.files], self.file[lines])

    def origins(self) -> dict[str, Column | Ids]:
        """Where each sentence is."""
        first_lines = self.starts[:-1]
        return {
            "file": self.file_names(first_lines),
            "line": self.line[first_lines],
            "last_line": self.line[self.starts[1:] - 1],
        }

    def numbers_in_files(self) -> Ids:
        """How many sentences come before each in its file."""
        file = self.file[self.starts[:-1]]
        return np.arange(len(file)) - np.searchsorted(file, file)

    def lack_role_columns(self, first_role: int, predicates: Ids) -> Mask:
        """The lines that do not have one column for each of the `predicates` in their sentence."""
        expected = first_role + np.bincount(self.sentence[predicates], minlength=len(self.starts))
        return np.asarray(self.width != expected[self.sentence])

    def role_cells(self, first_role: int, predicates: Ids, blank: str) -> pd.DataFrame:
        """The `proposition`, the `row` and the `code` of each role cell that is not `blank`, by proposition."""
        places = np.flatnonzero(self._codes != (self.texts.index(blank) if blank in self.texts else -1))
        rows = np.searchsorted(self.offsets, places, side="right") - 1
        column = places - self.offsets[rows] - first_role
        is_role = column >= 0
        rows = rows[is_role]
        proposition = np.searchsorted(predicates, rows - self.word[rows]) + column[is_role]
        cells = pd.DataFrame({"proposition": proposition, "row": rows, "code": self._codes[places[is_role]]})
        return cells.take(np.argsort(proposition, kind="stable"))


class Layout(Protocol):
    """The files of one format as a grid."""

    grid: Grid

    def unusual(self) -> Iterable[Ids]:
        """The lines that fail each check. A check may rely on those before it."""

    def prepare(self) -> Callable[[Records], None]:
        """Do the work that needs no `Records`, and give the function that adds the result."""


def _prepared(
    layout_of: Callable[[Sequence[File]], Layout], files: Sequence[File]
) -> tuple[Sequence[File], Callable[[Records], None]]:
    """Those of `files` in which nothing is unusual, and the function that adds them."""
    while files:
        layout = layout_of(files)
        lines = next((lines for lines in layout.unusual() if len(lines)), None)
        if lines is None:
            return files, layout.prepare()
        unusual = set(layout.grid.file[lines].tolist())
        files = [file for number, file in enumerate(files) if number not in unusual]
    return [], lambda records: None


def chunks(files: Sequence[File]) -> Iterator[list[File]]:
    """`files` in groups that are cut up together."""
    chunk: list[File] = []
    size = 0
    for file in files:
        chunk.append(file)
        size += len(file.data)
        if size >= _CHUNK:
            yield chunk
            chunk = []
            size = 0
    if chunk:
        yield chunk


def read(
    files: Sequence[File], fits: Callable[[File], bool], layout_of: Callable[[Sequence[File]], Layout], records: Records
) -> list[File]:
    """Read those of `files` that seem to fit a layout and have nothing unusual, and return the others."""
    groups = list(chunks([file for file in files if fits(file)]))
    results = threads.ahead(lambda chunk: _prepared(layout_of, chunk), groups)
    done = set()
    for plain_files, add in progress.counted(results, "files", len(groups)):
        add(records)
        for file in plain_files:
            done.add(id(file))
            file.release()
    return [file for file in files if id(file) not in done]

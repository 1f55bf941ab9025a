"""A table as people save it, as text or in a workbook: its header, and its cells as labels."""

import csv
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rolealign import threads
from rolealign.cells import unprotect
from rolealign.errors import RoleAlignError
from rolealign.formats import delimited
from rolealign.formats.files import File
from rolealign.formats.records import Records, quoted
from rolealign.formats.values import column_name
from rolealign.formats.workbooks import Worksheet
from rolealign.graph import schema, tables
from rolealign.graph.tables import Cell, Column


@dataclass(frozen=True)
class Header:
    """The columns' names, with an empty one where the file gives none, and the lines that they are on."""

    names: list[str]
    delimiter: str
    line: int
    last_line: int


def _first_row(lines: list[str], delimiter: str) -> tuple[list[str], int]:
    """Its cells and its number of lines, which is more than one where a name is wrapped."""
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return [cell.strip('" ') for cell in lines[0].split(delimiter)], 1


def find_header(file: File, expected: Collection[str], least: int) -> Header | None:
    """The first of the opening lines that names `least` of the `expected` columns, under any usual separator."""
    start, hints = file.text[:65_536], {name.partition("_")[0] for name in expected}
    lines = start.split("\n", 50)[:50]
    for number, line in enumerate(lines):
        if line.count('"') % 2 or any(map(line.casefold().__contains__, hints)):
            for delimiter in "\t" if isinstance(file, Worksheet) else sorted("\t,;|", key=line.count, reverse=True):
                cells, length = _first_row(lines[number:], delimiter)
                names = [column_name(unprotect(cell)) for cell in cells]
                if len(set(names) - {""}) > 1 and len(set(names).intersection(expected)) >= least:
                    return Header(names, delimiter, number + 1, number + length)
    return None


def column_names(header: Header, count: int) -> list[str]:
    """A name for each of `count` columns."""
    given = [*header.names, *[""] * count][:count]
    return [name or f"column_{number}" for number, name in enumerate(given, 1)]


def _trimmed(cells: pa.Array) -> pa.Array:
    """Missing if nothing is left."""
    filled = pc.not_equal(cells := pc.utf8_trim_whitespace(cells), "")
    return cells if filled.false_count == 0 else pc.if_else(filled, cells, None)


def _is_header_again(sheet: pd.DataFrame, named: list[str]) -> tables.Mask:
    """Where files were pasted one below the other."""
    again = np.ones(len(sheet), dtype=bool)
    for name in sorted(named, key=lambda name: len(sheet[name].cat.categories)):
        if not again.any():
            break
        cells = tables.map_labels(sheet[name].array[again], lambda cell: column_name(cell.lstrip("\ufeff").strip('"')))
        again[again] = cells == name
    return again


def read_sheet(file: File, header: Header, records: Records, *, may_be_empty: bool = False) -> pd.DataFrame:
    """Every cell as a trimmed label, missing if empty; the index is the line number."""
    known = len(records.tables["findings"])
    if isinstance(file, Worksheet):
        columns, lines = file.columns_below(header.line, records)
    else:
        columns, lines = delimited.read(file, header.delimiter, header.last_line, header.names, records)
    names, named = column_names(header, len(columns)), [*filter(None, header.names)]
    if twice := next((name for name, count in Counter(names).items() if count > 1), None):
        raise RoleAlignError(f"two columns are called {twice!r}; rename one", file=file.name, line=header.line)
    labelled = threads.largest_first(partial(tables.from_arrow, tidy=_trimmed), columns, lambda cells: cells.nbytes)
    cells = dict(zip(names, labelled, strict=True))
    sheet = tables.frame_of(cells, pd.Index(lines))
    filled = {name: ~tables.missing(column) for name, column in cells.items()}
    kept = np.logical_or.reduce([*filled.values()]) & ~_is_header_again(sheet, named)
    if not (kept.any() or may_be_empty):
        reasons = records.tables["findings"].frame()["message"].iloc[known : known + 1]
        message = "; ".join(["has a header, but no row that fits it", *reasons])
        raise RoleAlignError(message, file=file.name, line=header.line)
    sheet = tables.select(sheet, [name for name in names if name in named or filled[name].any()])
    return sheet if kept.all() else sheet[kept]


class Cells:
    """Parses the columns of a sheet. A cell that a parser refuses, with ValueError, becomes a finding."""

    def __init__(self, sheet: pd.DataFrame, file: str, records: Records) -> None:
        self.sheet, self.file, self.records = sheet, file, records
        self.good = np.ones(len(sheet), dtype=bool)

    def report(self, code: str, name: str, cell: str, message: str) -> None:
        """A finding at the first row that has `cell` in the column `name`."""
        self.records.report(code, self.file, int(self.sheet.index[self.sheet[name] == cell][0]), message)

    def parse(
        self, name: str, parser: Callable[[str], Cell], dtype: str = schema.LABEL, *, needed: bool = False,
        code: str = "bad-record",
    ) -> Column:  # fmt: skip
        """The typed column. If it is `needed`, a row without a value is no longer `good`."""
        column = self.sheet[name] if name in self.sheet else pd.Series(tables.label(None, len(self.sheet)))
        refused: dict[str, str] = {}

        def attempt(cell: str) -> Cell:
            try:
                return parser(cell)
            except ValueError as error:
                refused[cell] = str(error)
                return None

        parsed = tables.as_labels(column) if parser is str else tables.map_values(column, attempt, dtype)
        if not (needed or refused):
            return parsed
        bad = self.good & (tables.missing(parsed) if needed else column.isin(list(refused)).to_numpy())
        for line, cell in zip(self.sheet.index[bad].tolist(), tables.values(column[bad]), strict=True):
            problem = f"{name} is {quoted(cell or '')}, and must be {refused.get(cell, 'given')}"
            self.records.report(code, self.file, line, f"{'a row' if needed else 'a cell'} was left out: {problem}")
        if needed:
            self.good &= ~bad
        return parsed

"""A table as display text, Markdown, CSV, plain values and LaTeX."""

import csv
import io
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from rolealign.base.markup import protect
from rolealign.report.blocks import Table
from rolealign.stats.wording import number

# A table as display text, Markdown, CSV and plain values.


#: What JSON can hold.
Plain: TypeAlias = "str | int | float | list[Plain] | dict[str, Plain] | None"


class ShownTable(NamedTuple):
    """A table as it is shown. `numeric` marks the columns to set flush right."""

    header: list[str]
    rows: list[list[str]]
    numeric: list[bool]


def plain(value: object) -> Plain:
    """A value as JSON can hold it; a missing or infinite number is None."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range | np.ndarray):
        return [plain(item) for item in value]
    if value is None or value is pd.NA or (isinstance(value, float) and not math.isfinite(value)):
        return None
    return value if isinstance(value, str | int | float) else str(value)


def values(table: Table) -> tuple[list[str], list[list[Plain]]]:
    """The header and the unrounded rows."""
    frame = table.frame
    if any(frame.index.names) or not pd.api.types.is_integer_dtype(frame.index):
        frame = frame.reset_index(names=[name or "" for name in frame.index.names], allow_duplicates=True)
    header = [" ".join(map(str, c)).strip() if isinstance(c, tuple) else str(c) for c in frame.columns]
    return header, [[plain(value) for value in row] for row in frame.itertuples(index=False, name=None)]


def show(value: Plain, spec: str | None = None) -> str:
    """One plain value as it is printed."""
    if value is None:
        return "–"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(show(item, spec) for item in value)
    if not isinstance(value, int | float):
        return str(value)
    if spec == "p":
        return "< 0.001" if value < 0.001 else f"{value:.3f}"
    return number(value, spec or (",d" if isinstance(value, int) else ",.3f"))


def grid(table: Table) -> ShownTable:
    """Every cell rounded for reading."""
    header, rows = values(table)
    shown = [[show(v, table.formats.get(name)) for name, v in zip(header, row, strict=True)] for row in rows]
    numeric = [
        all(re.fullmatch(r"[\d\s.,%<±+−–\[\]]*", row[i].replace(" to ", " ")) for row in shown)
        for i in range(len(header))
    ]
    return ShownTable(header, shown, numeric)


def first_rows(table: Table) -> ShownTable:
    """The grid of the rows that a page shows."""
    return grid(replace(table, frame=table.frame.iloc[: table.limit]))


def aligned(table: Table) -> str:
    """The table for a terminal."""
    header, rows, numeric = grid(table)
    lines = [[*map(one_line, row)] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    padded = (
        (c.rjust(w) if right else c.ljust(w) for c, w, right in zip(row, widths, numeric, strict=True)) for row in lines
    )
    return "\n".join("  ".join(row).rstrip() for row in padded)


def one_line(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text)


def _markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~$#])", r"\\\1", one_line(text))


def markdown(table: Table, notices: Sequence[str] = ()) -> str:
    """A pipe table under its caption."""
    header, rows, numeric = grid(table)
    lines = [[_markdown(cell) for cell in row] for row in (header, *rows)]
    lines.insert(1, ["---:" if right else "---" for right in numeric])
    body = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    return f"{_markdown(table.caption)}\n\n{body}" + "".join(f"\n{_markdown(notice)}\n" for notice in notices)


def comma_separated(table: Table) -> str:
    """Unrounded values; no text cell can start a formula."""
    header, rows = values(table)
    lines: list[Sequence[Plain]] = [header, *rows]
    output = io.StringIO()
    csv.writer(output).writerows(
        [protect(show(cell)) if isinstance(cell, str | list) else cell for cell in row] for row in lines
    )
    return output.getvalue()


def record(table: Table) -> dict[str, object]:
    """Plain values for JSON."""
    header, rows = values(table)
    return {"name": table.name, "caption": table.caption, "columns": header, "rows": rows}


# A table as LaTeX that fits the page: long text wraps, and columns that do not fit go on in another table.


_LATEX = str.maketrans(
    {c: "\\" + c for c in "&%$#_{}"}
    | {c: "{" + c + "}" for c in "[]*"}  # after a row's \\ they would be read as its options
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "`": r"\`{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\texttt{\char34}"}
    | {"−": "$-$", "×": r"$\times$", "±": r"$\pm$", "→": r"$\to$", "≥": r"$\geq$", "≤": r"$\leq$"}
    | {"≈": r"$\approx$", "²": "$^2$", "α": r"$\alpha$", "β": r"$\beta$", "χ": r"$\chi$", "Δ": r"$\Delta$"}
    | {"κ": r"$\kappa$", "ρ": r"$\rho$", "τ": r"$\tau$", "–": r"\textendash{}", "…": r"\dots{}"}
    | {"“": "``", "”": "''"}
)
#: The widths of a line, of the gap between two columns, and of a column of wrapped text. They are in ems of
#: \footnotesize, of which a line of LaTeX's standard classes holds at least 39.
_LINE_WIDTH, _GAP, _WRAPPED_WIDTH = 38.5, 0.8, 11.0
_LINES_ON_A_PAGE = 40


class _ColumnWidths(NamedTuple):
    """`least` is the width that the column needs if its heading and its text wrap, and `natural` if nothing does."""

    cells: list[str]
    numeric: bool
    least: float
    natural: float


def latex(table: Table, notices: Sequence[str] = (), label_prefix: str = "") -> str:
    """Booktabs tables to `\\input`. One that is too long for a page is a longtable."""
    header, rows, numeric = grid(table)
    columns = [_column([name, *(row[i] for row in rows)], numeric[i]) for i, name in enumerate(header)]
    caption = _escape(table.caption)
    label = f"\\label{{tab:{label_prefix}{table.name}}}"
    below = [f"\\par\\smallskip{{\\footnotesize {_escape(' '.join(notices))}\\par}}"] if notices else []
    lines = [r"% \usepackage{booktabs,graphicx,longtable}"]
    for place, part in enumerate(_parts(columns, table.frame.index.nlevels)):
        title = f"\\caption{{{caption} (Continued.)}}" if place else f"\\caption{{{caption}}}{label}"
        # LaTeX holds only so many floating tables, so the parts of a very wide one are set as they come.
        lines += [*([r"\clearpage"] if place and not place % 10 else []), *_table(part, title, below)]
    return "\n".join(lines) + "\n"


def _escape(text: str) -> str:
    return re.sub(r"-(?=-)", "-{}", one_line(text).translate(_LATEX))


def _character_width(character: str) -> float:
    if character in " .,:;()[]|ilfjtI'!-":
        return 0.39
    if character in "MW…":
        return 1.05
    small = character.isascii() and character.isalnum() and not character.isupper() and character not in "mw"
    return 0.55 if small else 0.86


def _width(text: str) -> float:
    """In ems, and a little more than Computer Modern needs."""
    return sum(map(_character_width, text))


def _column(cells: list[str], numeric: bool) -> _ColumnWidths:
    widest = max(map(_width, cells[1:]), default=0.0)
    heading = min(max(map(_width, cells[0].split()), default=0.0), _WRAPPED_WIDTH)
    return _ColumnWidths(
        cells, numeric, max(heading, widest if numeric else min(widest, _WRAPPED_WIDTH)), max(widest, _width(cells[0]))
    )


def _needed(columns: Sequence[_ColumnWidths]) -> float:
    return sum(column.least + _GAP for column in columns)


def _parts(columns: list[_ColumnWidths], keys: int) -> Iterator[list[_ColumnWidths]]:
    """The columns, a line's worth at a time. Each part repeats the first `keys` columns, which name the rows."""
    part = columns[: keys + 1]
    for column in columns[keys + 1 :]:
        if _needed([*part, column]) > _LINE_WIDTH:
            yield part
            part = columns[:keys]
        part.append(column)
    yield part


def _widths(columns: list[_ColumnWidths]) -> list[float]:
    """Spare width goes to the columns that wrap, in proportion to their need. With none spare, text columns shrink."""
    spare = _LINE_WIDTH - _needed(columns)
    lacking = sum(column.natural - column.least for column in columns)
    if spare >= lacking:
        return [column.natural for column in columns]
    if spare >= 0:
        return [column.least + (column.natural - column.least) * spare / lacking for column in columns]
    text = sum(column.least for column in columns if not column.numeric)
    return [column.least * (1 if column.numeric else max(1 + spare / text, 0.3)) for column in columns]


def _cell(text: str, width: float, *, heading: bool, right: bool) -> str:
    if _width(text) <= width + 1e-9:
        return _escape(text)
    # A word that is wider than its column may break after punctuation, or failing that after every few letters.
    words = (re.findall(r"[^._/-]{1,5}[._/-]?|.", word) if _width(word) > width else [word] for word in text.split())
    wrapped = " ".join(r"\allowbreak{}".join(map(_escape, pieces)) for pieces in words)
    ragged = r"\raggedleft" if right else r"\raggedright"
    return f"\\parbox[{'b' if heading else 't'}]{{{width:.2f}em}}{{{ragged}\\strut {wrapped}\\strut}}"


def _table(columns: list[_ColumnWidths], caption: str, below: list[str]) -> list[str]:
    widths = _widths(columns)
    rows = list(zip(*(column.cells for column in columns), strict=True))
    head, *body = (
        " & ".join(
            _cell(text, width, heading=not place, right=column.numeric)
            for text, width, column in zip(row, widths, columns, strict=True)
        )
        + r" \\"
        for place, row in enumerate(rows)
    )
    height = sum(
        max(math.ceil(_width(text) / max(width, 1) - 1e-6) for text, width in zip(row, widths, strict=True))
        for row in rows
    )
    alignment = "".join("r" if column.numeric else "l" for column in columns)
    spacing = f"\\footnotesize\\setlength{{\\tabcolsep}}{{{_GAP / 2}em}}"
    if height > _LINES_ON_A_PAGE:
        lines = [f"{{{spacing}", f"\\begin{{longtable}}{{{alignment}}}"]
        lines += [caption + r" \\", r"\toprule", head, r"\midrule\endfirsthead"]
        return [*lines, r"\toprule", head, r"\midrule\endhead", *body, r"\bottomrule", r"\end{longtable}}", *below]
    lines = [r"\begin{table}[htbp]", r"\centering", caption, spacing]
    lines += [r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"]  # for a narrower column of text
    lines += [f"\\begin{{tabular}}{{{alignment}}}", r"\toprule", head, r"\midrule", *body, r"\bottomrule"]
    return [*lines, r"\end{tabular}}", *below, r"\end{table}"]

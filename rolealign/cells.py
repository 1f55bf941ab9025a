"""Keeping text as text in a table: a spreadsheet must not run it, nor a reader take it for a missing value."""

import re

#: What R, spreadsheets, pandas and databases write in a cell without a value.
MISSING_MARKS = frozenset(("NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL"))
#: The columns that hold words, and so may hold one that is spelled like such a mark.
WORD_COLUMNS = ("document", "lemma", "text", "head")
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def is_misleading(cell: str, *, words: bool = False) -> bool:
    """Whether a cell could start a formula or, unless it is among `words`, mean that a value is missing."""
    return bool(_FORMULA.match(cell)) or (cell.lstrip("'") in MISSING_MARKS and not (words and cell[0] != "'"))


def protect(cell: str, *, words: bool = False) -> str:
    """Put an apostrophe, the spreadsheets' mark for text, before a cell that is misleading."""
    return f"'{cell}" if is_misleading(cell, words=words) else cell


def unprotect(cell: str) -> str:
    """The inverse of `protect`."""
    return cell[1:] if cell.startswith("'") and is_misleading(cell) else cell

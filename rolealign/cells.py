"""Keeping text from being run as a formula when a spreadsheet opens our CSV."""

import re

_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def protect(cell: str) -> str:
    """Put an apostrophe, the spreadsheets' mark for text, before a cell that could start a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unprotect(cell: str) -> str:
    """The inverse of `protect`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell

"""Keeping users' text as text, in HTML and in a spreadsheet's cells."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import jinja2

# HTML for pages and notebooks. All of it comes from the templates, which escape whatever they are given.


@cache
def _environment() -> "jinja2.Environment":
    import jinja2

    return jinja2.Environment(
        loader=jinja2.PackageLoader("rolealign"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render(template: str, /, **values: object) -> str:
    """One of the files in `templates/`, filled with these values."""
    return _environment().get_template(template).render(values)


def for_notebook(macro: str, /, **values: object) -> str:
    """One of the macros of `templates/notebook.html`, called with these values."""
    return str(getattr(_environment().get_template("notebook.html").module, macro)(**values))


# Keeping text as text in a table: a spreadsheet must not run it, nor a reader take it for a missing value.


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

"""Which columns of a table are ours, and which are the user's own although they have the name of one of ours.

A column is ours if a table can state it and most of its cells fit it. Any other keeps its values as they are.
"""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.base.markup import MISSING_MARKS, unprotect
from rolealign.formats import conll_roles, values
from rolealign.formats.conll_roles import WORDS
from rolealign.formats.paths import TREEBANKS
from rolealign.formats.records import Records, quoted
from rolealign.graph import schema, tables
from rolealign.graph.graph import are_core, is_computed, is_copy, sections
from rolealign.graph.schemes import BUILT_IN, DECLARED, PROPBANK
from rolealign.graph.tables import Column

#: So many rows, spread over the table, tell whose a column is.
_SAMPLE = 1000
#: What a spreadsheet makes of a span, a pointer or a class. Such a cell is ours, and is damaged.
_SPOILT = re.compile(rf"{values.DATE}|\d+:\d\d:\d\d( ?[AP]M)?|\d+:\d\d ?[AP]M|{values.NUMBER_OR_ERROR}")


def _is_tag(cell: str) -> bool:
    return any(conll_roles.parse_label(f"{label}-{cell}", PROPBANK.name)[0].get("tag") for label in ("ARG0", "arg0"))


#: For columns that can hold any text, whether a cell is one that we could have written.
_OUR_VALUES: dict[str, Callable[[str], bool]] = {
    "tag": _is_tag,
    "treebank": (*TREEBANKS, WORDS).__contains__,
    "function_source": ("dependencies", "tree", "skeleton", "spr", "framenet", "table").__contains__,
}


def table_of(name: str) -> str:
    """The table of the graph that holds a column of `to_frame`."""
    if name in schema.SENTENCE_COLUMNS:
        return "sentences"
    return "propositions" if name in schema.PROPOSITION_COLUMNS else "arguments"


def _fits(name: str, cell: str) -> bool:
    if name in _OUR_VALUES:
        return _OUR_VALUES[name](cell)
    try:
        values.parse(table_of(name), name, cell)
    except ValueError:
        return _SPOILT.fullmatch(cell) is not None
    return True


def is_own(name: str, cells: pd.Series, file: str, records: Records) -> bool:
    """Whether a column is the user's own. One that a table could have stated for us gets a note."""
    if not schema.dtype_of(table_of(name), name) or name in (*schema.ORIGIN_COLUMNS, *schema.HIDDEN):
        return True
    if name in BUILT_IN:
        return False
    filled = np.flatnonzero(~tables.missing(cells))
    sample = tables.values(cells.array[filled[:: len(filled) // _SAMPLE + 1]])
    given = [unprotect(cell) for cell in sample if cell not in MISSING_MARKS]
    fitting = {cell: _fits(name, cell) for cell in set(given)}
    strangers = [cell for cell in given if not fitting[cell]]
    if 2 * len(strangers) <= len(given):
        return False
    message = f"{name} was kept as a column of your own, since cells such as {quoted(strangers[0])} do not fit ours"
    records.report("column-type", file, int(cells.index[filled[0]]), message)
    return True


def exported_origins(names: list[str]) -> list[str]:
    """In a table that we wrote, the columns that say where its rows were read from."""
    if not {PROPBANK.source_column, *schema.ORIGIN_COLUMNS}.issubset(names):
        return []
    return [displaced if displaced in names else name for displaced, name in schema.DISPLACED.items()]


def only_repeats_ours(name: str, users: Column, frame: pd.DataFrame) -> bool:
    """Whether a column that we compute for `to_frame` is empty, or says only what follows from the others."""
    if not is_computed(name):
        return False
    if tables.missing(users).all():
        return True
    if name == "core" and not BUILT_IN.keys().isdisjoint(frame.columns):
        deciding = sorted([*BUILT_IN.values(), *DECLARED.values()], key=lambda scheme: scheme.frame_specific)
        ours = tables.array_of(
            pd.Series(are_core(frame, deciding, frame["core_type"].array if "core_type" in frame else None))
        )
    elif name == "marker" and "preposition" in frame:
        ours = frame["preposition"].array
    elif name == "section" and "document" in frame:
        ours = sections(frame["document"].array)
    elif name == "verbnet_family" and "verbnet_class" in frame:
        ours = tables.map_labels(frame["verbnet_class"], labels.verbnet_family)
        users = tables.map_labels(users, lambda cell: cell.replace(",", "."))  # as a spreadsheet may have saved it
    else:
        return False
    return is_copy(users, ours) and not (tables.missing(ours) & ~tables.missing(users)).any()

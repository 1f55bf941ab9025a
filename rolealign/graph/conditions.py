"""Which arguments meet the conditions that a user puts on their columns."""

import re
import warnings
from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.errors import RoleAlignError, RoleAlignWarning, unknown
from rolealign.graph import schema, tables
from rolealign.graph.graph import Graph
from rolealign.graph.schemes import BUILT_IN, Source, described_column, source_column
from rolealign.graph.tables import Cell, Mask

#: For each column a value, a list of values, None, a bound or a function.
Where = Mapping[str, Cell]

_COMPARISON = re.compile(r"(<=|>=|<|>)\s*(-?\d+(?:\.\d+)?)")
_WHOLE = re.compile(r"-?[0-9]+")
_OPERATORS = {"<=": "le", ">=": "ge", "<": "lt", ">": "gt"}
#: Names that are no slip of the pen, even where this corpus happens not to use them.
_INVENTORIES: dict[str, Collection[str]] = {
    **{scheme.name: scheme.inventory for scheme in BUILT_IN.values()},
    "function": labels.FUNCTIONS,
    "voice": ("active", "passive"),
    "split": ("train", "dev", "test"),
    "pos": labels.PARTS_OF_SPEECH,
    **{scheme.source_column: list(Source) for scheme in BUILT_IN.values()},
}
_OPEN_COLUMNS = ("text", "head")


def _label(name: str, column: pd.Series, value: Cell) -> str:
    text = str(value)
    known = {*column.cat.categories, *_INVENTORIES.get(name, ())}
    if text in known or name in _OPEN_COLUMNS:
        return text
    if name == "propbank" and (label := labels.propbank_label(text)) and label == labels.Label(label.role):
        return label.role
    if name in ("verbnet_class", "verbnet_family") and labels.verbnet_class(text) in known:
        return labels.verbnet_class(text)
    if text in list(Source) and name == source_column(described_column(name) or ""):
        return text
    if name == "verbnet_class" and any(each.startswith(f"{labels.verbnet_class(text)}-") for each in known):
        return labels.verbnet_class(text)
    if not known:
        raise RoleAlignError(f"no argument of this corpus has a value for {name!r}; read a source that gives it")
    raise unknown(name, value, known)


def _equals(name: str, column: pd.Series, value: Cell) -> pd.Series:
    if pd.isna(value):
        return column.isna()
    if tables.is_label(column):
        known = tables.distinct(column)
        if not (_COMPARISON.fullmatch(str(value).strip()) and known and all(map(_WHOLE.fullmatch, known))):
            return column.isin([_label(name, column, value)])
        column = pd.Series(tables.map_values(column, float, schema.NUMBER))  # numbered categories have an order
    if not isinstance(value, str):
        return column == value
    if comparison := _COMPARISON.fullmatch(value.strip()):
        return getattr(column, _OPERATORS[comparison[1]])(float(comparison[2]))
    try:
        return column == float({"true": "1", "false": "0"}.get(value.lower(), value))
    except ValueError:
        raise RoleAlignError(f"{name} holds numbers, and {value!r} is neither one nor a bound like '<=2'") from None


def _mask(name: str, column: pd.Series, condition: Cell) -> Mask:
    if callable(condition):
        try:
            tests = [pd.Series(condition(column.astype("string") if tables.is_label(column) else column))]
        except (AttributeError, TypeError, ValueError) as error:
            raise RoleAlignError(f"the test on {name!r} gets the whole column, and failed: {error}") from error
    else:
        wanted = condition if pd.api.types.is_list_like(condition) else [condition]
        tests = [_equals(name, column, value) for value in wanted]
    mask = np.zeros(len(column), dtype=bool)
    for test in tests:
        if len(test) != len(column):
            raise RoleAlignError(f"the test on {name!r} must take the whole column and give one truth value a row")
        mask |= test.to_numpy(dtype=bool, na_value=False)
    return mask


def _warn_of_subclasses(column: pd.Series, condition: Cell, met: Mask) -> None:
    for value in condition if pd.api.types.is_list_like(condition) else [condition]:
        if not isinstance(value, str):
            continue
        number = labels.verbnet_class(value)
        below = [name for name in column.cat.categories if name.startswith(f"{number}-")]
        if len(left := column[column.isin(below).to_numpy() & ~met]):
            warnings.warn(
                f"verbnet_class={value!r} leaves out the {len(left):,} arguments of its subclasses"
                f" {', '.join(tables.distinct(left))}; verbnet_family={labels.verbnet_family(number)!r} finds a class"
                " with all of them",
                RoleAlignWarning,
                stacklevel=5,
            )


def meeting(graph: Graph, where: Where) -> Mask:
    """The arguments that meet every condition."""
    mask = np.ones(len(graph.arguments), dtype=bool)
    for name, condition in where.items():
        column = pd.Series(graph.column(name))
        mask &= (met := _mask(name, column, condition))
        if name == "verbnet_class":
            _warn_of_subclasses(column, condition, met)
    return mask


def described(where: Where) -> dict[str, Cell]:
    """The conditions for a corpus's provenance, with a function's name in its place."""
    return {name: getattr(test, "__name__", test) if callable(test) else test for name, test in where.items()}

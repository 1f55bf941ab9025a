"""Cutting a graph down to the arguments that meet some conditions."""

import re
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd

from rolealign import labels
from rolealign.errors import RoleAlignError, unknown
from rolealign.graph import schema, tables
from rolealign.graph.graph import Graph

_COMPARISON = re.compile(r"(<=|>=|<|>)\s*(-?\d+(?:\.\d+)?)")
_OPERATORS = {"<=": "le", ">=": "ge", "<": "lt", ">": "gt"}
#: Names that are no slip of the pen, even where this corpus happens not to use them.
_INVENTORIES: dict[str, Collection[str]] = {
    "propbank": labels.CORE_LABELS,
    "verbnet": labels.VERBNET_GROUPS,
    "verbnet_group": set(labels.VERBNET_GROUPS.values()),
    "function": labels.FUNCTIONS,
    "voice": ("active", "passive"),
    "split": ("train", "dev", "test"),
    **{f"{scheme}_source": ("annotated", "mapped", "predicted") for scheme in schema.SCHEMES},
}
_OPEN_COLUMNS = ("text", "head")


def _label(name: str, column: pd.Series, value: Any) -> str:
    text = str(value)
    known = {*column.cat.categories, *_INVENTORIES.get(name, ())}
    if text in known or name in _OPEN_COLUMNS:
        return text
    if name == "propbank" and (label := labels.propbank_label(text)) and label == labels.Label(label.role):
        return label.role
    if name == "verbnet_class" and labels.verbnet_class(text) in known:
        return labels.verbnet_class(text)
    if not known:
        raise RoleAlignError(f"no argument of this corpus has a value for {name!r}; read a source that gives it")
    raise unknown(name, value, known)


def _equals(name: str, column: pd.Series, value: Any) -> pd.Series:
    if pd.isna(value):
        return column.isna()
    if tables.is_label(column):
        return column.isin([_label(name, column, value)])
    if not isinstance(value, str):
        return column == value
    if comparison := _COMPARISON.fullmatch(value.strip()):
        return getattr(column, _OPERATORS[comparison[1]])(float(comparison[2]))
    try:
        return column == float({"true": "1", "false": "0"}.get(value.lower(), value))
    except ValueError:
        raise RoleAlignError(f"{name} holds numbers, and {value!r} is neither one nor a bound like '<=2'") from None


def _mask(name: str, column: pd.Series, condition: Any) -> npt.NDArray[np.bool_]:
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


def select(graph: Graph, where: Mapping[str, Any]) -> Graph:
    """The arguments that meet every condition, with the propositions and sentences that hold them."""
    if not where:
        return graph
    mask = np.ones(len(graph.arguments), dtype=bool)
    for name, condition in where.items():
        mask &= _mask(name, pd.Series(graph.column(name)), condition)
    arguments = np.flatnonzero(mask)
    propositions = np.unique(graph.proposition_of[arguments])
    sentences = np.unique(graph.sentence_of[propositions])

    def cut(table: str, kept: tables.Ids, key: str, parents: tables.Ids, parent_table: str) -> pd.DataFrame:
        new = tables.renumbering(parents, len(graph.tables[parent_table]))
        rows = graph.tables[table].iloc[kept]
        return rows.assign(**{key: new[tables.ids(rows[key])]})

    judgments = np.flatnonzero(mask[tables.ids(graph.tables["judgments"]["argument"])])
    described = {name: getattr(test, "__name__", test) if callable(test) else test for name, test in where.items()}
    return graph.changed(
        graph.provenance.then("select", **described),
        sentences=graph.sentences.iloc[sentences],
        propositions=cut("propositions", propositions, "sentence_id", sentences, "sentences"),
        arguments=cut("arguments", arguments, "proposition", propositions, "propositions"),
        judgments=cut("judgments", judgments, "argument", arguments, "arguments"),
    )

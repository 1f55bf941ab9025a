"""The tables of results, whose rows are keyed by scheme, measure, group and the like."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

import pandas as pd

Key = TypeVar("Key", bound=tuple[str, ...])


def keyed(rows: Mapping[Key, Iterable[float]], names: Sequence[str], columns: Sequence[str]) -> pd.DataFrame:
    """A row for each key, whose parts are the levels `names`."""
    index = pd.MultiIndex.from_tuples(list(rows), names=list(names))
    return as_listed(pd.DataFrame([tuple(row) for row in rows.values()], index, list(columns)))


def row_per_scheme(rows: Mapping[str, Mapping[str, object]]) -> pd.DataFrame:
    """The summary of an analysis, from each scheme's figures by name."""
    return pd.DataFrame.from_dict(dict(rows), orient="index").rename_axis("scheme")


def as_listed(table: pd.DataFrame) -> pd.DataFrame:
    """The same table with its levels in the order of the rows, so that pandas finds part of a key with no warning."""
    codes, levels = zip(
        *(pd.factorize(table.index.get_level_values(i)) for i in range(table.index.nlevels)), strict=True
    )
    return table.set_axis(pd.MultiIndex(levels, codes, names=table.index.names))


def excludes_zero(table: pd.DataFrame) -> pd.Series:
    """For each row's `low` and `high`; missing where there is no interval."""
    return ((table["low"] > 1e-9) | (table["high"] < -1e-9)).astype("boolean").mask(table["low"].isna())

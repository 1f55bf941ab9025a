"""Operations on tables of categorical labels that keep them categorical."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd

from rolealign.graph.schema import LABEL, NUMBER, TABLES, dtype_of

Ids = npt.NDArray[np.int64]


def is_label(column: pd.Series) -> bool:
    return isinstance(column.dtype, pd.CategoricalDtype)


@lru_cache(maxsize=256)
def _dtype(names: tuple[str, ...]) -> pd.CategoricalDtype:
    """Most columns have no label or a few, and pandas is slow to make their type."""
    return pd.CategoricalDtype(pd.Index(names, dtype="str"))


def _text(value: Any) -> str | None:
    if value is None or pd.isna(value):
        return None
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _recode(codes: npt.NDArray[Any], values: Sequence[Any]) -> pd.Categorical:
    """`values[codes]` with sorted categories; a code of -1, or a value of None, is missing."""
    texts = [value if type(value) is str else _text(value) for value in values]
    names = sorted({text for text in texts if text is not None})
    position: dict[str | None, int] = {None: -1, **dict(zip(names, range(len(names)), strict=True))}
    new = np.array([*map(position.__getitem__, texts), -1], dtype=np.int32)
    dtype = (_dtype if len(names) < 50 else _dtype.__wrapped__)(tuple(names))
    return pd.Categorical.from_codes(new[codes], dtype=dtype, validate=False)


def as_labels(values: Any) -> pd.Categorical:
    """Any sequence as a categorical of strings, with just the categories in use, in sorted order."""
    values = values.array if isinstance(values, pd.Series) else values
    if not isinstance(values, pd.Categorical):
        codes, distinct = pd.factorize(np.fromiter(values, object, len(values)) if isinstance(values, list) else values)
        return _recode(codes, distinct.tolist())
    names = values.categories
    used = np.zeros(len(names) + 1, dtype=bool)
    used[values.codes] = True
    if used[:-1].all() and isinstance(names.dtype, pd.StringDtype) and names.is_monotonic_increasing:
        return values
    return _recode(values.codes, [name if use else None for name, use in zip(names.tolist(), used, strict=False)])


def map_labels(column: Any, function: Callable[[str], Any], dtype: str = LABEL) -> Any:
    """Apply `function` once to each distinct label; None gives a missing value."""
    labels = as_labels(column)
    values = [function(label) for label in labels.categories.tolist()]
    if dtype == LABEL:
        return _recode(labels.codes, values)
    return pd.array(values, dtype=dtype).take(labels.codes, allow_fill=True)


def constant(value: Any, length: int, dtype: str = LABEL) -> Any:
    """A column of one value, which may be None."""
    codes = np.zeros(length, dtype=np.int8)
    return _recode(codes, [value]) if dtype == LABEL else pd.array([value], dtype=dtype).take(codes)


def _join_labels(parts: Sequence[pd.Categorical]) -> pd.Categorical:
    starts = np.cumsum([0, *(len(part.categories) for part in parts)])
    codes = [
        np.where(part.codes < 0, -1, part.codes.astype(np.int32) + np.int32(start))
        for part, start in zip(parts, starts, strict=False)
    ]
    return _recode(np.concatenate(codes), [name for part in parts for name in part.categories.tolist()])


def assign(column: Any, rows: Any, values: Any) -> Any:
    """A copy of `column` with `values` at the positions `rows`, new labels allowed."""
    column = column.array if isinstance(column, pd.Series) else column
    if not isinstance(column, pd.Categorical):
        column = column.copy()
        column[rows] = pd.array(values, dtype=column.dtype)
        return column
    positions = np.arange(len(column))
    positions[rows] = len(column) + np.arange(len(values))
    return _join_labels([as_labels(column), as_labels(values)]).take(positions)


def put(frame: pd.DataFrame, changes: Mapping[str, Mapping[int, Any]]) -> pd.DataFrame:
    """A copy of `frame` with `changes[column][row]` in its cells."""
    new = {name: assign(frame[name], list(cells), list(cells.values())) for name, cells in changes.items() if cells}
    return frame.assign(**new)


def groups(frame: pd.DataFrame, keys: Sequence[str]) -> tuple[Ids, Ids]:
    """The group of each row, numbered as they appear, and each group's first row."""
    group = frame.groupby(list(keys), sort=False, observed=True, dropna=False).ngroup().to_numpy(dtype=np.int64)
    return group, np.unique(group, return_index=True)[1]


def _typed(column: pd.Series, dtype: str | None) -> Any:
    if dtype is None:
        numeric = pd.api.types.infer_dtype(column) in ("integer", "floating", "mixed-integer-float")
        dtype = NUMBER if numeric and not is_label(column) else LABEL
    return as_labels(column) if dtype == LABEL else pd.array(column.array, dtype=dtype, copy=False)


def conform(frame: pd.DataFrame, table: str) -> pd.DataFrame:
    """`frame` with every column of `table` in its type and place, then its other columns by name."""
    known = TABLES[table]
    columns = {
        name: _typed(frame[name], dtype_of(table, name)) if name in frame else constant(None, len(frame), known[name])
        for name in [*known, *sorted(set(frame.columns) - set(known))]
    }
    return pd.DataFrame(columns, copy=False)


def stack(frames: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Frames one below the other; a column that one of them lacks is missing there."""
    if len(frames) == 1:
        return frames[0]
    columns = {}
    for name in dict.fromkeys(name for frame in frames for name in frame.columns):
        present = [frame[name] for frame in frames if name in frame]
        dtype = LABEL if any(map(is_label, present)) else present[0].dtype
        parts = [frame[name].array if name in frame else constant(None, len(frame), dtype) for frame in frames]
        if dtype == LABEL:
            columns[name] = _join_labels([as_labels(part) for part in parts])
        else:
            columns[name] = pd.concat([pd.Series(part) for part in parts], ignore_index=True).array
    return pd.DataFrame(columns, copy=False)


def ids(column: pd.Series) -> Ids:
    """An integer column, or the codes of a categorical one, with -1 for missing."""
    values = column.array.codes if is_label(column) else column.to_numpy(dtype=np.int64, na_value=-1)
    return np.asarray(values, dtype=np.int64)


def values(column: pd.Series) -> list[Any]:
    """Python values, with None for missing."""
    if is_label(column):
        labels = column.array
        if len(labels) < len(labels.categories):
            labels = labels.remove_unused_categories()
        return list(np.array([*labels.categories.tolist(), None], dtype=object)[labels.codes].tolist())
    return list(column.array.to_numpy(dtype=object, na_value=None).tolist())


def rows(frame: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """Each row as a dictionary of the values that it has."""
    columns = {name: values(column) for name, column in frame.items() if not column.array.isna().all()}
    for row in zip(*columns.values(), range(len(frame)), strict=True):
        yield {name: value for name, value in zip(columns, row, strict=False) if value is not None}


def renumbering(kept: Ids, length: int) -> Ids:
    """For each of `length` rows, its number once the table is cut to `kept`, or -1."""
    new = np.full(length, -1, dtype=np.int64)
    new[kept] = np.arange(len(kept))
    return new

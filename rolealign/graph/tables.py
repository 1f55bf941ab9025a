"""Operations on tables of categorical labels that keep them categorical.

pandas spends up to half a millisecond on a call, however few the rows, and reading a file takes hundreds of steps. So
the steps work on bare arrays, and use `frame_of`, `select` and `among` in place of `DataFrame`, `loc` and `isin`.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Sized
from functools import cache, lru_cache
from itertools import chain, repeat
from typing import Any, TypeVar, cast

import numpy as np
import numpy.typing as npt
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.extensions import ExtensionArray
from pandas.api.internals import create_dataframe_from_blocks  # type: ignore[import-not-found]  # it has no stub

from rolealign.graph.schema import INDEX, LABEL, NUMBER, SHOWN_TEXT, TABLES, TEXT, dtype_of

Ids = npt.NDArray[np.int64]
Mask = npt.NDArray[np.bool_]
Column = ExtensionArray
#: A cell's type depends on the name of its column, which a type checker cannot follow.
Cell = Any
Row = dict[str, Cell]
Cells = Column | pd.Series | Sequence[Cell] | npt.NDArray[np.generic]
C = TypeVar("C", bound=Column)
T = TypeVar("T")
K = TypeVar("K")

NO_ROWS: Ids = np.empty(0, dtype=np.int64)
#: So many cells tell whether a column repeats itself, and most often hold all its labels if it does.
_PROBE = 20_000
#: Columns with fewer labels than this share their type with others that have the same labels.
_FEW = 50
#: A column of one value that is longer than this is not spelled out.
_LONG = 1_000_000


def is_label(column: Column | pd.Series) -> bool:
    return isinstance(column.dtype, pd.CategoricalDtype)


def array_of(column: Column | pd.Series) -> Column:
    """The values, without an index."""
    return column.array if isinstance(column, pd.Series) else column


_pandas_dtype = cache(pd.api.types.pandas_dtype)


def _typed_array(values: Cells, dtype: object) -> Column:
    if isinstance(values, Column) and values.dtype == _pandas_dtype(dtype):
        return values
    array: Column = pd.array(values, dtype=_pandas_dtype(dtype), copy=False)  # type: ignore[arg-type]
    return array


@lru_cache(maxsize=256)
def _dtype(names: tuple[str, ...]) -> pd.CategoricalDtype:
    """Most columns have no label or a few, and pandas is slow to make their type."""
    return pd.CategoricalDtype(pd.Index(names, dtype="str"))


def text(value: Cell) -> str | None:
    """A value as a label."""
    if value is None or pd.isna(value):
        return None
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _from_codes(codes: npt.NDArray[np.integer], dtype: pd.CategoricalDtype) -> pd.Categorical:
    return pd.Categorical.from_codes(codes, dtype=dtype, validate=False)


def coded(values: Sequence[Cell], codes: npt.NDArray[np.integer]) -> pd.Categorical:
    """`values[codes]` with sorted categories; a code of -1, or a value of None, is missing."""
    texts = [value if type(value) is str else text(value) for value in values]
    names = sorted({name for name in texts if name is not None})
    position: dict[str | None, int] = {None: -1, **dict(zip(names, range(len(names)), strict=True))}
    new = np.array([*map(position.__getitem__, texts), -1], dtype=np.int32)
    return _from_codes(new[codes], (_dtype if len(names) < _FEW else _dtype.__wrapped__)(tuple(names)))


def factorize(column: Column | npt.NDArray[np.generic]) -> tuple[Ids, list[Cell]]:
    """A number for each distinct value, -1 for missing, and the values in the order in which they appear."""
    codes, distinct = pd.factorize(column) if isinstance(column, np.ndarray) else column.factorize()
    return np.asarray(codes, dtype=np.int64), list(distinct.tolist())


def as_labels(values: Cells) -> pd.Categorical:
    """Any sequence as a categorical of strings, with just the categories in use, in sorted order."""
    values = values.array if isinstance(values, pd.Series) else values
    if not isinstance(values, pd.Categorical):
        codes, cells = factorize(np.fromiter(values, object, len(values)) if isinstance(values, Sequence) else values)
        return coded(cells, codes)
    names = values.categories
    if values.dtype is _dtype(()):
        return values
    used = np.zeros(len(names) + 1, dtype=bool)
    used[values.codes[:_PROBE]] = True
    if not used[:-1].all():
        used[values.codes] = True
    is_sorted = isinstance(names.dtype, pd.StringDtype) and names.is_monotonic_increasing
    if is_sorted and used[:-1].all():
        return values
    if not is_sorted or len(names) < _FEW:
        return coded([name if use else None for name, use in zip(names.tolist(), used, strict=False)], values.codes)
    new = np.append(np.cumsum(used[:-1], dtype=np.int32) - 1, np.int32(-1))
    left = names[used[:-1]]
    return _from_codes(new[values.codes], _dtype(tuple(left)) if len(left) < _FEW else pd.CategoricalDtype(left))


def from_arrow(texts: pa.Array | pa.ChunkedArray, tidy: Callable[[pa.Array], pa.Array] | None = None) -> pd.Categorical:
    """As `as_labels`, but sorted by Arrow. `tidy` may change the texts first, and make some of them missing."""
    texts = pa.chunked_array([texts]) if isinstance(texts, pa.Array) else texts
    if len(texts) < _FEW:
        return as_labels((tidy(texts.combine_chunks()) if tidy else texts).to_pylist())
    probe = texts[:_PROBE]
    if 2 * len(probe.unique()) >= len(probe):  # mostly distinct, so hashing would spare the sort nothing
        names, codes = texts.combine_chunks(), np.arange(len(texts))
    else:
        encoded = texts.dictionary_encode().combine_chunks()
        names = encoded.dictionary
        codes = encoded.indices.fill_null(-1).to_numpy()
    names = tidy(names) if tidy else names
    order = pc.sort_indices(names).to_numpy()[: len(names) - names.null_count]
    ranks = np.full(len(names) + 1, -1, dtype=np.int32)
    names = names.take(order)
    new = np.ones(len(names), dtype=bool)
    new[1:] = pc.not_equal(names[1:], names[:-1]).to_numpy(zero_copy_only=False)
    ranks[order] = np.cumsum(new) - 1
    categories = pd.Index(pd.array(names if new.all() else names.filter(new), dtype="str"))
    _ = categories.is_monotonic_increasing  # pandas then knows that they are distinct, and hashes none
    return _from_codes(ranks[codes], pd.CategoricalDtype(categories))


def to_arrow(texts: pd.Series) -> pa.Array:
    array = pa.array(texts.array, pa.large_string())
    return array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array


def map_labels(column: Cells, function: Callable[[str], Cell]) -> pd.Categorical:
    """Apply `function` once to each distinct label; None gives a missing value."""
    labels = as_labels(column)
    return coded([function(label) for label in labels.categories.tolist()], labels.codes)


def map_values(column: Cells, function: Callable[[str], Cell], dtype: str) -> Column:
    """As `map_labels`, for values of any type."""
    if dtype == LABEL:
        return map_labels(column, function)
    labels = as_labels(column)
    return take(_typed_array([function(label) for label in labels.categories.tolist()], dtype), labels.codes)


def _repeated(value: np.generic, length: int) -> npt.NDArray[Any]:
    """Most columns of a large file are blank. Stored as a single value they take no memory, and cannot be changed."""
    return np.broadcast_to(value, length) if length > _LONG else np.full(length, value)


def label(value: str | None, length: int) -> pd.Categorical:
    """A column of one label, which may be None."""
    return _from_codes(_repeated(np.int8(-(value is None)), length), _dtype(() if value is None else (value,)))


@lru_cache(maxsize=16)
def _one_blank(dtype: object) -> Column:
    return _typed_array([None], dtype)


def blank(length: int, dtype: object = LABEL) -> Column:
    """A column of missing values."""
    if dtype == INDEX:
        return pd.arrays.IntegerArray(_repeated(np.int32(0), length), _repeated(np.True_, length))
    if dtype == TEXT and length > _LONG:  # one short stretch stands for all
        stretch = pa.nulls(_PROBE, pa.large_string())
        return pd.arrays.ArrowStringArray(pa.chunked_array([stretch] * (length // _PROBE + 1))[:length])
    return label(None, length) if dtype == LABEL else _one_blank(dtype).repeat(length)


def take(column: C, rows: npt.NDArray[np.integer]) -> C:
    """The values at `rows`, where -1 gives a missing one."""
    if isinstance(column, pd.Categorical) and column.dtype is _dtype(()):  # most columns of most layers are empty
        return cast(C, label(None, len(rows)))
    return column.take(rows, allow_fill=True)


def missing(column: Column | pd.Series) -> Mask:
    return np.asarray(array_of(column).isna(), dtype=bool)


def among(column: Column | pd.Series, names: Collection[str]) -> Mask:
    """Where a column of labels has one of `names`."""
    labels = cast(pd.Categorical, array_of(column))
    verdicts = np.array([*(name in names for name in labels.categories.tolist()), False])
    return np.asarray(verdicts[labels.codes])


def _join_labels(parts: Sequence[pd.Categorical]) -> pd.Categorical:
    filled = [part for part in parts if len(part.categories)]
    if not filled:
        return label(None, sum(map(len, parts)))
    if all(part.categories is filled[0].categories for part in filled):
        return _from_codes(np.concatenate([part.codes for part in parts]), filled[0].dtype)
    starts = np.cumsum([0, *(len(part.categories) for part in parts)])
    codes = [
        np.where(part.codes < 0, np.int32(-1), part.codes.astype(np.int32) + np.int32(start))
        for part, start in zip(parts, starts, strict=False)
    ]
    return coded([name for part in parts for name in part.categories.tolist()], np.concatenate(codes))


def concatenate(parts: Sequence[Column | int], dtype: str | None = None) -> Column:
    """Columns one below the other. A number stands for that many missing values, of `dtype` if there are no others.

    Numbers among labels become labels.
    """
    present = [part for part in parts if not isinstance(part, int)]
    if not present:
        return blank(sum(part for part in parts if isinstance(part, int)), dtype or LABEL)
    if len(parts) == 1:
        return present[0]
    if any(map(is_label, present)):
        return _join_labels([label(None, part) if isinstance(part, int) else as_labels(part) for part in parts])
    columns = [blank(part, present[0].dtype) if isinstance(part, int) else part for part in parts]
    if all(column.dtype == present[0].dtype for column in present):
        # Despite its name, this method is part of pandas' documented interface for arrays.
        return cast(Column, present[0]._concat_same_type(columns))  # type: ignore[attr-defined]
    return array_of(pd.concat([pd.Series(column, copy=False) for column in columns], ignore_index=True))


def where(condition: Mask, chosen: Column, other: Column) -> Column:
    """`chosen` where `condition` holds, else `other`."""
    if not condition.any():
        return other
    if condition.all() and (is_label(chosen) if is_label(other) else chosen.dtype == other.dtype):
        return chosen
    return take(concatenate([other, chosen]), np.arange(len(other)) + len(other) * condition)


def filled(column: Column, other: Column) -> Column:
    """`column` with its blanks filled from `other`."""
    return where(missing(column) & ~missing(other), other, column)


def equal(first: Column, second: Column) -> Mask:
    """Where the two have the same value; a missing value equals nothing."""
    if isinstance(first, pd.Categorical) and isinstance(second, pd.Categorical) and first.dtype is second.dtype:
        return np.asarray((first.codes == second.codes) & (first.codes >= 0))
    both = concatenate([first, second])
    codes = (ids(both) if is_label(both) else factorize(both)[0]).reshape(2, -1)
    return np.asarray((codes[0] == codes[1]) & (codes[0] >= 0))


def assign(column: Column | pd.Series, rows: Ids | Sequence[int], values: Cells) -> Column:
    """A copy of `column` with `values` at the positions `rows`, new labels allowed."""
    column = array_of(column)
    positions = np.arange(len(column))
    positions[np.asarray(rows, dtype=np.int64)] = len(column) + np.arange(len(values))
    new = as_labels(values) if is_label(column) else _typed_array(values, column.dtype)
    return take(concatenate([column, new]), positions)


@lru_cache(maxsize=256)
def _header(names: tuple[str, ...], draft: bool) -> pd.Index:
    return pd.Index(names, dtype=object if draft else "str")


def frame_of(
    columns: Mapping[str, Column | Ids], index: pd.Index | None = None, *, draft: bool = False
) -> pd.DataFrame:
    """A table of these columns as they are, neither copied nor converted. Without an `index` it needs a column.

    A `draft` never reaches a user. Its names are Python's strings, which pandas looks up faster than Arrow's.
    """
    if index is None:
        index = pd.RangeIndex(len(next(iter(columns.values()))))
    blocks = []
    for place, column in enumerate(columns.values()):
        is_numpy = type(column) in (np.ndarray, pd.arrays.NumpyExtensionArray)
        blocks.append((np.asarray(column)[np.newaxis] if is_numpy else column, np.array([place])))
    header = _header(tuple(columns), draft).view()  # a view, since an index's name can be changed
    return cast(pd.DataFrame, create_dataframe_from_blocks(blocks, index, header))


def columns_of(frame: pd.DataFrame) -> dict[str, Column]:
    """The inverse of `frame_of`."""
    return {str(name): column.array for name, column in frame.items()}


def select(frame: pd.DataFrame, names: Iterable[str], rows: Ids | Mask | slice = slice(None)) -> pd.DataFrame:
    """Some columns of `frame`, and perhaps only some rows, by their positions."""
    return frame_of({name: frame[name].array[rows] for name in names}, frame.index[rows])


def rows_at(frame: pd.DataFrame, rows: Ids) -> pd.DataFrame:
    """`frame.iloc[rows]`. Arrow copies a whole column of text to pick from it, so the frame is cut down first."""
    if not len(rows):
        return frame.iloc[:0]
    first = rows.min()
    nearby = frame.iloc[first : rows.max() + 1]
    return nearby if len(nearby) == len(rows) and (np.diff(rows) == 1).all() else nearby.iloc[rows - first]


def with_columns(frame: pd.DataFrame, columns: Mapping[str, Column | Ids]) -> pd.DataFrame:
    """A copy of `frame` with these columns, whatever their names."""
    changed = frame.copy(deep=False)
    for name, column in columns.items():
        changed[name] = pd.Series(column, index=frame.index, copy=False)  # pandas would copy a bare array
    return changed


def put(frame: pd.DataFrame, changes: Mapping[str, Mapping[int, Cell]]) -> pd.DataFrame:
    """A copy of `frame` with `changes[column][row]` in its cells."""
    new = {name: assign(frame[name], list(cells), list(cells.values())) for name, cells in changes.items() if cells}
    return with_columns(frame, new) if new else frame


def _first_rows(key: Ids) -> Ids:
    """For each of some numbers from 0, the first place at which it occurs."""
    if key.max(initial=0) > 4 * len(key):
        key = pd.factorize(key)[0]
    first = np.empty(key.max(initial=0) + 1, dtype=np.int64)
    first[key[::-1]] = np.arange(len(key))[::-1]
    return first[key]


def _group_codes(column: Column | Ids) -> Ids:
    if isinstance(column, np.ndarray):
        return column
    return ids(column) if is_label(column) or column.dtype == _pandas_dtype(INDEX) else factorize(column)[0]


def groups_of(columns: Sequence[Column | Ids]) -> tuple[Ids, Ids]:
    """The group of each row, numbered as they appear, and each group's first row. Missing values are equal."""
    key = np.zeros(len(columns[0]), dtype=np.int64)
    for codes in map(_group_codes, columns) if len(key) else ():
        least = int(codes.min())
        size = int(codes.max()) + 1 - least
        if size > 1:
            key = (key if key.max() < 2**62 // size else _first_rows(key)) * size + (codes - least)
    leaders = _first_rows(key)
    first = np.flatnonzero(leaders == np.arange(len(key)))
    return renumbering(first, len(key))[leaders], first


def groups(frame: pd.DataFrame, keys: Sequence[str]) -> tuple[Ids, Ids]:
    """As `groups_of`, by some columns of a table. Without any, all rows are one group."""
    columns = [frame[name] for name in keys]
    arrays = [column.to_numpy() if column.dtype == np.int64 else column.array for column in columns]
    return groups_of(arrays or [np.zeros(len(frame), dtype=np.int64)])


def matches(left: Ids, right: Ids) -> tuple[Ids, Ids]:
    """Every pair of places at which the two have the same number, in the order of `left` and then of `right`."""
    order = np.argsort(right, kind="stable")
    in_order = right[order]
    places, left_places = ranges(np.searchsorted(in_order, left), np.searchsorted(in_order, left, "right"))
    return left_places, order[places]


def is_numeric(values: Cells) -> bool:
    cells = values.to_numpy() if isinstance(values, pd.arrays.NumpyExtensionArray) else values
    return pd.api.types.infer_dtype(cells) in ("integer", "floating", "mixed-integer-float")


def typed(column: Cells, dtype: str | None) -> Column:
    """`column` as `dtype`. A user's own column has none, and holds numbers or else labels."""
    column = column.array if isinstance(column, pd.Series) else column
    if dtype is None:
        dtype = NUMBER if is_numeric(column) else LABEL
    return as_labels(column) if dtype == LABEL else _typed_array(column, dtype)


def typed_columns(given: Mapping[str, Cells], table: str) -> dict[str, Column]:
    """The columns in their type: first those of `table`, in its order, and then the others by name."""
    known = [name for name in TABLES[table] if name in given]
    return {name: typed(given[name], dtype_of(table, name)) for name in [*known, *sorted(given.keys() - known)]}


def from_rows(rows: Sequence[Row], table: str) -> dict[str, Column]:
    """As `typed_columns`, from a dictionary for each row."""
    names = set[str]().union(*rows)
    cells = {name: map(dict.get, rows, repeat(name), repeat(np.nan)) for name in names}
    return typed_columns({name: np.fromiter(column, object, len(rows)) for name, column in cells.items()}, table)


def stacked(parts: Sequence[Mapping[str, Column]], table: str) -> dict[str, Column]:
    """All the columns of `table`, and then the others, with the rows of one part below those of the last."""
    return _stacked(parts, [len(next(iter(part.values()), ())) for part in parts], TABLES[table])


def _stacked(parts: Sequence[Mapping[str, Column]], lengths: list[int], known: dict[str, str]) -> dict[str, Column]:
    columns = {}
    for name in dict.fromkeys(chain(known, *parts)):
        pieces = [part.get(name, length) for part, length in zip(parts, lengths, strict=True)]
        columns[name] = concatenate(pieces, known.get(name))
    return columns


def table_of(given: Mapping[str, Cells], table: str) -> pd.DataFrame:
    """All the columns of `table` in their type and place, blank unless they are `given`, then the others by name."""
    return frame_of(stacked([typed_columns(given, table)], table))


def conform(frame: pd.DataFrame, table: str, *, complete: bool = True) -> pd.DataFrame:
    """As `table_of`, with the rows numbered anew. Unless `complete`, no column is added and the index stays."""
    if not complete:
        return frame_of(typed_columns(columns_of(frame), table), frame.index)
    if frame.index.empty and all(name in TABLES[table] for name in frame.columns.tolist()):
        return empty(table)
    return table_of(columns_of(frame), table)


@cache
def _empty(table: str) -> pd.DataFrame:
    return table_of({}, table)


def empty(table: str) -> pd.DataFrame:
    """The columns of `table` with no rows. Most tables of most corpora are empty, so each is built only once."""
    return _empty(table).copy(deep=False)


def stack(frames: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Frames one below the other; a column that one of them lacks is missing there."""
    if len(frames) == 1:
        return frames[0]
    lengths = [len(frame) for frame in frames]
    return frame_of(_stacked([columns_of(frame) for frame in frames], lengths, {}), pd.RangeIndex(sum(lengths)))


def with_shown_text(frame: pd.DataFrame) -> pd.DataFrame:
    """`frame` with its columns of text in the type that users get."""
    texts = {name: column for name, column in columns_of(frame).items() if column.dtype == _pandas_dtype(TEXT)}
    return with_columns(frame, {name: typed(column, SHOWN_TEXT) for name, column in texts.items()})


def plain(frame: pd.DataFrame, text: str = SHOWN_TEXT) -> pd.DataFrame:
    """A table for users: labels as strings, with pd.NA for missing."""
    labels = {name: column for name, column in columns_of(frame).items() if isinstance(column, pd.Categorical)}
    texts = {name: take(typed(column.categories.array, text), column.codes) for name, column in labels.items()}
    return with_columns(with_shown_text(frame), texts)


def ids(column: Column | pd.Series) -> Ids:
    """An integer column, or the codes of a categorical one, with -1 for missing."""
    array = array_of(column)
    numbers = array.codes if isinstance(array, pd.Categorical) else array.to_numpy(dtype=np.int64, na_value=-1)
    return np.asarray(numbers, dtype=np.int64)


def values(column: Column | pd.Series) -> list[Cell]:
    """Python values, with None for missing."""
    array = array_of(column)
    if not isinstance(array, pd.Categorical):
        return list(array.to_numpy(dtype=object, na_value=None).tolist())  # type: ignore[arg-type]  # None is allowed
    labels = as_labels(array) if len(array) < len(array.categories) else array
    return list(np.array([*labels.categories.tolist(), None], dtype=object)[labels.codes].tolist())


def distinct(column: Column | pd.Series) -> list[str]:
    """The labels in use, in sorted order."""
    return list(as_labels(column).categories.tolist())


def rows(frame: pd.DataFrame) -> Iterator[Row]:
    """Each row as a dictionary of the values that it has."""
    if frame.index.empty:
        return
    columns = {name: values(column) for name, column in columns_of(frame).items() if not missing(column).all()}
    for row in zip(*columns.values(), range(len(frame)), strict=True):
        yield {name: value for name, value in zip(columns, row, strict=False) if value is not None}


def records(table: pd.DataFrame, *columns: str) -> "zip[tuple[str, ...]]":
    """The named cells of each row, with None for missing."""
    return zip(*(values(table[name]) for name in columns), strict=True)


def by_key(items: Iterable[T], key: Callable[[T], K]) -> defaultdict[K, list[T]]:
    """The items of each key, in their order. A key that none has gives an empty list."""
    groups_by_key = defaultdict(list)
    for item in items:
        groups_by_key[key(item)].append(item)
    return groups_by_key


def narrow(rows: Ids) -> Ids:
    """Row numbers in half the memory. They serve for indexing, but arithmetic on them may overflow."""
    return cast(Ids, rows.astype(np.int32))


def is_every_row(rows: Ids, length: int) -> bool:
    """Whether `rows` are 0, 1, 2 and so on, for a table of this `length`."""
    if len(rows) != length or not length:
        return len(rows) == length
    return bool(rows[0] == 0 and rows[-1] == length - 1 and (rows[1:] > rows[:-1]).all())


def renumbering(kept: Ids, length: int) -> Ids:
    """For each of `length` rows, its number once the table is cut to `kept`, or -1."""
    new = np.full(length, -1, dtype=np.int64)
    new[kept] = np.arange(len(kept))
    return new


def ranges(starts: Ids, ends: Ids) -> tuple[Ids, Ids]:
    """The numbers of each range, one range after another, and for each number the place of its range."""
    lengths = ends - starts
    owner = np.repeat(np.arange(len(starts)), lengths)
    return np.arange(len(owner)) + (ends - np.cumsum(lengths))[owner], owner


def members(lists: Sequence[Sized], codes: Ids) -> tuple[Ids, Ids]:
    """For each of `codes` the members of that list, as places among those of all `lists`, and the owner of each.

    The code -1 has no members. This is how what was parsed once for each distinct label reaches every row.
    """
    lengths = np.array([*map(len, lists), 0])
    ends = np.cumsum(lengths)
    return ranges((ends - lengths)[codes], ends[codes])


def joined(texts: Column, owners: Ids, separator: str) -> tuple[Ids, pd.Categorical]:
    """The distinct `owners`, which must be in order, and for each its `texts` with `separator` between them."""
    labels = as_labels(texts)
    starts = np.flatnonzero(np.diff(owners, prepend=-1))
    pieces = pa.array(labels.categories.tolist(), pa.large_string()).take(labels.codes)
    lists = pa.LargeListArray.from_arrays(np.append(starts, len(owners)), pieces)
    return owners[starts], from_arrow(pc.binary_join(lists, pa.scalar(separator, pa.large_string())))

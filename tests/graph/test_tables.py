import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from helpers import fixture

from rolealign.graph import tables


def random_column(rng, length):
    numbers = rng.integers(0, rng.choice([1, 3, 50, 10**9]), length)
    gaps = rng.random(length) < rng.choice([0, 0.3])
    return [
        numbers - 1,
        pd.Series(numbers, dtype="Int32").mask(gaps),
        pd.Series(numbers / 2).mask(gaps),
        pd.Series(numbers.astype(str), dtype="category").mask(gaps),
    ][rng.integers(4)]


@pytest.mark.parametrize("seed", range(40))
def test_groups_are_those_of_pandas(seed):
    rng = np.random.default_rng(seed)
    length = rng.choice([0, 1, 7, 200])
    frame = pd.DataFrame({f"key{number}": random_column(rng, length) for number in range(rng.integers(1, 7))})
    frame = frame.sample(2 * length, replace=True, random_state=seed, ignore_index=True) if length else frame
    group, first = tables.groups(frame, list(frame))
    assert group.tolist() == frame.groupby(list(frame), sort=False, dropna=False, observed=True).ngroup().tolist()
    assert first.tolist() == frame.drop_duplicates().index.tolist()


@pytest.mark.parametrize("seed", range(10))
def test_matches_are_every_equal_pair_in_order(seed):
    rng = np.random.default_rng(seed)
    left, right = (rng.integers(-1, 5, rng.integers(12)) for _ in range(2))
    expected = [(i, j) for i, one in enumerate(left) for j, other in enumerate(right) if one == other]
    assert list(zip(*tables.matches(left, right), strict=True)) == expected


@pytest.mark.parametrize("rows", [slice(None), np.array([2, 0]), np.array([False, True, True]), tables.NO_ROWS])
def test_a_selection_is_that_of_pandas(rows):
    columns = {"label": pd.Categorical(["a", None, "b"]), "line": pd.array([1, None, 3], "Int32"), "row": [4, 5, 6]}
    frame = pd.DataFrame(columns, index=[7, 8, 9])
    pd.testing.assert_frame_equal(tables.select(frame, ["row", "label"], rows), frame[["row", "label"]].iloc[rows])


def test_changing_the_table_of_one_corpus_changes_no_other():
    first = fixture("up.conllu")
    for table in (first.findings, first.judgments, first.lexicon.table("rolesets"), first.to_frame(categorical=True)):
        table.columns.name = "changed"
        table.index.name = "changed"
        table["changed"] = 1
    second = fixture("up.conllu")
    for table in (second.findings, second.judgments, second.lexicon.table("rolesets"), second.to_frame()):
        assert "changed" not in (*table.columns, table.columns.name, table.index.name)


@pytest.mark.parametrize("times", [1, 60])
@pytest.mark.parametrize("texts", [[], [None], ["b", "a", None, "é", "b", "", "Z"], [*map(str, range(60)), None]])
def test_labels_from_arrow_are_sorted_and_keep_their_gaps(texts, times):
    texts = texts * times
    labels = tables.from_arrow(pa.array(texts, pa.string()))
    assert tables.values(labels) == texts
    assert labels.categories.tolist() == sorted(set(texts) - {None})


def test_a_label_that_first_occurs_late_is_in_use():
    labels = pd.Categorical(["a"] * 100_000 + ["c"], pd.Index(["a", "b", "c"], dtype="str"))
    assert tables.distinct(labels) == ["a", "c"]

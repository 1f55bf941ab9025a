import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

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


@pytest.mark.parametrize("texts", [[], [None], ["b", "a", None, "é", "b", "", "Z"], ["b", None, "a"] * 4])
def test_labels_from_arrow_are_sorted_and_keep_their_gaps(texts):
    labels = tables.from_arrow(pa.array(texts, pa.string()))
    assert tables.values(labels) == texts
    assert labels.categories.tolist() == sorted(set(texts) - {None})


def test_a_label_that_first_occurs_late_is_in_use(monkeypatch):
    monkeypatch.setattr(tables, "_PROBE", 2)
    assert tables.distinct(pd.Categorical(["a", "a", "c"], pd.Index(["a", "b", "c"], dtype="str"))) == ["a", "c"]

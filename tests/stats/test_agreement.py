import itertools
import math
from collections import Counter

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolealign import Corpus, RoleAlignError, stats
from rolealign.stats.measures import ordinal_alpha


def by_coincidences(items):
    """Krippendorff's definition: a coincidence matrix, and the ordinal distance from its margins."""
    seen, totals = Counter(), Counter()
    for values in items:
        for c, k in itertools.permutations(values, 2):
            seen[c, k] += 1 / (len(values) - 1)
            totals[c] += 1 / (len(values) - 1)

    def distance(c, k):
        return (sum(n for g, n in totals.items() if min(c, k) <= g <= max(c, k)) - (totals[c] + totals[k]) / 2) ** 2

    if len(totals) < 2:
        return math.nan
    expected = sum(totals[c] * totals[k] * distance(c, k) for c in totals for k in totals) / (totals.total() - 1)
    return 1 - sum(n * distance(*pair) for pair, n in seen.items()) / expected


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.integers(0, 5), min_size=1, max_size=4), min_size=1, max_size=12))
def test_alpha_equals_the_definition(items):
    rows = pd.DataFrame([(i, value) for i, values in enumerate(items) for value in values])
    assert ordinal_alpha(rows[0], rows[1]) == pytest.approx(by_coincidences(items), abs=1e-9, nan_ok=True)


def test_one_annotator_gives_no_alpha(sample):
    table = stats.agreement(sample)
    assert "volition" in table.index
    assert table["alpha"].isna().all() and not table["arguments"].any()


def test_no_judgments():
    with pytest.raises(RoleAlignError, match="protoroles_eng_udewt"):
        stats.agreement(Corpus.from_frame(pd.DataFrame({"proposition": [0], "propbank": ["ARG0"]})))


@pytest.mark.parametrize("pilots", [True, False])
def test_ewt(ewt, pilots):
    items = {}
    for row in ewt.judgments.query("property == 'volition' and protocol != 'adjunct'").itertuples():
        value = row.response if row.applicable else 0
        if not pd.isna(value) and (pilots or not row.pilot):
            items.setdefault(row.argument, {}).setdefault(row.annotator, value)
    expected = by_coincidences([list(values.values()) for values in items.values()])
    assert stats.agreement(ewt, pilots=pilots).loc["volition", "alpha"] == pytest.approx(expected)

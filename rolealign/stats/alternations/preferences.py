"""Which variant each verb prefers: its distinctive collexemes (Gries & Stefanowitsch 2004)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rolealign.graph import tables
from rolealign.stats.associations import corrected, fisher

#: What stands for the verb of a predicate that has no lemma.
NO_LEMMA = "(no lemma)"
COLUMNS = ("uses", "share", "low", "high", "prefers", "p_value", "q_value")


def verbs_of(table: pd.DataFrame) -> pd.Series:
    return table["lemma"].fillna(NO_LEMMA)


def by_verb(table: pd.DataFrame, variants: Sequence[str], confidence: float) -> pd.DataFrame:
    """A row for each verb of a table of uses, the most frequent first."""
    from statsmodels.stats.proportion import proportion_confint

    counts = pd.crosstab(verbs_of(table), table["variant"]).reindex(columns=list(variants), fill_value=0)
    counts = counts.rename_axis(columns=None)
    uses = counts.sum(axis=1).to_numpy()
    totals = counts.sum().to_numpy()
    excess = counts.to_numpy() - np.outer(uses, totals) / len(table)
    favourite = (excess / np.sqrt(totals.clip(min=1))).argmax(axis=1)
    p_values = fisher(counts.to_numpy()[np.arange(len(counts)), favourite], uses, totals[favourite], len(table))
    if len(variants) > 2:  # the favourite was picked from them all, whereas with two both tests are the same
        p_values = np.minimum(p_values * len(variants), 1.0)
    q_values = corrected(p_values, len(p_values))
    first = counts[variants[0]].to_numpy()
    low, high = proportion_confint(first, uses, 1 - confidence, method="wilson")
    prefers = tables.coded(variants, np.where(q_values < 1 - confidence, favourite, -1))
    columns = dict(zip(COLUMNS, [uses, first / uses, low, high, prefers, p_values, q_values], strict=True))
    return tables.plain(counts.assign(**columns)).sort_values("uses", ascending=False, kind="stable")

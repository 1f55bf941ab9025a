"""The labels, role sets, verbs and uses of verbs that set each group apart from the rest."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from rolealign.methods.arrays import Floats, Ints
from rolealign.methods.resampling import Resampling
from rolealign.stats import cooccurrence
from rolealign.stats.counts import cells, codes_of, representatives
from rolealign.stats.groups import shares
from rolealign.stats.groups.partition import Partition
from rolealign.stats.keyed_tables import as_listed

#: Rarer items could not be told apart, and would only raise the number of tests.
FEWEST_OCCURRENCES = 10
#: The tables of labels, role sets, verbs and uses share the chance of an error.
_TABLES = 4


def labels(groups: Partition, resampling: Resampling) -> pd.DataFrame:
    """Each label's share of the arguments."""
    frame, rows = groups.subcorpus.frame, np.arange(len(groups.group))
    tables = {name: _against_the_rest(groups, rows, {"label": frame[name]}) for name in groups.subcorpus.schemes}
    return _tested(pd.concat(tables, names=["scheme"]), resampling)


def role_sets(groups: Partition, resampling: Resampling) -> pd.DataFrame:
    """Each set's share of the propositions."""
    frame = groups.subcorpus.frame
    rows = representatives(cooccurrence.propositions(frame))
    tables = {
        name: _against_the_rest(groups, rows, {"role_set": cooccurrence.sets_of(frame, name).names})
        for name in groups.subcorpus.schemes
    }
    return _tested(pd.concat(tables, names=["scheme"]), resampling)


def verbs(groups: Partition, resampling: Resampling) -> pd.DataFrame:
    """Each verb's share of the propositions."""
    frame = groups.subcorpus.frame
    rows = representatives(cooccurrence.propositions(frame))
    rows = rows[frame["lemma"].notna().to_numpy()[rows]]
    return _tested(_against_the_rest(groups, rows, {"verb": frame["lemma"].iloc[rows]}), resampling)


def uses(groups: Partition, resampling: Resampling) -> pd.DataFrame:
    """Each label's share of one verb's arguments."""
    frame = groups.subcorpus.frame
    rows = np.flatnonzero(frame["lemma"].notna())
    tables = {
        name: _against_the_rest(groups, rows, {"verb": frame["lemma"].iloc[rows], "label": frame[name].iloc[rows]})
        for name in groups.subcorpus.schemes
    }
    return _tested(pd.concat(tables, names=["scheme"]), resampling)


def _against_the_rest(groups: Partition, rows: Ints, columns: Mapping[str, pd.Series]) -> pd.DataFrame:
    """A row for each group and item, largest `excess` first. With two columns, shares are within the first."""
    codes = [codes_of(column) for column in columns.values()]
    item, stratum = cells(*codes), codes[0] if len(codes) > 1 else np.zeros_like(rows)
    tested = np.flatnonzero(np.bincount(item) >= FEWEST_OCCURRENCES)
    names = {name: column.iloc[representatives(item)[tested]].astype("str").array for name, column in columns.items()}
    by_group: Floats = np.zeros((len(groups.names), len(shares.Sums._fields), 0))
    if len(tested):
        by_group = shares.sums(item, stratum, groups.subcorpus.units[rows], groups.group[rows], len(groups.names))
    by_group, tables = by_group[:, :, tested], []
    for name, of_group in zip(groups.names, by_group, strict=True):
        inside, rest = shares.Sums(*of_group), shares.Sums(*(by_group.sum(axis=0) - of_group))
        gap = shares.contrast(rest, inside)
        figures = {"count": inside.y.astype(np.int64), "share": inside.share, "elsewhere": rest.share}
        table = pd.DataFrame({"group": name, **names, **figures, "excess": gap.value * inside.n, "p": gap.p})
        tables.append(table.dropna(subset="excess").sort_values("excess", key=abs, ascending=False, kind="stable"))
    return pd.concat(tables).set_index(["group", *columns])


def _tested(table: pd.DataFrame, resampling: Resampling) -> pd.DataFrame:
    return shares.adjusted(as_listed(table), resampling, _TABLES)

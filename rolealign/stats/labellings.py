"""Each scheme's labels as the statistics count them: as they are, in groups, or apart for each frame."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign.corpus import Corpus
from rolealign.errors import RoleAlignError
from rolealign.graph.schemes import INFERRED, VERBNET, VERBNET_GROUP, Scheme, scheme
from rolealign.graph.tables import as_labels, assign, ids, map_labels
from rolealign.stats.counts import cells, representatives


class Labelling(NamedTuple):
    """Every argument's label, as a category, and whether it was mapped or predicted."""

    labels: pd.Series
    inferred: pd.Series


class Grouping(StrEnum):
    """Whose the VerbNet groups are: Merlo & van der Plas's, the corpus's own, or those of `groups=`."""

    PAPER = "paper"
    CORPUS = "corpus"
    OPTION = "option"


def labelling(corpus: Corpus, of: Scheme) -> Labelling:
    """A column's values as labels; numbers are categories like any others."""
    column = corpus.to_frame([of.name], categorical=True)[of.name]
    try:
        inferred = corpus.to_frame([of.source_column], categorical=True)[of.source_column].isin(INFERRED)
    except RoleAlignError:  # a column with no inferred value need not say where its values come from
        inferred = pd.Series(False, column.index)
    return Labelling(pd.Series(as_labels(column), column.index), inferred & column.notna())


class Groups:
    """The corpus's VerbNet groups, or its roles `regrouped`. A role in no group stands as its own."""

    def __init__(self, corpus: Corpus, regrouped: Mapping[str, str] | None) -> None:
        roles = labelling(corpus, VERBNET)
        if regrouped is None:
            labels, inferred = labelling(corpus, VERBNET_GROUP)
        else:
            labels, inferred = pd.Series(map_labels(roles.labels, regrouped.get), roles.labels.index), roles.inferred
        in_no_group = labels.isna() & roles.labels.notna()
        filled = assign(labels, np.flatnonzero(in_no_group), roles.labels[in_no_group])
        self.labelling = Labelling(pd.Series(filled, labels.index), inferred.mask(in_no_group, roles.inferred))
        self._roles, self._in_no_group, self._regrouped = roles.labels, in_no_group, regrouped is not None

    def grouping(self, rows: pd.Index) -> Grouping:
        """The groups of `rows` are the paper's if every row has a role, and the group that the paper gives it."""
        if self._regrouped:
            return Grouping.OPTION
        pairs = pd.DataFrame({"role": self._roles, "group": self.labelling.labels}).loc[rows].drop_duplicates()
        papers = all(
            isinstance(role, str) and VERBNET_GROUP.group_of.get(role, role) == group
            for role, group in pairs.itertuples(index=False)
        )
        return Grouping.PAPER if papers else Grouping.CORPUS

    def ungrouped(self, rows: pd.Index) -> tuple[str, ...]:
        """The roles that stand as their own group in `rows`."""
        return tuple(sorted(self._roles.loc[rows][self._in_no_group.loc[rows]].unique()))


def unpool(corpus: Corpus, pooled: Labelling, within: str) -> Labelling:
    """`Theme` as `Giving.Theme`. It is missing where the column `within` is, and inferred where that is."""
    units = labelling(corpus, scheme(within))
    known = np.flatnonzero(pooled.labels.notna() & units.labels.notna())
    labels, known_units = pooled.labels.iloc[known], units.labels.iloc[known]
    codes = np.full(len(pooled.labels), -1)
    codes[known] = cells(ids(known_units), ids(labels))
    first = representatives(codes[known])
    names = [f"{unit}.{label}" for unit, label in zip(known_units.iloc[first], labels.iloc[first], strict=True)]
    joined = pd.Series(as_labels(names).take(codes, allow_fill=True), pooled.labels.index)
    return Labelling(joined, pooled.inferred | units.inferred)


def unit_name(within: str) -> str:
    """The column that labels hold within, as a noun: `framenet_frame` is a frame."""
    return within.rpartition("_")[2]

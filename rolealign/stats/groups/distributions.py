"""How far apart two groups' labels are, and how much of that comes from their using other verbs.

The difference in a label's share is split as Kitagawa (1955) splits a difference in rates. The part that remains when
each verb is compared only with itself is the Mantel–Haenszel risk difference (Greenland & Robins 1985). The rest is
due to the choice of verbs.
"""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign.methods.arrays import Floats, Ints
from rolealign.methods.resampling import Resampling
from rolealign.stats.counts import cells, codes_of, crosstab, representatives
from rolealign.stats.groups import shares
from rolealign.stats.groups.partition import Partition
from rolealign.stats.groups.shares import Contrast, Sums

#: Labels beyond these commonest ones are counted as one.
MOST_LABELS = 60
OTHERS = "(others)"
_SHUFFLES = 100


class Decomposition(NamedTuple):
    """For each label, the second group's share less the first's, and its two parts, which are None without verbs."""

    labels: Contrast
    other_verbs: Contrast | None = None
    same_verbs: Contrast | None = None


class _Group:
    """One group's counts. `by_unit` is units by labels, and `table` is verbs by labels.

    An entry is one verb in one unit. `entry` numbers each argument's, and `entries` has their units, verbs and sizes.
    """

    def __init__(self, unit: Ints, verb: Ints, label: Ints, shape: tuple[int, int]) -> None:
        self.unit, self.verb, self.label = pd.factorize(unit, sort=True)[0], verb, label
        self.units = int(self.unit.max()) + 1
        self.by_unit = _counts(self.unit, label, (self.units, shape[1]))
        self.table = _counts(verb, label, shape)
        self.entry = cells(self.unit, verb)
        first = representatives(self.entry)
        self.entries = self.unit[first], verb[first], np.bincount(self.entry)


class Distributions:
    """One scheme's labels in every group. `counts` is labels by groups, and `names` the labels that are tested."""

    def __init__(self, groups: Partition, scheme: str) -> None:
        frame, unit = groups.subcorpus.frame, groups.subcorpus.units
        by_group = pd.Series(pd.Categorical.from_codes(groups.group, pd.Index(groups.names)), frame.index, name="group")
        self.counts = crosstab(frame[scheme].rename("label"), by_group)[list(groups.names)]
        self.names = [*self.counts.index[:MOST_LABELS], *([OTHERS] if len(self.counts) > MOST_LABELS else [])]
        rank = frame[scheme].cat.set_categories(self.counts.index).cat.codes.to_numpy(dtype=np.int64)
        label, verb = np.minimum(rank, MOST_LABELS), codes_of(frame["lemma"]) + 1  # 0 stands for a missing verb
        self._has_verbs, shape = bool(verb.any()), (int(verb.max()) + 1, len(self.names))
        self._sums = shares.sums(label, np.zeros_like(label), unit, groups.group, len(groups.names))
        members = (groups.group == number for number in range(len(groups.names)))
        self._groups = [_Group(unit[rows], verb[rows], label[rows], shape) for rows in members]

    def divergence(self, a: int, b: int, resampling: Resampling) -> tuple[float, float]:
        """The Jensen–Shannon divergence in bits (Lin 1991), and its mean when units change groups at random."""
        first, second = self._groups[a].by_unit, self._groups[b].by_unit
        both, rng = np.vstack([first, second]), resampling.generator()
        shuffled = np.array([both[rng.permutation(len(both))[: len(first)]].sum(axis=0) for _ in range(_SHUFFLES)])
        observed = _jensen_shannon(first.sum(axis=0), second.sum(axis=0))
        return float(observed), float(_jensen_shannon(shuffled, both.sum(axis=0) - shuffled).mean())

    def decompose(self, a: int, b: int) -> Decomposition:
        """The parts' standard errors come from the jackknife over units, and are never less than the whole's."""
        sums, first, second = (Sums(*self._sums[a]), Sums(*self._sums[b])), self._groups[a], self._groups[b]
        whole = shares.contrast(*sums)
        if not self._has_verbs:
            return Decomposition(whole)
        if np.isnan(whole.standard_error).any():
            same = _same_verbs(first, second)[0]
            return Decomposition(whole, whole._replace(value=whole.value - same), whole._replace(value=same))
        same, without_second = _same_verbs(first, second)
        replicas = -_same_verbs(second, first)[1], without_second
        totals = sums[1].share - _shares_without(first), _shares_without(second) - sums[0].share
        parts = []
        for value, sides in ((whole.value - same, map(np.subtract, totals, replicas)), (same, replicas)):
            a_side, b_side = ((len(side) - 1) * side.var(axis=0) for side in sides)
            part = shares.welch(value, (a_side, b_side), (sums[0].freedom, sums[1].freedom))
            freedom = np.minimum(part.freedom, whole.freedom)
            parts.append(Contrast(value, np.maximum(part.standard_error, whole.standard_error), freedom))
        return Decomposition(whole, *parts)


def distance(gap: Contrast, resampling: Resampling, tests: int) -> tuple[float, float, float, float]:
    """The total variation distance with its `low`, `high` and `p`, from intervals that hold for all labels together."""
    size, labels = np.abs(gap.value), len(gap.value)
    margin = resampling.critical_t(gap.freedom, tests * labels) * gap.standard_error
    ends = (size, np.maximum(size - margin, 0), size + margin)
    value, low, high = np.minimum(np.sum(ends, axis=1) / 2, 1).tolist()
    return value, low, high, float(np.minimum(gap.p.min() * labels, 1))


def _counts(rows: Ints, columns: Ints, shape: tuple[int, int], weights: Floats | None = None) -> Floats:
    return np.bincount(rows * shape[1] + columns, weights, math.prod(shape)).reshape(shape).astype(np.float64)


def _jensen_shannon(first: Floats, second: Floats) -> Floats:
    from scipy.special import rel_entr

    p, q = (counts / counts.sum(axis=-1, keepdims=True) for counts in (first, second))
    return np.asarray(np.maximum((rel_entr(p, (p + q) / 2) + rel_entr(q, (p + q) / 2)).sum(axis=-1), 0) / math.log(4))


def _shares_without(group: _Group) -> Floats:
    """The labels' shares, with a row for each unit that is left out."""
    rest = group.by_unit.sum(axis=0) - group.by_unit
    return np.asarray(rest / rest.sum(axis=1, keepdims=True))


def _same_verbs(first: _Group, second: _Group) -> tuple[Floats, Floats]:
    """The Mantel–Haenszel difference, second less first, and the same without each unit of the second.

    With m and n of a verb's arguments in the two groups, of which x and y have the label, the difference is
    Σ (m y − n x) / (m + n) over Σ m n / (m + n). Leaving out a unit changes only the terms of its own verbs. Where the
    groups share no verb, it is 0.
    """
    from scipy import sparse

    x, y = first.table, second.table
    m, n = x.sum(axis=1), y.sum(axis=1)
    both = np.maximum(m + n, 1)
    numerator, denominator = (m / both) @ y - (n / both) @ x, (m * n / both).sum()
    unit, verb, in_unit = second.entries
    m, n, both, both_without = m[verb], n[verb], both[verb], np.maximum(both[verb] - in_unit, 1)

    def over_verbs(weights: Floats, table: Floats) -> Floats:
        return np.asarray(sparse.csr_array((weights, (unit, verb)), shape=(second.units, len(table))) @ table)

    numerators = numerator + over_verbs(m / both_without - m / both, y)
    numerators -= over_verbs((n - in_unit) / both_without - n / both, x)
    numerators -= _counts(second.unit, second.label, second.by_unit.shape, (m / both_without)[second.entry])
    denominators = (denominator + np.bincount(unit, m * (n - in_unit) / both_without - m * n / both))[:, None]
    without_each = np.where(denominators > 1e-9, numerators / np.maximum(denominators, 1e-9), 0.0)
    return numerator / max(denominator, 1e-9), without_each

"""Whether an item, such as a label or a verb, has the same share in two groups.

The test is Welch's t on documents, as Lijffijt et al. (2016) advise for word frequencies, with the variance of a ratio
under cluster sampling (Cochran 1977).
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign.methods.arrays import Floats, Ints
from rolealign.methods.resampling import Resampling, effective_units
from rolealign.stats.counts import cells, representatives

Numbers = float | Floats


class Sums(NamedTuple):
    """For each item, Σy, Σn, Σy², Σyn and Σn² over a group's units. A unit has n observations, and y are the item."""

    y: Floats
    n: Floats
    yy: Floats
    yn: Floats
    nn: Floats

    @property
    def share(self) -> Floats:
        return self.y / np.where(self.n > 0, self.n, np.nan)

    @property
    def freedom(self) -> Floats:
        """The degrees of freedom, or NaN where there are not two units' worth of data."""
        freedom = effective_units(self.n, self.nn) - 1
        return np.where(freedom >= 1, freedom, np.nan)

    @property
    def spread(self) -> Floats:
        """The variance of the share, times the number of observations."""
        residuals = np.maximum(self.yy - 2 * self.share * self.yn + self.share**2 * self.nn, 0)
        return np.asarray(residuals / np.maximum(self.n, 1) * (self.freedom + 1) / self.freedom)


class Contrast(NamedTuple):
    """For each item, the second group's figure less the first's."""

    value: Floats
    standard_error: Floats
    freedom: Floats

    @property
    def p(self) -> Floats:
        """Two-sided, by Student's t."""
        from scipy import special

        differs = np.abs(self.value) > 1e-12
        with np.errstate(divide="ignore", invalid="ignore"):
            t = np.where(differs | np.isnan(self.value + self.standard_error), self.value / self.standard_error, 0)
        return np.asarray(2 * special.stdtr(self.freedom, -np.abs(t)))


def welch(value: Numbers, variances: Sequence[Numbers], freedoms: Sequence[Numbers]) -> Contrast:
    """The difference of two independent figures, with Satterthwaite's degrees of freedom."""
    total = np.asarray(sum(variances))
    weights = (np.where(total > 0, each / np.where(total > 0, total, 1), 0.5) for each in variances)
    spread = sum(weight**2 / freedom for weight, freedom in zip(weights, freedoms, strict=True))
    return Contrast(np.asarray(value), np.sqrt(total), np.asarray(1 / spread))


def sums(item: Ints, stratum: Ints, unit: Ints, group: Ints, groups: int) -> Floats:
    """The fields of `Sums`, by group, field and item. An item lies in one stratum, and its share is of that stratum."""
    items, cell, part = int(item.max()) + 1, cells(item, unit), cells(stratum, unit)
    at, part_at = representatives(cell), representatives(part)
    y, n = np.bincount(cell).astype(np.float64), np.bincount(part).astype(np.float64)
    stratum_of, strata = np.zeros(items, dtype=np.int64), int(stratum.max()) + 1
    stratum_of[item] = stratum

    def by_item(values: Floats) -> Floats:
        return np.bincount(group[at] * items + item[at], values, groups * items).reshape(groups, items).astype(float)

    def by_stratum(values: Floats) -> Floats:
        totals = np.bincount(group[part_at] * strata + stratum[part_at], values, groups * strata)
        return totals.reshape(groups, strata)[:, stratum_of].astype(float)

    return np.stack([by_item(y), by_stratum(n), by_item(y * y), by_item(y * n[part[at]]), by_stratum(n * n)], axis=1)


def contrast(first: Sums, second: Sums) -> Contrast:
    """The second group's share of each item less the first's.

    An item that a group happens to lack seems not to vary there at all. So neither group's spread is taken as less
    than that of both together, or that of independent observations.
    """
    both = np.maximum(first.n + second.n, 1)
    share = (first.y + second.y) / both
    least = np.maximum((first.spread * first.n + second.spread * second.n) / both, share * (1 - share))
    a, b = (np.maximum(side.spread, least) / np.maximum(side.n, 1) for side in (first, second))
    return welch(second.share - first.share, (a, b), (first.freedom, second.freedom))


def adjusted(table: pd.DataFrame, resampling: Resampling, tables: int = 1) -> pd.DataFrame:
    """Add `p_adjusted` and `differs` to a table's `p`, by Bonferroni's correction for all its tests.

    The chance of an error is shared equally among that many `tables`.
    """
    p = (table["p"] * table["p"].count() * tables).clip(upper=1)
    differs = (p < 1 - resampling.confidence).astype("boolean").mask(p.isna())
    return table.assign(p_adjusted=p, differs=differs)

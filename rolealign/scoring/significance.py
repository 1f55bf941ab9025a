"""How far an F1 depends on the sample: the bootstrap, and a paired randomisation test.

Both work on a table with a row for each document or sentence, and the columns correct, excess and missed. Equal rows
are drawn together, so a large corpus costs little more than a small one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np
import numpy.typing as npt

from rolealign.errors import RoleAlignError, unknown
from rolealign.graph.tables import Ids

Floats = npt.NDArray[np.float64]
UNITS = ("documents", "sentences")
#: With fewer documents than this, an interval from resampling them is too narrow, so the default is sentences.
ENOUGH_DOCUMENTS = 30
_BATCH = 200


@dataclass(frozen=True)
class Resampling:
    """What is drawn, how often and with which seed. `resample` is None until the corpus has decided it."""

    resample: str | None = None
    resamples: int = 1000
    confidence: float = 0.95
    random_state: int = 0

    def __post_init__(self) -> None:
        if self.resample is not None and self.resample not in UNITS:
            raise unknown("unit of resampling", self.resample, UNITS)
        if not isinstance(self.resamples, Integral) or self.resamples < 100:
            raise RoleAlignError(f"the number of resamples is a whole number from 100, not {self.resamples!r}")
        if not isinstance(self.confidence, Real) or not 0 < self.confidence < 1:
            raise RoleAlignError(f"the confidence lies between 0 and 1, such as 0.95, not {self.confidence!r}")
        if not isinstance(self.random_state, Integral) or self.random_state < 0:
            raise RoleAlignError(f"the seed must be a whole number from 0, not {self.random_state!r}")

    def _batches(self) -> Iterator[int]:
        return (min(_BATCH, self.resamples - start) for start in range(0, self.resamples, _BATCH))

    def bootstrap(self, counts: Ids) -> Floats:
        """The column sums of each resample of the rows."""
        rows, times = np.unique(counts, axis=0, return_counts=True)
        rng = np.random.default_rng(self.random_state)
        draws = (rng.multinomial(len(counts), times / len(counts), size) for size in self._batches())
        return np.concatenate([draw @ rows.astype(float) for draw in draws])

    def percentiles(self, values: Floats, units: int) -> tuple[float, float]:
        """The percentile interval (Efron & Tibshirani 1993). One unit tells nothing of the spread."""
        if units < 2:
            return np.nan, np.nan
        low, high = np.quantile(values, [(1 - self.confidence) / 2, (1 + self.confidence) / 2])
        return float(low), float(high)

    def randomisation(self, first: Ids, second: Ids) -> float:
        """The two-sided p of approximate randomisation (Noreen 1989): each unit swaps its two rows or keeps them."""
        rows, times = np.unique(second - first, axis=0, return_counts=True)
        first_total, second_total = first.sum(axis=0, dtype=float), second.sum(axis=0, dtype=float)
        observed, rng, extreme = abs(f1(second_total) - f1(first_total)), np.random.default_rng(self.random_state), 0
        for size in self._batches():
            swapped = rng.binomial(times, 0.5, (size, len(times))) @ rows.astype(float)
            extreme += int((abs(f1(second_total - swapped) - f1(first_total + swapped)) >= observed - 1e-12).sum())
        return (extreme + 1) / (self.resamples + 1)


def ratio(part: Floats, whole: Floats) -> Floats:
    """0 where there is nothing to divide by, as in the official scorers."""
    return np.asarray(part / np.where(whole > 0, whole, 1), dtype=np.float64)


def f1(counts: Floats) -> Floats:
    """From correct, excess and missed in the last axis."""
    return ratio(2 * counts[..., 0], counts[..., 0] + counts.sum(axis=-1))

"""What is resampled, how often, and at what level of confidence."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np
import pandas as pd

from rolealign.errors import RoleAlignError, unknown
from rolealign.stats.counts import Floats, Integers
from rolealign.stats.keywords import Settings

_UNITS = {"document": ["document"], "sentence": ["document", "sentence"], "proposition": ["proposition"]}
FEWEST_UNITS = 10


@dataclass(frozen=True)
class Resampling:
    """The options of the same names, checked. `unit` is None where the user left it open."""

    resamples: int = 0
    confidence: float = 0.95
    unit: str | None = None
    random_state: int = 0

    def __post_init__(self) -> None:
        if not isinstance(self.random_state, Integral) or self.random_state < 0:
            raise RoleAlignError(f"the seed must be a whole number from 0, not {self.random_state!r}")
        if not isinstance(self.resamples, Integral) or self.resamples < 0 or 0 < self.resamples < 20:
            raise RoleAlignError(f"resamples must be at least 20, or 0 for no intervals, not {self.resamples!r}")
        if not 0 < self.confidence < 1:
            raise RoleAlignError(f"confidence must lie between 0 and 1, such as 0.95, not {self.confidence!r}")
        if self.unit is not None and self.unit not in _UNITS:
            raise unknown("resampling unit", self.unit, _UNITS)

    @property
    def settings(self) -> Settings:
        return {"resamples": self.resamples, "confidence": self.confidence, "random_state": self.random_state}

    def generator(self) -> np.random.Generator:
        """A fresh generator, so that a figure does not depend on which others were computed before it."""
        return np.random.default_rng(self.random_state)

    def critical_t(self, freedom: float | Floats, tests: int = 1) -> Floats:
        """The two-sided critical t at these degrees of `freedom`, with Bonferroni's correction for `tests`."""
        from scipy import special

        return np.asarray(-special.stdtrit(freedom, (1 - self.confidence) / (2 * tests)))


def units(frame: pd.DataFrame, wanted: str | None, fewest: int = FEWEST_UNITS) -> tuple[str, Integers]:
    """The kind of unit, and each row's unit, numbered from 0.

    Unless one is `wanted`, the kind is the first of document, sentence and proposition that has `fewest` units.
    A proposition that lies in no known document or sentence is a unit of its own.
    """
    by_name = frame["document"].cat.set_categories(sorted(frame["document"].cat.categories))
    frame = frame.assign(document=by_name)  # so that a seed means the same whatever was read first
    for unit in [wanted] if wanted else _UNITS:
        placed = frame[_UNITS[unit][-1]].notna().to_numpy()
        if wanted and not placed.any():
            raise RoleAlignError(f"no argument has a {unit}; resample by proposition instead")
        numbers = frame.groupby(_UNITS[unit], observed=True, dropna=False).ngroup().to_numpy()
        numbers = np.where(placed, numbers, len(frame) + pd.factorize(frame["proposition"])[0])
        if len(pd.unique(numbers[placed])) >= fewest:
            break
    return unit, pd.factorize(numbers, sort=True)[0]


def folds(members: Integers, most: int, rng: np.random.Generator) -> Integers:
    """Deal the distinct `members`, such as documents, at random into at most `most` folds. Gives each row's fold."""
    codes, distinct = pd.factorize(members, sort=True)
    return (rng.permutation(len(distinct)) % most)[codes]


def effective_units(total: float | Floats, squares: float | Floats) -> Floats:
    """Kish's (1965) number of equal units that are worth as much as units of these summed and squared sizes."""
    return np.asarray(total**2 / np.maximum(squares, 1))

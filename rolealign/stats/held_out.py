"""How well a context, such as the verb, predicts labels in documents that were not counted.

Counted on the data themselves, information is too high on average. Measured on held-out data it is too low, since no
model predicts better than the truth (Brown et al. 1992; Bronchain et al. 2019). A scheme gains nothing here by
having many labels.
"""

import math
from typing import NamedTuple

import numpy as np

from rolealign.methods.arrays import Floats, Ints, Mask
from rolealign.stats import measures
from rolealign.stats.counts import cells, representatives

#: The weights of the prior that are tried. An infinite one, which ignores the context, is tried as well.
_PRIORS = 2.0 ** np.arange(-8, 15)


class Information(NamedTuple):
    """Information on the paper's two scales: as symmetric uncertainty, and in bits."""

    u: float
    bits: float

    @classmethod
    def of(cls, bits: float, entropies: float) -> "Information":
        """`entropies` is the sum of the two variables' entropies."""
        return cls(2 * bits / entropies if entropies > 0 else 0.0, bits)


class HeldOut:
    """The mean of log₂ P(label | context) / P(label), with each unit predicted from all the others.

    P(label | context) is smoothed towards P(label) by a Dirichlet prior (MacKay & Peto 1995), whose weight is the one
    that predicts best. Every unit is held out in one pass, by taking its own counts from the totals.
    """

    def __init__(self, labels: Ints, context: Ints, unit: Ints) -> None:
        # A cell is one label in one context in one unit. Its weight is its number of observations.
        pair = cells(labels, context)
        cell = cells(pair, unit)
        self._rows, self._weights = representatives(cell), np.bincount(cell).astype(np.float64)
        self._labels, self._context = labels[self._rows], context[self._rows]
        # The four counts that a prediction needs: of the pair, of the label, of the context, and of everything.
        self._codes = [pair[self._rows], self._labels, self._context, np.zeros_like(self._rows)]
        within = (cells(codes, unit[self._rows]) for codes in self._codes)
        self._in_unit = [np.bincount(codes, self._weights)[codes] for codes in within]
        everything = np.ones(len(self._rows), dtype=bool)
        scaled_pair, in_context = self._training_counts(everything)
        gains = [self._weights @ np.log2((scaled_pair + prior) / (in_context + prior)) for prior in _PRIORS]
        self.prior = float(_PRIORS[np.argmax(gains)]) if max(gains) > 0 else math.inf
        self.information = self._measure(everything)

    def without_each(self, fold: Ints) -> Floats:
        """The `Information` as a row for each fold, which is left out of the counts and the predictions alike."""
        return np.array([self._measure(fold[self._rows] != each) for each in range(int(fold.max()) + 1)])

    def _training_counts(self, kept: Mask) -> tuple[Floats, Floats]:
        """For each cell, count(label, context) / P(label) and count(context), both counted in the other units."""
        weights = self._weights * kept
        pair, label, context, total = (
            (np.bincount(codes, weights)[codes] - in_unit)[kept]
            for codes, in_unit in zip(self._codes, self._in_unit, strict=True)
        )
        return pair * total / np.maximum(label, 1), context.astype(np.float64)

    def _measure(self, kept: Mask) -> Information:
        if math.isinf(self.prior):
            return Information(0.0, 0.0)
        weights, (scaled_pair, in_context) = self._weights[kept], self._training_counts(kept)
        bits = float(weights @ np.log2((scaled_pair + self.prior) / (in_context + self.prior)) / weights.sum())
        entropies = [measures.bits(np.bincount(codes[kept], weights)) for codes in (self._labels, self._context)]
        return Information.of(min(bits, *entropies), sum(entropies))

"""The baselines of a figure: chance, a placebo, and held-out documents."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign.methods import Floats, Ints, Mask
from rolealign.stats import measures
from rolealign.stats.counts import cells, codes_of, representatives

# What labels with no meaning would give: labels that are shuffled, and a placebo scheme.


def expected_information(labels: Ints, context: Ints) -> float:
    """The mean of I(label; context) in bits over every permutation of the labels (Vinh, Epps & Bailey 2010).

    A cell's count is then hypergeometric, and cells with the same margins are alike, so each pair of distinct margins
    is summed once. scikit-learn sums every cell, and offers the sum only inside `adjusted_mutual_info_score`.
    """
    from scipy.special import gammaln

    total = len(labels)
    log_factorial = gammaln(np.arange(total + 1) + 1)

    def log_choose(n: int | Ints, k: int | Ints) -> Floats:
        return np.asarray(log_factorial[n] - log_factorial[k] - log_factorial[n - k])

    (rows, row_times), (columns, column_times) = (
        np.unique(np.unique(codes, return_counts=True)[1], return_counts=True) for codes in (labels, context)
    )
    expected = 0.0
    for row, times in zip(rows, row_times, strict=True):
        least = np.maximum(row + columns - total, 1)
        lengths = np.minimum(row, columns) - least + 1
        column = np.repeat(columns, lengths)
        count = np.arange(lengths.sum()) + np.repeat(least - (lengths.cumsum() - lengths), lengths)
        chance = np.exp(log_choose(row, count) + log_choose(total - row, column - count) - log_choose(total, column))
        information = count / total * np.log2(total * count / (row * column))
        expected += times * float(np.repeat(column_times, lengths) @ (chance * information))
    return max(float(expected), 0.0)


def placebos(frame: pd.DataFrame, first: str, scheme: str, draws: int, rng: np.random.Generator) -> Iterator[Ints]:
    """Labellings that give each pair of a roleset and a label of `first` one label of `scheme` at random.

    It is the label of a random argument with the same label of `first`. So a placebo goes with `first` as the real
    scheme does, and is as consistent within a roleset as a lexicon is, but knows nothing of what the verbs mean. The
    lemma stands in where there is no roleset.
    """
    if not draws:
        return
    base = codes_of(frame[first])
    entry = cells(codes_of(frame["roleset"]) + 1, codes_of(frame["lemma"]) + 1, base)
    pools = codes_of(frame[scheme])[np.argsort(base, kind="stable")]
    sizes = np.bincount(base)
    pool = base[representatives(entry)]
    for _ in range(draws):
        yield pools[(sizes.cumsum() - sizes)[pool] + rng.integers(sizes[pool])][entry]


# How well a context, such as the verb, predicts labels in documents that were not counted.
#
# Counted on the data themselves, information is too high on average. Measured on held-out data it is too low, since no
# model predicts better than the truth (Brown et al. 1992; Bronchain et al. 2019). A scheme gains nothing here by having
# many labels.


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
        self._rows = representatives(cell)
        self._weights = np.bincount(cell).astype(np.float64)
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

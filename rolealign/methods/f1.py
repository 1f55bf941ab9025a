"""Precision, recall and F1, from three counts or from confusion matrices.

scikit-learn scores one set of predictions a call. A resampling or the choice of a penalty scores thousands, which is
far faster on a stack of counts; benchmarks/linking.py measures both.
"""

from typing import NamedTuple

import numpy as np

from rolealign.methods import Floats, Ints

COUNTS = ["correct", "excess", "missed"]


def ratio(part: float | Floats, whole: float | Floats) -> Floats:
    """0 where there is nothing to divide by, as in the official scorers."""
    return np.asarray(part / np.where(whole > 0, whole, 1), dtype=np.float64)


def f1(counts: Floats) -> Floats:
    """From correct, excess and missed in the last axis."""
    correct = counts[..., 0]
    return ratio(2 * correct, 2 * correct + counts[..., 1] + counts[..., 2])


def figures(counts: Floats) -> Floats:
    """F1, precision and recall in the last axis, from correct, excess and missed there."""
    correct = counts[..., 0]
    precision = ratio(correct, correct + counts[..., 1])
    recall = ratio(correct, correct + counts[..., 2])
    return np.stack([f1(counts), precision, recall], axis=-1)


class Counts(NamedTuple):
    """The three counts from which precision, recall and F1 follow. Each of those runs from 0 to 1.

    An argument with a wrong label counts twice: the system's label is excess, and gold's is missed.

    Attributes:
        correct: The number of items that the system has as gold has them.
        excess: The number of the system's items that are not correct.
        missed: The number of gold's items that the system does not have right.

    Examples:
        >>> from rolealign.scoring import Counts
        >>> counts = Counts(correct=3, excess=1, missed=3)
        >>> counts.precision, counts.recall, counts.f1
        (0.75, 0.5, 0.6)
    """

    correct: int
    excess: int
    missed: int

    @property
    def precision(self) -> float:
        """The share of the system's items that are correct."""
        return float(ratio(self.correct, self.correct + self.excess))

    @property
    def recall(self) -> float:
        """The share of gold's items that the system has right."""
        return float(ratio(self.correct, self.correct + self.missed))

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return float(f1(np.array(self)))


def decide(scores: Floats) -> Ints:
    """The best class of each row; a tie goes to the first, whatever rounding made of it."""
    return np.asarray(scores.round(7).argmax(axis=-1))


def confusion(true: Ints, predicted: Ints, n_classes: int, groups: Ints) -> Floats:
    """A matrix, true × predicted, for each of the groups 0, 1, …"""
    shape = (groups.max() + 1, n_classes, n_classes)
    cells = np.ravel_multi_index((groups, true, predicted), shape)
    return np.bincount(cells, minlength=int(np.prod(shape))).reshape(shape).astype(float)


def _counts_by_class(matrices: Floats) -> Floats:
    correct = np.einsum("...ii->...i", matrices)
    predicted = np.einsum("...ij->...j", matrices)
    present = np.einsum("...ij->...i", matrices)
    return np.stack([correct, predicted - correct, present - correct], axis=-1)


def by_class(matrices: Floats) -> Floats:
    """Classes × (F1, precision, recall), with NaN for a class that is neither present nor predicted."""
    counts = _counts_by_class(matrices)
    return np.where(counts.any(axis=-1, keepdims=True), figures(counts), np.nan)


def macro_f1(matrices: Floats) -> Floats:
    """The mean F1 of the classes that are present or predicted."""
    counts = _counts_by_class(matrices)
    return np.asarray(f1(counts).sum(axis=-1) / counts.any(axis=-1).sum(axis=-1))

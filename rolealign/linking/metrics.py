"""Decisions and their scores, from confusion matrices (true × predicted, in the last two axes).

scikit-learn scores one set of predictions a call. The choice of α and the paired test score thousands, which is
far faster on a stack of matrices; benchmarks/linking.py measures both.
"""

import numpy as np

from rolealign.linking.arrays import Floats, Ints


def decide(scores: Floats) -> Ints:
    """The best class of each row; a tie goes to the first, whatever rounding made of it."""
    return np.asarray(scores.round(7).argmax(axis=-1))


def confusion(true: Ints, predicted: Ints, n_classes: int, groups: Ints) -> Floats:
    """One matrix for each of the groups 0, 1, …"""
    shape = (groups.max() + 1, n_classes, n_classes)
    cells = np.ravel_multi_index((groups, true, predicted), shape)
    return np.bincount(cells, minlength=int(np.prod(shape))).reshape(shape).astype(float)


def by_class(counts: Floats) -> Floats:
    """Classes × (F1, precision, recall), with NaN for a class that is neither present nor predicted."""
    right, present, predicted = np.einsum("...ii->...i", counts), counts.sum(axis=-1), counts.sum(axis=-2)
    scores = right[..., None] / np.stack([(present + predicted) / 2, predicted, present], axis=-1).clip(0.5)
    return np.where((present + predicted)[..., None] > 0, scores, np.nan)


def macro_f1(counts: Floats) -> Floats:
    """The mean F1 of the classes that are present or predicted."""
    right, involved = np.einsum("...ii->...i", counts), np.einsum("...ij->...i", counts + counts.mT)
    return np.asarray(np.einsum("...i->...", 2 * right / involved.clip(1)) / np.count_nonzero(involved, axis=-1))

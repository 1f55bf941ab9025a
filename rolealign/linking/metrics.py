"""Decisions and their scores, from confusion matrices (true × predicted, in the last two axes)."""

import numpy as np

from rolealign.linking.arrays import Floats, Ints


def decide(scores: Floats) -> Ints:
    """The best class of each row; a tie goes to the first, whatever rounding made of it."""
    return scores.round(7).argmax(axis=1)  # type: ignore[no-any-return]


def confusion(true: Ints, predicted: Ints, n_classes: int, groups: Ints) -> Floats:
    """One matrix for each of the groups 0, 1, …"""
    counts = np.zeros((groups.max() + 1, n_classes, n_classes))
    np.add.at(counts, (groups, true, predicted), 1.0)
    return counts


def by_class(counts: Floats) -> dict[str, Floats]:
    """F1, precision and recall. A class that is neither present nor predicted has no score (NaN)."""
    right, true, predicted = np.diagonal(counts, axis1=-2, axis2=-1), counts.sum(-1), counts.sum(-2)
    absent = np.where(true + predicted == 0, np.nan, 0)
    return {
        "f1": 2 * right / (true + predicted).clip(1) + absent,
        "precision": right / predicted.clip(1) + absent,
        "recall": right / true.clip(1) + absent,
    }


def macro_f1(counts: Floats) -> Floats:
    """The mean F1 of the classes that have one."""
    return np.nanmean(by_class(counts)["f1"], axis=-1)  # type: ignore[no-any-return]

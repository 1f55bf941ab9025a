"""Folds for cross-validation, each of which holds its documents, clauses or verbs whole."""

import heapq

import numpy as np

from rolealign.methods.arrays import Ints


def deal(groups: Ints, n_folds: int, rng: np.random.Generator, labels: Ints | None = None) -> Ints:
    """A fold for each row, given its group. With fewer groups than `n_folds`, each group is a fold.

    Without `labels`, every fold gets as many groups as the others, at random. With them, groups go, largest first, to
    the fold with the fewest rows. Those with the same counts of each label follow one another in random order, so
    every fold gets its share of them.

    scikit-learn's `GroupKFold` fills folds by the same rule, but several times more slowly (benchmarks/linking.py).
    Before version 1.9 it also orders groups of one size arbitrarily, so a seed would not fix the folds.
    """
    distinct, group = np.unique(groups, return_inverse=True)
    counts = np.ones((len(distinct), 1), dtype=int)
    if labels is not None:
        counts = np.zeros((len(distinct), labels.max() + 1), dtype=int)
        np.add.at(counts, (group, labels), 1)
    sizes = counts.sum(axis=1)
    order = np.lexsort([rng.permutation(len(counts)), *counts.T, -sizes])
    filled = [(0, fold) for fold in range(n_folds)]
    assigned = []
    for size in sizes[order].tolist():
        rows, fold = filled[0]
        heapq.heapreplace(filled, (rows + size, fold))
        assigned.append(fold)
    return np.array(assigned, dtype=np.int64)[np.argsort(order)][group]

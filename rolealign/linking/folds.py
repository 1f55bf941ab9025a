"""Stratified folds that keep groups whole."""

import heapq

import numpy as np

from rolealign.linking.arrays import Ints


def deal(labels: Ints, groups: Ints, n_folds: int, rng: np.random.Generator) -> Ints:
    """A fold for each row. With fewer groups than `n_folds`, each group is a fold.

    Groups go, largest first, to the fold with the fewest rows. Those with the same counts of each label
    follow one another in random order, so every fold gets its share of them.
    """
    _, group = np.unique(groups, return_inverse=True)
    counts = np.zeros((group.max() + 1, labels.max() + 1), dtype=int)
    np.add.at(counts, (group, labels), 1)
    sizes = counts.sum(axis=1)
    order = np.lexsort([rng.permutation(len(counts)), *counts.T, -sizes])
    filled = [(0, fold) for fold in range(n_folds)]
    assigned = []
    for size in sizes[order].tolist():
        rows, fold = filled[0]
        heapq.heapreplace(filled, (rows + size, fold))
        assigned.append(fold)
    return np.array(assigned)[np.argsort(order)][group]

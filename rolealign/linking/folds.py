"""Folds for cross-validation: stratified, and with every pair, clause or verb whole."""

import heapq
from collections.abc import Hashable, Iterable
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from rolealign.errors import RoleAlignError
from rolealign.linking.arrays import Ints, Mask
from rolealign.linking.scopes import Items
from rolealign.linking.settings import whole

GROUPS = ("clause", "verb")
#: An outer training set must still fill two inner folds.
FEWEST = 3
#: A number of folds, or each argument's fold by its id.
Folds: TypeAlias = int | Iterable[Hashable]


class TooFewError(RoleAlignError):
    """The corpus is too small for this experiment."""


class Split(NamedTuple):
    """The fold and the group of each item."""

    folds: Ints
    groups: Ints
    n_folds: int
    notices: tuple[str, ...]


def deal(labels: Ints, groups: Ints, n_folds: int, rng: np.random.Generator) -> Ints:
    """A fold for each row. With fewer groups than `n_folds`, each group is a fold.

    Groups go, largest first, to the fold with the fewest rows. Those with the same counts of each label
    follow one another in random order, so every fold gets its share of them.

    scikit-learn's `GroupKFold` fills folds by the same rule, but several times more slowly (benchmarks/linking.py).
    Before version 1.9 it also orders groups of one size arbitrarily, so a seed would not fix the folds.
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


def inner_folds(items: Items, groups: Ints, training: Mask, n_folds: int, seed: int) -> Ints:
    """A fold for each item of `training`, and −1 for the others."""
    folds = np.full(len(training), -1)
    folds[training] = deal(items.labels[training], groups[training], n_folds, np.random.default_rng(seed))
    return folds


def verbs(frame: pd.DataFrame) -> pd.Series:
    """A number for each lemma. A clause without a lemma counts as a verb of its own."""
    codes = pd.factorize(frame["lemma"])[0]
    return pd.Series(np.where(codes >= 0, codes, -1 - pd.factorize(frame["proposition"])[0]), frame.index)


def groups_of(frame: pd.DataFrame, items: Items, group: str | None) -> Ints:
    if group is None:
        return items.units
    return (items.clause if group == "clause" else verbs(frame).to_numpy())[items.rows]


def most_folds(frame: pd.DataFrame, items: Items, group: str | None) -> int:
    """How many groups hold a subject, or a non-subject, whichever is fewer."""
    groups = groups_of(frame, items, group)
    subject = frame["position"].isin(["subject"]).to_numpy()[items.rows]
    possible = min(len(np.unique(groups[side])) for side in (subject, ~subject))
    if possible < FEWEST:
        raise TooFewError(
            f"cross-validation needs subjects and non-subjects in at least {FEWEST} {group or 'clause'}s,"
            f" and there are {possible}; add data"
        )
    return possible


def _given(folds: Iterable[Hashable], frame: pd.DataFrame, items: Items, groups: Ints) -> Ints:
    by_argument = (folds if isinstance(folds, pd.Series) else pd.Series(list(folds))).reindex(frame.index)
    if by_argument.isna().any():
        raise RoleAlignError("`folds` must be a number, or give a fold for every argument by its id")
    codes = pd.factorize(by_argument, sort=True)[0]
    chosen = codes[items.rows]
    if (chosen != codes[items.partners]).any() or pd.Series(chosen).groupby(groups).nunique().max() > 1:
        raise RoleAlignError("`folds` parts a pair, clause or verb that must stay whole; give it one fold")
    if len(np.unique(chosen)) < 2:
        raise RoleAlignError("`folds` must name at least two folds")
    return np.unique(chosen, return_inverse=True)[1]


def split(frame: pd.DataFrame, items: Items, folds: Folds, group: str | None, seed: int) -> Split:
    """`folds` is how many to deal, fewer if the data are too few, or else each argument's own."""
    possible, groups = most_folds(frame, items, group), groups_of(frame, items, group)
    if isinstance(folds, Iterable) and pd.api.types.is_list_like(folds):
        given = _given(folds, frame, items, groups)
        return Split(given, groups, int(given.max()) + 1, ())
    asked = whole("folds", folds, 2)
    n_folds = min(asked, possible)
    notice = f"The data fill only {n_folds} folds, not {asked}, so the scores are rough."
    dealt = deal(items.labels, groups, n_folds, np.random.default_rng(seed))
    return Split(dealt, groups, n_folds, (notice,) if n_folds < asked else ())

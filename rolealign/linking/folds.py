"""Folds for cross-validation: stratified, and with every pair, clause or verb whole."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from rolealign.errors import RoleAlignError, whole
from rolealign.linking.scopes import Items
from rolealign.methods.arrays import Ints, Mask
from rolealign.methods.folds import deal
from rolealign.methods.resampling import units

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


def inner_folds(items: Items, groups: Ints, training: Mask, n_folds: int, seed: int) -> Ints:
    """A fold for each item of `training`, and −1 for the others."""
    folds = np.full(len(training), -1)
    folds[training] = deal(groups[training], n_folds, np.random.default_rng(seed), items.labels[training])
    return folds


def groups_of(frame: pd.DataFrame, items: Items, group: str | None) -> Ints:
    """For each item, what it must share a fold with."""
    return items.units if group is None else units(frame, group)[1][items.rows]


def most_folds(frame: pd.DataFrame, items: Items, group: str | None) -> int:
    """How many groups hold a subject, or a non-subject, whichever is fewer."""
    groups = groups_of(frame, items, group)
    subject = frame["position"].isin(["subject"]).to_numpy()[items.rows]
    possible = min(len(np.unique(groups[side])) for side in (subject, ~subject))
    if possible < FEWEST:
        unit = (group or "clause").removesuffix("s")
        raise TooFewError(
            f"cross-validation needs subjects and non-subjects in at least {FEWEST} {unit}s,"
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
    dealt = deal(groups, n_folds, np.random.default_rng(seed), items.labels)
    return Split(dealt, groups, n_folds, (notice,) if n_folds < asked else ())

"""What a classifier is asked, and the folds in which it is tested."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse import csr_array

from rolealign.base.errors import RoleAlignError, whole
from rolealign.methods import Floats, Ints, Mask
from rolealign.methods.resampling import deal, units

# What a classifier is asked: about one argument, about a pair, or about a whole clause.


SCOPES = ("local", "global", "sequence")
LOCAL_CLASSES = ("non-subject", "subject")
PAIR_CLASSES = ("reversed", "true")


class Instances(NamedTuple):
    """What is classified: some `rows` of a frame, with their true classes (`labels`, which index `classes`).

    `partners` holds a pair's second argument, and otherwise repeats `rows`. Items of one unit never part
    across folds. `clause` numbers the clause of each row of the frame.
    """

    scope: str
    clause: Ints
    rows: Ints
    partners: Ints
    labels: Ints
    units: Ints
    classes: tuple[str, ...]

    @property
    def mirrored(self) -> bool:
        """Whether each item has a twin with the arguments swapped and the other answer."""
        return self.scope == "global"


def clauses(frame: pd.DataFrame) -> Ints:
    """Each row's clause, numbered from 0."""
    return np.asarray(pd.factorize(frame["proposition"])[0])


def pairs(clause: Ints) -> tuple[Ints, Ints]:
    """Every ordered pair of different rows within a clause."""
    order = np.argsort(clause, kind="stable")
    sizes = np.bincount(clause)
    first = np.repeat(np.arange(len(clause)), sizes[clause])
    within = np.arange(len(first)) - np.searchsorted(first, first)
    second = order[(sizes.cumsum() - sizes)[clause[first]] + within]
    return first[first != second], second[first != second]


def items_of(frame: pd.DataFrame, scope: str) -> Instances:
    """Local: subject or not. Global: true or reversed pair. Sequence: subject, object or oblique."""
    rows = np.arange(len(frame))
    subject = frame["position"].isin(["subject"]).to_numpy()
    clause = clauses(frame)
    if scope == "local":
        return Instances(scope, clause, rows, rows, subject.astype(int), rows, LOCAL_CLASSES)
    if scope == "global":
        first, second = pairs(clause)
        true = subject[first] & ~subject[second]
        # Each true pair, and then each of them reversed.
        rows = np.append(first[true], second[true])
        partners = np.append(second[true], first[true])
        units = np.tile(np.arange(true.sum()), 2)
        return Instances(scope, clause, rows, partners, np.repeat([1, 0], true.sum()), units, PAIR_CLASSES)
    position = frame["position"].replace("indirect_object", "object")
    classes = tuple(name for name in ("subject", "object", "oblique") if position.isin([name]).any())
    return Instances(scope, clause, rows, rows, pd.Index(classes).get_indexer(pd.Index(position)), clause, classes)


def questions(frame: pd.DataFrame, scope: str, classes: tuple[str, ...]) -> Instances:
    """Items without answers, for arguments whose positions are not known."""
    clause = clauses(frame)
    rows: Ints = np.arange(len(frame))
    rows, partners = pairs(clause) if scope == "global" else (rows, rows)
    return Instances(scope, clause, rows, partners, np.empty(0, dtype=int), clause[rows], classes)


def in_context(features: csr_array, items: Instances) -> csr_array:
    """The features of each item.

    In a sequence an argument sees the sum and the number of the others, never their order: word order
    would give the answer away.
    """
    if items.scope == "local":
        return features
    if items.scope == "global":
        return sparse.hstack([features[items.rows], features[items.partners]], format="csr")
    first, second = pairs(items.clause)
    others = sparse.csr_array((np.ones(len(first)), (first, second)), shape=(len(items.clause), len(items.clause)))
    number = sparse.csr_array(others.sum(axis=1)[:, None])
    return sparse.hstack([features, others @ features, number], format="csr")


def feature_names(names: Sequence[str], scope: str) -> list[str]:
    """The names of the columns of `in_context`."""
    if scope == "sequence":
        return [*names, *(f"{name} (others)" for name in names), "(number of others)"]
    return [*names, *(f"{name} (second)" for name in names if scope == "global")]


def best_in_clause(scores: Floats, clause: Ints, seed: int) -> Mask:
    """Marks the highest row of each clause. Lots break ties, since the rows' order is the word order."""
    order = np.lexsort([np.random.default_rng(seed).permutation(len(clause)), -scores.round(7), clause])
    marked = np.zeros(len(clause), dtype=bool)
    marked[order[np.unique(clause[order], return_index=True)[1]]] = True
    return marked


def subject_by_pairs(probabilities: Floats, items: Instances, seed: int) -> tuple[Floats, Ints]:
    """An argument is the subject if it comes first in a true pair with each of the others.

    Gives each argument's probabilities of non-subject and subject, and its class.
    """
    wins = np.bincount(items.rows, np.log(probabilities[:, 1].clip(1e-12)), len(items.clause)).astype(float)
    share = np.exp(wins - pd.Series(wins).groupby(items.clause).transform("max").to_numpy())
    share /= np.bincount(items.clause, share)[items.clause]
    return np.column_stack([1 - share, share]), best_in_clause(wins, items.clause, seed).astype(int)


def one_subject(probabilities: Floats, clause: Ints, seed: int) -> tuple[Floats, Ints]:
    """Condition on each clause having exactly one subject (class 0).

    Gives each argument's probabilities, and its class in the clause's likeliest sequence.
    """
    subject = probabilities[:, 0].clip(1e-12)
    rest = probabilities[:, 1:].clip(1e-12)
    chosen = best_in_clause(np.log(subject / rest.max(axis=1)), clause, seed)
    odds = subject / rest.sum(axis=1)
    share = odds / np.bincount(clause, odds)[clause]
    marginal = np.column_stack([share, rest * ((1 - share) / rest.sum(axis=1))[:, None]])
    return marginal, np.where(chosen, 0, 1 + rest.argmax(axis=1))


# Folds for cross-validation: stratified, and with every pair, clause or verb whole.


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


def inner_folds(items: Instances, groups: Ints, training: Mask, n_folds: int, seed: int) -> Ints:
    """A fold for each item of `training`, and −1 for the others."""
    folds = np.full(len(training), -1)
    folds[training] = deal(groups[training], n_folds, np.random.default_rng(seed), items.labels[training])
    return folds


def groups_of(frame: pd.DataFrame, items: Instances, group: str | None) -> Ints:
    """For each item, what it must share a fold with."""
    return items.units if group is None else units(frame, group)[1][items.rows]


def most_folds(frame: pd.DataFrame, items: Instances, group: str | None) -> int:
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


def _given(folds: Iterable[Hashable], frame: pd.DataFrame, items: Instances, groups: Ints) -> Ints:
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


def split(frame: pd.DataFrame, items: Instances, folds: Folds, group: str | None, seed: int) -> Split:
    """`folds` is how many to deal, fewer if the data are too few, or else each argument's own."""
    possible = most_folds(frame, items, group)
    groups = groups_of(frame, items, group)
    if isinstance(folds, Iterable) and pd.api.types.is_list_like(folds):
        given = _given(folds, frame, items, groups)
        return Split(given, groups, int(given.max()) + 1, ())
    asked = whole("folds", folds, 2)
    n_folds = min(asked, possible)
    notice = f"The data fill only {n_folds} folds, not {asked}, so the scores are rough."
    dealt = deal(groups, n_folds, np.random.default_rng(seed), items.labels)
    return Split(dealt, groups, n_folds, (notice,) if n_folds < asked else ())

"""What a classifier is asked: about one argument, about a pair, or about a whole clause."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse import csr_array

from rolealign.methods.arrays import Floats, Ints, Mask

SCOPES = ("local", "global", "sequence")
LOCAL_CLASSES = ("non-subject", "subject")
PAIR_CLASSES = ("reversed", "true")


class Items(NamedTuple):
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


def items_of(frame: pd.DataFrame, scope: str) -> Items:
    """Local: subject or not. Global: true or reversed pair. Sequence: subject, object or oblique."""
    rows = np.arange(len(frame))
    subject = frame["position"].isin(["subject"]).to_numpy()
    clause = clauses(frame)
    if scope == "local":
        return Items(scope, clause, rows, rows, subject.astype(int), rows, LOCAL_CLASSES)
    if scope == "global":
        first, second = pairs(clause)
        true = subject[first] & ~subject[second]
        # Each true pair, and then each of them reversed.
        rows = np.append(first[true], second[true])
        partners = np.append(second[true], first[true])
        units = np.tile(np.arange(true.sum()), 2)
        return Items(scope, clause, rows, partners, np.repeat([1, 0], true.sum()), units, PAIR_CLASSES)
    position = frame["position"].replace("indirect_object", "object")
    classes = tuple(name for name in ("subject", "object", "oblique") if position.isin([name]).any())
    return Items(scope, clause, rows, rows, pd.Index(classes).get_indexer(pd.Index(position)), clause, classes)


def questions(frame: pd.DataFrame, scope: str, classes: tuple[str, ...]) -> Items:
    """Items without answers, for arguments whose positions are not known."""
    clause = clauses(frame)
    rows: Ints = np.arange(len(frame))
    rows, partners = pairs(clause) if scope == "global" else (rows, rows)
    return Items(scope, clause, rows, partners, np.empty(0, dtype=int), clause[rows], classes)


def in_context(features: csr_array, items: Items) -> csr_array:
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


def subject_by_pairs(probabilities: Floats, items: Items, seed: int) -> tuple[Floats, Ints]:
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

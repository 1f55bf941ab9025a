"""A role labeller that needs only counts, after Gildea & Jurafsky (2002).

It estimates P(label | features) from relative frequencies, and backs off from more features to fewer with the weights
of Witten & Bell (1991). It has nothing to tune, so it treats every scheme alike.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign.methods.arrays import Floats, Ints, Mask
from rolealign.stats.counts import cells, codes_of, representatives


class Guesses(NamedTuple):
    """Each argument's label by syntax alone, and by syntax and the verb."""

    from_syntax: Ints
    with_verb: Ints


def syntactic_features(frame: pd.DataFrame, *, marker: bool) -> list[Ints]:
    """Ever finer contexts: the function; with the voice and the side of the predicate; with the marker too.

    A missing value is a value like any other. The label's own `preposition` is no feature, as it would give the label
    away.
    """
    function, voice, marked = (codes_of(frame[column]) + 1 for column in ("function", "voice", "marker"))
    clause = cells(function, voice, codes_of(frame["position"] < frame["predicate"]) + 1)
    return [function, clause, cells(clause, marked) if marker else clause]


class Labeller:
    """Labels the arguments of each fold from the counts of the others.

    `verb_seen` is whether each argument's verb occurs in another fold.
    """

    def __init__(self, syntax: list[Ints], verb: Ints, fold: Ints) -> None:
        # Arguments with the same features in the same fold get the same label, so each such case is labelled once.
        self._case = cells(syntax[-1], verb, fold)
        first = representatives(self._case)
        verb, fold, syntax = verb[first], fold[first], [context[first] for context in syntax]
        self._prior = _Context(np.zeros_like(fold), fold)
        self._syntax = [_Context(context, fold) for context in syntax]
        self._verb = _Context(verb, fold)
        self._both = [_Context(cells(verb, context), fold) for context in syntax]
        cases = self._verb.training_counts(np.ones((len(first), 1)))
        self.verb_seen: Mask = (cases[self._verb.codes, 0] > 0)[self._case]

    def guess(self, labels: Ints) -> Guesses:
        shape = int(self._case.max()) + 1, int(labels.max()) + 1
        counts = np.bincount(self._case * shape[1] + labels, minlength=shape[0] * shape[1]).reshape(shape).astype(float)
        prior = self._prior.smoothed(counts, np.full(shape, 1 / shape[1]))
        from_syntax, with_verb = prior, self._verb.smoothed(counts, prior)
        for context, both in zip(self._syntax, self._both, strict=True):
            coarser, from_syntax = from_syntax, context.smoothed(counts, from_syntax)
            # Where the verb is new to this context, the added features shift its odds as they shift any verb's.
            shifted = with_verb * from_syntax / coarser
            with_verb = both.smoothed(counts, shifted / shifted.sum(axis=1, keepdims=True))
        return Guesses(*(chances.argmax(axis=1)[self._case] for chances in (from_syntax, with_verb)))


class _Context:
    """Some features of each case. `codes` numbers their values apart for each fold."""

    def __init__(self, values: Ints, fold: Ints) -> None:
        from scipy import sparse

        self.codes = cells(values, fold)
        self._values = values[representatives(self.codes)]
        self._by_code, self._by_value = (
            sparse.csr_array((np.ones(len(codes)), (codes, np.arange(len(codes)))))
            for codes in (self.codes, self._values)
        )

    def training_counts(self, counts: Floats) -> Floats:
        """For each code, the sum of the cases' `counts` that have the same value in another fold."""
        in_fold = self._by_code @ counts
        return np.asarray(np.asarray(self._by_value @ in_fold)[self._values] - in_fold)

    def smoothed(self, counts: Floats, fallback: Floats) -> Floats:
        """P(label) for each case. The more distinct labels its context has had, the more the fallback weighs."""
        seen = self.training_counts(counts)
        weight = np.maximum(np.count_nonzero(seen, axis=1, keepdims=True), 1)
        total = seen.sum(axis=1, keepdims=True) + weight
        return np.asarray((seen / total)[self.codes] + (weight / total)[self.codes] * fallback)

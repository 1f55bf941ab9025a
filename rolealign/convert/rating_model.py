"""The model that predicts proto-role ratings, in two steps (stacking).

A ridge regression scores each argument for every property. A logistic regression for each property then turns all the
scores into a probability. It is fitted on scores of arguments that the first step did not see, which calibrates it.
Both steps also see each training argument with some evidence left out, as corpora differ in the layers that they have.
"""

from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import pandas as pd
from scipy import sparse
from sklearn.linear_model import LogisticRegression, Ridge

from rolealign.convert.policies import THRESHOLD
from rolealign.convert.rating_features import RatingFeatures, thinned
from rolealign.graph import tables
from rolealign.graph.rating_sources import HIGH
from rolealign.methods import Floats
from rolealign.methods.resampling import deal

_PENALTY = 15
#: The weight, in the first step, of an argument's copy with some evidence left out.
_THINNED = 0.25
_FOLDS = 4
_BATCH = 50_000


class Predictions(NamedTuple):
    """A row for each argument and a column for each property. `probability` is that of a high rating."""

    ratings: npt.NDArray[np.int8]
    probability: Floats


def _flags(frame: pd.DataFrame, training: pd.DataFrame) -> Floats:
    """For each argument, what makes the first step less sure: an unseen lemma or roleset, and missing evidence."""
    unseen = [~frame[name].isin(training[name].dropna().unique()) for name in ("lemma", "roleset")]
    return np.column_stack([*unseen, frame[["function", "propbank", "head_tag"]].isna()]).astype(float)


class RatingModel:
    """Fitted to the `evidence` of some arguments and their `ratings`, which has a column for each property."""

    def __init__(self, features: RatingFeatures, evidence: pd.DataFrame, ratings: npt.NDArray[np.int8]) -> None:
        random = np.random.default_rng(0)
        self._training = evidence
        both = pd.concat([evidence, thinned(evidence, random)], ignore_index=True)
        self._matrix = features.fitted(both)
        matrix, ratings = self._matrix(both), np.tile(ratings, (2, 1))
        targets = np.hstack([ratings >= HIGH, ratings > 0]).astype(float)
        weights = np.repeat([1, _THINNED], len(evidence))

        def ridge(rows: tables.Mask) -> Ridge:
            model = Ridge(_PENALTY, solver="sparse_cg", tol=0.003)
            return model.fit(matrix[rows], targets[rows], weights[rows])

        fold = np.tile(deal(np.arange(len(evidence)), _FOLDS, random), 2)
        scores = np.zeros(targets.shape)
        flags = np.zeros_like(_flags(both, both))
        for held_out in (fold == number for number in range(_FOLDS)):
            scores[held_out] = ridge(~held_out).predict(matrix[held_out])
            flags[held_out] = _flags(both[held_out], both[~held_out])
        self._ridge = ridge(fold >= 0)
        self._calibrations = [
            self._calibration(self._inputs(scores, flags, n), column >= HIGH) for n, column in enumerate(ratings.T)
        ]
        levels = (ratings[:, :, None] == np.arange(6)).reshape(len(ratings), -1)
        self._levels = Ridge().fit(scores, levels.astype(float))

    @staticmethod
    def _inputs(scores: Floats, flags: Floats, number: int) -> Floats:
        score = scores[:, [number]]
        return np.hstack([scores, 3 * score, flags, flags * score])

    @staticmethod
    def _calibration(inputs: Floats, high: tables.Mask) -> LogisticRegression:
        """One high and one low rating are assumed beforehand, so that a property may have had only one kind."""
        inputs = np.vstack([inputs, np.tile(inputs.mean(axis=0), (2, 1))])
        weights = np.append(np.full(len(high), 0.5), [1, 1])  # each argument is there twice
        return LogisticRegression(solver="newton-cholesky").fit(inputs, np.append(high, [False, True]), weights)

    def _predict(self, matrix: sparse.csr_matrix, flags: Floats) -> Predictions:
        scores = self._ridge.predict(matrix)
        probability = np.column_stack(
            [each.predict_proba(self._inputs(scores, flags, n))[:, 1] for n, each in enumerate(self._calibrations)]
        )
        levels = self._levels.predict(scores).reshape(*probability.shape, -1)
        low = levels[..., :HIGH].argmax(axis=2)
        high = HIGH + levels[..., HIGH:].argmax(axis=2)
        return Predictions(np.where(probability >= THRESHOLD, high, low).astype(np.int8), probability)

    def predict(self, evidence: pd.DataFrame) -> Predictions:
        """The likelier of 4 and 5 where a property is predicted to hold, and else the likeliest of 0 to 3."""
        batches = (evidence.iloc[start : start + _BATCH] for start in range(0, len(evidence), _BATCH))
        predictions = [self._predict(self._matrix(each), _flags(each, self._training)) for each in batches]
        return Predictions(*map(np.concatenate, zip(*predictions, strict=True)))

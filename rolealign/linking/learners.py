"""The classifier of a linking theory."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import NamedTuple, Protocol

import numpy as np
from scipy.sparse import csr_array
from sklearn import exceptions
from sklearn.base import BaseEstimator, clone, is_classifier

from rolealign.base.errors import RoleAlignError
from rolealign.linking import maxent
from rolealign.linking.scopes import Instances
from rolealign.methods import Floats, Ints, Mask

# The error of an estimator that was not fitted.


class NotFittedError(RoleAlignError, exceptions.NotFittedError):  # type: ignore[misc]
    """A model was used before `fit`. This is both a `RoleAlignError` and scikit-learn's `NotFittedError`.

    Examples:
        >>> from rolealign import linking
        >>> try:
        ...     linking.Sprolim().profiles()
        ... except linking.NotFittedError as error:
        ...     print(error)
        this Sprolim has not been fitted; call fit(corpus) or Sprolim.open(path)
    """


# The classifier of a linking theory: the paper's maximum entropy model, or any of scikit-learn's.


#: The paper's grid for the weight of the L2 penalty.
ALPHAS = (0.01, 0.1, 1.0, 2.0, 5.0, 10.0)
#: The values to try for each setting of a scikit-learn classifier.
Grid = Mapping[str, Sequence[object]]


class Fitted(Protocol):
    """A classifier that has been fitted to one training set."""

    def probabilities(self, features: csr_array, items: Instances, rows: Mask) -> Floats:
        """Each class's probability for the `rows` of the items."""

    @property
    def coefficients(self) -> Floats | None: ...

    @property
    def chosen(self) -> dict[str, object]: ...


Job = Callable[[], Sequence[Fitted]]


class Learner(ABC):
    """A classifier and the settings among which its inner cross-validation chooses."""

    @abstractmethod
    def describe(self) -> dict[str, object]: ...

    @abstractmethod
    def jobs(self, features: csr_array, items: Instances, splits: Sequence[Ints], seed: int) -> list[Job]:
        """Jobs that together fit a classifier for each split: an inner fold for each item, or −1 to leave it out."""


@dataclass(frozen=True)
class MaximumEntropy(Learner):
    alphas: Sequence[float] = ALPHAS

    def __post_init__(self) -> None:
        listed = np.ndim(self.alphas) == 1 and len(self.alphas) > 0
        if not listed or not all(isinstance(a, Real) and 0 < float(a) < np.inf for a in self.alphas):
            raise RoleAlignError(f"alphas must be a list of positive numbers, not {self.alphas!r}")

    def describe(self) -> dict[str, object]:
        return {"classifier": "L2 maximum entropy", "alphas": [float(alpha) for alpha in self.alphas]}

    def jobs(self, features: csr_array, items: Instances, splits: Sequence[Ints], seed: int) -> list[Job]:
        problem = maxent.Problem(features, len(items.classes), mirrored=items.mirrored)
        size = max(1, problem.room() // (len(self.alphas) * (int(splits[0].max()) + 1)))
        fit = partial(maxent.fit, problem, items.labels, self.alphas)
        return [partial(fit, splits[start : start + size]) for start in range(0, len(splits), size)]


class _FittedForeign(NamedTuple):
    estimator: BaseEstimator
    n_classes: int
    chosen: dict[str, object]

    def probabilities(self, features: csr_array, items: Instances, rows: Mask) -> Floats:
        """A classifier without probabilities gives its choice a probability of 1."""
        asked = features[np.flatnonzero(rows)].toarray()
        if not hasattr(self.estimator, "predict_proba"):
            return np.asarray(np.eye(self.n_classes)[self.estimator.predict(asked)])
        result = np.zeros((len(asked), self.n_classes))
        result[:, self.estimator.classes_] = self.estimator.predict_proba(asked)
        return result

    @property
    def coefficients(self) -> Floats | None:
        if not hasattr(self.estimator, "coef_") or len(self.estimator.classes_) < self.n_classes:
            return None
        return np.atleast_2d(self.estimator.coef_)


@dataclass(frozen=True, eq=False)
class Foreign(Learner):
    """A classifier of scikit-learn's."""

    classifier: BaseEstimator
    grid: Grid | None

    def describe(self) -> dict[str, object]:
        return {"classifier": repr(self.classifier), "grid": self.grid}

    def jobs(self, features: csr_array, items: Instances, splits: Sequence[Ints], seed: int) -> list[Job]:
        return [partial(self._fit, features, items, folds, seed) for folds in splits]

    def _fit(self, features: csr_array, items: Instances, folds: Ints, seed: int) -> list[Fitted]:
        from sklearn.model_selection import GridSearchCV, PredefinedSplit

        estimator = seeded(self.classifier, seed)
        train = np.flatnonzero(folds >= 0)
        known = (features[train].toarray(), items.labels[train])
        try:
            if not self.grid:
                return [_FittedForeign(estimator.fit(*known), len(items.classes), {})]
            inner = PredefinedSplit(folds[train])
            search = GridSearchCV(estimator, self.grid, scoring="f1_macro", cv=inner, error_score="raise").fit(*known)
        except (TypeError, ValueError) as error:
            raise RoleAlignError(f"{type(estimator).__name__} could not be fitted: {error}") from error
        return [_FittedForeign(search.best_estimator_, len(items.classes), search.best_params_)]


def seeded(estimator: BaseEstimator, seed: int) -> BaseEstimator:
    """A new copy of `estimator`, with `seed` wherever it has none of its own."""
    unseeded = [k for k, v in estimator.get_params().items() if k.endswith("random_state") and v is None]
    return clone(estimator).set_params(**dict.fromkeys(unseeded, seed))


def learner_of(classifier: object, grid: Grid | None, alphas: Sequence[float]) -> Learner:
    """The user's `classifier` with its `grid`, or else maximum entropy with these `alphas`."""
    built_in = MaximumEntropy(alphas)
    if classifier is None or isinstance(classifier, Learner):
        if grid is not None:
            raise RoleAlignError("`grid` tunes a `classifier` of your own; the built-in one has `alphas`")
        return classifier or built_in
    if not isinstance(classifier, BaseEstimator) or not is_classifier(classifier):
        raise RoleAlignError("`classifier` must be a scikit-learn classifier, such as LinearSVC()")
    return Foreign(classifier, grid)

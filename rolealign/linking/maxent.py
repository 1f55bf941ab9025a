"""L2 maximum entropy by Newton's method on distinct rows, with α chosen by cross-validation.

The objective is scikit-learn's `LogisticRegression` with `C = 1 / α`: the negative log-likelihood plus
α/2 times the squared weights, the intercept left free. Nested cross-validation fits hundreds of such models
to the same rows, so they are solved as one stack. `GridSearchCV` gives the same scores many times more slowly
(benchmarks/linking.py).
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from scipy import linalg, sparse, special
from scipy.sparse import csr_array

from rolealign.methods import Floats, Ints, Mask
from rolealign.methods.f1 import decide, macro_f1

if TYPE_CHECKING:  # so that a worker needs no pandas
    from rolealign.linking.scopes import Instances

#: Beyond this many weights a Hessian costs more than it saves.
_NEWTON_LIMIT = 250
#: Keeps the intercept finite when a small fold lacks a class.
_INTERCEPT_PENALTY = 1e-7
#: A fit stops when a step changes no logit by this much.
_TOL = 1e-5
#: The tolerance of a fit that is too wide for Newton's method and only serves to choose α.
_ROUGH_TOL = 1e-2
#: The most numbers in one array of a stack of models.
_STACK = 250_000
#: The most products of pairs of features that are held at once.
_PRODUCTS = 8_000_000


class MaxEnt(NamedTuple):
    """A fitted classifier. `weights` has a row for each class, with the intercept last."""

    weights: Floats
    alpha: float

    def probabilities(self, features: csr_array, items: "Instances", rows: Mask) -> Floats:
        return np.asarray(special.softmax((features @ self.weights[:, :-1].T)[rows] + self.weights[:, -1], axis=1))

    @property
    def coefficients(self) -> Floats:
        """As scikit-learn's `coef_`: with two classes, one row that favours the second."""
        return (np.diff(self.weights, axis=0) if len(self.weights) == 2 else self.weights)[:, :-1]

    @property
    def chosen(self) -> dict[str, object]:
        return {"alpha": self.alpha}


class Problem:
    """The distinct rows of some features (`design`), and which of them each item is (`inverse`).

    If `mirrored`, each item has a twin of the other class with the two halves of its features swapped. The weights
    of the halves are then each other's negatives, so only one half is fitted.
    """

    def __init__(self, features: csr_array, n_classes: int, *, mirrored: bool = False) -> None:
        self._mirrored = mirrored
        width = features.shape[1] // 2 if mirrored else features.shape[1]
        #: The penalised optimum's weights sum to zero over the classes, which leaves one direction fewer.
        self._basis = np.array([[-0.5], [0.5]]) if n_classes == 2 else np.asarray(linalg.helmert(n_classes).T)
        self.shape = (n_classes - 1, width + 1)
        self._direction_pairs = np.triu_indices(n_classes - 1)
        self._dense = self.shape[0] * self.shape[1] <= _NEWTON_LIMIT
        rows = features.toarray() if self._dense else features
        if mirrored:
            rows = (rows[:, :width] - rows[:, width:]) / np.sqrt(2)
        # Equal rows have the same random projection, and others almost surely do not.
        key = rows @ np.random.default_rng(0).random(width)
        _, first, self.inverse = np.unique(key, return_index=True, return_inverse=True)
        parts: list[Any] = [rows[first], np.ones((len(first), 1))]
        self.design = np.hstack(parts) if self._dense else sparse.hstack(parts, format="csr")

    def room(self) -> int:
        """How many models are best solved at once."""
        return _STACK // int(max(self.design.shape[0], (self.shape[0] * self.shape[1]) ** 2))

    def count(self, labels: Ints, folds: Ints) -> Floats:
        """Folds × classes × distinct rows. An item of the fold −1 is not counted."""
        shape = (folds.max() + 1, len(self._basis), self.design.shape[0])
        cells = np.ravel_multi_index((folds.clip(0), labels, self.inverse), shape)
        return np.bincount(cells, folds >= 0, int(np.prod(shape))).reshape(shape)

    def _scores(self, weights: Floats) -> Floats:
        """Models × directions × distinct rows."""
        return np.asarray(weights.reshape(-1, self.shape[1]) @ self.design.T).reshape(*weights.shape[:-1], -1)

    def logits(self, weights: Floats) -> Floats:
        """Models × classes × distinct rows."""
        return np.asarray(self._basis @ self._scores(weights))

    def model(self, weights: Floats, alpha: float) -> MaxEnt:
        weights = self._basis @ weights
        if self._mirrored:
            half = weights[:, :-1] / np.sqrt(2)
            weights = np.column_stack([half, -half, np.zeros(len(half))])
        return MaxEnt(weights, float(alpha))

    def _moments(self, scores: Floats) -> tuple[Floats, Floats]:
        """The mean of each direction under the classes' probabilities, and the covariance of each pair."""
        if len(self._basis) == 2:
            mean = 0.5 - 1 / (1 + np.exp(np.minimum(scores, 700)))
            return mean, 0.25 - mean * mean
        probabilities = special.softmax(self._basis @ scores, axis=1)
        a, b = self._direction_pairs
        mean = self._basis.T @ probabilities
        return mean, (self._basis[:, a] * self._basis[:, b]).T @ probabilities - mean[:, a] * mean[:, b]

    def _penalty(self, alphas: Floats) -> Floats:
        penalty = np.repeat(alphas[:, None, None], self.shape[1], axis=2)
        penalty[..., -1] = _INTERCEPT_PENALTY
        return penalty

    def _loss(self, weights: Floats, scores: Floats, totals: Floats, target: Floats, penalty: Floats) -> Floats:
        logits = self._basis @ scores
        top = logits.max(axis=1, keepdims=True)
        normaliser = top + np.log(np.exp(logits - top).sum(axis=1, keepdims=True))
        terms = (penalty * weights**2 / 2, totals * normaliser, -target * scores)
        return np.asarray(np.add.reduce([each.sum(axis=(1, 2)) for each in terms]))

    def _slope(self, weights: Floats, residual: Floats, penalty: Floats) -> Floats:
        return np.asarray(
            (residual.reshape(-1, residual.shape[2]) @ self.design).reshape(weights.shape) + penalty * weights
        )

    def _products(self) -> Iterator[tuple[slice, Floats]]:
        a, b = np.triu_indices(self.shape[1])
        for start in range(0, self.design.shape[0], _PRODUCTS // len(a)):
            rows = slice(start, start + _PRODUCTS // len(a))
            columns = np.ascontiguousarray(self.design[rows].T)
            yield rows, (columns[a] * columns[b]).T

    @cached_property
    def _kept_products(self) -> list[tuple[slice, Floats]]:
        return list(self._products()) if self.design.size * self.shape[1] <= 2 * _PRODUCTS else []

    @cached_property
    def _unfolding(self) -> Ints:
        """Where each cell of a Hessian is among those of pairs of directions × pairs of features."""
        directions, features = (_pair_numbers(size) for size in self.shape)
        return np.asarray(directions[:, None, :, None] * (features.max() + 1) + features[:, None]).ravel()

    def _hessian(self, spread: Floats, penalty: Floats) -> Floats:
        size = self.shape[0] * self.shape[1]
        flat = spread.reshape(-1, spread.shape[2])
        folded = reduce(np.add, (flat[:, rows] @ each for rows, each in self._kept_products or self._products()))
        hessian = folded.reshape(len(spread), -1).take(self._unfolding, axis=1, mode="wrap")
        diagonal = hessian[:, :: size + 1]
        # Beside very large features the penalty is lost in rounding, and two that go together would make it singular.
        diagonal += np.maximum(np.tile(penalty[:, 0], self.shape[0]), 1e-13 * diagonal)
        return np.asarray(hessian.reshape(-1, size, size))

    def _solve_wide(self, counts: Floats, penalty: Floats, start: Floats, tol: float) -> Floats:
        from scipy import optimize

        totals = counts.sum(axis=1, keepdims=True)
        target = self._basis.T @ counts

        def objective(flat: Floats) -> tuple[float, Floats]:
            weights = flat.reshape(start.shape)
            scores = self._scores(weights)
            slope = self._slope(weights, totals * self._moments(scores)[0] - target, penalty)
            return float(self._loss(weights, scores, totals, target, penalty)[0]), slope.ravel()

        optimum = optimize.minimize(
            objective,
            start.ravel(),
            jac=True,
            method="L-BFGS-B",
            options={"gtol": tol, "ftol": tol * 1e-7, "maxiter": 2000},
        )
        return np.asarray(optimum.x).reshape(start.shape)

    def solve(self, counts: Floats, alphas: Floats, start: Floats, tested: Mask | None = None) -> Floats:
        """Each model's weights, from its counts of classes × distinct rows.

        A model stops once a step changes no logit by `_TOL`; the error left is about the square of that change. So
        it also stops once that error could not change its decision on any row that is `tested`.
        """
        penalty = self._penalty(alphas)
        if not self._dense:
            alone = zip(counts[:, None], penalty[:, None], start[:, None], strict=True)
            return np.concatenate([self._solve_wide(*each, _TOL if tested is None else _ROUGH_TOL) for each in alone])
        result = start.copy()
        models = np.arange(len(start))
        weights = start
        scores = self._scores(start)
        totals = counts.sum(axis=1, keepdims=True)
        target = self._basis.T @ counts
        for _ in range(100):
            mean, spread = self._moments(scores)
            slope = self._slope(weights, totals * mean - target, penalty).reshape(len(models), -1, 1)
            step = _solved(self._hessian(totals * spread, penalty), slope).reshape(weights.shape)
            moved = self._scores(step)
            change = np.abs(moved).max(axis=(1, 2))
            # The curvature changes too little over a short step for it to overshoot, so only a long one is checked.
            long = np.flatnonzero(change > 1)
            while len(long):
                data = (totals[long], target[long], penalty[long])
                after = self._loss(weights[long] - step[long], scores[long] - moved[long], *data)
                long = long[after > self._loss(weights[long], scores[long], *data)]
                for each in (step, moved, change):
                    each[long] /= 2
                long = long[change[long] > 1]
            weights = weights - step
            scores = scores - moved
            result[models] = weights
            active = change >= _TOL
            if tested is not None:
                near_a_tie = tested[models] & (self._margins(scores) < change[:, None] ** 2)
                active &= (change > 0.5) | near_a_tie.any(axis=1)
            if not active.any():
                break
            if not active.all():
                models, weights, scores, totals, target, penalty = (
                    each[active] for each in (models, weights, scores, totals, target, penalty)
                )
        return result

    def without(self, held: Floats, counts: Floats, alphas: Floats, path: Floats) -> Floats:
        """Estimate the weights without each fold that is `held`, for each α, from those for all `counts` (`path`).

        This is the infinitesimal jackknife (Jaeckel 1972): a step of Newton's for which all folds share a Hessian.
        """
        if not self._dense:
            return np.tile(path, (len(held), 1, 1))
        mean, spread = self._moments(self._scores(path))
        hessians = self._hessian((counts - held.mean(axis=0)).sum(axis=0) * spread, self._penalty(alphas))
        residual = held.sum(axis=1, keepdims=True) * mean[:, None] - self._basis.T @ held
        slopes = (residual.reshape(-1, held.shape[-1]) @ self.design).reshape(len(path), len(held), -1)
        steps = np.linalg.solve(hessians, slopes.mT).transpose(2, 0, 1).reshape(len(held), *path.shape)
        return (path + steps).reshape(-1, *self.shape)

    def _margins(self, scores: Floats) -> Floats:
        """How near to a tie any two classes are, for each model and row."""
        if len(self._basis) == 2:
            return np.abs(scores[:, 0])
        a, b = np.triu_indices(len(self._basis), 1)
        return np.asarray(np.abs((self._basis[a] - self._basis[b]) @ scores).min(axis=1) / 2)


def _solved(hessians: Floats, slopes: Floats) -> Floats:
    """Newton's steps. On all but small matrices, Cholesky's method one at a time beats NumPy's on the whole stack."""
    if hessians.shape[1] > 12:
        solutions = [linalg.lapack.dposv(a.T, b, lower=True) for a, b in zip(hessians, slopes, strict=True)]
        if not any(failed for _, _, failed in solutions):
            return np.array([step for _, step, _ in solutions])
    return np.linalg.solve(hessians, slopes)


def _pair_numbers(size: int) -> Ints:
    """The place of each pair in `np.triu_indices`, in either order."""
    numbers = np.empty((size, size), dtype=int)
    a, b = np.triu_indices(size)
    numbers[a, b] = numbers[b, a] = np.arange(len(a))
    return numbers


def fit(problem: Problem, labels: Ints, alphas: Sequence[float], splits: Sequence[Ints]) -> list[MaxEnt]:
    """A classifier for each of the `splits`, which give each item an inner fold, or −1 if it is not for training.

    Each has the first α of the best mean macro F1 over its folds.
    """
    by_fold = [problem.count(labels, folds) for folds in splits]
    counts = np.array([each.sum(axis=0) for each in by_fold])
    grid = np.array(alphas, dtype=float)
    zeros = np.zeros((len(splits) * len(grid), *problem.shape))
    paths = problem.solve(counts.repeat(len(grid), axis=0), np.tile(grid, len(splits)), zeros)
    paths = paths.reshape(len(splits), len(grid), *problem.shape)
    scores = np.zeros((len(splits), len(grid)))
    if len(grid) > 1:
        # The inner folds of all splits form one stack, with a model for each fold and α.
        split = np.repeat(np.arange(len(splits)), [len(each) for each in by_fold])
        held = np.concatenate(by_fold)
        start = np.concatenate([problem.without(by_fold[i], counts[i], grid, paths[i]) for i in range(len(splits))])
        training = (counts[split] - held).repeat(len(grid), axis=0)
        tested = held.any(axis=1)
        fitted = problem.solve(training, np.tile(grid, len(held)), start, tested.repeat(len(grid), axis=0))
        # A confusion matrix for each tested row and α, which is then summed over the rows of each fold.
        fold, row = np.nonzero(tested)
        logits = problem.logits(fitted).reshape(len(held), len(grid), held.shape[1], -1)[fold, :, :, row]
        outcomes = held[fold, :, row][:, None, :, None] * np.eye(held.shape[1])[decide(logits)][:, :, None, :]
        np.add.at(scores, split, macro_f1(np.add.reduceat(outcomes, np.searchsorted(fold, np.arange(len(held))))))
    return [
        problem.model(path[best], alphas[best]) for path, best in zip(paths, scores.round(12).argmax(1), strict=True)
    ]

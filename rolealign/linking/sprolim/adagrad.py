"""The paper's solver: projected gradient ascent with AdaGrad's step sizes (Duchi et al. 2011)."""

from collections.abc import Iterator

import numpy as np

from rolealign.linking.sprolim.em import Table
from rolealign.linking.sprolim.likelihood import Fit, Parameters, gradient, random_parameters
from rolealign.methods.arrays import Floats

#: A step size for each field of `Parameters`. The paper gives none; these won a trial on SPR1.0.
RATES = (0.3, 1.0, 1.0, 0.3, 1.0)
#: The slope in a weight grows without bound near zero, and one such slope would stall AdaGrad for good.
_FLOOR = 1e-5
_WINDOW = 50


def onto_simplex(rows: Floats) -> Floats:
    """The nearest rows that are not negative and sum to one (Duchi et al. 2008)."""
    excess = np.sort(rows, axis=1)[:, ::-1].cumsum(axis=1) - 1
    threshold = (excess / np.arange(1, rows.shape[1] + 1)).max(axis=1, keepdims=True)
    return np.asarray(np.maximum(rows - threshold, 0))


def _unconstrained(parameters: Parameters) -> list[Floats]:
    """Cutpoints as the logarithms of their gaps, which keeps them in order."""
    return list(parameters._replace(cutpoints=np.log(np.diff(parameters.cutpoints))))


def ascend(table: Table, start: Parameters, *, max_iter: int, tol: float) -> Iterator[Fit]:
    """Yield the best fit so far after every step, until it gains less than `tol` a step and observation."""
    current = start
    best = Fit(start, -np.inf, 0, False)
    squares = [np.full_like(part, 1e-12) for part in _unconstrained(start)]
    history = []
    total = float(table.totals(np.zeros(1, dtype=int))[0])
    for step in range(1, max_iter + 1):
        score, by_type, by_outcome = (part[0] for part in table.expect(Parameters.stack([current])))
        if score > best.log_likelihood:
            best = Fit(current, float(score), step, False)
        history.append(best.log_likelihood)
        done = step > _WINDOW and history[-1] - history[-1 - _WINDOW] < _WINDOW * tol * total
        yield best._replace(steps=step, converged=done)
        if done:
            return
        slopes = gradient(current, by_type, by_outcome)
        # Only the slope along the simplex counts, and none that points out of it.
        along = slopes.mixtures - by_type.sum(axis=1, keepdims=True)
        along[(current.mixtures <= _FLOOR) & (along < 0)] = 0
        gaps = np.diff(current.cutpoints) * slopes.cutpoints[:0:-1].cumsum()[::-1]
        slopes = slopes._replace(mixtures=along, cutpoints=gaps)
        squares = [total + slope**2 for total, slope in zip(squares, slopes, strict=True)]
        # One step size for a whole mixture, so that the Euclidean projection is the right one.
        scales = [squares[0].mean(axis=1, keepdims=True), *squares[1:]]
        parts = zip(_unconstrained(current), RATES, slopes, scales, strict=True)
        moved = Parameters(*(part + rate * slope / np.sqrt(scale) for part, rate, slope, scale in parts))
        current = moved._replace(
            mixtures=_FLOOR + (1 - _FLOOR * len(moved.linking)) * onto_simplex(moved.mixtures),
            cutpoints=np.concatenate([[0.0], np.exp(moved.cutpoints).cumsum()]),
        ).bounded()


def adagrad(counts: Floats, n_roles: int, rng: np.random.Generator, *, max_iter: int, tol: float) -> Iterator[Fit]:
    """Yield ever better fits from one random start; the last is the answer."""
    return ascend(Table(counts), random_parameters(counts, n_roles, rng), max_iter=max_iter, tol=tol)

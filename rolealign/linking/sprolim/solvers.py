"""The two ways to climb SPROLIM's likelihood: EM, and the paper's AdaGrad."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rolealign.linking.sprolim.likelihood import (
    LIMIT,
    Fit,
    Parameters,
    emissions,
    from_gaps,
    gaps,
    gradient,
    ordinal_derivatives,
    random_parameters,
    split_outcomes,
)
from rolealign.methods import Floats, Ints

# Expectation-maximisation with momentum: the climb of a stack of models from their starts to the nearest optima.


class Bounds(NamedTuple):
    """The least weight in a mixture and the largest logit. EM multiplies, so it hardly moves from a certainty."""

    floor: float
    limit: float


FINAL = Bounds(1e-7, LIMIT)
SOFT = Bounds(1e-3, 6.0)
_TINY = 1e-9
_WINDOW = 8
_GAPS = np.diff(np.eye(4), axis=0)
_GAP_PRODUCTS = np.einsum("gi,gj->gij", _GAPS, _GAPS).reshape(3, 16)
#: The E step takes this many cells at a time, which then stay in the processor's cache.
_CELLS = 150_000


def _padded(stack: Floats) -> Floats:
    """With empty roles up to a multiple of four, on which matrix products are up to twice as fast."""
    models, n_roles, size = stack.shape
    if n_roles % 4 == 0 or n_roles < 3:
        return stack
    return np.concatenate([stack, np.zeros((models, -n_roles % 4, size), stack.dtype)], axis=1)


class CountTable:
    """Counts of types × outcomes, laid out for many E steps, which take half the time in single precision.

    A stack of such counts gives each model its own.
    """

    def __init__(self, counts: Floats) -> None:
        counts = counts.reshape(-1, *counts.shape[-2:])
        _, n_types, n_outcomes = counts.shape
        width = math.ceil(n_types / math.ceil(n_types * n_outcomes / _CELLS))
        self._types = [slice(start, start + width) for start in range(0, n_types, width)]
        self._blocks = [np.ascontiguousarray(counts[:, types].mT, dtype=np.float32) for types in self._types]
        # Every cell of a position is kept, so that no model's sums depend on the positions that another sees.
        positions = np.arange(n_outcomes)[:, None] >= n_outcomes - 2
        self._cells = [np.flatnonzero(block.any(axis=0) | positions) for block in self._blocks]
        self._seen = [b.reshape(len(b), -1)[:, cells] for b, cells in zip(self._blocks, self._cells, strict=True)]
        self._at_once = max(1, _CELLS // (width * n_outcomes))
        self._totals = counts.sum(axis=(1, 2))

    def totals(self, models: Ints) -> Floats:
        """How many observations each of these models has."""
        return np.asarray(self._totals[models % len(self._totals)])

    def slopes(
        self, weights: Floats, emitted: Floats, models: Ints | None = None, scores: Floats | None = None
    ) -> tuple[Floats, Floats]:
        """The log-likelihood's slopes in `weights` (models × roles × types) and `emitted` (models × roles × outcomes).

        Each model's log-likelihood is added to `scores`. `models` says whose counts these are, if they differ.
        """
        n_roles = weights.shape[1]
        weights = _padded(weights)
        emitted = _padded(emitted)
        by_type = np.empty_like(weights)
        by_outcome = np.zeros_like(emitted.mT, order="C")
        for start in range(0, len(weights), self._at_once):
            some = slice(start, start + self._at_once)
            for types, counts, cells, seen in zip(self._types, self._blocks, self._cells, self._seen, strict=True):
                if len(counts) > 1:
                    whose = some if models is None else models[some]
                    counts = counts[whose]
                    seen = seen[whose]
                block = weights[some, :, types]
                work = emitted[some].mT @ block
                if scores is not None:
                    terms = np.log(work.reshape(len(work), -1).take(cells, axis=1, mode="wrap"))
                    terms *= seen
                    scores[some] += terms.sum(axis=1)
                np.divide(counts, work, out=work)
                np.matmul(emitted[some], work, out=by_type[some, :, types])
                by_outcome[some] += work @ block.mT
        return by_type[:, :n_roles], by_outcome.mT[:, :n_roles]

    def expect(self, stack: Parameters, models: Ints | None = None) -> tuple[Floats, Floats, Floats]:
        """Each model's log-likelihood, and the expected counts of types × roles and of roles × outcomes."""
        emitted = np.maximum(emissions(stack), 1e-15).astype(np.float32)  # subnormal numbers are slow
        scores = np.zeros(len(emitted))
        by_type, by_outcome = self.slopes(stack.mixtures.mT, emitted, models, scores)
        return scores, (stack.mixtures.mT * by_type).mT, (emitted * by_outcome).astype(float)

    def by_property(self, stack: Parameters) -> Floats:
        """Each model's log-likelihood of each property."""
        emitted = np.maximum(emissions(stack), 1e-15).astype(np.float32).mT
        scores = np.sum(
            [
                np.vecdot(counts, np.log(emitted @ stack.mixtures.mT[..., types]))
                for types, counts in zip(self._types, self._blocks, strict=True)
            ],
            axis=0,
        )
        return np.asarray(split_outcomes(scores)[0].sum(axis=0))


def normalised(weights: Floats, floor: float) -> Floats:
    """Rows that sum to one and hold no zero; a row without evidence becomes even."""
    weights = weights + _TINY
    weights /= weights.sum(axis=-1, keepdims=True)
    np.maximum(weights, floor, out=weights)
    weights /= weights.sum(axis=-1, keepdims=True)
    return weights


def maximise(stack: Parameters, by_type: Floats, by_outcome: Floats, damping: Floats, bounds: Bounds) -> Parameters:
    """The M step: exact but for the ratings and cutpoints, which take one Newton step together."""
    judged, placed = split_outcomes(by_outcome + _TINY)
    judged = np.ascontiguousarray(judged)
    size = len(by_outcome)
    slope, curve, gap_slope, gap_curve = ordinal_derivatives(judged[1:], stack.ratings, stack.cutpoints)
    slope = slope.reshape(4, size, -1)
    curve = curve.reshape(4, size, -1)
    # A rating weight meets only the cutpoints, so it can be eliminated. The extra curvature keeps its
    # step short where the likelihood is nearly flat.
    rating_slope = -slope.sum(axis=0)
    rating_curve = curve.sum(axis=0) + np.abs(rating_slope) / 2 + _TINY
    share = curve / rating_curve
    hessian = gap_curve @ _GAP_PRODUCTS
    hessian[:, ::5] += curve.sum(axis=2).T + _TINY
    hessian = hessian.reshape(size, 4, 4) - share.swapaxes(0, 1) @ curve.transpose(1, 2, 0)
    pull = (slope + rating_slope * share).sum(axis=2).T + gap_slope @ _GAPS
    widening = np.linalg.solve(hessian[:, 1:, 1:], pull[:, 1:, None])[..., 0] @ _GAPS[:, 1:].T
    shift = from_gaps(np.minimum(np.maximum(widening, -gaps(stack.cutpoints) / 2), 1))
    step = rating_slope / rating_curve + (shift[:, None] @ share.swapaxes(0, 1))[:, 0]
    return Parameters(
        normalised(by_type, bounds.floor),
        stack.ratings + (damping[:, None] * step).reshape(stack.ratings.shape),
        np.log(judged[1:].sum(axis=0) / judged[0]),
        stack.cutpoints + damping[:, None] * shift,
        np.log(placed[1] / placed[0]),
    ).bounded(bounds.limit)


def _beyond(new: Parameters, old: Parameters, momentum: Floats, bounds: Bounds) -> Parameters:
    """Carry each model on past `new`, by its `momentum` times the step from `old`."""
    pace = momentum[:, None, None]
    mixtures = new.mixtures * np.exp(pace.astype(np.float32) * np.log(new.mixtures / old.mixtures))
    return Parameters(
        normalised(mixtures, bounds.floor),
        new.ratings + pace * (new.ratings - old.ratings),
        new.applicability + pace * (new.applicability - old.applicability),
        new.cutpoints + momentum[:, None] * (new.cutpoints - old.cutpoints),
        new.linking + momentum[:, None] * (new.linking - old.linking),
    ).bounded(bounds.limit)


def climb(
    table: CountTable,
    starts: Parameters,
    *,
    max_iter: int,
    tol: float,
    bounds: Bounds = FINAL,
    rival: float | None = -np.inf,
) -> list[Fit]:
    """Each model climbs until a step gains less than `tol` nats per observation, on average over the last few.

    Each EM step is carried further along its direction (Nesterov's momentum, on the logarithms of the
    mixtures). A step that loses likelihood is taken back and the momentum starts again. A model gives up
    when at its pace it would not pass the log-likelihood `rival`, or another model's if `rival` is None.
    """
    best = plain = starts
    models = np.arange(len(starts.linking))
    fits = {}
    score, by_type, by_outcome = table.expect(starts)
    least = _WINDOW * tol * table.totals(models)
    history = np.full((_WINDOW, len(models)), -np.inf)
    history[0] = score
    top = -np.inf
    streak = np.zeros(len(models))  # the steps since a model last lost likelihood
    damping = np.ones(len(models))
    for step in range(1, max_iter + 1):
        previous = plain
        plain = maximise(best, by_type, by_outcome, damping, bounds)
        trial = _beyond(plain, previous, streak / (streak + 2), bounds)
        reached, *expected = table.expect(trial, models)
        worse = ~(reached >= score)
        # Only a step that fails without momentum shows that Newton's step was too long.
        damping = np.where(worse, np.where(streak == 0, damping / 4, damping), np.minimum(1, 2 * damping))
        streak = np.where(worse, 0, streak + 1)
        if worse.any():
            for new, old in zip((*trial, *expected, reached), (*best, by_type, by_outcome, score), strict=True):
                new[worse] = old[worse]
        best = trial
        by_type, by_outcome = expected
        score = reached
        gain = score - history[step % _WINDOW]
        history[step % _WINDOW] = score
        top = max(top, score.max())
        hopeless = score + 4 * gain < (top if rival is None else rival)
        done = (gain < least) | hopeless | (step == max_iter)
        if done.any():
            for i in np.flatnonzero(done).tolist():
                fits[models[i]] = Fit(best.members(i), float(score[i]), step, bool(gain[i] < least[i]))
            if done.all():
                break
            active = ~done
            best = best.members(active)
            plain = plain.members(active)
            history = history[:, active]
            by_type = by_type.mT[active].mT
            models, by_outcome, score, least, streak, damping = (
                each[active] for each in (models, by_outcome, score, least, streak, damping)
            )
    return [fits[model] for model in sorted(fits)]


# The paper's solver: projected gradient ascent with AdaGrad's step sizes (Duchi et al. 2011).


#: A step size for each field of `Parameters`. The paper gives none; these won a trial on SPR1.0.
RATES = (0.3, 1.0, 1.0, 0.3, 1.0)
#: The slope in a weight grows without bound near zero, and one such slope would stall AdaGrad for good.
_FLOOR = 1e-5
_ADAGRAD_WINDOW = 50


def onto_simplex(rows: Floats) -> Floats:
    """The nearest rows that are not negative and sum to one (Duchi et al. 2008)."""
    excess = np.sort(rows, axis=1)[:, ::-1].cumsum(axis=1) - 1
    threshold = (excess / np.arange(1, rows.shape[1] + 1)).max(axis=1, keepdims=True)
    return np.asarray(np.maximum(rows - threshold, 0))


def _unconstrained(parameters: Parameters) -> list[Floats]:
    """Cutpoints as the logarithms of their gaps, which keeps them in order."""
    return list(parameters._replace(cutpoints=np.log(np.diff(parameters.cutpoints))))


def ascend(table: CountTable, start: Parameters, *, max_iter: int, tol: float) -> Iterator[Fit]:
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
        done = step > _ADAGRAD_WINDOW and history[-1] - history[-1 - _ADAGRAD_WINDOW] < _ADAGRAD_WINDOW * tol * total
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
    return ascend(CountTable(counts), random_parameters(counts, n_roles, rng), max_iter=max_iter, tol=tol)

"""SPROLIM's likelihood and its gradient, on counts per argument type.

Every judgment and every position draws its own role from its type's mixture, so the data are a table of
types by outcomes: for each property "not applicable" and the ratings 1 to 5, then non-subject and subject.

Parameters may be a stack of several models along a first axis, so that one array operation moves them all.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from rolealign.methods import Floats, Ints, Mask

LEVELS = 6
#: Stands for a judgment or a position that the model is not given.
UNSEEN = -1
#: The maximum often lies at infinity. Logits stop here, where a probability is about one in a million.
LIMIT = 14.0
#: The least distance between cutpoints, reached when nobody gave the rating between them.
GAP = 1e-4
_RUNNING_SUM = np.triu(np.ones((3, 4)), 1)


class Parameters(NamedTuple):
    """The paper's M (types × roles), R and S (roles × properties), c (four, from 0) and L (roles)."""

    mixtures: Floats
    ratings: Floats
    applicability: Floats
    cutpoints: Floats
    linking: Floats

    def roles(self, chosen: Ints) -> "Parameters":
        """Only the `chosen` roles, in that order, with the mixtures scaled to sum to one again."""
        mixtures = self.mixtures[:, chosen]
        mixtures = mixtures / mixtures.sum(axis=1, keepdims=True)
        return Parameters(
            mixtures, self.ratings[chosen], self.applicability[chosen], self.cutpoints, self.linking[chosen]
        )

    def bounded(self, limit: float = LIMIT) -> "Parameters":
        """The nearest logits and cutpoints within `limit` and `GAP`."""
        cutpoints = from_gaps(_within(gaps(self.cutpoints), GAP, LIMIT))
        return Parameters(
            self.mixtures,
            _within(self.ratings, -limit, cutpoints[..., -1, None, None] + limit),
            _within(self.applicability, -limit, limit),
            cutpoints,
            _within(self.linking, -limit, limit),
        )

    def members(self, chosen: int | Ints | Mask) -> "Parameters":
        """One model of a stack, or a stack of some."""
        return Parameters(self.mixtures.mT[chosen].mT, *(part[chosen] for part in self[1:]))

    def unstack(self) -> list["Parameters"]:
        return [self.members(i) for i in range(len(self.linking))]

    @classmethod
    def stack(cls, models: Sequence["Parameters"]) -> "Parameters":
        """The mixtures are in single precision, and lie in memory role by role, where sums over roles are quick."""
        mixtures, *rest = (np.array(parts) for parts in zip(*models, strict=True))
        return cls(np.ascontiguousarray(mixtures.mT, dtype=np.float32).mT, *rest)


def _within(values: Floats, low: float, high: float | Floats) -> Floats:
    return np.minimum(np.maximum(values, low), high)  # on small arrays `clip` takes three times as long


def gaps(cutpoints: Floats) -> Floats:
    return cutpoints[..., 1:] - cutpoints[..., :-1]


def from_gaps(widths: Floats) -> Floats:
    return widths @ _RUNNING_SUM


class Fit(NamedTuple):
    """Where a solver stopped."""

    parameters: Parameters
    log_likelihood: float
    steps: int
    converged: bool


def count(types: Ints, ratings: Ints, subject: Ints, n_types: int) -> Floats:
    """The table of types by outcomes, from one row per argument; `UNSEEN` cells count nothing."""
    observed = np.column_stack([ratings, subject])
    width = LEVELS * ratings.shape[1] + 2
    cells = types[:, None].astype(np.int64) * width + LEVELS * np.arange(observed.shape[1]) + observed
    counted = np.bincount(cells[observed != UNSEEN], minlength=n_types * width)
    return counted.reshape(n_types, width).astype(float)


def n_parameters(n_types: int, n_roles: int, n_properties: int) -> int:
    """Free parameters: the mixtures, two weights per role and property, a link per role, three cutpoints."""
    return n_types * (n_roles - 1) + n_roles * (2 * n_properties + 1) + 3


def _odds(ratings: Floats, cutpoints: Floats) -> Floats:
    """The odds of a rating above 1, …, 4, on a new first axis."""
    return np.asarray(np.exp(ratings) * np.exp(-cutpoints).T[..., None, None])


def rating_probabilities(ratings: Floats, cutpoints: Floats) -> Floats:
    """P(x = 1), …, P(x = 5) on a new first axis before roles × properties, where P(x ≤ j) = logit⁻¹(cⱼ − r)."""
    odds = _odds(ratings, cutpoints)
    # σ(b) − σ(a) = σ(b) σ(−a) (1 − exp(a − b)), which loses nothing to cancellation in the tails.
    result = np.ones((5, *ratings.shape))
    np.reciprocal(1 + odds, out=result[:4])
    result[1:] *= odds * result[:4]
    result[1:4] *= -np.expm1(-gaps(cutpoints)).T[..., None, None]
    return result


def emissions(parameters: Parameters) -> Floats:
    """The probability of every outcome under every role: roles × outcomes."""
    _, ratings, applicability, cutpoints, linking = parameters
    emitted = np.empty((*linking.shape, LEVELS * ratings.shape[-1] + 2))
    judged, placed = split_outcomes(emitted)
    odds = np.exp(applicability)
    judged[0] = inapplicable = 1 / (1 + odds)
    judged[1:] = odds * inapplicable * rating_probabilities(ratings, cutpoints)
    placed[:] = expit([-linking, linking])
    return emitted


def log_likelihood(counts: Floats, parameters: Parameters) -> float:
    """The property model's and the linking model's log-likelihoods together, in nats."""
    seen = counts > 0
    return float(counts[seen] @ np.log((parameters.mixtures @ emissions(parameters))[seen]))


def split_outcomes(table: Floats) -> tuple[Floats, Floats]:
    """Views of rows × outcomes as levels × rows × properties, and as (non-subject, subject) × rows."""
    judged = table[..., :-2].reshape(*table.shape[:-1], -1, LEVELS)
    rows = range(table.ndim - 1)
    return judged.transpose(-1, *rows, -2), table[..., -2:].transpose(-1, *rows)


def ordinal_derivatives(rated: Floats, ratings: Floats, cutpoints: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """Derivatives of Σ `rated` · log P(x) in its two kinds of term.

    First the slope and the curvature (negated) in each cⱼ − r, then in each of the three gaps cⱼ₊₁ − cⱼ.
    """
    below = 1 / (1 + _odds(ratings, cutpoints))
    expected = (rated[:4] + rated[1:]) * below
    odds = 1 / np.expm1(gaps(cutpoints))
    gap_slope = rated[1:4].sum(axis=(-2, -1)).T * odds
    return rated[:4] - expected, expected * (1 - below), gap_slope, gap_slope * (1 + odds)


def gradient(parameters: Parameters, by_type: Floats, by_outcome: Floats) -> Parameters:
    """One model's partial derivatives from an E step's counts, the mixtures taken as free."""
    mixtures, ratings, applicability, cutpoints, linking = parameters
    judged, placed = split_outcomes(by_outcome)
    slope, _, gap_slope, _ = ordinal_derivatives(judged[1:], ratings, cutpoints)
    return Parameters(
        by_type / mixtures,
        -slope.sum(axis=0),
        judged[1:].sum(axis=0) - judged.sum(axis=0) * expit(applicability),
        slope.sum(axis=(1, 2)) - np.diff(gap_slope, prepend=0, append=0),
        placed[1] - placed.sum(axis=0) * expit(linking),
    )


def infer_mixtures(counts: Floats, emitted: Floats) -> Floats:
    """The likeliest mixture for each row of counts under fixed roles; no row affects another.

    The problem is concave, and the steepest slope bounds what is left to gain, so each row stops alone.
    """
    distinct, inverse = np.unique(counts, axis=0, return_inverse=True)
    totals = distinct.sum(axis=1, keepdims=True)
    shares = distinct / totals.clip(1)
    mixtures = np.full((len(distinct), len(emitted)), 1 / len(emitted))
    active = np.flatnonzero(totals)
    for _ in range(5000):
        slope = (shares[active] / (mixtures[active] @ emitted)) @ emitted.T
        mixtures[active] = np.maximum(mixtures[active] * slope, 1e-12)
        active = active[slope.max(axis=1) > 1 + 1e-4]
        if not len(active):
            break
    return mixtures[inverse.ravel()]


def random_parameters(counts: Floats, n_roles: int, rng: np.random.Generator) -> Parameters:
    """A start without knowledge: nearly even mixtures and standard normal weights."""
    shape = (n_roles, counts.shape[1] // LEVELS)
    return Parameters(
        rng.dirichlet(np.full(n_roles, 20.0), len(counts)),
        rng.normal(1.5, 1, shape),
        rng.normal(0, 1, shape),
        np.arange(4.0),
        rng.normal(0, 1, n_roles),
    )

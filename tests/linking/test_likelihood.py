import math
from itertools import pairwise

import numpy as np
import pytest
from scipy.optimize import minimize

from rolealign.linking.sprolim import likelihood
from rolealign.linking.sprolim.likelihood import UNSEEN, Parameters
from rolealign.linking.sprolim.restarts import merge_equal
from rolealign.linking.sprolim.solvers import CountTable, ascend, climb, onto_simplex


@pytest.fixture
def tokens():
    rng = np.random.default_rng(0)
    return rng.integers(7, size=60), rng.integers(UNSEEN, 6, (60, 4)), rng.integers(UNSEEN, 2, 60)


@pytest.fixture
def counts(tokens):
    return likelihood.count(*tokens, 7)


@pytest.fixture
def parameters(counts):
    drawn = likelihood.random_parameters(counts, 3, np.random.default_rng(1))
    return drawn._replace(cutpoints=np.array([0, 0.4, 2.1, 2.9]))


def expectation(counts, parameters):
    return [part[0] for part in CountTable(counts).expect(Parameters.stack([parameters]))]


def climbed(counts, start, **settings):
    return climb(CountTable(counts), Parameters.stack([start]), **settings)[0].log_likelihood


def logistic(x):
    return 1 / (1 + math.exp(-x))


def test_likelihood_equals_a_sum_over_tokens(tokens, counts, parameters):
    m, r, s, c, link = parameters

    def judgment(x, k, p):
        if x == 0:
            return 1 - logistic(s[k, p])
        at_most = [0, *(logistic(cut - r[k, p]) for cut in c), 1]
        return logistic(s[k, p]) * (at_most[x] - at_most[x - 1])

    total = 0
    for g, ratings, subject in zip(*tokens, strict=True):
        for p, x in enumerate(ratings):
            if x != UNSEEN:
                total += math.log(sum(m[g, k] * judgment(x, k, p) for k in range(3)))
        if subject != UNSEEN:
            total += math.log(sum(m[g, k] * logistic(link[k] if subject else -link[k]) for k in range(3)))
    assert likelihood.log_likelihood(counts, parameters) == pytest.approx(total, abs=1e-9)
    assert expectation(counts, parameters)[0] == pytest.approx(total, abs=1e-3)


@pytest.mark.parametrize("name", Parameters._fields)
def test_gradient_matches_finite_differences(counts, parameters, name):
    analytic = getattr(likelihood.gradient(parameters, *expectation(counts, parameters)[1:]), name)

    def moved(cell, step):
        values = getattr(parameters, name).copy()
        values[cell] += step
        return likelihood.log_likelihood(counts, parameters._replace(**{name: values}))

    numeric = [(moved(cell, 1e-6) - moved(cell, -1e-6)) / 2e-6 for cell in np.ndindex(analytic.shape)]
    np.testing.assert_allclose(analytic.ravel(), numeric, atol=1e-4)


def test_rating_probabilities_stay_positive_in_the_tails():
    found = likelihood.rating_probabilities(np.array([[-14.0, 56.0]]), np.array([0, 14.0, 28.0, 42.0]))
    assert (found > 0).all()
    np.testing.assert_allclose(found.sum(axis=0), 1)


def test_em_never_loses_likelihood(counts, parameters):
    scores = [climbed(counts, parameters, max_iter=n, tol=0) for n in range(1, 13)]
    assert all(later >= earlier for earlier, later in pairwise(scores))
    assert scores[-1] > scores[0] + 1


def test_models_in_a_stack_climb_as_they_do_alone(counts):
    rng = np.random.default_rng(0)
    starts, tables = (
        [likelihood.random_parameters(counts, 3, rng) for _ in range(3)],
        [counts, counts[::-1], 2 * counts],
    )
    together = climb(CountTable(np.array(tables)), Parameters.stack(starts), max_iter=12, tol=1e-3)
    alone = [climbed(*each, max_iter=12, tol=1e-3) for each in zip(tables, starts, strict=True)]
    assert [fit.log_likelihood for fit in together] == pytest.approx(alone, abs=1e-2)


def test_both_solvers_find_the_optimum_of_one_role(counts):
    start = likelihood.random_parameters(counts, 1, np.random.default_rng(0))

    def loss(x):
        cutpoints = np.append(0, np.exp(x[8:11]).cumsum())
        return -likelihood.log_likelihood(
            counts, Parameters(start.mixtures, x[None, :4], x[None, 4:8], cutpoints, x[11:])
        )

    best = -minimize(loss, np.zeros(12)).fun
    assert climbed(counts, start, max_iter=500, tol=1e-9) == pytest.approx(best, abs=0.01)
    *_, last = ascend(CountTable(counts), start, max_iter=3000, tol=1e-9)
    assert last.log_likelihood == pytest.approx(best, abs=0.01)


def test_projection_is_the_nearest_point_of_the_simplex():
    np.testing.assert_allclose(onto_simplex(np.array([[1.0, 0.6, -1], [0, 0, 0.4]])), [[0.7, 0.3, 0], [0.2, 0.2, 0.6]])


def test_inferred_mixtures_are_the_likeliest(counts, parameters):
    emitted = likelihood.emissions(parameters)
    found = likelihood.infer_mixtures(counts, emitted)
    rivals = np.random.default_rng(0).dirichlet([0.5] * 3, 5000)
    best_rival = (counts @ np.log(rivals @ emitted).T).max(axis=1)
    assert ((counts * np.log(found @ emitted)).sum(axis=1) >= best_rival - 0.01).all()
    np.testing.assert_allclose(likelihood.infer_mixtures(counts[2:3], emitted), found[2:3], atol=1e-9)


def test_merging_equal_types_keeps_the_likelihood(counts, parameters):
    repeated = counts[[0, 1, 0, 2, 1, 0]]
    merged, inverse = merge_equal(repeated)
    assert len(merged) == 3
    np.testing.assert_allclose((merged / np.bincount(inverse)[:, None])[inverse], repeated)
    few = parameters._replace(mixtures=parameters.mixtures[:3])
    every = parameters._replace(mixtures=few.mixtures[inverse])
    assert likelihood.log_likelihood(merged, few) == pytest.approx(likelihood.log_likelihood(repeated, every))

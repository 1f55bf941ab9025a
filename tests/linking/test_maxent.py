from itertools import product

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, PredefinedSplit

from rolealign.linking import maxent, scopes
from rolealign.methods import f1
from rolealign.methods.resampling import deal

pytestmark = pytest.mark.usefixtures("one_thread")


def problem(n_classes, width, n=400, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.integers(0, 3, (n, width)).astype(float)
    return x, (x[:, :4] @ rng.normal(size=(4, n_classes)) + rng.gumbel(size=(n, n_classes))).argmax(axis=1)


def fit(x, y, n_classes, alphas, folds, mirrored=False):
    return maxent.fit(maxent.Problem(sparse.csr_array(x), n_classes, mirrored=mirrored), y, alphas, [folds])[0]


def test_mirrored_pairs_get_the_weights_of_the_whole_problem():
    x, y = problem(2, 6)
    x, y = np.vstack([x, np.roll(x, 3, axis=1)]), np.append(y, 1 - y)
    theirs = LogisticRegression(C=0.5, tol=1e-10, solver="newton-cg").fit(x, y)
    np.testing.assert_allclose(fit(x, y, 2, [2.0], 0 * y, mirrored=True).coefficients, theirs.coef_, atol=1e-5)


@pytest.mark.parametrize(("n_classes", "width"), [(2, 4), (3, 4), (2, 260)])
def test_the_fit_is_scikit_learns(n_classes, width):
    x, y = problem(n_classes, width, n=60)
    ours = fit(x, y, n_classes, [2.0], np.zeros(len(y), int))
    theirs = LogisticRegression(C=0.5, tol=1e-10, solver="newton-cg", max_iter=1000).fit(x, y)
    np.testing.assert_allclose(ours.coefficients, theirs.coef_, atol=1e-3)
    np.testing.assert_allclose(
        ours.probabilities(sparse.csr_array(x), None, slice(None)), theirs.predict_proba(x), atol=1e-3
    )


@pytest.mark.parametrize(("n_classes", "seed"), [(2, 1), (3, 3)])
def test_alpha_is_the_one_that_grid_search_picks(n_classes, seed):
    x, y = problem(n_classes, 12, n=90, seed=seed)
    alphas, folds = [0.01, 10, 100], np.arange(len(y)) % 2
    model = LogisticRegression(solver="newton-cholesky", tol=1e-8)
    search = GridSearchCV(model, {"C": [1 / a for a in alphas]}, scoring="f1_macro", cv=PredefinedSplit(folds))
    assert fit(x, y, n_classes, alphas, folds).alpha == alphas[search.fit(x, y).best_index_]


@pytest.mark.parametrize("n_classes", [2, 3])
def test_the_jackknife_comes_near_the_fit_without_each_fold(n_classes):
    x, y = problem(n_classes, 4)
    rows, alphas = maxent.Problem(sparse.csr_array(x), n_classes), np.array([0.1, 10])
    held, zeros = rows.count(y, np.arange(len(y)) % 10), np.zeros((2, *rows.shape))
    whole = held.sum(axis=0)
    path, *exact = (rows.solve(np.array([whole - fold] * 2), alphas, zeros) for fold in [0, *held])
    missed = rows.without(held, whole, alphas, path) - np.concatenate(exact)
    assert np.linalg.norm(missed) < 0.2 * np.linalg.norm(path - exact)


@pytest.mark.slow
def test_ties_in_the_inner_folds_are_decided_as_by_fits_from_scratch():
    alphas, folds = [0.01, 0.1, 1, 2, 5, 10], np.arange(12) % 3
    for seed in range(25):
        rng = np.random.default_rng(seed)
        x, y = np.eye(10)[rng.integers(10, size=12)], rng.integers(3, size=12)
        scores = np.zeros(len(alphas))
        for (i, alpha), fold in product(enumerate(alphas), range(3)):
            model = fit(x, y, 3, [alpha], np.where(folds == fold, -1, 0))
            predicted = f1.decide(x[folds == fold] @ model.weights[:, :-1].T + model.weights[:, -1])
            scores[i] += f1.macro_f1(f1.confusion(y[folds == fold], predicted, 3, 0 * predicted))[0]
        assert fit(x, y, 3, alphas, folds).alpha == alphas[scores.round(9).argmax()], seed


@pytest.mark.parametrize("n_classes", [2, 3])
def test_a_column_of_huge_numbers_may_come_twice(n_classes):
    x, y = problem(n_classes, 4)
    twice, folds = 1e8 * np.hstack([x, x]), np.arange(len(y)) % 3
    found = fit(twice, y, n_classes, [0.01, 1], folds).probabilities(sparse.csr_array(twice), None, slice(None))
    unpenalised = LogisticRegression(C=1e12, tol=1e-10, solver="newton-cg").fit(x, y)
    np.testing.assert_allclose(found, unpenalised.predict_proba(x), atol=1e-4)


def test_a_class_that_training_lacks_gets_no_probability():
    x, y = problem(2, 4)
    model = fit(x, y, 3, [0.1, 1], np.arange(len(y)) % 3)
    assert model.probabilities(sparse.csr_array(x), None, slice(None))[:, 2].max() < 1e-4


def test_folds_are_stratified():
    labels = np.repeat([0, 1, 2], [103, 51, 10])
    folds = deal(np.arange(len(labels)), 10, np.random.default_rng(0), labels)
    assert [np.ptp(np.bincount(folds[labels == label], minlength=10)) for label in range(3)] == [1, 1, 0]


def test_folds_keep_groups_whole_and_stay_even():
    rng = np.random.default_rng(0)
    groups = rng.integers(60, size=600)
    folds = deal(groups, 5, rng, rng.integers(2, size=600))
    assert len(set(zip(groups, folds, strict=True))) == 60
    assert np.ptp(np.bincount(folds)) < 10


def test_one_subject_agrees_with_listing_every_sequence():
    p = np.random.default_rng(0).dirichlet([1, 1, 1], 3)
    weights = {s: p[range(3), s].prod() for s in product(range(3), repeat=3) if s.count(0) == 1}
    expected = [[sum(w for s, w in weights.items() if s[i] == c) for c in range(3)] for i in range(3)]
    marginal, best = scopes.one_subject(p, np.zeros(3, int), 0)
    np.testing.assert_allclose(marginal, np.array(expected) / sum(weights.values()))
    assert tuple(best) == max(weights, key=weights.get)

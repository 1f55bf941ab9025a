import numpy as np
import pandas as pd
import pytest
from linking.simulated import PLANTED, PROPERTIES, draw
from scipy.special import expit
from scipy.stats import spearmanr

from rolealign import Corpus, RoleAlignError
from rolealign.base.errors import RoleAlignWarning
from rolealign.linking import Sprolim, select_roles
from rolealign.linking.sprolim.likelihood import rating_probabilities


def test_planted_roles_are_recovered_in_order(fitted, planted):
    assert fitted.converged_
    assert np.abs(fitted.mixtures_.to_numpy() - planted[1]).mean() < 0.05
    profiles = fitted.profiles()
    mean = np.tensordot(np.arange(1, 6), rating_probabilities(PLANTED.ratings, PLANTED.cutpoints), 1)
    assert np.abs(profiles["rating"] - mean.ravel()).mean() < 0.15
    assert np.abs(profiles["applicable"] - expit(PLANTED.applicability).ravel()).mean() < 0.05
    np.testing.assert_allclose(fitted.cutpoints_, PLANTED.cutpoints, atol=0.4)
    np.testing.assert_allclose(fitted.subject_probability_, expit(PLANTED.linking), atol=0.15)


@pytest.mark.slow
def test_aic_recovers_the_planted_number_of_roles():
    corpus = Corpus.from_frame(draw(n_verbs=300, clauses_per_verb=5)[0])
    selection = select_roles(corpus, range(1, 6), sprolim=Sprolim(n_init=1))
    table = selection.table
    assert selection.n_roles == selection.best.n_roles == 3
    assert table["held_out"][3] > table["held_out"][2] > table["held_out"][1]
    assert table["log_likelihood"].is_monotonic_increasing
    free, score = 600 * 2 + 3 * 17 + 3, table["log_likelihood"][3]
    expected = [free, 2 * free - 2 * score, np.log(3000 * 9) * free - 2 * score]
    assert table.loc[3, ["parameters", "aic", "bic"]].tolist() == pytest.approx(expected)


def test_bic_recovers_it_from_few_types_with_many_arguments(simulated):
    assert select_roles(simulated, range(2, 5), sprolim=Sprolim(n_init=1, tol=1e-5)).table["bic"].idxmin() == 3


def test_adagrad_finds_the_same_roles(simulated, fitted):
    other = Sprolim(3, solver="adagrad", n_init=1, tol=1e-6).fit(simulated)
    assert other.log_likelihood_ == pytest.approx(fitted.log_likelihood_, abs=3)
    assert (other.mixtures_ - fitted.mixtures_).abs().mean(axis=None) < 0.03


@pytest.mark.parametrize("solver", ["em", "adagrad"])
def test_too_few_steps_warn(small, solver):
    with pytest.warns(RoleAlignWarning, match="did not converge in 2 steps"):
        assert not Sprolim(2, solver=solver, n_init=1, max_iter=2).fit(small).converged_


def test_transform_reads_only_the_ratings(fitted, simulated, planted):
    bare = Corpus.from_frame(planted[0].filter(regex="^spr_|proposition").head(50))
    found = fitted.transform(bare)
    pd.testing.assert_frame_equal(found, fitted.transform(simulated).head(50))
    np.testing.assert_allclose(found.sum(axis=1), 1)
    assert np.corrcoef(found.to_numpy().ravel(), planted[1][:50].ravel())[0, 1] > 0.75


def test_pooling_a_type_comes_closer_to_its_mixture(fitted, simulated, planted):
    pooled = fitted.transform(simulated, pool=True)
    np.testing.assert_allclose(pooled.iloc[:80], pooled.iloc[80:160])
    assert np.abs(pooled.iloc[:80] - planted[1]).mean(axis=None) < 0.05


def test_correlations_are_spearmans(fitted, simulated, planted):
    frame = planted[0]
    weights = fitted.mixtures_.loc[list(zip(frame["roleset"], frame["propbank"], strict=True))].round(4)
    expected = [spearmanr(frame["propbank"] == "ARG1", weights[role]).statistic for role in weights]
    np.testing.assert_allclose(fitted.correlations(simulated).loc["ARG1"], expected)


@pytest.fixture(scope="module")
def irregular(small_frame):
    """Some arguments lack a roleset or a label, and one property was judged only three times."""
    frame = small_frame.assign(spr_pilot=pd.Series([5, 1, 0], dtype="Int8"))
    frame.loc[[0, 1], "roleset"] = "verb000.02"
    frame.loc[[2, 3], "roleset"] = None
    frame.loc[[5, 29], "propbank"] = None
    return Corpus.from_frame(frame)


def test_types(irregular):
    by_roleset = Sprolim(1, n_init=1).fit(irregular).mixtures_.index
    assert len(by_roleset) == 24 + 2 + 2 + 2
    assert {("verb001.XX", "ARG0"), ("verb002.01", "argument 5")} < set(by_roleset)
    assert len(Sprolim(1, types="lemma", n_init=1).fit(irregular).mixtures_) == 24 + 2


def test_a_property_from_a_pilot_is_used_only_on_request(irregular):
    assert Sprolim(1, n_init=1).fit(irregular).properties_ == tuple(PROPERTIES)
    model = Sprolim(1, properties=["pilot", "volition"], n_init=1).fit(irregular)
    assert model.profiles().loc[("N0", "pilot"), "applicable"] == pytest.approx(2 / 3, abs=1e-4)


@pytest.mark.parametrize("rating", [0, 3])
def test_constant_ratings_and_more_roles_than_types(rating):
    frame = pd.DataFrame({"proposition": 0, "function": ["subject", "object"], "spr_volition": rating})
    model = Sprolim(4, n_init=1).fit(Corpus.from_frame(frame))
    assert model.log_likelihood_ == pytest.approx(0, abs=0.02)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n_roles": 0}, "n_roles must be"),
        ({"n_roles": 2.5}, "n_roles must be"),
        ({"solver": "adagard"}, "did you mean 'adagrad'"),
        ({"types": "lemmas"}, "did you mean 'lemma'"),
        ({"properties": ["volitoin"]}, "did you mean 'volition'"),
        ({"tol": -1}, "tol must be"),
        ({"n_jobs": 0}, "n_jobs must be"),
    ],
)
def test_bad_settings(small, settings, message):
    with pytest.raises(RoleAlignError, match=message):
        Sprolim(**settings).fit(small)


def test_unfitted_or_unrated(small, unrated, fitted):
    with pytest.raises(RoleAlignError, match="not been fitted"):
        Sprolim().transform(small)
    with pytest.raises(RoleAlignError, match="no proto-role ratings"):
        Sprolim().fit(unrated)
    with pytest.raises(RoleAlignError, match="no argument is rated"):
        fitted.transform(unrated)

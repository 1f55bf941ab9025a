"""Each verdict on data whose answer is known."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import r2_score

from rolealign import Corpus
from rolealign.linking import Sprolim, replicate
from rolealign.linking.verdicts import explained


@pytest.fixture(scope="module")
def study(small_frame):
    """Three theories of a user's, and VerbNet roles that are mapped and cover only the first 100 arguments."""
    frame = small_frame.filter(regex="^(?!spr_)")
    roles = frame["propbank"].map({"ARG0": "Agent", "ARG1": "Theme"}).where(frame.index < 100)
    frame = frame.assign(
        propbank=frame["propbank"].where(frame["proposition"] % 3 > 0, "ARG2"),
        verbnet=roles,
        verbnet_source=roles.where(roles.isna(), "mapped"),
    )
    columns = {"answer": (frame["function"] == "subject") * 1.0, "nothing": 1.0, "same": frame["propbank"]}
    corpus = Corpus.from_frame(frame.assign(**columns))
    return replicate(corpus, schemes=["propbank", "verbnet"], theories=[[name] for name in columns], folds=2)


@pytest.mark.slow
def test_a_theory_that_is_better_worse_or_the_same(study):
    verdicts = study.claims["verdict"][["answer > propbank", "nothing > propbank", "same > propbank"]]
    assert verdicts.tolist() == ["supported", "contradicted", "undecided"]


@pytest.mark.slow
def test_the_page_of_a_partly_mapped_scheme_has_a_note(study):
    data = study.to_dict()["sections"][0]
    assert "100 of the 100 VerbNet labels were mapped," in data["notes"][0]
    assert data["population"] == "192 of 192 arguments."


def test_a_partial_scheme_is_judged_on_a_subset_with_its_rivals(small_frame):
    frame = small_frame.filter(regex="^(?!spr_)").head(24)
    frame = frame.assign(own=frame["propbank"].head(16))
    evaluations = replicate(Corpus.from_frame(frame), folds=2, group="verb").evaluations
    sizes = {key[:2]: len(each.predictions) for key, each in evaluations.items() if key.scope == "local"}
    assert sizes["full", "propbank"] == 24
    assert sizes["own subset", "propbank"] == sizes["own subset", "own"] == 16


@pytest.mark.slow
def test_three_planted_roles(simulated):
    verdicts = replicate(simulated, n_roles=[2, 3, 4], sprolim=Sprolim(n_init=2), folds=5).claims["verdict"]
    assert verdicts[["more_than_two", "proto_agent"]].tolist() == ["supported", "supported"]
    assert verdicts["six_roles"] != "supported"


@pytest.mark.slow
def test_shuffled_ratings_support_no_claim_for_them(planted):
    frame, rng = planted[0], np.random.default_rng(0)
    frame = frame.assign(**{name: rng.permutation(frame[name]) for name in frame.filter(like="spr_")})
    claims = replicate(Corpus.from_frame(frame), n_roles=[2, 3], sprolim=Sprolim(n_init=2), folds=5).claims
    ids = ["agent_properties", "not_dowty", "more_than_two", "six_roles", "stable_roles", "proto_agent"]
    assert "supported" not in set(claims["verdict"][ids])
    assert claims["verdict"]["propbank > spr"] == "supported"


def test_the_explained_variance_is_r_squared():
    rng = np.random.default_rng(0)
    labels = pd.Series(rng.integers(3, size=300))
    weights = pd.DataFrame(np.eye(3)[labels] + rng.normal(size=(300, 3)))
    share, low, high = explained(labels, weights, labels.index.to_series() // 5, 0)
    expected = r2_score(weights, weights.groupby(labels).transform("mean"), multioutput="variance_weighted")
    assert low < share == pytest.approx(expected)
    assert share < high < share + 0.1

import numpy as np
import pytest
from linking.simulated import draw

from rolealign import Corpus, RoleAlignError
from rolealign.linking import Sprolim, role_stability


@pytest.fixture(scope="module")
def shuffled(planted):
    frame, rng = planted[0], np.random.default_rng(0)
    return Corpus.from_frame(frame.assign(**{name: rng.permutation(frame[name]) for name in frame.filter(like="spr_")}))


def test_planted_roles_recur_even_in_another_corpus_with_fewer_properties(simulated):
    other = Corpus.from_frame(draw(seed=2)[0].drop(columns="spr_awareness"))
    stability = role_stability(simulated, Sprolim(3, n_init=1, tol=1e-5), repeats=2, n_roles=[2], other=other)
    assert stability.stable == ["N0", "N1", "N2"]
    assert stability.table["corpus"].tolist() == [1, 1, 1]
    assert stability.matches.query("fit == '2' and check == 'sizes'")["match"].isna().sum() == 1
    assert np.ptp(stability.log_likelihoods) < 1


@pytest.mark.slow
@pytest.mark.parametrize("n_roles", [2, 3, 5])
def test_no_role_is_stable_where_the_ratings_are_shuffled(shuffled, simulated, n_roles):
    stability = role_stability(shuffled, Sprolim(n_roles, n_init=2), other=simulated)
    assert stability.stable == []
    assert not stability.table["corpus"].any()


def test_corpora_without_common_properties(small, small_frame):
    other = Corpus.from_frame(small_frame.rename(columns=lambda name: name.replace("spr_", "spr_other_")))
    with pytest.raises(RoleAlignError, match="two of the same properties"):
        role_stability(small, other=other)

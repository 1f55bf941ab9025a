"""Position goes into predicted ratings, so they count only on request, and every result then says so."""

import numpy as np
import pytest
from sklearn.compose import make_column_transformer

from rolealign import Corpus, RoleAlignError
from rolealign.base.errors import RoleAlignWarning
from rolealign.linking import Experiment, LinkingModel, Sprolim, evaluate, replicate, select_roles

SAID = "position went into the prediction"


@pytest.fixture(scope="module")
def mixed(small_frame):
    return Corpus.from_frame(small_frame.assign(spr_source=np.where(small_frame.index < 100, "annotated", "predicted")))


@pytest.fixture(scope="module")
def experiments(mixed):
    """One without the predicted ratings, and one with them."""
    settings = {"folds": 2, "alphas": [1], "sprolim": Sprolim(1, n_init=1, tol=1e-3)}
    return Experiment(mixed, **settings), Experiment(mixed, predicted=True, **settings)


@pytest.fixture(scope="module")
def all_predicted(small_frame):
    return Corpus.from_frame(small_frame.assign(spr_source="predicted"))


@pytest.mark.parametrize(
    "theory",
    [
        "spr",
        ["spr_volition"],
        "scheme:spr_volition",
        "type_mean",
        "dowty",
        "simplex",
        make_column_transformer(("passthrough", ["spr_volition"])),
    ],
)
def test_an_evaluation(experiments, theory):
    plain, told = (experiment.evaluate(theory) for experiment in experiments)
    assert (len(plain.predictions), plain.notices) == (100, ())
    assert len(told.predictions) == 192
    assert any(SAID in notice and "92 of the 192" in notice for notice in told.notices)


def test_a_model_and_its_file(mixed, tmp_path):
    plain = Sprolim(1, n_init=1, tol=1e-3).fit(mixed)
    assert (len(plain.transform(mixed)), plain.provenance_.notices) == (100, ())
    with pytest.warns(RoleAlignWarning, match=SAID):
        Sprolim(1, n_init=1, tol=1e-3, predicted=True).fit(mixed).save(tmp_path / "model.json")
    opened = Sprolim.open(tmp_path / "model.json")
    assert opened.predicted
    assert SAID in opened.provenance_.notices[0]
    assert SAID in LinkingModel(alphas=[1], folds=2, predicted=True).fit(mixed).notices_[0]
    assert len(LinkingModel(alphas=[1], folds=2).fit(mixed).predict(mixed)) == 100


def test_a_plain_table_warns(experiments):
    with pytest.warns(RoleAlignWarning, match=SAID):
        experiments[1].learning_curve("spr", shares=[1])


def test_a_corpus_with_only_predicted_ratings_is_refused_with_the_remedy(all_predicted, small, fitted):
    for use in (
        evaluate,
        Sprolim().fit,
        select_roles,
        fitted.transform,
        LinkingModel(alphas=[1], folds=2).fit(small).predict,
    ):
        with pytest.raises(RoleAlignError, match="pass predicted=True"):
            use(all_predicted)


@pytest.mark.slow
def test_the_page(all_predicted):
    settings = {"n_roles": [2], "sprolim": Sprolim(n_init=1), "folds": 2, "repeats": 2}
    assert replicate(all_predicted, **settings).selection is None
    assert SAID in replicate(all_predicted, predicted=True, **settings).to_dict()["notices"][0]

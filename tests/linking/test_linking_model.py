import numpy as np
import pytest
from linking.simulated import corpus_of

from rolealign import Corpus, RoleAlignError
from rolealign.linking import LinkingModel, Sprolim


@pytest.mark.slow
@pytest.mark.parametrize("scope", ["local", "global", "sequence"])
@pytest.mark.parametrize("representation", ["propbank", "spr", "dowty", "ball"])
def test_predicts_for_arguments_without_positions(small, planted, representation, scope):
    new = planted[0].head(200)
    corpus = Corpus.from_frame(new.drop(columns="function"))
    model = LinkingModel(representation, scope, folds=3, sprolim=Sprolim(2, n_init=1)).fit(small)
    subject = model.predict(corpus) == "subject"
    assert (subject == (new["function"] == "subject")).mean() > 0.7
    assert scope == "local" or (subject.groupby(new["proposition"]).sum() == 1).all()
    probabilities = model.predict_proba(corpus)
    np.testing.assert_allclose(probabilities.sum(axis=1), 1)
    assert probabilities["subject"][subject].mean() > probabilities["subject"][~subject].mean() + 0.3


def test_lone_arguments_new_labels_and_modifiers(small):
    model = LinkingModel("propbank", "global", alphas=[1]).fit(small)
    assert model.predict(corpus_of([{"propbank": "ARG1"}])).tolist() == ["subject"]
    clause = [{"propbank": label} for label in ("ARG0", "ARG4", "ARGM-TMP")]
    assert model.predict(corpus_of(clause)).to_dict() == {0: "subject", 1: "non-subject"}


def test_mistakes(small, unrated):
    with pytest.raises(RoleAlignError, match="not been fitted"):
        LinkingModel().predict(small)
    with pytest.raises(RoleAlignError, match="give spr_awareness"):
        LinkingModel(alphas=[1]).fit(small).predict(unrated)
    with pytest.raises(RoleAlignError, match="give notes"):
        LinkingModel("notes", alphas=[1]).fit(unrated).predict(small)

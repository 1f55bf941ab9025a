import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import exceptions
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

from rolealign import Corpus, RoleAlignError
from rolealign.base.errors import RoleAlignWarning
from rolealign.linking import THEORIES, Experiment, LinkingModel, Sprolim, Theory, evaluate

pytestmark = pytest.mark.usefixtures("one_thread")


@pytest.fixture(scope="module")
def frame(small_frame):
    noise = np.random.default_rng(0).normal(size=(2, len(small_frame)))
    subject = small_frame["function"] == "subject"
    return small_frame.assign(
        salience=2 * subject + noise[0],
        noise=noise[1],
        token=[f"t{i}" for i in small_frame.index],
        right=subject * 1.0,
        flawed=(subject ^ (small_frame["lemma"] == "verb003")) * 1.0,
    )


@pytest.fixture(scope="module")
def corpus(frame):
    return Corpus.from_frame(frame)


@pytest.fixture(scope="module")
def experiment(corpus):
    return Experiment(corpus, folds=3, alphas=[1], sprolim=Sprolim(2, n_init=1, tol=1e-4))


def held_out(result, x, y):
    """The probability of the truth by scikit-learn, on the folds of `result`."""
    expected, folds = np.empty(len(y)), result.predictions["fold"].to_numpy()
    for test in (folds == fold for fold in range(3)):
        model = LogisticRegression(solver="newton-cholesky", tol=1e-9).fit(x[~test], y[~test])
        expected[test] = model.predict_proba(x[test])[range(test.sum()), y[test].astype(int)]
    return expected


def test_labels_ratings_and_numbers_stand_side_by_side(experiment, frame):
    result = experiment.evaluate(["propbank", "spr_volition", "salience"])
    x = pd.get_dummies(frame[["propbank", "spr_volition", "salience"]]).to_numpy(float)
    expected = held_out(result, x, (frame["function"] == "subject").to_numpy())
    np.testing.assert_allclose(result.predictions["probability"], expected, atol=1e-5)
    assert list(result.coefficients.index) == ["propbank=ARG0", "propbank=ARG1", "spr_volition", "salience"]


def test_type_means_are_the_mean_ratings_of_roleset_and_label(experiment, frame):
    result = experiment.evaluate("type_mean")
    x = frame.filter(like="spr_").groupby([frame["roleset"], frame["propbank"]]).transform("mean").to_numpy()
    expected = held_out(result, x, (frame["function"] == "subject").to_numpy())
    np.testing.assert_allclose(result.predictions["probability"], expected, atol=1e-5)


def test_a_transformer_gives_what_its_columns_give(experiment):
    transformer = make_column_transformer((OneHotEncoder(), ["propbank"]), ("passthrough", ["salience"]))
    found, expected = (experiment.evaluate(each, "global") for each in (transformer, ["propbank", "salience"]))
    pd.testing.assert_frame_equal(found.predictions, expected.predictions, atol=1e-6)


def test_a_transformer_learns_from_the_training_folds_alone(experiment):
    memory = {}

    class Memory(FunctionTransformer):
        def fit_transform(self, table, y):
            memory.clear()
            memory.update(zip(table["token"], y, strict=True))
            return self.transform(table)

        def transform(self, table):
            assert not {"function", "deprel"} & set(table)
            return [[memory.get(token, 0)] for token in table["token"]]

    assert experiment.evaluate(Memory()).accuracy == 0.5


@pytest.mark.parametrize("name", THEORIES)
def test_the_built_in_theories_are_instances(experiment, name):
    assert experiment.evaluate(clone(THEORIES[name])).predictions.equals(experiment.evaluate(name).predictions)


def test_a_sprolim_is_a_representation(experiment):
    result = experiment.evaluate([Sprolim(3, n_init=1, tol=1e-4), "salience"])
    assert (result.protocol, list(result.coefficients.index)) == ("hidden", ["N0", "N1", "N2", "salience"])


def test_a_theory_brings_its_own_classifier(experiment, corpus):
    tree = Theory(["salience"], classifier=DecisionTreeClassifier(), grid={"max_depth": [1]})
    assert experiment.evaluate(tree).chosen["max_depth"].tolist() == [1, 1, 1]
    assert set(LinkingModel("dowty").fit(corpus).predict_proba(corpus)["subject"]) == {0, 1}


def test_a_fitted_theory_predicts_from_numbers(corpus):
    theory = Theory(make_column_transformer((StandardScaler(), ["salience"]))).fit(corpus, folds=2)
    new = Corpus.from_frame(pd.DataFrame({"proposition": 0, "propbank": "ARG1", "salience": [-1.5, 3.5]}))
    assert theory.predict(new).tolist() == ["non-subject", "subject"]


@pytest.mark.parametrize(
    "estimator",
    [Theory(["salience"], name="mine"), LinkingModel("propbank", "global", folds=2), Sprolim(2, n_init=1, tol=1e-4)],
    ids=lambda estimator: type(estimator).__name__,
)
def test_estimators_clone_take_no_seed_and_know_when_they_are_not_fitted(corpus, estimator):
    fitted = clone(estimator).set_params(random_state=None).fit(corpus)
    assert len(fitted.predict(corpus)) == len(corpus)
    assert clone(fitted).get_params() == {**estimator.get_params(), "random_state": None}
    with pytest.raises(exceptions.NotFittedError) as caught:
        clone(fitted).predict(corpus)
    assert isinstance(caught.value, RoleAlignError)


def test_a_seed_that_was_drawn_is_recorded(corpus):
    first, second = (evaluate(corpus, "majority", folds=2, random_state=None) for _ in range(2))
    assert first.settings["random_state"] != second.settings["random_state"]
    again = evaluate(corpus, "majority", folds=2, random_state=first.settings["random_state"])
    assert again.predictions.equals(first.predictions)


@pytest.mark.parametrize(
    ("representation", "message"),
    [
        (["salienc"], "did you mean 'salience'"),
        (["propbank", "function"], "states the position"),
        (3, "a representation is a column"),
        (StandardScaler(), "put it in a ColumnTransformer"),
        (FunctionTransformer(lambda table: np.full((len(table), 1), np.nan)), "finite numbers"),
    ],
)
def test_mistakes(experiment, representation, message):
    with pytest.raises(RoleAlignError, match=message):
        experiment.evaluate(representation)


def test_numbers_that_are_taken_for_labels_give_a_warning(experiment):
    with pytest.warns(RoleAlignWarning, match=r"for numbers, write \['salience'\]"):
        experiment.evaluate("salience")


def test_ablation_finds_the_column_that_matters(experiment):
    table = experiment.ablate(["noise", "salience"])
    assert list(table.index) == ["salience", "noise"]
    assert table["macro_f1"]["noise"] == experiment.evaluate(["salience"]).macro_f1
    assert table["q_value"]["salience"] < 0.01 < 0.05 < table["q_value"]["noise"]


def test_ablation_of_the_ratings_is_by_property(corpus):
    experiment = Experiment(corpus, folds=2, alphas=[1], properties=["created", "volition"])
    table = experiment.ablate("spr")
    assert set(table.index) == {"spr_created", "spr_volition"}
    assert table["macro_f1"]["spr_volition"] == experiment.evaluate(["spr_created"]).macro_f1


def test_a_learning_curve_rises_to_the_whole_score(experiment):
    curve = experiment.learning_curve(["roleset", "spr"], shares=[0.03, 0.5, 1])
    assert curve["items"].tolist() == [4, 64, 128]
    assert curve["macro_f1"][0.03] < curve["macro_f1"][1] == experiment.evaluate(["roleset", "spr"]).macro_f1
    with pytest.raises(RoleAlignError, match="shares must list"):
        experiment.learning_curve("spr", shares=[50])


def test_the_verb_on_which_two_theories_differ_is_found(experiment, corpus):
    table = experiment.evaluate(["right"]).differing_verbs(experiment.evaluate(["flawed"]))
    assert table[["items", "first", "second"]].to_dict("split")["data"] == [[16, 16, 0]]
    assert table["p_value"]["verb003"] == pytest.approx(2 / 2**8)
    assert corpus.arguments[int(table["argument"].iloc[0])]["lemma"] == "verb003"


@pytest.mark.slow
def test_the_manuals_recipe_is_at_most_ten_lines_and_runs(capsys):
    manual = (Path(__file__).parents[2] / "docs" / "recipes.md").read_text(encoding="utf-8")
    recipe = re.search(r"## Test my theory\n.*?```python\n(.*?)```", manual, re.DOTALL)[1]
    assert len(recipe.splitlines()) <= 10
    assert max(map(len, recipe.splitlines())) <= 120
    exec(recipe, {})
    assert re.findall(r"^(\w+) PairedTest\(", capsys.readouterr().out, re.MULTILINE) == ["propbank", "spr"]

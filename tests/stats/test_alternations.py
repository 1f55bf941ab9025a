"""Finding the uses of an alternation, and recovering what was planted in the choice."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from helpers import cells, sections
from scipy import special
from scipy import stats as scipy
from sklearn.linear_model import LogisticRegression
from typer.testing import CliRunner

from rolealign import Corpus, RoleAlignError, stats
from rolealign.cli import app
from rolealign.convert.notices import heading

TWO = {name: {"theme": {"form": name}} for name in ("first", "second")}


def corpus_of(**columns):
    """A proposition of one argument for each row, in forty documents."""
    rows = pd.DataFrame({"lemma": "give", "propbank": "ARG1", "text": "it", **columns})
    return Corpus.from_frame(rows.assign(document=[f"d{row % 40}" for row in rows.index], sentence=rows.index))


def simulated(seed, per_doubling, pronoun, size=1500):
    """The verbs that lean toward the second variant also have longer themes, which would fool a model without them."""
    rng = np.random.default_rng(seed)
    verb = rng.integers(6, size=size)
    is_pronoun = rng.random(size) < 0.3
    length = np.where(is_pronoun, 1, 1 + rng.poisson(0.5 + verb))
    log_odds = 0.6 * (verb - 2.5) + per_doubling * (np.log2(length) - 1) + pronoun * is_pronoun
    return {
        "lemma": [f"verb{number}" for number in verb],
        "text": np.where(is_pronoun, "it", [" ".join(["bun"] * words) for words in length]),
        "form": np.where(rng.random(size) < special.expit(log_odds), "second", "first"),
    }


@pytest.fixture(scope="module")
def planted():
    return stats.alternation(corpus_of(**simulated(0, -1.0, 1.5)), TWO)


def test_planted_effects_are_recovered(planted):
    effects = planted.coefficients
    assert effects.index.tolist() == ["theme_length", "theme_pronoun"]
    assert (effects["low"] < [-1.0, 1.5]).all()
    assert (effects["high"] > [-1.0, 1.5]).all()
    assert (effects["p_value"] < 0.001).all()
    assert planted.accuracy["low"] > 0
    assert "which is a clear gain" in sections(planted)["model"]["findings"][-1]


def test_the_estimates_are_those_of_another_solver_and_the_table_suits_a_formula(planted):
    table = planted.table.assign(second=(planted.table["variant"] == "second").astype(int))
    matrix = np.column_stack([np.log2(table["theme_length"]), table["theme_pronoun"], pd.get_dummies(table["lemma"])])
    other = LogisticRegression(C=1e9, fit_intercept=False, tol=1e-10, max_iter=1000).fit(matrix, table["second"])
    assert planted.coefficients["estimate"].tolist() == pytest.approx(other.coef_[0, :2], abs=1e-4)
    fit = smf.logit("second ~ np.log2(theme_length) + theme_pronoun + lemma", table).fit(disp=False)
    assert fit.params["theme_pronoun"] == pytest.approx(other.coef_[0, 1], abs=1e-4)


def test_a_shuffled_effect_is_not_found():
    columns = simulated(0, -1.0, 1.5)
    columns["form"] = np.random.default_rng(0).permutation(columns["form"])
    study = stats.alternation(corpus_of(**columns), TWO)
    assert (study.coefficients["p_value"] > 0.05).all()
    assert study.by_verb["prefers"].isna().all()
    assert "which is no clear gain" in sections(study)["model"]["findings"][-1]


@pytest.mark.slow
def test_what_only_the_verb_decides_is_found_no_more_often_than_by_chance():
    studies = (stats.alternation(corpus_of(**simulated(seed, 0, 0, 400)), TWO) for seed in range(40))
    p_values = [study.coefficients.loc["theme_length", "p_value"] for study in studies]
    assert np.less(p_values, 0.05).sum() <= scipy.binom.ppf(0.99, 40, 0.05)


def test_a_document_that_repeats_itself_is_no_more_evidence():
    once = simulated(1, -0.5, 0, 40) | {"lemma": "give"}
    repeated = {name: np.tile(values, 25) for name, values in once.items() if name != "lemma"}
    widths = []
    for columns in (once, repeated):
        effect = stats.alternation(corpus_of(**columns), TWO, predictors="theme_length").coefficients.iloc[0]
        widths.append(effect["high"] - effect["low"])
    assert widths[1] > 0.7 * widths[0]


def test_preferences_agree_with_scipy(planted):
    verbs = planted.by_verb
    for verb, row in verbs.iterrows():
        others = verbs.drop(verb)[["first", "second"]].sum()
        assert row["p_value"] == pytest.approx(scipy.fisher_exact([[row["first"], row["second"]], others]).pvalue)
        interval = scipy.binomtest(row["first"], row["uses"]).proportion_ci(method="wilson")
        assert (row["low"], row["high"]) == pytest.approx(interval)
    assert verbs.loc[["verb0", "verb5"], "prefers"].tolist() == ["first", "second"]


def test_a_predictor_that_separates_the_variants_is_named_and_the_others_are_still_fitted():
    columns = simulated(0, -1.0, 0)
    columns["form"][columns["text"] == "it"] = "second"
    study = stats.alternation(corpus_of(**columns), TWO)
    assert study.coefficients.loc["theme_pronoun", "estimate"] == np.inf
    assert study.coefficients.loc["theme_length", "low"] < -1 < study.coefficients.loc["theme_length", "high"]
    assert "theme_pronoun separates the variants" in study.notices[-1]
    assert study.notices[-1] in study.to_dict()["notices"]


def test_predictors_that_separate_together_or_repeat_each_other_get_no_estimate():
    x, y = np.random.default_rng(0).normal(size=(2, 100))
    corpus = corpus_of(form=np.where(x + y > 0, "second", "first"), x=x, y=y, twice=2 * x)
    together = stats.alternation(corpus, TWO, predictors=["theme_x", "theme_y"])
    assert together.coefficients.empty
    assert "Together, the predictors separate" in together.notices[-1]
    repeating = stats.alternation(corpus, TWO, predictors=["theme_x", "theme_twice"])
    assert repeating.coefficients.index.tolist() == ["theme_x"]
    assert "theme_twice has no estimate" in repeating.notices[-1]


def test_three_variants_and_a_predictor_of_labels(tmp_path):
    rng = np.random.default_rng(0)
    style = rng.choice(["plain", "formal"], 1500, p=[0.6, 0.4])
    utility = rng.gumbel(size=(1500, 3)) + np.outer(style == "formal", [0, 1, -1])
    corpus = corpus_of(form=np.array(["first", "second", "third"])[utility.argmax(axis=1)], style=style)
    study = stats.alternation(corpus, {**TWO, "third": {"theme": {"form": "third"}}}, predictors="style")
    assert set(study.coefficients.index) == {"style: formal, not plain"}
    assert ((study.coefficients["low"] < [1, -1]) & (study.coefficients["high"] > [1, -1])).all()
    assert (study.export(tmp_path, "svg", only="coefficients")[0]).stat().st_size


def test_what_is_left_out_and_why():
    rows = [  # sentence, PropBank label, function, text
        (0, "ARG1", "subject", "ice"),
        (1, "ARG1", "object", None),
        (2, "ARG1", None, "ice"),
        (3, "ARG1", "subject", "ice"),
        (3, "ARG2", None, "5 %"),
        (4, "ARG1", "object", "ice"),
        (4, "ARG0", "subject", "sun"),
        (5, "ARG0", "subject", "sun"),
    ]
    frame = pd.DataFrame(rows, columns=["sentence", "propbank", "function", "text"])
    corpus = Corpus.from_frame(frame.assign(document="d", predicate=1, lemma="melt", voice="active"))
    study = stats.alternation(corpus, "causative")
    assert cells(study.table, "proposition", "variant") == [(0, "inchoative"), (1, "causative"), (4, "causative")]
    reasons = {
        proposition: (part, reason)
        for proposition, part, reason in cells(study.left_out, "proposition", "part", "reason")
    }
    assert reasons[2] == reasons[3] == ("study", "perhaps fitting a variant, but with an unknown function or voice")
    assert reasons[1] == ("model", "without words")
    assert 5 not in reasons
    assert study.notices[-1].startswith("There is no model")
    overlapping = {"patient": {"it": {"propbank": "ARG1"}}, "agent": {"it": {"propbank": "ARG0"}}}
    assert cells(stats.alternation(corpus, overlapping).left_out, "proposition", "reason")[0] == (
        4,
        "fitting more than one variant",
    )


def test_each_slot_has_an_argument_of_its_own(sample):
    slots = {"any": {"core": True}, "agent": {"propbank": "ARG0"}}
    table = stats.alternation(
        sample,
        {"two": slots, "none": {"any": {"core": True}, "without": {"propbank": "ARG0"}}},
        predictors=["any_propbank"],
    ).table
    assert "ARG0" not in set(table["any_propbank"])
    assert (table["variant"] == "two").sum() == len(sample.having(*slots.values()).propositions)


@pytest.mark.parametrize("name", ["dative", "causative", "locative", "conative", "transitivity", "passive"])
def test_a_shipped_alternation_runs_on_verbnet_roles_alone(sample, name):
    columns = ["document", "sentence", "predicate", "lemma", "voice", "verbnet", "function", "marker", "text"]
    in_verbnet = stats.alternation(Corpus.from_frame(sample.to_frame(columns).dropna(subset="verbnet")), name)
    keys = ("document", "sentence", "lemma", "variant")
    in_propbank = set(cells(stats.alternation(sample, name).table, *keys))
    uses = set(cells(in_verbnet.table, *keys))
    assert uses
    assert uses <= in_propbank


def test_a_sense_that_does_not_alternate_is_left_out():
    corpus = corpus_of(lemma="cut", roleset=["cut.01", "cut.02"], function="object", voice="active")
    study = stats.alternation(corpus, "conative")
    assert study.table["roleset"].tolist() == ["cut.01"]
    assert study.left_out["reason"][0] == "in a sense of the verb that does not alternate"


def test_the_noun_of_a_light_verb_is_an_object():
    rows = {"sentence": 0, "predicate": 1, "lemma": "take", "voice": "active"}
    rows |= {"propbank": ["ARG0", "ARGM-PRR"], "function": ["subject", "object"]}
    assert stats.verb_rates(Corpus.from_frame(pd.DataFrame(rows).assign(document="d"))).loc["take", "transitivity"] == 1


def test_a_verb_without_a_use_is_named(sample):
    assert "There is no use with snd." in stats.alternation(sample, "dative", verbs=["give", "snd"]).notices


def test_only_a_conversion_whose_labels_are_used_is_noticed(sample):
    graph = sample._graph
    noticed = Corpus(graph.changed(replace(graph.provenance, notices=(f"{heading('verbnet')}doubtful.",))))
    assert not stats.alternation(noticed, "dative").provenance.notices
    assert stats.alternation(noticed, "dative", predictors="theme_verbnet").provenance.notices


def test_the_rates_of_a_verb(sample):
    rates = stats.verb_rates(sample)
    for verb in ("break", "arrive"):
        active = sample.select(lemma=verb, voice="active")
        transitive = len(active.having({"function": "subject"}, {"function": "object"}).propositions)
        assert rates.loc[verb, "transitivity"] == transitive / len(active.having({"function": "subject"}).propositions)
    assert (
        rates.loc["arrive", "causativity"] == rates.loc["eat", "causativity"] == 0 < rates.loc["break", "causativity"]
    )
    assert (rates["passive"] * rates["passive_uses"]).sum() == len(sample.select(voice="passive", function="subject"))


@pytest.mark.parametrize(
    ("variants", "options", "message"),
    [
        ("datives", {}, "did you mean 'dative'"),
        ({"one": {"it": {}}}, {}, "two or more variants"),
        ({"a": {"propbank": "ARG1"}, "b": {"propbank": "ARG0"}}, {}, "needs a dictionary of conditions"),
        ({"a": {"without": {}}, "b": {"it": {}}}, {}, "has no slot"),
        ({"a": {"it": {}}, "b": {"it": {}}}, {}, "145 fitting more than one variant"),
        ({"uses": {"it": {}}, "b": {"it": {}}}, {}, "another name"),
        ("dative", {"predictors": "theme_lenght"}, "did you mean 'length'"),
        ("dative", {"predictors": "length"}, "as in recipient_length"),
        ("dative", {"predictors": "variant"}, "cannot be a predictor"),
    ],
)
def test_refusals(sample, variants, options, message):
    with pytest.raises(RoleAlignError, match=message):
        stats.alternation(sample, variants, **options)


def test_a_shipped_alternation_is_refused_for_another_language():
    with pytest.raises(RoleAlignError, match="are English"):
        stats.alternation(corpus_of(language=["de"], function="object", voice="active"), "dative")


def test_the_command_gives_what_python_does(sample, tmp_path):
    theme = "theme: function=object voice=active"
    words = [
        "alternation",
        "-o",
        str(tmp_path / "a.html"),
        "--table",
        str(tmp_path / "uses.csv"),
        "--verbs",
        "give,sell",
    ]
    words += ["--variant", f"<b>=recipient: function=indirect_object; {theme}"]
    words += ["--variant", f"to=recipient: marker=to; {theme}; without: function=indirect_object"]
    assert CliRunner().invoke(app, words).exit_code == 0
    expected = stats.alternation(sample, "dative", verbs=["give", "sell"]).table
    assert pd.read_csv(tmp_path / "uses.csv")["context"].tolist() == expected["context"].tolist()
    assert "“&lt;b&gt;”" in (tmp_path / "a.html").read_text(encoding="utf-8")
    for wrong in (["--variant", "dative"], ["--variant", "a=marker=to"], []):
        assert "--name" in str(CliRunner().invoke(app, ["alternation", *wrong]).exception)

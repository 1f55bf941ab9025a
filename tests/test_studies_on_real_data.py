"""Features, syntax and alternations on the real resources, each against evidence from elsewhere."""

import pytest

from rolealign import stats
from rolealign.graph import languages
from rolealign.graph.features.words import singular


def test_animacy_agrees_with_the_ratings_of_sentience(ewt):
    rated = ewt.select(spr_sentient=["<=2", ">=4"]).to_frame(["animate", "spr_sentient"])
    known = rated.dropna()
    assert len(known) / len(rated) >= 0.9
    assert (known["animate"] == (known["spr_sentient"] >= 4)).mean() >= 0.88


def test_the_report_counts_thousands_of_arguments_for_animacy(wsj):
    assert stats.animacy(wsj).population.used > 5_000


def test_the_rules_for_plurals_give_the_lemmas_of_the_english_web_treebank(ewt):
    plurals = ewt.tokens.query("xpos == 'NNS'")
    ours = plurals["form"].str.lower().map(lambda noun: singular(noun, languages.of("en")))
    assert (ours == plurals["lemma"].str.lower()).mean() > 0.95


def test_agents_with_by_have_a_voice(ewt):
    voices = ewt.select(pos="verb", propbank="ARG0", marker="by").to_frame(["voice"])["voice"]
    assert voices.value_counts(dropna=False).to_dict() == {"passive": 340}


def test_unaccusatives_are_not_transitive(wsj):
    assert len(wsj.select(lemma="rise", function="object").propositions) <= 15
    rates = stats.verb_rates(wsj)
    assert rates.loc["rise", "transitivity"] < 0.05 < 0.85 < rates.loc["kill", "transitivity"]
    assert rates.loc[["rise", "kill"], "causativity"].max() < 0.1 < 0.8 < rates.loc["open", "causativity"]


def test_the_dative_has_the_directions_of_bresnan_et_al(ewt):
    study = stats.alternation(ewt, "dative")
    toward_to = study.coefficients["estimate"]
    assert toward_to["recipient_length"] > 0 > toward_to["theme_length"]
    assert toward_to["theme_pronoun"] > 0 > toward_to["recipient_pronoun"]
    assert study.accuracy["low"] > 0
    # The figures of the recipe.
    assert toward_to[["recipient_length", "theme_length", "recipient_pronoun"]].round(1).tolist() == [1.3, -0.9, -3.7]
    assert (len(study.table), (study.left_out["part"] == "model").sum()) == (341, 341 - 213)


@pytest.mark.parametrize("name", ["wsj", "ewt"])
def test_one_query_for_datives_works_on_both_corpora(name, data, request):
    datives = request.getfixturevalue(name).having({"verbnet": "Recipient", "marker": "to"}, {"verbnet": "Theme"})
    assert len(datives.select(lemma="give").propositions) > 10

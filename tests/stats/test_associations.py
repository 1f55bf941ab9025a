import numpy as np
import pandas as pd
import pytest
from scipy import stats as scipy

from rolealign import Corpus, RoleAlignError, stats
from rolealign.stats import associations


def corpus_of(verbs, heads):
    return Corpus.from_frame(
        pd.DataFrame({"sentence": range(len(verbs)), "lemma": verbs, "propbank": "ARG1", "noun": heads})
    )


def test_every_measure_agrees_with_scipy_and_the_definitions(sample):
    frame = sample.to_frame(["verbnet", "function"]).dropna()
    pairs = stats.association(sample, "verbnet", "function")
    assert pairs.attrs == {"unit": "argument", "counted": len(frame), "left_out": len(sample) - len(frame)}
    assert pairs["count"].sum() == len(frame)
    for row in pairs.itertuples():
        a, b = frame["verbnet"] == row.verbnet, frame["function"] == row.function
        table = [[(a & b).sum(), (a & ~b).sum()], [(~a & b).sum(), (~a & ~b).sum()]]
        test = scipy.chi2_contingency(table, correction=False, lambda_="log-likelihood")
        assert (row.count, row.expected) == pytest.approx((table[0][0], test.expected_freq[0, 0]))
        assert row.log_likelihood == pytest.approx(test.statistic)
        assert 2**row.pmi == pytest.approx((a & b).mean() / a.mean() / b.mean())
        assert row.delta_p == pytest.approx(b[a].mean() - b[~a].mean())
        assert row.delta_p_reverse == pytest.approx(a[b].mean() - a[~b].mean())
        assert row.p_value == pytest.approx(scipy.fisher_exact(table).pvalue)
    untested = frame["verbnet"].nunique() * frame["function"].nunique() - len(pairs)
    corrected = scipy.false_discovery_control([*pairs["p_value"], *[1] * untested])
    assert pairs["q_value"].tolist() == pytest.approx(corrected[: len(pairs)])


def test_fishers_test_is_the_same_in_batches(monkeypatch):
    cells = np.random.default_rng(0).multinomial(60, [0.1, 0.2, 0.3, 0.4], 50)
    monkeypatch.setattr(associations, "_TABLES", 7)
    ours = associations.fisher(cells[:, 0], cells[:, 0] + cells[:, 1], cells[:, 0] + cells[:, 2], 60)
    assert ours == pytest.approx([scipy.fisher_exact(each.reshape(2, 2)).pvalue for each in cells])


def test_a_planted_pair_comes_first_a_missing_one_last_and_shuffled_ones_are_not_found():
    rng = np.random.default_rng(0)
    verbs = rng.choice(list("abcdefgh"), 2000)
    heads = rng.choice(list("stuvwxyz"), 2000)
    heads[(verbs == "a") & (heads == "s")] = "z"
    pairs = stats.association(corpus_of(verbs, heads), "lemma", "noun")
    assert pairs.iloc[[0, -1]][["lemma", "noun"]].to_numpy().tolist() == [["a", "z"], ["a", "s"]]
    assert pairs["count"].iloc[-1] == 0
    assert (pairs["q_value"].iloc[[0, -1]] < 0.05).all()
    assert stats.association(corpus_of(verbs, rng.permutation(heads)), "lemma", "noun")["q_value"].min() > 0.05


def test_a_verb_and_its_pattern_count_each_proposition_once(sample):
    pairs = stats.association(sample, "lemma", "pattern").query("count > 0")
    counts = sample.patterns(by="lemma")
    assert (
        pairs.set_index(["lemma", "pattern"])["count"].to_dict()
        == counts.set_index(["lemma", "pattern"])["propositions"].to_dict()
    )
    assert stats.association(sample, "lemma", "voice")["count"].sum() == len(sample.propositions)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        (("lemma", "lemma"), "named twice"),
        (("lemma", "head_lema"), "did you mean 'head_lemma'"),
        (("lemma", "section"), "no proposition has"),
    ],
)
def test_refusals(sample, columns, message):
    with pytest.raises(RoleAlignError, match=message):
        stats.association(sample, *columns)

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from sklearn.metrics import normalized_mutual_info_score as nmi
from stats.simulation import Language, coverage

from rolealign import Corpus, stats


@pytest.fixture(scope="module")
def corpus():
    return Language(40).corpus(12, seed=1)


def test_count_tables_give_what_resampling_the_rows_gives(corpus):
    result = stats.intervals(corpus, resamples=30, random_state=5)
    frame = corpus.to_frame(["document", "lemma", "propbank", "fine"])
    documents = [rows for _, rows in frame.groupby("document")]

    def figures(chosen):
        rows = pd.concat([documents[i] for i in chosen])
        a, b = (nmi(rows[scheme].tolist(), rows["lemma"].tolist()) for scheme in ("propbank", "fine"))
        return np.array([b, b - a, (rows["propbank"] == "ARG1").mean()])

    rng, value = np.random.default_rng(5), figures(range(12))
    error = np.std([figures(rng.integers(12, size=12)) for _ in range(30)], axis=0, ddof=1)
    bias = 11 * (np.mean([figures(set(range(12)) - {i}) for i in range(12)], axis=0) - value)
    margin = scipy.stats.t.ppf(0.975, 11) * error
    low = np.minimum(value, value - np.maximum(bias, 3 * bias) - margin)
    high = np.maximum(value, value - np.minimum(bias, 3 * bias) + margin)
    expected = np.array([value, value - bias, low, high, error]).T
    assert result.estimates.loc[("u_verb", "fine")].tolist() == pytest.approx(expected[0].clip(0, 1))
    assert result.differences.loc[("u_verb", "propbank", "fine")].tolist()[:5] == pytest.approx(expected[1])
    assert result.estimates.loc[("baseline", "propbank")].tolist() == pytest.approx(expected[2])


def test_values_are_those_of_the_analyses(sample):
    result = stats.compare(sample, resamples=20)
    estimates = result.intervals.estimates
    sources = {
        **{
            key: result.inventories.summary[key]
            for key in ("baseline", "entropy", "entropy_given_verb", "information_verb", "u_verb")
        },
        "u_set_verb": result.role_sets.summary["u_verb"],
        "u_set_class": result.role_sets.summary["u_class"],
        "u_schemes": result.joint_tables.summary["symmetric_uncertainty"],
        "joint_entropy_function": result.functions.summary["joint_entropy"],
        "u_function": result.functions.summary["symmetric_uncertainty"],
        "joint_entropy_deprel": result.deprels.summary["joint_entropy"],
        "u_deprel": result.deprels.summary["symmetric_uncertainty"],
        "u_animacy": result.animacy.independence["symmetric_uncertainty"],
        "consistency": result.hierarchy.summary["consistency"],
    }
    assert set(sources) == set(estimates.index.get_level_values("measure"))
    for measure, expected in sources.items():
        assert estimates.loc[measure, "value"].tolist() == pytest.approx(expected.tolist())
    assert estimates["value"].between(estimates["low"] - 1e-12, estimates["high"] + 1e-12).all()


def test_intervals_cover_the_truth_where_naive_ones_miss():
    found = coverage(verbs=1000, documents=60, runs=10, resamples=60)
    biased = found.loc[[("u_verb", "fine"), ("u_set_verb", "fine"), ("u_set_verb", "propbank")]]
    assert biased["naive"].mean() < 0.5
    assert found["ours"].mean() > 0.88
    assert (biased["bias_corrected"].abs() < 0.7 * biased["bias"]).all()


def test_a_scheme_does_not_differ_from_its_copy(corpus):
    twice = corpus.add_scheme("copy", str.lower, source="propbank")
    assert not stats.intervals(twice, "propbank", "copy", resamples=20).differences["differs"].any()


def test_seed(corpus):
    first, again, other = (stats.intervals(corpus, resamples=20, random_state=seed).estimates for seed in (1, 1, 2))
    assert first.equals(again) and not first.equals(other)


def test_too_few_documents(corpus):
    frame = corpus.to_frame(["proposition", "lemma", "propbank", "fine"])
    one = Corpus.from_frame(frame.assign(document="d", sentence=frame["proposition"] // 2))
    assert stats.intervals(one, resamples=20).unit == "sentence"
    assert stats.intervals(one, resamples=20, unit="document").estimates["low"].isna().all()
    assert stats.intervals(Corpus.from_frame(frame), resamples=20).units == frame["proposition"].nunique()


def test_no_resamples_keeps_the_correction(corpus):
    result = stats.intervals(corpus, resamples=0)
    assert result.estimates["corrected"].notna().all() and result.differences["differs"].isna().all()

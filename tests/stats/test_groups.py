import numpy as np
import pandas as pd
import pytest
import scipy.stats
from scipy.spatial.distance import jensenshannon
from sklearn.metrics import normalized_mutual_info_score as nmi
from stats.simulation import Language

from rolealign import Corpus, RoleAlignError, stats
from rolealign.stats import group_differences
from rolealign.stats.partition import partition

LANGUAGE = Language(200)


def drawn(documents, seed, first, language=LANGUAGE):
    """One population, of which the `first` documents are called a and the rest b."""
    frame = language.frame(documents, seed)
    return frame.assign(part=np.where(frame["document"].astype(int) < first, "a", "b"))


def compare(frame, **options):
    return stats.compare_groups(Corpus.from_frame(frame), "propbank", by="part", **{"resamples": 100, **options})


def differing(result):
    return set(result.differences.query("differs").index.get_level_values("measure"))


@pytest.fixture(scope="module")
def frame():
    return drawn(60, 0, first=12)


@pytest.fixture(scope="module")
def result(frame):
    return compare(frame, resamples=400)


def test_counts_and_divergence(frame, result):
    counts = pd.crosstab(frame["propbank"], frame["part"])
    assert result.distributions["propbank"].sort_index().to_numpy().tolist() == counts.to_numpy().tolist()
    assert result.sizes["units"].to_dict() == {"a": 12, "b": 48}
    divergence, chance = result.divergences.loc["propbank", "a", "b"]
    assert divergence == pytest.approx(jensenshannon(counts["a"], counts["b"], base=2) ** 2)
    by_document, rng = pd.crosstab(frame["document"], frame["propbank"]).to_numpy(), np.random.default_rng(9)
    shuffles = (rng.permutation(by_document) for _ in range(1000))
    shuffled = [jensenshannon(each[:12].sum(axis=0), each[12:].sum(axis=0), base=2) ** 2 for each in shuffles]
    assert chance == pytest.approx(np.mean(shuffled), abs=3 * np.std(shuffled) / 10)  # ours is a mean of 100
    gaps = counts["b"] / counts["b"].sum() - counts["a"] / counts["a"].sum()
    assert result.differences["value"]["labels", "propbank", "a", "b"] == pytest.approx(gaps.abs().sum() / 2)


def test_equal_samples_remove_the_difference_that_size_makes(frame, result):
    table = result.estimates.loc["u_verb"].loc["propbank"]
    parts = dict(list(frame.groupby("part")))
    whole = [nmi(rows["propbank"].tolist(), rows["lemma"].tolist()) for rows in parts.values()]
    assert table["whole"].tolist() == pytest.approx(whole) and set(table["size"]) == {len(parts["a"]) // 2}
    assert abs(table["value"].diff().iloc[1]) < (whole[0] - whole[1]) / 2 and not differing(result)

    documents, rng = [rows for _, rows in parts["b"].groupby("document")], np.random.default_rng(9)
    samples = (pd.concat(documents[i] for i in rng.permutation(48)[:20]).head(table["size"]["b"]) for _ in range(60))
    plain = [nmi(rows["propbank"].tolist(), rows["lemma"].tolist()) for rows in samples]
    assert table["value"]["b"] == pytest.approx(np.mean(plain), abs=3 * scipy.stats.sem(plain))


def test_the_standard_error_of_a_share_is_that_of_its_documents():
    rng, rows = np.random.default_rng(0), np.arange(80 * 20)
    first = rng.random(len(rows)) < rng.uniform(0.6, 1, 80).repeat(20)
    frame = pd.DataFrame(
        {"document": (rows // 20).astype(str), "sentence": rows, "part": np.where(rows < 400, "a", "b")}
    )
    result = compare(frame.assign(propbank=np.where(first, "ARG0", "ARG1")), resamples=2000, size=200)
    by_document = first.reshape(80, 20).mean(axis=1)
    expected = [scipy.stats.sem(by_document[:20]), scipy.stats.sem(by_document[20:])]
    assert result.estimates.loc["baseline"]["standard_error"].tolist() == pytest.approx(expected, rel=0.06)


def test_shares_in_documents_of_one_size_are_compared_by_welchs_test():
    rng, unit = np.random.default_rng(0), np.arange(20).repeat(30)
    item = (rng.random(600) < rng.random(20)[unit]).astype(int)
    item[300:] = 1 - item[:300]  # the same spread in both groups, so that neither is raised
    first, second = (
        group_differences.Sums(*each) for each in group_differences.sums(item, 0 * item, unit, unit // 10, 2)
    )
    test = scipy.stats.ttest_ind(*item.reshape(2, 10, 30).mean(axis=2), equal_var=False)
    found = group_differences.contrast(first, second)
    assert (found.p[1], found.freedom[1]) == pytest.approx((test.pvalue, test.df))


def test_a_rare_item_that_a_small_group_lacks_is_no_difference():
    unit = np.arange(400).repeat(10)
    item = ((unit >= 8) & (unit % 8 == 0)).astype(int)  # one document in eight, and none of the first eight
    first, second = (
        group_differences.Sums(*each)
        for each in group_differences.sums(item, 0 * item, unit, (unit >= 8).astype(int), 2)
    )
    assert group_differences.contrast(first, second).p[1] > 0.2


def within_verbs(frame, label):
    """The group's coefficient in a regression with a term for each verb is the Mantel–Haenszel difference."""
    design = np.column_stack([frame["part"] == "b", pd.get_dummies(frame["lemma"])]).astype(float)
    return np.linalg.lstsq(design, (frame["propbank"] == label).to_numpy(dtype=float))[0][0]


def test_the_decomposition_is_that_of_a_regression_and_its_jackknife():
    frame = drawn(14, 2, first=6, language=Language(5000))  # few shared verbs, so the parts vary more than the whole
    table = compare(frame).decomposition.loc["propbank", "a", "b"]
    assert table["same_verbs"].tolist() == pytest.approx([within_verbs(frame, label) for label in table.index])
    assert (table["other_verbs"] + table["same_verbs"]).tolist() == pytest.approx(table["difference"].tolist())

    variances = np.zeros(2)
    for _, rows in frame.groupby("part"):
        rests = [frame[frame["document"] != document] for document in rows["document"].unique()]
        same = np.array([within_verbs(rest, "ARG2") for rest in rests])
        whole = [(rest["propbank"] == "ARG2").groupby(rest["part"]).mean().diff().iloc[1] for rest in rests]
        variances += (len(rests) - 1) * np.var([whole - same, same], axis=1)
    groups = partition(Corpus.from_frame(frame), "propbank", None, "part", None, {})
    errors = [part.standard_error[2] for part in group_differences.Distributions(groups, "propbank").decompose(0, 1)]
    assert max(errors[1:]) > errors[0] and errors[1:] == pytest.approx(np.maximum(np.sqrt(variances), errors[0]))


def test_other_verbs_are_told_from_other_uses():
    frame = drawn(240, 1, first=120)
    second = frame["part"] == "b"
    ditransitive = frame["propbank"].eq("ARG2").groupby(frame["lemma"]).transform("mean") > 0.15
    other = compare(frame[~(second & ditransitive)])
    assert {"labels", "other_verbs"} <= differing(other) and "same_verbs" not in differing(other)
    assert not other.uses["differs"].any()
    assert other.verbs.query("excess > 0").loc["a"].index[0] == frame.loc[ditransitive, "lemma"].mode()[0]

    same = compare(frame.assign(propbank=frame["propbank"].mask(second & (frame["propbank"] == "ARG2"), "ARG3")))
    assert {"labels", "same_verbs"} <= differing(same) and "other_verbs" not in differing(same)
    assert not same.verbs["differs"].any()
    assert set(same.labels.query("differs").index.get_level_values("label")) == {"ARG2", "ARG3"}
    assert set(same.uses.query("differs").index.get_level_values("label")) == {"ARG2", "ARG3"}
    assert all("ARG2" in name or "ARG3" in name for *_, name in same.role_sets.query("differs").index)


def test_a_planted_loss_of_verb_specificity_is_found():
    frame = drawn(80, 1, first=40)
    second = frame["part"] == "b"
    verbs = frame[second].groupby("proposition")["lemma"].first()
    shuffled = frame["proposition"].map(pd.Series(np.random.default_rng(0).permutation(verbs.tolist()), verbs.index))
    result = compare(frame.assign(lemma=frame["lemma"].mask(second, shuffled)))
    assert "u_set_verb" in differing(result) and not {"labels", "entropy"} & differing(result)
    table = result.differences
    assert table["p_adjusted"].tolist() == pytest.approx((table["p"] * len(table)).clip(upper=1).tolist())
    assert table["differs"].tolist() == ((table["low"] > 0) | (table["high"] < 0)).tolist()


@pytest.mark.slow
@pytest.mark.parametrize("first", [20, 6])
def test_parts_of_one_population_are_seldom_called_different(first):
    called = [bool(differing(compare(drawn(40, seed, first), random_state=seed))) for seed in range(20)]
    assert np.mean(called) <= 0.05


def test_corpora_are_compared_as_the_values_of_a_column_are(frame, result):
    parts = {name: Corpus.from_frame(rows.drop(columns="part")) for name, rows in frame.groupby("part")}
    apart = stats.compare_groups(parts, "propbank", resamples=400)
    for table in ("sizes", "estimates", "differences", "decomposition", "labels"):
        pd.testing.assert_frame_equal(getattr(apart, table), getattr(result, table))
    assert apart.population.used == len(frame) and apart.provenance.steps[-1].startswith("b: from_frame")


@pytest.mark.slow
def test_a_second_scheme_is_counted_only_if_every_group_has_it(frame):
    both = stats.compare_groups(Corpus.from_frame(frame), by="part", resamples=20)
    assert both.schemes == ("propbank", "fine")
    alone = stats.compare(Corpus.from_frame(frame.query("part == 'b'")), resamples=20, confidence=0.975)
    pd.testing.assert_frame_equal(both.claims.loc["b"], alone.claims)
    partly = frame.assign(fine=frame["fine"].where(frame["part"] == "a"))
    parts = {name: Corpus.from_frame(rows.drop(columns="part")) for name, rows in partly.groupby("part")}
    for result in (
        stats.compare_groups(Corpus.from_frame(partly), by="part", resamples=0),
        stats.compare_groups(parts, resamples=0),
    ):
        assert (result.schemes, result.claims) == (("propbank",), None)


@pytest.mark.filterwarnings("error")
def test_a_tiny_group_is_listed_but_not_tested_and_sets_no_size(frame, result):
    tiny = frame.head(1).assign(document="x", proposition=10**6, part="c")
    found = compare(pd.concat([frame, tiny], ignore_index=True))
    assert set(found.estimates.loc["entropy"]["size"]) == set(result.estimates.loc["entropy"]["size"])
    assert found.differences.xs("c", level="b")["differs"].isna().all()
    assert found.sizes.loc["c", ["arguments", "unit"]].tolist() == [1, "proposition"]


def test_a_role_set_holds_only_its_own_groups_arguments(sample):
    result = stats.compare_groups(sample.select(function=["subject", "object"]), "propbank", by="function", resamples=0)
    assert (
        result.role_sets["count"]["propbank", "subject", "ARG0"] == result.distributions["propbank"]["subject"]["ARG0"]
    )


def test_rare_labels_are_tested_as_one(frame):
    many = frame.assign(mine="L" + (frame.index % 90).astype(str))
    result = stats.compare_groups(Corpus.from_frame(many), "mine", by="part", resamples=0)
    assert (len(result.distributions["mine"]), len(result.decomposition)) == (90, group_differences.MOST_LABELS + 1)
    assert result.decomposition["difference"].sum() == pytest.approx(0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda c: stats.compare_groups(c, "propbank"), "by='genre'"),
        (lambda c: stats.compare_groups(c, "propbank", by="splt"), "did you mean 'split'"),
        (lambda c: stats.compare_groups(c, "propbank", by="propbank"), "cannot also give the groups"),
        (lambda c: stats.compare_groups(c, "propbank", by="pos"), "only the pos 'verb'"),
        (lambda c: stats.compare_groups(c, "propbank", by="lemma"), "at most 40"),
        (lambda c: stats.compare_groups(c, "propbank", by="split", size=0.5), "whole number"),
        (lambda c: stats.compare_groups({"a": c}), "two or more"),
        (lambda c: stats.compare_groups([c, c]), "not a list"),
        (lambda c: stats.compare_groups({"a": c, "b": c}, by="split"), "not both"),
        (lambda c: stats.compare_groups({"a": c, "b": c.select(verbnet=None)}, "verbnet"), "in the corpus 'b'"),
    ],
)
def test_mistakes(sample, call, message):
    with pytest.raises(RoleAlignError, match=message):
        call(sample)


@pytest.mark.parametrize("order", [1, -1])
def test_corpora_with_other_ratings_are_compared(sample, order):
    unrated = Corpus.from_frame(sample.to_frame(["document", "sentence", "predicate", "lemma", "propbank", "verbnet"]))
    corpora = dict([("rated", sample), ("unrated", unrated)][::order])
    verdicts = stats.compare_groups(corpora, resamples=20).claims["estimate"].xs("proto_roles", level=1)
    assert verdicts.notna().to_dict() == {"rated": True, "unrated": False}

import itertools
from collections import Counter

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import normalized_mutual_info_score as nmi

from rolealign import Corpus, RoleAlignError, stats

ROWS = """\
0 wsj_0201 give 13.1 active ARG0 Agent subject She
0 wsj_0201 give 13.1 active ARG2 Recipient indirect_object him
0 wsj_0201 give 13.1 active ARG1 Theme object it
0 wsj_0201 give 13.1 active ARGM-TMP - other today
1 wsj_0201 break 45.1 passive ARG1 Patient subject It
1 wsj_0201 break 45.1 passive ARG0 Agent oblique by_us
2 wsj_0301 fear 31.2 active ARG0 Experiencer subject US
2 wsj_0301 fear 31.2 active ARG1 Stimulus object dogs
3 wsj_2301 break 45.1 active ARG0 Agent subject I
3 wsj_2301 break 45.1 active ARG1 Patient object it
4 wsj_2301 rise - active ARG1 Patient subject rents
4 wsj_2301 rise - active ARG2 - oblique sharply"""


@pytest.fixture(scope="module")
def frame():
    columns = ["proposition", "document", "lemma", "verbnet_class", "voice", "propbank", "verbnet", "function", "text"]
    frame = pd.DataFrame([row.split() for row in ROWS.splitlines()], columns=columns).replace("-", None)
    frame["sentence"], frame["position"] = frame["proposition"], frame.index
    return frame.assign(proposition=frame["proposition"].astype(int), text=frame["text"].str.replace("_", " "))


@pytest.fixture(scope="module")
def corpus(frame):
    return Corpus.from_frame(frame)


def test_population_gives_each_argument_one_reason(corpus):
    population = stats.inventories(corpus, exclude_sections=3).population
    assert population.left_out == {"in excluded sections": 2, "not core": 1, "with no VerbNet label": 1}
    assert str(population).startswith("8 of 12 arguments. Left out: 2 in excluded sections; 1 not core")


@pytest.mark.parametrize(
    ("schemes", "options", "used"),
    [
        ((), {}, 10),
        ((), {"sections": range(2, 22)}, 7),
        ((), {"complete_only": True}, 9),
        ((), {"exclude_lemmas": ["give", "fear"]}, 5),
        (("propbank",), {}, 11),
        (("propbank",), {"also": "verbnet"}, 10),
        (("propbank",), {"core_only": False}, 12),
    ],
)
def test_filters(corpus, schemes, options, used):
    assert stats.inventories(corpus, *schemes, **options).population.used == used


def test_parts_of_speech(frame):
    corpus = Corpus.from_frame(frame.assign(pos=frame["lemma"].map({"give": "verb", "break": "verb", "fear": "noun"})))
    assert stats.inventories(corpus).predicates.by_pos == {"verb": 3, "noun": 1, "unknown": 1}
    verbs = stats.inventories(corpus, pos="verb")
    assert (verbs.population.used, verbs.predicates.by_pos) == (7, {"verb": 3})
    assert verbs.population.left_out["of other parts of speech"] == 2


@pytest.mark.slow
def test_more_schemes_change_nothing_but_the_population(sample):
    three = stats.compare(sample, "propbank", "verbnet", also=["framenet"], resamples=20)
    assert three.schemes == ("propbank", "verbnet", "framenet", "verbnet_group")
    framed = sample.select(framenet=lambda labels: labels.notna(), verbnet=lambda labels: labels.notna())
    for second, claims in (("verbnet", three.claims), ("framenet", three.also_claims["framenet"])):
        pd.testing.assert_frame_equal(claims, stats.compare(framed, "propbank", second, resamples=20).claims)


def test_split_and_annotated_only(frame):
    split = np.where(frame["proposition"] < 2, "train", "dev")
    source = np.where(frame["lemma"] == "break", "mapped", "annotated")
    corpus = Corpus.from_frame(frame.assign(split=split, verbnet_source=source))
    assert stats.inventories(corpus, split="train").population.used == 5
    assert stats.inventories(corpus, annotated_only=True).population.left_out["with an inferred VerbNet label"] == 4


@pytest.mark.parametrize(
    ("schemes", "options", "message"),
    [
        (("propbank", "verbnt"), {}, "did you mean 'verbnet'"),
        (("propbank", "framenet"), {}, "1.2.2c.okay"),
        (("propbank", "propbank"), {}, "two different"),
        ((), {"section": 2}, "did you mean 'sections'"),
        ((), {"sections": "2-21"}, "whole numbers"),
        ((), {"sections": 9}, "no argument is left.*12 in other sections"),
        ((), {"split": "tran"}, "unknown split"),
        ((), {"groups": {"A": ["Agent"], "B": ["Agent"]}}, "two groups"),
        ((), {"groups": ["Agent"]}, "must map"),
        (("propbank",), {"groups": {"Agent": "A"}}, "add_scheme"),
        ((), {"resamples": -1}, "resamples"),
        ((), {"confidence": 95}, "0.95"),
        ((), {"unit": "doc"}, "resampling unit"),
        ((), {"random_state": -1}, "seed"),
    ],
)
def test_mistakes(corpus, schemes, options, message):
    with pytest.raises(RoleAlignError, match=message):
        stats.compare(corpus, *schemes, **options)


def test_inventories(corpus, frame):
    used = frame.dropna(subset="verbnet")
    row = stats.inventories(corpus).summary.loc["verbnet"]
    assert (row["labels"], row["baseline"], row["verb_baseline"]) == (6, 0.3, 0.5)
    assert row["error_rate_reduction"] == pytest.approx(0.2 / 0.7)
    assert row["u_verb"] == pytest.approx(nmi(used["verbnet"], used["lemma"]))


def test_joint_tables_by_label_and_group(corpus):
    tables = stats.joint_tables(corpus).tables
    assert tables["propbank", "verbnet"].loc["ARG1", "Patient"] == 3
    assert tables["propbank", "verbnet_group"].loc["ARG1", "PredAttr"] == 2
    assert list(stats.joint_tables(corpus, "verbnet", "propbank").tables)[1] == ("verbnet_group", "propbank")


@pytest.mark.parametrize("groups", [{"Doer": ["agent", "Experiencer"]}, {"Agent": "Doer", "Experiencer": "Doer"}])
def test_own_groups(corpus, groups):
    result = stats.joint_tables(corpus, groups=groups)
    assert result.tables["propbank", "verbnet_group"].loc["ARG0", "Doer"] == 4
    assert result.ungrouped == ("Patient", "Recipient", "Stimulus", "Theme")


def test_role_sets(corpus):
    result = stats.role_sets(corpus)
    sets = result.unordered["propbank"]
    assert sets["count"].to_dict() == {"ARG0, ARG1": 3, "ARG0, ARG1, ARG2": 1, "ARG1": 1}
    assert sets.iloc[0].tolist() == pytest.approx([3, 0.6, 0.4 * 0.5, 0.6 * 2 * 0.4 * 0.5])
    assert result.ordered["propbank"]["count"].to_dict() == {
        "ARG0, ARG1": 2,
        "ARG0, ARG2, ARG1": 1,
        "ARG1": 1,
        "ARG1, ARG0": 1,
    }
    assert result.correspondences["propbank", "verbnet"].loc[("ARG0, ARG1", "Agent, Patient")].tolist() == [2, 2 / 3, 1]
    assert result.summary.loc["propbank", "u_verb"] == pytest.approx(nmi(list("abbbc"), list("gbfbr")))
    assert result.summary.loc["propbank", "u_class"] == pytest.approx(nmi(list("abbb"), list("gbfb")))
    assert result.class_population.left_out["with no VerbNet class"] == 1


def test_order_is_counted_only_where_it_is_known(frame):
    result = stats.role_sets(Corpus.from_frame(frame.assign(position=frame["position"].where(frame.index != 1))))
    assert result.ordered_population.left_out["in a proposition of unknown order"] == 3
    assert result.summary.loc["propbank", ["unordered", "ordered"]].tolist() == [3, 3]
    assert stats.role_sets(Corpus.from_frame(frame.drop(columns="position"))).summary["ordered"].isna().all()


def test_expected_by_size_sums_to_one_over_all_sets_and_commas_do_not_merge_them():
    clauses = [c for size in (1, 2, 3) for c in itertools.product(["a", "b", "a, b"], repeat=size)] + [("a",)] * 5
    rows = [(i, label) for i, clause in enumerate(clauses) for label in clause]
    result = stats.role_sets(
        Corpus.from_frame(pd.DataFrame(rows, columns=["proposition", "mine"]).rename_axis("position").reset_index())
    )
    assert result.summary.loc["mine", ["unordered", "ordered"]].tolist() == [19, 39]
    for table in (result.unordered["mine"], result.ordered["mine"]):
        assert table["expected_by_size"].sum() == pytest.approx(1)


@pytest.mark.parametrize("by", ["function", "deprel"])
def test_grammatical_functions(sample, by):
    used = sample.to_frame().query("core").dropna(subset=["propbank", "verbnet", by])
    result = stats.grammatical_functions(sample, by=by)
    assert result.population.used == len(used)
    for scheme in result.schemes:
        assert result.summary.loc[scheme, "symmetric_uncertainty"] == pytest.approx(nmi(used[scheme], used[by]))


def test_three_way_functions_do_not_share_a_table_with_parsed_ones(frame):
    corpus = Corpus.from_frame(frame.assign(function_source=np.where(frame["proposition"] == 2, "spr", "tree")))
    assert stats.grammatical_functions(corpus).population.left_out["with only SPR's three-way function"] == 2


def test_an_analysis_alone_names_the_missing_file(corpus):
    with pytest.raises(RoleAlignError, match="conllu"):
        stats.grammatical_functions(corpus, by="deprel")


def test_pronouns(corpus):
    table = stats.animacy(corpus).tables["propbank"]
    assert table.to_dict("split")["data"] == [[3, 0], [0, 3], [1, 0]]  # "by us" counts and "US" does not
    assert stats.animacy(corpus, animate=["dogs"], inanimate="rents").population.used == 2


def test_the_english_pronouns_apply_to_english_alone(frame):
    mixed = Corpus.from_frame(frame.assign(language=np.where(frame["document"] == "wsj_0201", "en-GB", "sv")))
    assert (
        stats.animacy(mixed).tables["propbank"].equals(stats.animacy(mixed.select(language="en-GB")).tables["propbank"])
    )
    swedish = mixed.select(language="sv")  # in which "i" is a preposition
    for lists in ({}, {"animate": ["dogs"]}):
        with pytest.raises(RoleAlignError, match="lists of pronouns are English"):
            stats.animacy(swedish, **lists)
    assert stats.animacy(swedish, animate=["dogs"], inanimate=["rents"]).population.used == 2


def repetitive_pronouns(rng, documents):
    """Each document repeats one role and one pronoun, which have nothing to do with each other."""
    frame = pd.DataFrame({"mine": rng.choice(list("abc"), documents), "text": rng.choice(["he", "it"], documents)})
    frame = frame.rename_axis("document").reset_index().astype(str)
    return frame.loc[frame.index.repeat(rng.integers(1, 15, documents))].reset_index(drop=True)


def test_the_p_of_animacy_is_that_of_flipping_every_set_of_documents():
    frame = repetitive_pronouns(np.random.default_rng(1), 11)
    roles, animate = pd.get_dummies(frame["mine"]), frame["text"] == "he"
    scores = (roles - roles.mean()).mul(animate - animate.mean(), axis=0).groupby(frame["document"]).sum()
    signs = np.array(list(itertools.product([1, -1], repeat=11)))
    chi2 = ((signs @ scores.to_numpy()) ** 2 / roles.sum().to_numpy()).sum(axis=1) / animate.var(ddof=0)
    row = stats.animacy(Corpus.from_frame(frame.rename_axis("sentence").reset_index())).independence.loc["mine"]
    assert row["chi2"] == pytest.approx(chi2[0])
    assert row["p"] == pytest.approx((chi2 >= chi2[0] - 1e-9).mean(), abs=0.015)  # three standard errors


@pytest.mark.slow
def test_repeated_pronouns_are_no_evidence_of_animacy():
    rng = np.random.default_rng(0)
    frames = (repetitive_pronouns(rng, 40).rename_axis("sentence").reset_index() for _ in range(30))
    tests = pd.concat(stats.animacy(Corpus.from_frame(frame)).independence for frame in frames)
    assert (tests["p_independent"] < 0.05).mean() > 0.5
    assert scipy.stats.binomtest((tests["p"] < 0.05).sum(), 30, 0.05, alternative="greater").pvalue > 0.05


def pronoun_corpus(table):
    rows = [
        (f"r{i}", word)
        for i, row in enumerate(table)
        for word, n in zip(("he", "it"), row, strict=True)
        for _ in range(n)
    ]
    return Corpus.from_frame(pd.DataFrame(rows, columns=["mine", "text"]).rename_axis("proposition").reset_index())


def test_animacy_tests_agree_with_scipy():
    table = [[90, 30], [25, 40], [14, 9]]
    result = stats.animacy(pronoun_corpus(table))
    assert result.anova.loc["mine", ["f", "p"]].tolist() == pytest.approx(list(scipy.stats.f_oneway(*table)))
    test = scipy.stats.chi2_contingency(table)
    expected = [test.statistic, test.pvalue, scipy.stats.contingency.association(table)]
    assert result.independence.loc["mine", ["chi2", "p", "cramers_v"]].tolist() == pytest.approx(expected)


def test_animacy_tests_of_two_roles_by_hand():
    result = stats.animacy(pronoun_corpus([[30, 10], [20, 40]]))
    # Without Yates's correction, χ² is n (ad − bc)² over the product of the margins.
    assert result.independence.loc["mine", ["chi2", "cramers_v"]].tolist() == pytest.approx([50 / 3, 6**-0.5])
    assert result.anova.loc["mine"].tolist() == pytest.approx([0.5, 1, 2, 1 - 5**-0.5])


@pytest.mark.filterwarnings("error")
def test_animacy_tests_that_are_undefined():
    assert np.isnan(stats.animacy(pronoun_corpus([[3, 3], [5, 5]])).anova.loc["mine", "f"])
    assert np.isnan(stats.animacy(pronoun_corpus([[3, 0], [5, 0]])).independence.loc["mine", "p"])


def test_small_counts_get_a_permutation_test():
    row = stats.animacy(pronoun_corpus([[5, 1], [1, 5]])).independence.loc["mine"]
    assert row["method"] == "permutation"
    assert row["p"] == pytest.approx(scipy.stats.fisher_exact([[5, 1], [1, 5]]).pvalue, abs=0.01)


def test_hierarchy_counts_pairs_outside_passives(corpus):
    result = stats.hierarchy(corpus)
    assert result.pairs["propbank"]["agree"].to_dict() == {
        ("ARG0", "ARG1"): 3,
        ("ARG0", "ARG2"): 1,
        ("ARG1", "ARG2"): 1,
    }
    assert result.population.left_out["in passive clauses"] == 2
    assert result.population.used == 7


def test_hierarchy_recovers_planted_strengths():
    rng, planted = np.random.default_rng(0), {"m": 2.0, "z": 1.0, "a": -0.5, "k": -2.5}
    rows, design = [], []
    for clause in range(3000):
        x, y = rng.choice(list(planted), 2, replace=False).tolist()
        x, y = (x, y) if rng.logistic() < planted[x] - planted[y] else (y, x)
        rows += [(clause, y, "object"), (clause, x, "subject")]
        design.append([(role == x) - (role == y) for role in planted])
    result = stats.hierarchy(Corpus.from_frame(pd.DataFrame(rows, columns=["proposition", "mine", "function"])))
    strength, design = result.ranks["mine"]["strength"], np.array(design)
    assert list(strength.index) == list(planted)
    assert strength.tolist() == pytest.approx(list(planted.values()), abs=0.25)
    both_ways = np.vstack([design, -design]), [1] * 3000 + [0] * 3000
    peer = LogisticRegression(C=9 / 2, fit_intercept=False, tol=1e-10).fit(*both_ways)
    assert strength.tolist() == pytest.approx(peer.coef_[0], abs=1e-3)
    assert result.summary.loc["mine", "consistency"] == (design.argmax(axis=1) < design.argmin(axis=1)).mean()


def test_hierarchy_by_position(sample):
    frame = sample.to_frame().query("core and voice != 'passive'").dropna(subset=["propbank", "position"])
    wins = Counter(
        a.propbank
        for _, clause in frame.groupby("proposition")
        for a, b in itertools.permutations(clause.itertuples(), 2)
        if a.position < b.position and a.propbank != b.propbank
    )
    assert Counter(stats.hierarchy(sample, "propbank", by="position").ranks["propbank"]["outranks"].to_dict()) == wins


def test_own_scheme_goes_through_every_analysis(sample):
    renamed = sample.add_scheme("count", lambda role: f"my {role}", source="verbnet")
    mine, theirs = (stats.compare(renamed, "propbank", b, resamples=40) for b in ("count", "verbnet"))
    assert not mine.missing
    ours, same = (mine.intervals.estimates.xs("count", level=1), theirs.intervals.estimates.xs("verbnet", level=1))
    assert len(ours) == 14
    pd.testing.assert_frame_equal(ours, same)
    assert mine.to_dict()["tables"]["distribution-count"]["rows"][0][0].startswith("my ")

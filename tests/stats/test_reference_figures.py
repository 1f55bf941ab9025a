"""SemLink 1.2.2c against an independent script's figures."""

import pytest
from sklearn.metrics import normalized_mutual_info_score

from rolealign import stats

PLAIN = {
    "entropy": (1.4056, 1.9484),
    "entropy_given_verb": (1.1580, 1.0932),
    "u_set_class": (0.1924, 0.4505),
    "u_set_verb": (0.2097, 0.4197),
}


@pytest.fixture(scope="module")
def result(semlink):
    return stats.compare(semlink, "propbank", "verbnet", exclude_sections=23, resamples=40)


def test_counts(result):
    assert result.population.used == 115_599
    shares = result.inventories.distributions["propbank"]["share"]
    assert shares[["ARG0", "ARG1", "ARG2"]].round(3).tolist() == [0.396, 0.501, 0.097]
    assert result.role_sets.summary.loc[["propbank", "verbnet_group"], "unordered"].tolist() == [32, 64]


def test_information(result):
    values = result.intervals.estimates["value"]
    assert values["entropy", "verbnet"] == pytest.approx(3.0429, abs=1e-4)
    for measure, expected in PLAIN.items():
        assert (values[measure, "propbank"], values[measure, "verbnet_group"]) == pytest.approx(expected, abs=1e-4)


def test_published_column_leaves_out_section_23_whatever_the_filters(semlink):
    published, like_paper, ours = stats.compare(semlink, resamples=0).published.loc[("Role pairs", "propbank")]
    assert (published, like_paper, ours) == (106_459, 115_599, 121_398)


def test_the_placebo_is_at_least_as_verb_specific_as_the_real_groups(result):
    for claim, plain in (("verb_specific", 0.181), ("set_specific", 0.438)):
        row = result.evidence.loc[claim, "u", "verbnet_group"]
        assert (
            row["value"] < plain < row["placebo"]
        )  # the plain script's placebo does not keep a verb's labels together
        assert result.claims.loc[claim, "verdict"] == "trivial"


def test_web_text_with_and_without_nouns(ewt):
    schemes = ["propbank", "verbnet_group"]
    frame = ewt.select(core=True).to_frame([*schemes, "function", "pos"]).dropna(subset=[*schemes, "function"])
    for pos, rows, documented in (
        (None, frame, [0.282, 0.155]),
        ("verb", frame.query("pos == 'verb'"), [0.387, 0.247]),
    ):
        plain = [normalized_mutual_info_score(rows[name].tolist(), rows["function"].tolist()) for name in schemes]
        found = stats.grammatical_functions(ewt, pos=pos).summary["symmetric_uncertainty"]
        assert found[schemes].tolist() == pytest.approx(plain)
        assert plain == pytest.approx(documented, abs=5e-4)


def test_mapped_roles_decide_no_claim(ewt):
    claims = stats.compare(ewt.select(split="dev"), resamples=20).claims
    assert set(claims["verdict"]) == {"undecided"} and claims["reason"].str.contains("inferred").all()

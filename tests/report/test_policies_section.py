from importlib.resources import files

import pytest

from rolealign import Corpus, RoleAlignWarning, stats


@pytest.fixture(scope="module")
def unlabelled():
    folder = files("rolealign.datasets") / "sample"
    return Corpus.read(*(str(folder / name) for name in ("prop.txt", "semlink/pb-vn.xml")))


def test_maps_alone_are_applied_and_declared(unlabelled):
    result = stats.compare(unlabelled, resamples=0)
    page = result.to_dict()
    assert any("policy='unique'" in notice and "not annotated" in notice for notice in page["notices"])
    assert result.inferred == {"propbank": 0, "verbnet": result.population.used}
    assert list(result.policies) == ["unique", "first"]
    assert "--train" in next(each["missing"] for each in page["sections"] if each["name"] == "policies")


def test_each_policy_gives_the_figures_of_its_own_conversion(unlabelled, sample):
    table = stats.compare(unlabelled.convert(), resamples=0, train=sample).policies
    for policy, train in (("unique", None), ("first", None), ("frequent", sample), ("predict", sample)):
        roles = unlabelled.convert(policy=policy, train=train).to_frame().query("core")["verbnet"]
        assert table.loc[("arguments", ""), policy] == roles.count()
        assert table.loc[("entropy", "verbnet"), policy] == pytest.approx(stats.entropy(roles))
    assert table.loc[("arguments", ""), "unique"] < table.loc[("arguments", ""), "predict"]


def test_annotated_roles_are_not_converted(unlabelled, sample):
    assert stats.compare(unlabelled, resamples=0, annotated_only=True).schemes == ("propbank",)
    with pytest.warns(RoleAlignWarning, match="train was not used"):
        result = stats.compare(sample, resamples=0, train=sample)
    assert result.policies is None and not any(result.inferred.values())

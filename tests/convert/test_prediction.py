import numpy as np
import pytest
from helpers import cells

from rolealign import RoleAlignError
from rolealign.convert.scores import calibration_error

#: The words for ARG1, its role, and how often they mean that role and not Theme.
PLANTED = [("thing damaged", "Patient", 0.95), ("words spoken", "Topic", 0.65)]


@pytest.fixture
def planted(make):
    """Training and test corpora with no verb in common, and no map."""
    random = np.random.default_rng(0)
    frames, lines = {}, []
    for number in range(1400):
        roleset = "".join(random.choice(list("bcdfghjklm"), 9)) + ".01"
        words, role, chance = PLANTED[number % 2]
        frames[roleset] = ["doer", words]
        lines.append(f"{roleset} ARG0=Agent ARG1={role if random.random() < chance else 'Theme'}")
    path = make.frames(frames)
    return make.corpus(lines[:1000], path), make.corpus(lines[1000:], path)


@pytest.mark.slow
def test_confidence_recovers_planted_probabilities(planted):
    train, test = planted
    score = test.score_conversion(policy="predict", train=train)
    assert score.coverage == 1 and set(score.rows["map"]) == {"model"}
    confidence = score.rows.groupby("converted")["confidence"].mean()
    assert confidence["Agent"] > 0.97
    for _, role, chance in PLANTED:
        assert confidence[role] == pytest.approx(chance, abs=0.07)
    sure = test.score_conversion(policy="predict", train=train, min_confidence=0.85)
    below = score.rows["confidence"] < 0.85
    assert below.any() and sure.rows["converted"].isna().tolist() == below.tolist()
    assert set(sure.rows["reason"].dropna()) == {"low confidence"} and sure.accuracy > score.accuracy


def test_predict_labels_every_numbered_argument_and_marks_its_guesses(make, typemap):
    train = make.corpus(["crack.01@45.1 ARG0=Agent ARG1=Patient"] * 20)
    corpus = make.corpus(["crack.01 ARG1", "hand.01 ARG2", "doze.01 ARG0 ARG1 ARGM-TMP", "doze ARG0"], typemap)
    converted = corpus.convert(policy="predict", train=train)
    assert cells(converted, "verbnet_source", "verbnet_map") == [
        ("mapped", "train"),
        ("mapped", "semlink-xml"),
        ("predicted", "model"),
        ("predicted", "model"),
        (None, None),
        ("predicted", "model"),
    ]
    roles, confidence = cells(converted, "verbnet"), cells(converted, "verbnet_confidence")
    assert roles[:3] == ["Patient", "Recipient", "Agent"] and roles[3] != "Agent"
    assert confidence[0] > 0.95 and confidence[4] is None
    assert cells(converted, "verbnet_group_source") == cells(converted, "verbnet_source")


def test_confidence_follows_how_often_the_examples_agree(make):
    train = make.corpus(["spin.01@1 ARG1=Theme"] * 70 + ["spin.01@2 ARG1=Patient"] * 30 + ["doze.01 ARG1=Theme"])
    converted = make.corpus(["spin.01 ARG1", "spin.01@2 ARG1"]).convert(policy="predict", train=train)
    assert cells(converted, "verbnet") == ["Theme", "Patient"]
    assert cells(converted, "verbnet_confidence") == pytest.approx([0.7, 1], abs=0.05)


def test_each_map_earns_its_own_trust(make):
    verbs = [f"{one}{other}ock.01" for one in "bcdfg" for other in "lrwhy"]
    sound = make.xml({verb: {"1": "1=Theme"} for verb in [*verbs, "lug.01"]})
    faulty = make.json({f"re{verb}": {"2": "1=Goal"} for verb in [*verbs, "tote.01"]})
    train = make.corpus([f"{prefix}{verb} ARG1=Theme" for verb in verbs for prefix in ("", "re")])
    corpus = make.corpus(["lug.01 ARG1", "retote.01 ARG1"], sound, faulty)
    trusted, doubted = cells(corpus.convert(policy="predict", train=train), "verbnet_confidence")
    assert trusted > 0.9 and doubted < 0.5


def test_prepositions_tell_unseen_roles_apart(make):
    roles = {"to": "Goal", "from": "Source"}
    lines = [f"verb{'abcdefghij'[n // 2]}{'xy'[n % 2]}.01 ARG2={list(roles.values())[n % 2]}" for n in range(20)]

    def marked(corpus):
        return corpus.from_frame(corpus.to_frame().assign(preposition=list(roles) * (len(corpus) // 2)))

    corpus = marked(make.corpus(["amble.01 ARG2", "amble.01 ARG2"]))
    converted = corpus.convert(policy="predict", train=marked(make.corpus(lines)))
    assert cells(converted, "verbnet") == ["Goal", "Source"]


def test_the_way_back_guesses_for_an_unseen_verb(make):
    train = make.corpus([f"{verb}.01 ARG0=Agent ARG1=Theme" for verb in ("haul", "lug", "tote", "drag")])
    converted = make.corpus(["heave =Theme =Agent"]).convert("propbank", policy="predict", train=train)
    assert cells(converted, "propbank", "propbank_source") == [("ARG1", "predicted"), ("ARG0", "predicted")]


def test_an_element_reached_through_a_predicted_role_is_predicted(make):
    train = make.corpus([f"{verb}.01 ARG0=Agent" for verb in ("haul", "lug")])
    corpus = make.corpus(["hand.01 ARG0"], *make.framenet("hand", "13.1", "Giving", "Agent=Donor"))
    converted = corpus.convert(policy="predict", train=train).convert("framenet")
    assert cells(converted, "framenet", "framenet_source") == [("Donor", "predicted")]


@pytest.mark.parametrize("least", [-0.1, 80, float("nan"), "high"])
def test_a_minimum_must_be_a_probability(sample, least):
    with pytest.raises(RoleAlignError, match="from 0 to 1"):
        sample.convert(policy="predict", train=sample, min_confidence=least)


def test_score_hides_the_class_and_the_roles(make, typemap):
    lines = ["crack.01@23.2 ARG0=Agent ARG1=Theme ARGM-TMP", "doze.01 ARG0=Agent"]
    corpus = make.corpus(lines, typemap)
    unique, first = (corpus.score_conversion(policy=policy) for policy in ("unique", "first"))
    assert (unique.arguments, unique.labelled, unique.correct, unique.calibration_error) == (3, 1, 1, None)
    assert (first.coverage, first.accuracy) == (2 / 3, 1 / 2)
    assert first.confusion.to_dict("index") == {
        "Agent": {"(none)": 1, "Agent": 1, "Patient": 0},
        "Theme": {"(none)": 0, "Agent": 0, "Patient": 1},
    }
    assert first.rows.index.tolist() == [0, 1, 3]
    assert set(corpus.score_conversion("verbnet_group").rows["annotated"]) == {"Agent", "PredAttr"}


def test_score_needs_annotations_and_says_when_it_was_trained_on_them(make, typemap, sample):
    with pytest.raises(RoleAlignError, match="nothing to score"):
        make.corpus(["hand.01 ARG0"], typemap).convert().score_conversion()
    assert "too high" in sample.score_conversion(policy="frequent", train=sample).provenance.notices[-1]
    train, test = (sample.select(document=lambda d, k=k: (d < "sample_07") == k) for k in (True, False))
    assert "too high" not in test.score_conversion(policy="frequent", train=train).provenance.notices[-1]


def test_calibration_error_by_hand():
    confidence, right = [0.95, 1.0, 0.62, 0.68], [1, 0, 1, 1]
    assert calibration_error(confidence, right) == pytest.approx((0.475 + 0.35) / 2)
    assert calibration_error(confidence, right, [1, 0, 3, 0]) == pytest.approx((0.05 + 3 * 0.38) / 4)

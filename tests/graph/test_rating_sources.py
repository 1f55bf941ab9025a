"""Predicted proto-role ratings never pass for annotated ones."""

import pandas as pd
import pytest

from rolealign import Corpus
from rolealign.graph.graph import annotated

pytestmark = pytest.mark.filterwarnings("ignore::rolealign.RoleAlignWarning")
KEYS = pd.DataFrame({"document": "d", "sentence": [0, 1, 2], "predicate": 1, "lemma": "hum", "propbank": "ARG0"})
PREDICTED = KEYS.assign(
    spr_volition=[5, 5, None],
    spr_sentient=[4, 1, None],
    spr_volition_confidence=[0.9, 0.75, None],
    spr_source=["Predicted", "predicted", None],
)
ANNOTATED = KEYS.assign(spr_volition=[2, None, None])
SHOWN = ["spr_source", "spr_volition", "spr_sentient", "spr_volition_confidence"]
RIGHT = [["annotated", 2, None, None], ["predicted", 5, 1, 0.75], [None] * 4]


def shown(corpus):
    frame = corpus.to_frame(SHOWN).astype(object)
    return frame.where(frame.notna(), None).values.tolist()


@pytest.fixture(scope="module")
def mixed():
    return Corpus.from_frame(PREDICTED).join(ANNOTATED, layer="people")


def test_an_annotated_rating_hides_every_prediction_for_its_argument_in_either_order(mixed):
    other = Corpus.from_frame(ANNOTATED).join(PREDICTED, layer="model")
    assert shown(mixed) == shown(other) == shown(other.prefer("model")) == RIGHT
    assert other.annotations("spr_volition")["source"].tolist() == ["annotated", "predicted", "predicted"]


def test_annotated_hides_predictions(mixed):
    for table in (mixed.to_frame(), mixed._graph.arguments):
        assert annotated(table, "spr_volition").dropna().tolist() == [2]


def test_the_marks_are_no_scheme_and_no_rating(mixed):
    assert mixed.schemes == ("propbank",) and mixed._graph.user_columns == []
    assert sorted(mixed.to_frame().filter(like="spr_")) == sorted(SHOWN)


def test_what_is_computed_from_a_predicted_rating_is_predicted(mixed):
    by_value = mixed.add_scheme("wilful", lambda rating: "yes" if rating > 3 else "no", source="spr_volition")
    by_frame = mixed.add_scheme("wilful", lambda frame: (frame["spr_volition"] + 1).astype("string").tolist())
    for corpus in (by_value, by_frame):
        assert corpus.to_frame()["wilful_source"].dropna().tolist() == ["annotated", "predicted"]


def test_a_corpus_without_predictions_gives_the_source_only_when_asked(sample):
    frame = sample.to_frame()
    assert "spr_source" not in frame
    assert len(sample.select(spr_source="annotated")) == frame.filter(like="spr_").notna().any(axis=1).sum() > 0


@pytest.mark.parametrize("name", ["c.rolealign", "c.csv", "c.parquet", "c.jsonl"])
def test_the_mark_survives_a_file(mixed, tmp_path, name):
    path, saved = tmp_path / name, name.endswith("rolealign")
    (mixed.save if saved else mixed.write)(path)
    again = (Corpus.open if saved else Corpus.read)(path)
    assert shown(again) == RIGHT
    later = again.join(KEYS.assign(spr_sentient=[None, 3, None]), layer="later")
    assert shown(later)[1] == ["annotated", None, 3, None]


def test_a_property_of_the_users_own_may_be_named_like_a_mark():
    frame = Corpus.from_frame(KEYS.assign(spr_confidence=3, spr_is_source=4, spr_source=5)).to_frame()
    assert frame.loc[0, ["spr_confidence", "spr_is_source", "spr_source"]].tolist() == [3, 4, 5]

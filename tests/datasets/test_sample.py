import pandas as pd
import pytest
from lxml import etree

from rolealign import datasets


@pytest.fixture(scope="module")
def frame(sample):
    return sample.to_frame()


def test_the_sample_reads_without_a_finding_and_says_what_it_is(sample):
    assert sample.findings.empty, sample.findings.to_string()
    (notice,) = sample.provenance.notices
    assert "model-labelled" in notice
    assert "no evidence about English" in notice
    assert datasets.locate("sample").notices == (notice,)


def test_every_record_lands_on_one_proposition(sample, frame):
    assert (frame.document.nunique(), len(sample.sentences), len(sample.propositions)) == (12, 108, 145)
    assert frame.dropna(subset="verbnet_class").proposition.nunique() == 115
    ratings = frame.filter(regex="^spr_").dropna(how="all")
    assert ratings.shape == (302, 18)
    assert ratings.notna().all(axis=None)
    assert len(sample.lexicon.rolesets) == 67
    assert set(frame.roleset) == set(sample.lexicon.rolesets)
    assert set(frame.verbnet_class.dropna()) <= set(sample.lexicon.classes)


def test_every_argument_has_its_text_and_syntax(frame):
    assert frame[["propbank", "text", "head", "function", "deprel", "voice"]].notna().all(axis=None)
    assert not frame.text.str.contains("*", regex=False).any()


@pytest.mark.parametrize(
    ("lemma", "text", "propbank", "verbnet", "function"),
    [
        ("give", "a medal", "ARG1", "Theme", "object"),
        ("teach", "the children", "ARG2", "Recipient", "indirect_object"),
        ("give", "to me", "ARG2", "Recipient", "oblique"),
        ("give", "Omar", "ARG2", "Recipient", "subject"),
        ("give", "by the mayor", "ARG0", "Agent", "oblique"),
        ("cut", "with a wire", "ARG3", "Instrument", "oblique"),
        ("cut", "The saw", "ARG3", "Instrument", "subject"),
        ("fear", "he", "ARG0", "Experiencer", "subject"),
        ("worry", "the captain", "ARG1", "Experiencer", "object"),
        ("please", "He", "ARG0", "Stimulus", "subject"),
        ("love", "A girl", "ARG0", "Experiencer", "subject"),
        ("build", "The boat", "ARG1", "Product", "object"),
        ("pick", "the smallest goat", "ARG1", None, "object"),
    ],
)
def test_each_construction_is_there(frame, lemma, text, propbank, verbnet, function):
    (row,) = frame[frame.lemma.str.startswith(lemma) & (frame.text == text)].itertuples()
    assert (row.propbank, row.function) == (propbank, function)
    assert (None if row.verbnet is pd.NA else row.verbnet) == verbnet


def test_there_is_enough_variety_for_the_analyses(frame):
    propositions = frame.drop_duplicates("proposition")
    assert (propositions.voice == "passive").sum() >= 8
    assert (propositions.lemma.value_counts() >= 3).sum() >= 15
    assert set(frame.function) == {"subject", "object", "indirect_object", "oblique", "other"}
    assert set(frame.split.dropna()) == {"train", "dev", "test"}
    assert frame.propbank[~frame.core].nunique() >= 8
    assert frame.verbnet.nunique() >= 15
    assert frame.framenet.nunique() >= 20
    words = frame.text.str.lower()
    assert words.isin(["i", "me", "we", "us", "you", "he", "him", "she", "her"]).sum() >= 60
    assert frame.verbnet[words == "it"].nunique() >= 5


def test_ratings_follow_the_roles_without_being_fixed_by_them(frame):
    rated = frame.dropna(subset="spr_volition")
    volition = rated.groupby("verbnet").spr_volition.mean()
    assert volition["Agent"] > volition["Experiencer"] > volition["Patient"]
    ratings = rated.filter(regex="^spr_")
    assert set(ratings.to_numpy().ravel()) == {0, 1, 2, 3, 4, 5}
    assert len(ratings.drop_duplicates()) > 0.9 * len(ratings)


def test_conversion_has_gaps_to_fill_and_choices_to_make(frame):
    (semlink,) = [path for path in datasets.locate("sample").paths if path.name == "semlink"]
    mapped = etree.parse(semlink / "pb-vn.xml").xpath("//argmap/@pb-roleset")
    classes = frame.roleset[frame.verbnet_class.isna()].map(mapped.count)
    assert set(classes) == {0, 1, 2}

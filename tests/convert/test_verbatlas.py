"""VerbAtlas, the layout of Challenge-SRL, and what other lexicons tell the classifier."""

import re

import pytest
from helpers import FORMATS, assert_same_graph, cells, fixture, quietly, text_of, written

from rolealign import Corpus, RoleAlignError

ATLAS = FORMATS / "atlas.tsv"
IN_PROPBANK = {"SMASH": "break.01", "Agent": "A0", "PATIENT": "A1", "Time": "AM-TMP"}


def in_propbank(tmp_path):
    text = text_of("challenge.conllu")
    for old, new in IN_PROPBANK.items():
        text = text.replace(old, new)
    return written(tmp_path, pb_conllu=text)[0]


def test_the_map_gives_frames_by_name_and_their_roles(make):
    converted = make.corpus(["lend.01 ARG0 ARG2 ARGM-TMP", "doze.01 ARG0"], ATLAS).convert(to="verbatlas")
    assert cells(converted, "verbatlas_frame", "verbatlas", "verbatlas_source", "verbatlas_reason") == [
        ("LEND", "Agent", "mapped", None),
        ("LEND", "Recipient", "mapped", None),
        ("LEND", None, None, "adjunct"),
        (None, None, None, "roleset unmapped"),
    ]


def test_the_map_alone_asks_for_the_names_of_the_frames(tmp_path):
    with pytest.raises(RoleAlignError, match=r"a\.tsv:1: .*VA_frame_info\.tsv"):
        Corpus.read(*written(tmp_path, a_tsv="lend.01>va:0001f\tA0>Agent\n"))


@pytest.mark.parametrize(
    ("old", "new", "code"), [("lend.01>va:0001f", "lend.01>va:0009f", "bad-record"), ("A1>Theme", "A1", "bad-label")]
)
def test_a_damaged_link_is_a_finding(tmp_path, old, new, code):
    corpus = quietly(Corpus.read, *written(tmp_path, a_tsv=text_of("atlas.tsv").replace(old, new)))
    assert cells(corpus.findings, "code", "line") == [(code, 6)]


def test_links_may_be_separated_by_spaces(tmp_path):
    spaced = Corpus.read(*written(tmp_path, a_tsv=re.sub(r"\t(A\d)", r"  \1", text_of("atlas.tsv"))))
    assert_same_graph(spaced, fixture("atlas.tsv"))


def test_an_unknown_role_does_not_rename_its_frame(tmp_path):
    corpus = Corpus.read(*written(tmp_path, a_tsv=text_of("atlas.tsv").replace("Theme\tRecipient", "Theme\tTaker")))
    assert set(corpus.lexicon.table("links")["verbatlas_frame"]) == {"LEND", "SMASH"}
    assert cells(corpus.findings, "code", "line") == [("unknown-role", 4)]


def test_the_senses_of_a_file_say_whose_labels_it_has(tmp_path):
    corpus = Corpus.read(FORMATS / "challenge.conllu", in_propbank(tmp_path))
    assert cells(corpus, "text", "roleset", "propbank", "verbatlas_frame", "verbatlas", "core") == [
        ("Zoë", "break.01", "ARG0", "SMASH", "Agent", True),
        ("the pan", "break.01", "ARG1", "SMASH", "Patient", True),
        ("today", "break.01", "ARGM-TMP", "SMASH", "Time", False),
    ]


def test_a_wrong_map_scores_nothing(tmp_path):
    corpus = Corpus.read(FORMATS / "challenge.conllu", in_propbank(tmp_path))
    [swapped] = written(tmp_path, a_tsv=text_of("atlas.tsv").replace("A0>Agent\tA1>Patient", "A1>Agent\tA0>Patient"))
    assert [corpus.join(path).score_conversion("verbatlas").correct for path in (ATLAS, swapped)] == [2, 0]


def test_predict_learns_from_the_map_alone(make, tmp_path):
    kinds = {"eater": "Patient", "mover": "Theme"}
    described = {f"verb{kind}{n}.01": ["doer", f"thing of the {kind}"] for kind in kinds for n in "abcdefgh"}
    lines = [f"{name}>va:0001f\tA0>Agent\tA1>{kinds[name[4:9]]}" for name in described]
    described |= {"nibble.01": ["doer", "thing of the eater"], "shove.01": ["doer", "thing of the mover"]}
    [atlas] = written(tmp_path, a_tsv="\n".join(["va:0001f\tACT\tOne acts", *lines]))
    corpus = make.corpus(["nibble.01 ARG0 ARG1", "shove.01 ARG1"], atlas, make.frames(described))
    converted = corpus.convert(to="verbatlas", policy="predict")
    assert cells(converted, "verbatlas") == ["Agent", "Patient", "Theme"]
    assert set(cells(converted, "verbatlas_source")) == {"predicted"}


def test_wordnet_has_synsets_with_their_hypernyms_and_senses_in_order(tmp_path):
    assert cells(fixture("data.verb").lexicon.table("wordnet_synsets"), "synset", "field", "hypernyms") == [
        ("00000100-v", "30", None),
        ("00000200-v", "30", "00000100-v"),
    ]
    index = Corpus.read(*written(tmp_path, index_verb="break v 2 1 @ 2 0 00000200 00000100  \n"))
    assert cells(index.lexicon.table("wordnet_senses"), "lemma", "number", "synset") == [
        ("break", 1, "00000200-v"),
        ("break", 2, "00000100-v"),
    ]

import subprocess
import sys

import pandas as pd
import pytest
from helpers import assert_same_graph, cells
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rolealign import Corpus, RoleAlignError


def test_every_argument_is_explained(make, typemap):
    lines = ["hand.01 ARG0 ARG3 ARGM-TMP", "crack.01 ARG0 ARG1", "hand ARG0", "doze.01 ARG0", "hand.01 ARG1=Topic"]
    converted = make.corpus(lines, typemap).convert("verbnet", from_lemma=False)
    assert cells(converted, "verbnet", "verbnet_source", "verbnet_map", "verbnet_candidates", "verbnet_reason") == [
        ("Agent", "mapped", "semlink-xml", "Agent", None),
        (None, None, None, None, "role unmapped"),
        (None, None, None, None, "adjunct"),
        ("Agent", "mapped", "semlink-xml", "Agent", None),
        (None, None, None, "Patient|Theme", "ambiguous"),
        (None, None, None, None, "roleset not chosen"),
        (None, None, None, None, "roleset unmapped"),
        ("Topic", "annotated", None, "Theme", None),
    ]
    assert cells(converted, "verbnet_class", "verbnet_class_source")[::3] == [
        ("13.1", "mapped"),
        (None, None),
        (None, None),
    ]
    assert converted.schemes == ("propbank", "verbnet", "verbnet_group")
    assert converted.provenance.steps[-1] == "convert(to='verbnet', policy='unique', from_lemma=False)"


def test_first_takes_one_class_for_the_whole_proposition(make, typemap):
    converted = make.corpus(["crack.01 ARG1", "crack.01 ARG1 ARG2"], typemap).convert(policy="first")
    assert cells(converted, "verbnet_class", "verbnet") == [("45.1", "Patient"), ("23.2", "Theme"), ("23.2", "Source")]


def test_unique_does_not_combine_roles_of_different_classes(make):
    typemap = make.xml({"spin.01": {"1": "0=Agent 1=Theme", "2": "0=Agent 2=Theme"}})
    converted = make.corpus(["spin.01 ARG0 ARG1 ARG2", "spin.01 ARG2"], typemap).convert()
    assert cells(converted, "verbnet") == ["Agent", None, None, "Theme"]


@pytest.mark.parametrize("line", ["crack.01@23.2-1 ARG1", "crack.01 ARG1 ARG2=Source"])
def test_annotations_narrow_the_classes(make, typemap, line):
    assert cells(make.corpus([line], typemap).convert(), "verbnet")[0] == "Theme"


def test_roles_never_contradict_an_annotation(make, typemap):
    converted = make.corpus(["hand.01@99 ARG1", "hand.01 ARG0=Theme ARG1"], typemap).convert(policy="first")
    assert cells(converted, "verbnet") == [None, "Theme", None]


def test_annotations_are_overwritten_only_when_asked(make, typemap):
    corpus = make.corpus(["hand.01@99 ARG1=Patient", "doze.01 ARG0=Agent"], typemap)
    columns = ("verbnet_class", "verbnet", "verbnet_source", "verbnet_group", "verbnet_group_source")
    assert cells(corpus.convert(), *columns) == cells(corpus, *columns)
    assert cells(corpus.convert(overwrite=True), *columns) == [
        ("13.1", "Theme", "mapped", "PredAttr", "mapped"),
        (None, "Agent", "annotated", "Agent", "annotated"),
    ]


def test_a_second_conversion_replaces_the_first(make, typemap):
    corpus = make.corpus(["crack.01 ARG0 ARG1", "doze.01 ARG0"], typemap)
    train = make.corpus(["crack.01@45.1 ARG0=Agent ARG1=Patient"])
    assert_same_graph(corpus.convert(policy="predict", train=train).convert(), corpus.convert())


def test_maps_are_consulted_in_order_and_later_ones_fill_gaps(make):
    older = make.xml({"hand.01": {"13.1": "1=Theme"}})
    newer = make.json(
        {"hand.01": {"13.1-1": "1=Topic 2=Goal 3=Theme", "11.1": "0=Agent"}, "doze.01": {"40.4": "0=Agent"}}
    )
    corpus = make.corpus(["hand.01 ARG0 ARG1 ARG2 ARG3", "doze.01 ARG0"], newer, older)
    assert cells(corpus.convert(), "verbnet", "verbnet_map") == [
        (None, None),
        ("Theme", "semlink-xml"),
        ("Goal", "semlink-2"),
        (None, None),
        ("Agent", "semlink-2"),
    ]
    reordered = corpus.convert(policy="first", maps=["semlink-2", "semlink-xml"])
    assert cells(reordered, "verbnet")[1] == "Topic"
    assert cells(corpus.convert(maps=["semlink-xml"]), "verbnet") == [None, "Theme", None, None, None]


def test_frequent_follows_the_examples_then_the_maps(make, typemap):
    train = make.corpus(["crack.01@23.2 ARG1=Theme ARG2=Source"] * 9 + ["crack.01@45.1 ARG0=Agent ARG1=Patient"] * 4)
    corpus = make.corpus(["crack.01 ARG1", "crack.01 ARG0 ARG1", "hand.01 ARG2", "doze.01 ARG0"], typemap)
    assert cells(corpus.convert(policy="frequent", train=train), "verbnet_class", "verbnet", "verbnet_map") == [
        ("23.2", "Theme", "train"),
        ("45.1", "Agent", "train"),
        ("45.1", "Patient", "train"),
        ("13.1", "Recipient", "semlink-xml"),
        (None, None, None),
    ]


def test_inferred_roles_teach_nothing(make, typemap):
    corpus = make.corpus(["hand.01 ARG0"], typemap)
    with pytest.raises(RoleAlignError, match="no argument annotated with both"):
        corpus.convert(policy="frequent", train=corpus.convert())


def test_the_way_back(make, typemap):
    other = make.json({"hand.02": {"11.1": "1=Recipient"}})
    lines = ["hand@13.1 =Agent =Recipient =Asset", "hand@11.1 =Recipient", "doze =Agent", "hand.01 ARG3=Theme"]
    converted = make.corpus(lines, typemap, other).convert("propbank")
    assert cells(converted, "propbank", "propbank_source", "propbank_map", "propbank_reason") == [
        ("ARG0", "mapped", "semlink-xml hand.01", None),
        ("ARG2", "mapped", "semlink-xml hand.01", None),
        (None, None, None, "role unmapped"),
        ("ARG1", "mapped", "semlink-2 hand.02", None),
        (None, None, None, "roleset unmapped"),
        ("ARG3", "annotated", None, None),
    ]


def test_groups_come_with_the_reason_of_their_role(make, typemap):
    converted = make.corpus(["crack.01 ARG0 ARG1 ARGM-LOC"], typemap).convert("verbnet_group")
    columns = ("verbnet_group", "verbnet_group_source", "verbnet_group_candidates", "verbnet_group_reason")
    assert cells(converted, *columns) == [
        ("Agent", "mapped", "Agent", None),
        (None, None, "Patient|PredAttr", "ambiguous"),
        (None, None, None, "adjunct"),
    ]
    assert cells(converted.convert(policy="first"), *columns)[1] == ("Patient", "mapped", "Patient", None)
    assert cells(make.corpus(["hand =Recipient"]).convert("verbnet_group"), "verbnet_group") == ["Goal"]


def test_framenet_through_verbnet_and_through_the_frames(make, typemap):
    onward = make.framenet("hand", "13.1", "Giving", "Agent=Donor Theme=Theme")
    link = '<rolelinks><rolelink class="Sleep" resource="FrameNet" version="1.7">sleeper</rolelink></rolelinks>'
    frames = make.frames({"doze.01": [("dozer", link)]})
    corpus = make.corpus(["hand.01 ARG0 ARG2", "hand@13.1 =Theme", "doze.01 ARG0"], typemap, frames, *onward)
    assert cells(corpus.convert("framenet"), "framenet_frame", "framenet", "framenet_map", "framenet_reason") == [
        ("Giving", "Donor", "semlink-xml", None),
        ("Giving", None, None, "role unmapped"),
        ("Giving", "Theme", "semlink-xml", None),
        ("Sleep", "Sleeper", "frames-3.4", None),
    ]


ROLES = st.lists(st.sampled_from(["Agent", "Theme", "Goal", "Source", None]), min_size=3, max_size=3)


@pytest.mark.slow
@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(ROLES, min_size=1, max_size=3))
def test_the_roles_of_a_proposition_always_come_from_one_class(make, classes):
    written = {
        str(k): " ".join(f"{n}={role}" for n, role in enumerate(roles) if role) for k, roles in enumerate(classes)
    }
    corpus = make.corpus(["spin.01 ARG0 ARG1 ARG2"], make.xml({"spin.01": written, "doze.01": {"9": "0=Agent"}}))
    for policy in ("unique", "first"):
        found = cells(corpus.convert(policy=policy), "verbnet", "verbnet_reason")
        assert all((role is None) != (reason is None) for role, reason in found)
        assert any(all(role in (None, own) for (role, _), own in zip(found, roles, strict=True)) for roles in classes)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"to": "verbnett"}, "did you mean 'verbnet'"),
        ({"policy": "frist"}, "did you mean 'first'"),
        ({"policy": "predict"}, "as `train`"),
        ({"policy": "frequent", "train": "wsj"}, "train is a Corpus"),
        ({"min_confidence": 0.5}, "only the policy predict"),
        ({"maps": ["semlink-2"]}, "was not read"),
        ({"maps": ["semlink-xlm"]}, "did you mean 'semlink-xml'"),
        ({"to": "framenet"}, "no map leads to framenet"),
        ({"to": "propbank"}, "no argument has a verbnet or framenet label"),
    ],
)
def test_mistakes_name_their_remedy(make, typemap, options, message):
    with pytest.raises(RoleAlignError, match=message):
        make.corpus(["hand.01 ARG0"], typemap).convert(**options)


def test_maps_without_sentences_convert_to_nothing(typemap):
    assert len(Corpus.read(typemap).convert()) == 0


def test_explanations_survive_saving_and_writing(sample, tmp_path):
    converted = sample.convert(policy="predict", train=sample)
    columns = [f"verbnet{end}" for end in ("", "_source", "_reason", "_candidates", "_map", "_confidence")]
    converted.save(tmp_path / "a.rolealign")
    converted.write(tmp_path / "a.jsonl")
    for again in (Corpus.open(tmp_path / "a.rolealign"), Corpus.read(tmp_path / "a.jsonl")):
        pd.testing.assert_frame_equal(again.to_frame(columns), converted.to_frame(columns))


@pytest.mark.slow
def test_only_predict_imports_the_numerical_libraries():
    script = (
        "import sys, rolealign.cli; from rolealign import Corpus; c = Corpus.load('sample');"
        "c.convert(policy='frequent', train=c); c.audit(); print({'scipy', 'sklearn'} & set(sys.modules))"
    )
    warm = "from rolealign import Corpus; Corpus.load('sample')"  # reading trees brings nltk, and with it scipy
    subprocess.run([sys.executable, "-c", warm], check=True)
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"

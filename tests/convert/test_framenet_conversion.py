"""Between PropBank and FrameNet, on a small FrameNet whose frames and valences we planted."""

import pandas as pd
import pytest
from framenets import FrameNetFiles
from helpers import cells, quietly
from typer.testing import CliRunner

from rolealign import Corpus, RoleAlignError
from rolealign.cli import app

PEOPLE = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
HANDING = "[{} NP.Ext {}] *handed/VBD* [Theme NP.Obj a pan] [{} PP.Dep to a friend] [Time AVP.Dep today]"


def framenet(folder, subject="Donor", oblique="Recipient"):
    """*hand* is mostly in Giving. In Steering it has a phrase with *into*. Receiving has its Donor after *from*."""
    files = FrameNetFiles(folder)
    files.frame("Giving", "Donor Theme Recipient", "hand.v gift.n hand_out.v")
    files.frame("Steering", "Guide Guided Goal", "hand.v")
    files.frame("Receiving", "Recipient Theme Donor", "receive.v")
    uses = []
    for name in PEOPLE:
        uses += [("hand.v", "Giving", HANDING.format(subject, name, oblique))] * 2
        uses += [
            ("hand.v", "Steering", f"[Guide NP.Ext {name}] *handed/VBD* [Guided NP.Obj her] [Goal PP.Dep into a cab]"),
            ("gift.n", "Giving", f"{name} saw a *gift* [Theme PP.Dep of pans] [Donor PP.Dep from a cook]"),
            ("receive.v", "Receiving", f"[Recipient NP.Ext {name}] *received/VBD* [Donor PP.Dep from a cook]"),
        ]
    files.full_text("text", *uses)
    return Corpus.read(files.folder, strict=True)


@pytest.fixture(scope="module")
def train(tmp_path_factory):
    return framenet(tmp_path_factory.mktemp("train"))


def propbank(*clauses):
    """Each clause is a roleset and pieces such as `ARG0 subject The cook`, or `V verb handed`."""
    records = []
    about = []
    for roleset, *pieces in clauses:
        words = []
        arguments = []
        for label, function, *text in map(str.split, pieces):
            if label == "V":
                predicate = {"predicate": len(words), "roleset": roleset, "pos": function, "voice": "active"}
            else:
                marker = text[0] if function == "oblique" else None
                arguments.append((label, function, marker, f"{len(words)}-{len(words) + len(text) - 1}"))
            words += text
        records.append({"document": "d", "sentence": len(records), "words": words})
        place = {"document": "d", "sentence": len(records) - 1, **predicate}
        columns = ("propbank", "function", "marker", "span")
        about += [{**place, **dict(zip(columns, argument, strict=True))} for argument in arguments]
    return Corpus.from_records(records).join(pd.DataFrame(about))


GIVES = ("hand.01", "ARG0 subject We", "V verb handed", "ARG1 object it", "ARG2 oblique to them", "ARGM-TMP other then")
STEERS = ("hand.02", "ARG0 subject We", "V verb handed", "ARG1 object her", "ARG2 oblique into a cab")


def converted(train, *clauses, **options):
    return quietly(propbank(*clauses).convert, "framenet", policy="predict", train=train, **options)


def test_valences_choose_the_frame_and_the_elements_of_arguments_and_adjuncts(train):
    corpus = converted(train, GIVES, STEERS)
    assert cells(corpus, "framenet") == ["Donor", "Theme", "Recipient", "Time", "Guide", "Guided", "Goal"]
    assert cells(corpus, "framenet_frame") == ["Giving"] * 4 + ["Steering"] * 3
    assert set(cells(corpus, "framenet_source")) == {"predicted"}
    assert all(0 < confidence < 1 for confidence in cells(corpus, "framenet_confidence"))


def test_other_valences_give_other_elements(tmp_path):
    swapped = framenet(tmp_path, subject="Recipient", oblique="Donor")
    assert cells(converted(swapped, GIVES), "framenet") == ["Recipient", "Theme", "Donor", "Time"]


def test_a_noun_has_the_frame_of_its_own_lexical_unit(train):
    gift = ("give.01", "V noun gift", "ARG1 oblique of jam", "ARG0 oblique from us")
    assert cells(converted(train, gift), "framenet_frame", "framenet") == [("Giving", "Theme"), ("Giving", "Donor")]


def test_what_framenet_has_no_element_for_gets_a_reason(train):
    dozes = ("doze.01", "ARG0 subject We", "V verb dozed")
    modal = ("hand.01", "ARGM-MOD other can", "V verb hand", "ARG1 object it")
    assert cells(converted(train, dozes, modal), "framenet_reason") == ["no lexical unit", "adjunct", None]
    assert set(cells(converted(train, GIVES, min_confidence=0.999), "framenet_reason")) == {"low confidence"}


def test_a_sentence_is_not_learnt_from_under_another_name(tmp_path):
    files = FrameNetFiles(tmp_path)
    files.frame("Giving", "Donor Theme Recipient", "hand.v")
    same = "[Donor NP.Ext WE] *handed* [Theme NP.Obj it] , [Recipient PP.Dep to them] then ."
    files.exemplars("hand.v", "Giving", same)
    with pytest.raises(RoleAlignError, match="outside the sentences that are being converted"):
        converted(Corpus.read(files.folder), GIVES)
    files.full_text("other", ("hand.v", "Giving", HANDING.format("Donor", "Ann", "Recipient")))
    notices = converted(Corpus.read(files.folder), GIVES).provenance.notices
    assert any("training sentences that recur in this corpus were not used: 1." in notice for notice in notices)


@pytest.mark.parametrize(("frame", "right"), [("Giving", 4), ("Steering", 0)])
def test_an_element_is_right_only_in_the_right_frame(train, tmp_path, frame, right):
    marked = "[Donor NP.Ext We] *handed* [Theme NP.Obj it] [Recipient PP.Dep to them] [Time AVP.Dep then]"
    both = propbank(GIVES).join(FrameNetFiles(tmp_path).full_text("d", ("hand.v", frame, marked)))
    score = quietly(both.score_conversion, "framenet", policy="predict", train=train)
    assert (score.arguments, score.correct) == (4, right)


def test_two_labels_never_get_one_element(train):
    alike = ("hand.01", "V verb handed", "ARG1 oblique to a friend", "ARG2 oblique to a friend")
    assert len(set(cells(converted(train, alike), "framenet"))) == 2


def test_another_language_is_refused(train):
    german = Corpus.from_records(propbank(GIVES).to_records(), language="de")
    with pytest.raises(RoleAlignError, match="sentences in de, and the FrameNet to learn from is in en"):
        german.convert("framenet", policy="predict", train=train)


def test_verbnets_caveats_stay_with_the_labels_that_came_through_it(train, make):
    verbnet = make.verbnet({"give-13.1": ("hand", "Agent Theme")}), make.xml({"hand.01": {"13.1": "0=Cause 1=Theme"}})
    corpus = quietly(propbank(GIVES).join(*verbnet, *make.framenet("hand", "13.1", "Giving", "Cause=Donor")).convert)
    assert cells(quietly(corpus.convert, "framenet"), "framenet_caveat")[0] == "role not in class"
    assert set(cells(corpus.convert("framenet", policy="predict", train=train), "framenet_caveat")) == {None}


def test_training_on_mapped_elements_says_that_it_follows_the_maps(sample):
    notices = sample.convert("framenet", policy="frequent", train=sample).provenance.notices
    assert any("follow the maps" in notice for notice in notices)


def test_a_share_counts_the_arguments_that_got_no_element_too():
    uses = {"proposition": [1, 2, 3, 4], "roleset": "be.01", "propbank": "ARG1"}
    labels = {"framenet_frame": ["Acting", None, None, None], "framenet": ["Actor", None, None, None]}
    assert cells(Corpus.from_frame(pd.DataFrame(uses | labels)).role_map(), "count", "share") == [(1, 0.25)]


def test_a_pattern_leaves_out_what_only_the_other_project_marked(tmp_path):
    record = {"text": "We handed it over", "propositions": [{"predicate": "handed", "arguments": {"ARG0": "We"}}]}
    marked = "[Donor NP.Ext We] *handed* [Theme NP.Obj it] over [Recipient DNI]"
    both = Corpus.from_records([record]).join(FrameNetFiles(tmp_path).full_text("d", ("hand.v", "Giving", marked)))
    assert [both.patterns([name])["pattern"][0] for name in ("propbank", "framenet")] == [
        "ARG0",
        "Donor, Recipient, Theme",
    ]


def test_back_to_propbank(train, make):
    frames = make.frames({"receive.01": ["recipient", "thing received", "donor, received from"]})
    back = quietly(train.join(frames).convert, "propbank", policy="predict", train=train)
    assert set(cells(back.select(lemma="receive"), "framenet", "propbank")) == {
        ("Recipient", "ARG0"),
        ("Donor", "ARG2"),
    }
    with pytest.raises(RoleAlignError, match="read PropBank's frames"):
        train.convert("propbank", policy="predict", train=train)


def test_the_learnt_map_has_counts_and_converts_by_itself(train, tmp_path):
    corpus = converted(train, GIVES, (*GIVES[:1], "ARG0 subject Owls", "V verb handed", "ARG2 oblique to us"))
    links = corpus.role_map()
    assert cells(links, "roleset", "propbank", "framenet_frame", "framenet", "count", "annotated", "share") == [
        ("hand.01", "ARG0", "Giving", "Donor", 2, 0, 1),
        ("hand.01", "ARG1", "Giving", "Theme", 1, 0, 1),
        ("hand.01", "ARG2", "Giving", "Recipient", 2, 0, 1),
    ]
    assert links["confidence"][0] == pytest.approx(
        corpus.select(propbank="ARG0").to_frame()["framenet_confidence"].mean()
    )
    links.to_csv(tmp_path / "links.csv", index=False)
    again = propbank(GIVES).convert("framenet", maps=[tmp_path / "links.csv"])
    assert cells(again, "framenet") == ["Donor", "Theme", "Recipient", None]
    with pytest.raises(RoleAlignError):
        propbank(GIVES).role_map()


def test_the_command_exports_the_map(train, tmp_path):
    train.save(tmp_path / "train.rolealign")
    propbank(GIVES).save(tmp_path / "text.rolealign")
    line = (
        "convert {0}/text.rolealign --to framenet --policy predict --train {0}/train.rolealign --export-map {0}/m.csv"
    )
    result = CliRunner().invoke(app, [word.format(tmp_path) for word in line.split()])
    assert result.exit_code == 0, result.output
    again = propbank(GIVES).convert("framenet", maps=[tmp_path / "m.csv"])
    assert cells(again, "framenet") == ["Donor", "Theme", "Recipient", None]


@pytest.mark.parametrize(
    ("verb", "frame", "roles", "code"),
    [
        ("receive", "Receiving", "Agent=Recipient Source=Donor", None),
        ("receive", "Receiving", "Agent=Donor", "element-not-subject"),
        ("receive", "Receiving", "Theme=Goods", "missing-element"),
        ("receive", "Getting", "Agent=Recipient", "missing-frame"),
        ("doze", "Receiving", "Agent=Recipient", "missing-unit"),
    ],
)
def test_the_audit_checks_a_map_against_framenet(train, make, verb, frame, roles, code):
    rows = train.join(*make.framenet(verb, "13.5.2", frame, roles)).audit().rows
    assert set(rows["code"]) == ({code} if code else set())
    assert set(rows["file"]) <= {"members.xml", "elements.xml"}


def test_the_audit_checks_annotations_against_the_frames_and_the_maps(train, tmp_path):
    marked = "[Recipient NP.Ext We] *handed* [Goods NP.Obj it] to them then"
    text = FrameNetFiles(tmp_path).full_text("d", ("hand.v", "Giving", marked))
    frame = FrameNetFiles(tmp_path).frame("Giving", "Donor Theme Recipient", "hand.v")
    (tmp_path / "m.csv").write_text("roleset,propbank,framenet_frame,framenet\nhand.01,ARG0,Giving,Donor\n")
    rows = propbank(GIVES).join(text, frame, tmp_path / "m.csv").audit().rows
    assert cells(rows, "code", "framenet", "file", "line") == [
        ("missing-element", "Goods", "d.xml", 2),
        ("element-not-allowed", "Recipient", "d.xml", 2),
    ]

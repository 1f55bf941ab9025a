"""A corpus's patterns against VerbNet's frames, and its ratings against VerbNet's restrictions."""

import pickle
import random

import pytest
from helpers import cells
from lexicons import clauses, verb_class, verbnet

from rolealign import Corpus, RoleAlignError

TO, DOUBLE, BARE = "Agent V Theme {to} Goal", "Agent V Goal Theme", "Agent V Theme"
CLAUSE, MIDDLE, ALONE, FOR = "Agent V Theme[+that_comp]", "Theme V ADV", "Theme V", "Agent V Theme {for} Asset"
ROLES = {"Agent": "+animate", "Theme": "", "Goal": "+animate|+organization"}


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory):
    frames = [TO, DOUBLE, BARE, "Agent V Theme+that_comp", MIDDLE]
    selling = verb_class("hand-1.1-1", "sell", {"Asset": ""}, [FOR, ALONE], tag="VNSUBCLASS")
    other = verb_class(
        "load-2.1", "load", {**ROLES, "Agent": "", "Theme": "-animate"}, [BARE, "Agent V Goal {with} Theme"]
    )
    classes = verb_class("hand-1.1", "hand", ROLES, frames, selling), other, verb_class("hum-3.1", "hum", ROLES, [])
    return Corpus.read(verbnet(tmp_path_factory.mktemp("lexicon"), *classes))


@pytest.mark.parametrize(
    ("clause", "fitting", "clear"),
    [
        ("active Agent:subject Theme:object Goal:oblique:to", [TO], [TO]),
        ("active Agent:subject Goal:indirect_object Theme:object", [DOUBLE], [DOUBLE]),
        ("active Agent:subject Theme:object Goal:oblique:at", [], []),
        ("active Agent:subject Theme:object Goal:oblique", [TO], []),
        ("active Agent:subject Theme:object Goal:?", [TO, DOUBLE], []),
        ("active Agent:? Theme:object", [BARE], [BARE]),
        ("active Theme:object", [BARE], [BARE]),
        ("active Agent:subject", [], []),
        ("active Agent:object Theme:subject", [], []),
        ("active Agent:subject Theme:other", [CLAUSE], []),
        ("active Theme:subject", [MIDDLE], []),
        ("passive Goal:subject Theme:object", [DOUBLE], [DOUBLE]),
        ("passive Theme:subject Goal:oblique:to Agent:oblique:by", [TO], [TO]),
        ("passive Theme:subject Goal:oblique:to Agent:oblique:with", [], []),
        ("passive Agent:subject Theme:object", [], []),
        ("? Goal:subject Theme:object", [DOUBLE], [DOUBLE]),
    ],
)
def test_which_frames_a_clause_fits(lexicon, clause, fitting, clear):
    frames = lexicon.join(clauses(f"hand 1.1 {clause}")).attestation().frames
    assert frames.loc[frames["fitting"] > 0, "syntax"].tolist() == fitting
    assert frames.loc[frames["clear"] > 0, "syntax"].tolist() == clear
    expected = ["attested" if f in clear else "possible" if f in fitting else "unattested" for f in frames["syntax"]]
    assert frames["verdict"].tolist() == expected


@pytest.fixture(scope="module")
def used(lexicon):
    return lexicon.join(
        clauses(
            *["hand 1.1 active Agent:subject:?:5 Theme:object:?:1"] * 2,
            "sell 1.1 active Agent:subject:?:0 Theme:object Asset:oblique:for",
            "sell 1.1-1 active Agent:subject:?:3 Theme:object",
            *["hand 1.1 active Agent:subject Goal:object:?:1 Theme:oblique:with"] * 2,
            "load 2.1 active Agent:subject:?:1 Theme:object:?:5",
            "hand 1.1 active Agent:subject ?:object",
            "hand 1.1 active Agent:subject Asset:object",
            "hand 1.1 active Agent:? Theme:?",
            "hum 3.1 active Agent:subject",
            "hop 4.1 active Agent:subject",
            "hop ? active Agent:subject",
        )
    )


def test_every_proposition_is_compared_or_left_out_for_a_reason(used):
    found = used.attestation()
    assert (found.compared, found.listed) == (7, 5 / 7)
    assert list(found.left_out.values()) == [1] * 6


def test_a_frame_gathers_the_uses_of_the_subclass_that_lists_the_verb(used):
    found = used.attestation()
    counts = cells(found.frames[found.frames["clear"] > 0], "stated_in", "syntax", "propositions", "clear", "verbs")
    assert counts == [("1.1", BARE, 6, 3, 2), ("1.1-1", FOR, 2, 1, 1), ("2.1", BARE, 1, 1, 1)]
    own = found.verb_frames[found.verb_frames["syntax"] == BARE]
    assert cells(own, "lemma", "verbnet_class", "clear") == [
        ("hand", "1.1", 2),
        ("load", "2.1", 1),
        ("sell", "1.1-1", 1),
    ]


def test_a_frame_is_possible_if_only_a_role_is_missing_from_its_uses(lexicon):
    found = lexicon.join(clauses("sell 1.1-1 active Agent:subject Theme:object ?:oblique:for")).attestation()
    assert cells(found.frames.query("verdict != 'unattested'"), "syntax", "fitting", "incomplete", "verdict") == [
        (FOR, 0, 1, "possible")
    ]
    assert pickle.loads(pickle.dumps(found)).frames.equals(found.frames)


def test_the_patterns_that_verbnet_lacks_have_counts_and_an_example(used):
    (row,) = used.attestation().lacking.to_dict("records")
    assert (row["pattern"], row["propositions"], row["share"]) == (
        "Agent:subject, Goal:object, Theme:oblique:with",
        2,
        0.5,
    )
    assert used.propositions[row["example"]].sentence.sentence == 4


def test_the_baseline_gives_each_use_the_other_classes_with_its_roles(used):
    """Only *load* has a frame for the uses with *with*, and no other class has an Asset."""
    assert used.attestation().baseline.tolist() == [6, 4 / 6, 1]


def test_classes_that_are_drawn_at_random_fit_no_better_than_the_baseline(tmp_path):
    rng, markers = random.Random(0), ["to", "at", "on", "with"]
    frames = [[f"Agent V {{{marker}}} Goal" for marker in rng.sample(markers, 2)] for _ in range(12)]
    folder = verbnet(tmp_path, *(verb_class(f"v-{n}.1", "v", ROLES, own) for n, own in enumerate(frames)))
    lines = [f"v {rng.randrange(12)}.1 active Agent:subject Goal:oblique:{rng.choice(markers)}" for _ in range(600)]
    _, own, other = clauses(*lines).join(folder).attestation().baseline
    assert abs(own - other) < 3 * (0.25 / 600) ** 0.5


def test_restrictions_stand_beside_the_ratings(used):
    rows = cells(used.attestation().restrictions, "verbnet", "restriction", "arguments", "sentient", "contradicted")
    assert rows == [
        ("Agent", "(none)", 1, 0, None),
        ("Agent", "+animate", 4, 0.5, 0.25),
        ("Goal", "+animate | +organization", 2, 0, None),
        ("Theme", "(none)", 2, 0, None),
        ("Theme", "-animate", 1, 1, 1),
    ]


def test_the_audit_reports_both_kinds_of_contradiction(used):
    rows = used.audit().rows
    pattern, *restrictions = rows.loc[rows["code"].isin(["pattern-not-listed", "restriction-not-met"]), "message"]
    assert "class 1.1 is used 2 times as Agent:subject, Goal:object, Theme:oblique:with" in pattern
    assert [message.partition(" restricts ")[2] for message in restrictions] == [
        "Agent of 1.1-1 to +animate, but sentient is rated not applicable",
        "Theme of 2.1 to -animate, but sentient is rated 5",
    ]


def test_inferred_roles_are_announced_and_not_audited(used, lexicon):
    columns = ["document", "sentence", "predicate", "lemma", "verbnet_class", "propbank", "verbnet", "function"]
    frame = used.select(lemma="hand", sentence=[0, 4]).to_frame(columns).assign(verbnet_source="mapped")
    inferred = lexicon.join(frame)
    assert "5 of the 5 VerbNet roles are inferred" in inferred.attestation().provenance.notices[-1]
    assert len(inferred.attestation().lacking) == 1
    assert inferred.audit().counts["pattern-not-listed"] == 0


def test_what_is_missing_is_named(lexicon):
    with pytest.raises(RoleAlignError, match="none of VerbNet's frames"):
        clauses("hand 1.1 active Agent:subject").attestation()
    with pytest.raises(RoleAlignError, match="no proposition has a VerbNet class"):
        lexicon.attestation()


@pytest.mark.slow
@pytest.mark.parametrize("lemma", [None, "hum"])
def test_the_page_is_written_however_little_was_compared(used, lemma, tmp_path):
    found = (used.select(lemma=lemma) if lemma else used).attestation()
    found.write(tmp_path / "page.html")
    assert f"{found.compared} uses could be compared" in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert len(found.to_dict()["tables"]["patterns"]["rows"]) == len(found.patterns)


def test_on_the_wall_street_journal_a_verbs_own_class_fits_best(wsj):
    found = wsj.attestation()
    assert found.compared + sum(found.left_out.values()) == len(wsj.propositions)
    assert (found.compared, round(found.listed, 3)) == (42_192, 0.868)  # the figures of the manual
    assert found.frames["verdict"].value_counts().to_dict() == {"possible": 526, "attested": 418, "unattested": 212}
    assert found.baseline["own"] > found.baseline["other"] + 0.3
    give = found.verb_frames.query("lemma == 'give' and syntax == 'Agent V Recipient Theme'")
    active = wsj.select(lemma="give", voice="active", verbnet_family="13.1")
    plain = active.having({"verbnet": "Recipient", "function": "indirect_object"}, {"verbnet": "Theme"})
    assert len(plain.propositions) * 0.98 <= give["clear"].sum() <= give["fitting"].sum()
    assert "2,893 uses with a role that the class lacks as misfits, 81% fit" in found.to_json()

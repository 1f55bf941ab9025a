"""The counts of a score, against plain implementations of the shared tasks' rules, and its breakdowns."""

from collections import Counter

import pandas as pd
import pytest
from annotating import drawn, read, spoilt
from helpers import cells

from rolealign import Corpus, RoleAlignError
from rolealign.scoring import Counts

GOLD = [
    "[A0 The cook] *lend.01 lent* [A1 a pan] [A2 to Zoë]",
    "[A0 Ann] *bake.01 baked* [A1 two big pies]",
    "[A0 Ben] *sell.01 sold* [A1 pies] [AM-TMP today]",
    "[A0 Cy] *sing.01 sang* [A1 a long song] well",
    "[A0 Di] *read.01 read* [A1 a book] [AM-TMP all day]",
    "[A0 Ed] *run.01 ran* [AM-DIR home]",
]
SYSTEM = [
    "[A0 The cook] *lend.01 lent* [A1 a pan] [A3 to Zoë]",
    "[A0 Ann] *bake.01 baked* two [A1 big pies]",
    "[A0 Ben] *sell.01 sold* [A1 pies] today",
    "[A0 Cy] *sing.01 sang* [A1 a] [A2 long song] [AM-MNR well]",
    "[A0 Di] *read.01 read* [A1 a book all day]",
    "[A0 Ed] *run.02 ran* [AM-DIR home]",
]


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pair")
    return read(folder, "gold.txt", GOLD), read(folder, "output.txt", SYSTEM)


@pytest.fixture(scope="module")
def score(pair):
    return pair[0].score(pair[1], senses=True)


def as_in_2005(marks):
    arguments, last = [], {}
    for label, *phrase in sorted(marks, key=lambda mark: mark[1]):
        if label.startswith("C-") and label[2:] in last:
            last[label[2:]].append(tuple(phrase))
        else:
            arguments.append([label.removeprefix("C-"), tuple(phrase)])
            last[label.removeprefix("C-")] = arguments[-1]
    return map(tuple, arguments)


def as_in_2009(marks):
    return ((label, last) for label, _, last in marks)


def plain_counts(gold, system, arguments):
    own, theirs = (
        {
            (item[0].replace("A", "ARG", 1), number, word, item)
            for number, (_, propositions) in enumerate(side)
            for word, _, marks in propositions
            for item in arguments(marks)
        }
        for side in (gold, system)
    )
    counts = [Counter(item[0] for item in items) for items in (own & theirs, theirs - own, own - theirs)]
    return {label: [count[label] for count in counts] for label, *_ in own | theirs}


@pytest.mark.parametrize(
    ("ending", "unit", "arguments"), [("props", "spans", as_in_2005), ("conll09", "heads", as_in_2009)]
)
def test_each_label_has_the_counts_of_the_shared_task(tmp_path, ending, unit, arguments):
    gold = drawn(150, seed=1)
    system = spoilt(gold, seed=2, rate=0.3)
    found = read(tmp_path, f"a.{ending}", gold).score(read(tmp_path, f"b.{ending}", system))
    table = found.by_label[["correct", "excess", "missed"]]
    assert (found.unit, found.counts_senses) == (unit, unit == "heads")
    assert table.drop(["V", "sense"], errors="ignore").T.to_dict("list") == plain_counts(gold, system, arguments)
    assert tuple(table[found.by_label["in_total"]].sum()) == (found.correct, found.excess, found.missed)
    assert found.by_kind["errors"].sum() == len(found.errors)


def test_each_error_has_its_kind_and_both_places(score):
    assert cells(score.errors, "kind", "sentence", "gold", "system") == [
        ("wrong label", 0, "ARG2", "ARG3"),
        ("boundary", 1, "ARG1", "ARG1"),
        ("missed", 2, "ARGM-TMP", None),
        ("split or merged", 3, "ARG1", "ARG1 + ARG2"),
        ("extra", 3, None, "ARGM-MNR"),
        ("split or merged", 4, "ARG1 + ARGM-TMP", "ARG1"),
        ("wrong sense", 5, "run.01", "run.02"),
    ]
    assert cells(score.errors, "system_context", "gold_file", "gold_line", "system_file", "system_line")[1] == (
        ("Ann *baked* two [big pies]", "gold.txt", 11, "output.txt", 12)
    )


def test_the_other_figures(score):
    assert (score.total, score.arguments, score.senses) == ((14, 7, 7), (9, 6, 6), (5, 1, 1))
    assert score.unlabelled == (16, 5, 5)
    assert score.strict == (13, 8, 8)  # Ed's ARG0 falls with the sense, and the modifier does not
    assert (score.propositions, score.exact_match) == ((0, 6, 6), 0)
    assert (score.confusion.loc["ARG2", "ARG3"], score.confusion.loc["ARG1", "(none)"]) == (1, 3)
    assert score.confusion.drop("(none)").sum(axis=None) == 15


@pytest.mark.parametrize(("kind", "sentence"), [("boundary", 1), ("missed", 2)])
@pytest.mark.slow
def test_the_gain_of_a_kind_is_what_mending_it_brings(pair, score, tmp_path, kind, sentence):
    mended = read(tmp_path, "mended.txt", [*SYSTEM[:sentence], GOLD[sentence], *SYSTEM[sentence + 1 :]])
    assert score.by_kind.loc[kind, "gain"] == pytest.approx(pair[0].score(mended, senses=True).f1 - score.f1)


def test_groups_add_up_to_the_total(pair, score, tmp_path):
    assert score.by("lemma").loc["run", ["correct", "excess", "missed"]].tolist() == [2, 1, 1]
    seen = score.by("seen", train=read(tmp_path, "train.txt", GOLD[:1]))
    assert seen[["correct", "missed"]].T.to_dict("list") == {"seen": [3, 1], "unseen": [11, 6]}
    for column in ("core", "propbank", "document", "genre"):
        assert tuple(score.by(column)[["correct", "excess", "missed"]].sum()) == score.total
    assert score.by("propbank").loc["ARG3", "excess"] == 1


@pytest.mark.slow
def test_senses_are_compared_by_number_as_in_2009(tmp_path):
    gold = read(tmp_path, "a.conll09", ["[A0 We] *lie.01 lay* [A1 low]"])
    assert gold.score(read(tmp_path, "b.conll09", ["[A0 We] *lay.1 lay* [A1 low]"])).total == (3, 0, 0)


@pytest.mark.slow
def test_an_ending_makes_another_label(tmp_path):
    gold = read(tmp_path, "a.txt", ["[A0 We] *say.01 said* [A1-DSP no]"])
    found = gold.score(read(tmp_path, "b.txt", ["[A0 We] *say.01 said* [A1 no]"]))
    assert cells(found.errors, "gold", "system") == [("ARG1-DSP", "ARG1")]


@pytest.mark.slow
def test_an_error_can_vanish_in_conversion(pair, tmp_path):
    (tmp_path / "map.json").write_text('{"lend.01": {"13.1": {"ARG0": "agent", "ARG2": "goal", "ARG3": "goal"}}}')
    found = pair[0].join(tmp_path / "map.json").score(pair[1], scheme="verbnet", convert="unique")
    assert (found.unconverted.total, found.total) == ((9, 6, 6), (10, 5, 5))
    assert found.by_label.loc["Goal", "correct"] == 1 and "convert:unique" in found.signature


@pytest.mark.slow
def test_another_scheme_leaves_out_what_gold_does_not_label():
    rows = pd.DataFrame({"document": "tale", "sentence": 0, "predicate": 1, "lemma": "lend", "span": ["0", "2", "3"]})
    gold = Corpus.from_frame(rows.assign(verbnet=["Agent", "Theme", None]))
    found = gold.score(Corpus.from_frame(rows.assign(verbnet=["Agent", None, "Goal"])), scheme="verbnet")
    assert found.total == (1, 0, 1)
    assert [notice.rpartition(" were left out: ")[2] for notice in found.notices] == ["1."] * 3


def test_the_signature_names_the_gold_and_the_rules(score):
    fields = dict(field.split(":") for field in score.signature.split("|"))
    assert (fields["unit"], fields["senses"], fields["resample"], len(fields["gold"])) == (
        "spans",
        "yes",
        "sentences",
        12,
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"unit": "span"}, "did you mean 'spans'"),
        ({"scheme": "verbnet"}, "no argument of gold has a verbnet label; give `convert`"),
        ({"convert": "unique"}, "say which scheme"),
        ({"resample": "words"}, "unknown resampling unit"),
        ({"confidence": 95}, "between 0 and 1"),
    ],
)
def test_a_wrong_option_is_explained(pair, options, message):
    with pytest.raises(RoleAlignError, match=message):
        pair[0].score(pair[1], **options)


def test_other_mistakes_are_explained(pair, score):
    with pytest.raises(RoleAlignError, match="system is a Corpus"):
        pair[0].score("output.txt")
    with pytest.raises(RoleAlignError, match="go together"):
        score.by("seen")
    assert Counts(0, 0, 0).f1 == 0

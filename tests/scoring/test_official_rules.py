"""The corners of the shared tasks' rules, the strict measure, frames as senses, and gold that is damaged."""

import pytest
from annotating import conllu_text, drawn, head_text, parsed, read, span_text, spoilt
from helpers import cells, quietly, written
from marks import slow_except

from rolealign import Corpus, RoleAlignError

LINE = "[A0 Bees] *make.01 make* [A1 wax] [AM-TMP daily]"
HEADS = head_text([parsed(LINE)])
OTHER = ["[A0 Ants] *dig.01 dig* [A1 long tunnels]", "[A1 Old leaves] soon *rot.01 rot*"]


def scored(folder, ending, gold, system, **options):
    paths = written(folder, **{f"gold_{ending}": gold, f"system_{ending}": system})
    first, second = (quietly(Corpus.read, path) for path in paths)
    return first.score(second, **options)


@pytest.mark.parametrize("ending", ["props", "conll09"])
def test_an_unknown_label_is_excess_in_the_system_and_left_out_of_gold(tmp_path, ending):
    known, unknown = (read(tmp_path, f"{label}.{ending}", [LINE.replace("AM-TMP", label)]) for label in ("A2", "UNK"))
    assert known.score(unknown, senses=False).total == (2, 1, 1)
    assert unknown.score(known, senses=False).total == (2, 0, 0)
    assert (cells(unknown, "propbank"), cells(unknown.findings, "code")) == (["ARG0", "ARG1", None], ["bad-label"])


@pytest.mark.parametrize(
    ("gold", "system", "expected"),
    [
        (HEADS, HEADS.replace("\tA1", "\tA1|A1"), (4, 0, 0)),
        (HEADS.replace("\tA1", "\tA1|C-A1"), HEADS, (4, 0, 1)),
        (HEADS, HEADS.replace("dep\t_\t_\tA1", "dep\tY\t_\tA1"), (4, 0, 0)),
        (HEADS, HEADS.replace("make.01", "bake.1"), (4, 0, 0)),
    ],
)
def test_cells_count_as_for_eval09(tmp_path, gold, system, expected):
    assert gold != system and scored(tmp_path, "conll09", gold, system).total == expected


def test_a_flag_without_a_sense_is_no_claim(tmp_path):
    flagged = "".join(line.rsplit("\t", 2)[0] + "\t_\n" for line in HEADS.split("\n") if line) + "\n"
    other = head_text([parsed(OTHER[0])])
    assert scored(tmp_path, "conll09", HEADS + other, flagged + other).total == (3, 0, 4)


@pytest.mark.parametrize(
    ("old", "new", "usual", "strict"),
    [
        ("make.01", "bake.01", (6, 0, 0), (1, 4, 4)),
        ("make.01", "make.02", (5, 1, 1), (1, 4, 4)),
        ("[C-A1 too]", "too", (5, 0, 1), (4, 1, 1)),
        ("[A0 Bees]", "[A2 Bees]", (5, 1, 1), (3, 2, 2)),
    ],
)
def test_strict_carries_a_mistake_over(tmp_path, old, new, usual, strict):
    line = "[A0 Bees] [R-A0 that] *make.01 make* [A1 wax] [AM-TMP daily] [C-A1 too]"
    score = read(tmp_path, "a.conll09", [line]).score(read(tmp_path, "b.conll09", [line.replace(old, new)]))
    assert (score.total, score.strict) == (usual, strict)


def test_props_from_pointers_have_the_shared_tasks_labels(tmp_path):
    tree = "( (S (NP-SBJ (NNS Bees)) (VP (VBP bring) (NP (NN wax)) (PP (TO to) (NP (PRP us))))))"
    line = "hive.mrg 0 1 gold bring.01 vn--a 0:1-ARG0 1:0-rel 2:1-ARG1 3:1-ARG2-to"
    pointers = Corpus.read(*written(tmp_path, hive_mrg=tree, hive_prop=line))
    system = read(tmp_path, "run.props", ["[A0 Bees] *bring.01 bring* [A1 wax] [A2 to us]"])
    for name in ("gold.conll12", "gold.props"):
        quietly(pointers.write, tmp_path / name)
        assert Corpus.read(tmp_path / name).score(system).total == pointers.score(system).total == (3, 0, 0)
    assert (tmp_path / "gold.props").read_text().split() == (tmp_path / "run.props").read_text().split()


@pytest.mark.parametrize("ending", slow_except(["json", "conll12", "props", "bio", "jsonl", "conllup"], "json"))
def test_converting_gold_changes_no_score(tmp_path, ending):
    sentences = drawn(60, seed=11)
    gold, system = read(tmp_path, "gold.txt", sentences), read(tmp_path, "run.txt", spoilt(sentences, seed=12))
    quietly(gold.write, tmp_path / f"copy.{ending}")
    assert quietly(Corpus.read, tmp_path / f"copy.{ending}").score(system).total == gold.score(system).total


def test_an_element_of_another_frame_is_wrong_and_the_frame_is_disputed():
    def annotated(frame):
        proposition = {"predicate": "herd", "frame": frame, "arguments": {"Agent": "Dogs", "Theme": "sheep"}}
        return Corpus.from_records([{"text": "Dogs herd sheep", "propositions": [proposition]}], layer=frame)

    gold, system = annotated("Cotheme"), annotated("Bringing")
    assert gold.score(gold, scheme="framenet").total == (3, 0, 0)
    score = gold.score(system, scheme="framenet")
    assert (score.arguments, score.senses, score.unlabelled) == ((0, 2, 2), (0, 1, 1), (3, 0, 0))
    assert cells(gold.diff(system, scheme="framenet"), "kind", "before", "after") == [("sense", "Cotheme", "Bringing")]
    agreement = gold.agreement(system, scheme="framenet")
    assert agreement.overall.loc["labelling", "observed"] == 0
    final = agreement.adjudicate(agreement.disagreements.assign(decision="Bringing"))
    assert cells(final, "framenet_frame") == ["Bringing"] * 2


@pytest.mark.parametrize(
    ("ending", "text", "old", "new"),
    [("txt", span_text, "(A0*)", "(A0*"), ("conll09", head_text, "dep\t_\t_\tA0", "dep")],
)
def test_damaged_gold_is_left_out_on_both_sides_and_a_damaged_system_is_missed(tmp_path, ending, text, old, new):
    first, middle, last = (text([parsed(line)]) for line in (OTHER[0], LINE, OTHER[1]))
    whole, damaged = first + middle + last, first + middle.replace(old, new) + last
    score = scored(tmp_path, ending, damaged, whole, senses=False)
    assert score.total == (3, 0, 0) and "gold is damaged" in " ".join(score.notices)
    assert scored(tmp_path, ending, whole, damaged, senses=False).missed > 0


def test_a_sample_is_scored_on_the_shared_sentences(tmp_path):
    gold = read(tmp_path, "gold.txt", [LINE, *OTHER])
    system = read(tmp_path, "run.txt", [OTHER[0].replace("A1", "A2"), "Old leaves soon rot", "[A0 Bo] *row.01 rows*"])
    assert (gold.score(system).total, gold.score(system, sentences="shared").total) == ((1, 2, 5), (1, 1, 2))
    with pytest.raises(RoleAlignError, match="differ in"):
        gold.score(system, sentences="shared").compare(gold.score(gold, sentences="shared"))
    with pytest.raises(RoleAlignError, match="shared"):
        gold.score(system, sentences="some")


def test_the_systems_own_parse_does_not_choose_the_heads(tmp_path):
    line = "[A0 Busy bees] *make.01 make* [A1 wax]"
    gold, system = read(tmp_path, "gold.conll09", [line]), read(tmp_path, "run.txt", [line])
    parse = conllu_text("Busy bees make wax", "busy bee make wax", "3 1 0 3", "nsubj dep root obj")
    assert (
        gold.score(system.join(*written(tmp_path, parse_conllu=parse))).total == gold.score(system).total == (3, 0, 0)
    )


def test_a_trace_is_left_out_of_conllu_plus_too(tmp_path):
    tree = "( (S (NP-SBJ (-NONE- *)) (VP (VB Bring) (NP (NN wax)))))"
    line = "hive.mrg 0 1 gold bring.01 vn--a 0:1-ARG0 1:0-rel 2:1-ARG1"
    gold = Corpus.read(*written(tmp_path, hive_mrg=tree, hive_prop=line))
    quietly(gold.write, tmp_path / "a.conllup")
    assert gold.score(Corpus.read(tmp_path / "a.conllup"), senses=False).total == (1, 0, 0)

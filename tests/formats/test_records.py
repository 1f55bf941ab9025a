"""Records: sentences as dictionaries, whose arguments are given by strings, offsets, spans or tags."""

import json

import pytest
from annotating import drawn, only, read
from helpers import cells, fixture, quietly, written
from marks import slow_except

from rolealign import Corpus, RoleAlignError, RoleAlignWarning

TEXT = "The miller’s wife didn't lend “the old sieve” for $5."


def record(text, predicate, arguments, **fields):
    return {"text": text, "propositions": [{"predicate": predicate, "arguments": arguments, **fields}]}


def contexts(*records):
    return [each.context() for each in quietly(Corpus.from_records, records).propositions]


def test_every_way_of_giving_a_place():
    assert [each.context() for each in fixture("answers.jsonl").propositions] == [
        "[ARG0 Zoë] *lent* [ARG2 the miller] [ARG1 a sieve] .",
        "[ARG0 He] *kept* [ARG1 it] .",
    ]


def test_case_spacing_and_quotation_marks_do_not_matter():
    arguments = {"ARG0": "the MILLER 's  wife", "ARGM-NEG": "n’t", "ARG1": '"the old sieve"', "ARG3": "for $ 5"}
    assert contexts(record(TEXT, "Lend", arguments)) == [
        "[ARG0 The miller ’s wife] did [ARGM-NEG n't] *lend* [ARG1 “ the old sieve ”] [ARG3 for $ 5] ."
    ]


@pytest.mark.parametrize(
    ("text", "predicate", "arguments", "expected"),
    [
        ("She said that she rowed", "rowed", {"A0": "she"}, "She said that [ARG0 she] *rowed*"),
        ("Fish eat fish", "eat", {"A0": "fish", "A1": "fish"}, "[ARG0 Fish] *eat* [ARG1 fish]"),
        ("Ola hit Ola's dog", "hit", {"A0": "Ola", "A1": "Ola's dog"}, "[ARG0 Ola] *hit* [ARG1 Ola 's dog]"),
        ("We row and they row", "row", {"A0": "they"}, "We row and [ARG0 they] *row*"),
        ("a well-known cook", "known", {"AM-EXT": "well"}, "a [ARGM-EXT well] - *known* cook"),
        ("狗追球", "追", {"A0": "狗", "A1": "球"}, "[ARG0 狗] *追* [ARG1 球]"),
    ],
)
def test_a_string_is_placed_by_the_stated_rules(text, predicate, arguments, expected):
    assert contexts(record(text, predicate, arguments)) == [expected]


def test_a_predicate_that_is_named_twice_gets_its_occurrences_in_order():
    twice = {"text": "Row and row", "propositions": [{"predicate": "row"}, {"predicate": "row"}]}
    assert contexts(twice) == ["*Row* and row", "Row and *row*"]


def test_the_label_does_not_choose_among_occurrences():
    for labels in (["ARG0", "ARG1"], ["ARG1", "ARG0"]):
        corpus = Corpus.from_records([record("Fish eat fish", "eat", dict.fromkeys(labels, "fish"))])
        assert cells(corpus, "propbank", "span") == list(zip(labels, "02", strict=True))


def test_what_is_not_in_the_sentence_stays_with_a_finding():
    arguments = [{"label": "ARG0", "text": "he"}, {"label": "ARG1", "start": 40, "end": 44}]
    corpus = Corpus.from_records([record("The boat sank", "sank", arguments)])
    assert cells(corpus, "propbank", "text", "span") == [("ARG0", "he", None), ("ARG1", None, None)]
    assert cells(corpus.findings, "code", "line") == [("words-not-found", 1)] * 2


def test_a_string_outweighs_offsets_that_contradict_it():
    corpus = Corpus.from_records([record("Gulls eat crabs", "eat", [{"label": "A1", "text": "crabs", "span": 0}])])
    assert (cells(corpus, "span"), cells(corpus.findings, "code")) == (["2"], ["phrase-mismatch"])


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ("Gulls eat", "must be a dictionary"),
        ({"propositions": []}, "needs `text` or `words`"),
        ({"text": "Gulls eat", "predicate": "eat"}, "called `propositions`"),
        ({"text": "Gulls eat", "propositions": [{"tags": ["B-V"]}]}, "1 tags for 2 words"),
        ({"text": "Gulls eat", "propositions": [{"predicate": "eat", "roles": []}]}, "called `arguments`"),
        (record("Gulls eat", "eat", [{"label": "ARG0"}]), "needs `text`, or `start` and `end`, or `span`"),
        (record("Gulls eat", "eat", [{"label": "ARG0", "span": [1, 0]}]), "first and the last word"),
    ],
)
def test_a_bad_record_is_named_and_costs_no_other(bad, reason):
    records = [record("Ola rows", "rows", {"ARG0": "Ola"}), bad, record("Bo sings", "sings", {"ARG0": "Bo"})]
    with pytest.warns(RoleAlignWarning):
        corpus = Corpus.from_records(records)
    assert {("Ola", 0), ("Bo", 2)} <= set(cells(corpus, "text", "sentence"))
    with pytest.raises(RoleAlignError, match=f"records:2: .*{reason}"):
        Corpus.from_records(records, strict=True)


@pytest.mark.parametrize("records", ["answers.json", {"text": "Gulls eat"}, [], [7]])
def test_what_is_no_list_of_records_is_refused(records):
    with pytest.raises(RoleAlignError, match=r"list of dictionaries|no record"):
        Corpus.from_records(records)


def test_labels_beside_frames_are_frame_elements_and_other_fields_are_columns():
    arguments = [{"role": "Agent", "text": "Gulls", "confidence": 0.5}]
    corpus = Corpus.from_records([record("Gulls dive", "dive", arguments, frame="Self_motion")], language="en")
    assert cells(corpus, "framenet_frame", "framenet", "confidence", "language") == [
        ("Self_motion", "Agent", 0.5, "en")
    ]


@pytest.mark.parametrize("kept", slow_except(["text", "start", "span"]))
def test_each_kind_of_place_alone_gives_the_corpus_back(tmp_path, kept):
    gold = read(tmp_path, "gold.txt", drawn(60, seed=7))
    again = Corpus.from_records(only(gold.to_records(), kept))
    columns = ("sentence", "predicate", "roleset", "propbank", "span", "parts")
    assert cells(again, *columns) == cells(gold, *columns)


def test_a_part_stays_with_its_own_argument():
    places = [("ARG1", "Nets"), ("C-ARG1", "too"), ("ARG1", "ropes")]
    first = Corpus.from_records([record("Nets tear ropes too", "tear", [{"label": a, "text": b} for a, b in places])])
    for corpus in (first, Corpus.from_records(first.to_records())):
        assert cells(corpus, "span") == ["0,3", "2"]


@pytest.mark.parametrize(("name", "options"), [("a.json", {}), ("a.jsonl", {"format": "records"}), ("b.jsonl", {})])
def test_a_file_keeps_the_raw_text_and_what_could_not_be_placed(tmp_path, name, options):
    corpus = Corpus.from_records([record(TEXT, "lend", {"ARG0": "The miller’s wife", "ARG2": "to Bo"})])
    corpus.write(tmp_path / name, **options)
    corpus.save(tmp_path / "a.rolealign")
    for again in (Corpus.read(tmp_path / name), Corpus.open(tmp_path / "a.rolealign")):
        assert again.to_records() == corpus.to_records()
        assert (again.sentences[0].raw_text, cells(again, "span")) == (TEXT, ["0-3", None])


def test_a_line_that_is_cut_short_costs_no_other(tmp_path):
    line = json.dumps(record("Ola rows", "rows", {"ARG0": "Ola"}))
    corpus = quietly(Corpus.read, *written(tmp_path, a_jsonl=f"{line}\n{line[:30]}\n{line}\n"))
    assert (cells(corpus, "sentence"), cells(corpus.findings, "code", "line")) == ([0, 2], [("bad-record", 2)])


@pytest.mark.parametrize(
    ("text", "string", "span"),
    [
        ("It rose 1.5% to 15%", "15%", "5-6"),
        ("It told the U.S. about us", "us", "8"),
        ("It rose $1.5 million", "$15 million", None),
        ("It rose by 1,500", "1500", "3"),
        ("It told IŞIK", "ışık", "2"),
        ("It rose to 5", 5, "3"),
    ],
)
def test_an_exact_occurrence_wins_and_a_decimal_mark_counts(text, string, span):
    assert cells(Corpus.from_records([record(text, text.split()[1], {"ARG1": string})]), "span") == [span]


def test_a_predicate_of_several_words_is_on_its_main_verb():
    corpus = Corpus.from_records([record("It was sold off", "was sold off", {}), record("It had been", "had been", {})])
    assert [each.word for each in corpus.propositions] == [2, 2]


def test_a_value_that_does_not_fit_costs_only_its_field():
    arguments = [{"label": "ARG0", "text": "Ola", "function": "rower"}]
    corpus = Corpus.from_records([record("Ola rows", "rows", arguments, pos="VBZ")])
    assert (cells(corpus, "span"), cells(corpus.findings, "code")) == (["0"], ["column-type"] * 2)


def test_a_record_for_each_predicate_makes_one_sentence():
    rows, sings = (record("Ola rows and sings", verb, {"ARG0": "Ola"}) for verb in ("rows", "sings"))
    assert cells(Corpus.from_records([rows, sings, rows]), "sentence", "predicate") == [(0, 1), (0, 3), (1, 1)]


def test_a_bad_answer_does_not_raise_the_score_of_a_sample():
    rows, sings = record("Ola rows", "rows", {"ARG0": "Ola"}), record("Bo sings", "sings", {"ARG0": "Bo"})
    gold = Corpus.from_records([rows, sings])
    refusal = quietly(Corpus.from_records, [rows, {**sings, "propositions": "I cannot say"}])
    assert gold.score(refusal, sentences="shared").total == (1, 0, 1)
    with pytest.raises(RoleAlignError, match=r"records:2: .*would not count as missed"):
        gold.score(quietly(Corpus.from_records, [rows, "I cannot say"]), sentences="shared")


@pytest.mark.parametrize("template", ["```json\n[{}]\n```\n", "# run 3\n{}\n", "\ufeff[\r\n{},\r\n]"])
def test_a_file_as_a_model_or_an_editor_leaves_it(tmp_path, template):
    text = template.format(json.dumps(record("Ola rows", "rows", {"ARG0": "Ola"})))
    assert cells(Corpus.read(*written(tmp_path, a_json=text), strict=True), "sentence", "text") == [(0, "Ola")]

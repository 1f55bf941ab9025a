"""Reading, joining and comparing pair sentences by their letters alone, and all get the same answer."""

import random

import pytest
from annotating import drawn, parsed, read, span_text, spoilt
from helpers import cells, quietly, written
from hypothesis import given, settings
from hypothesis import strategies as st

from rolealign import Corpus, RoleAlignError

LONG = "[A0 The ferry] *leave.01 left* [A1 the north quay] at six"
SHORT = "*thank.01 Thank* [A1 you] !"
FORMATS = {"spans": "conll2005", "bio": "bio-columns", "allennlp": "bio-json", "json": "records"}


def retokenised(sentences, rng):
    """Some words other than predicates are cut in two."""
    result = []
    for words, propositions in sentences:
        predicates = {word for word, *_ in propositions}
        pieces = [
            [form] if word in predicates or rng.random() < 0.7 else [form[:2], form[2:]]
            for word, form in enumerate(words)
        ]
        start = [sum(map(len, pieces[:word])) for word in range(len(words) + 1)]
        moved = [
            (start[word], roleset, [(label, start[first], start[last + 1] - 1) for label, first, last in marks])
            for word, roleset, marks in propositions
        ]
        result.append(([piece for word in pieces for piece in word], moved))
    return result


def run_together(first, second):
    shift = len(first[0])
    moved = [
        (word + shift, roleset, [(label, start + shift, end + shift) for label, start, end in marks])
        for word, roleset, marks in second[1]
    ]
    return first[0] + second[0], first[1] + moved


def without_parts(sentences):
    return [
        (words, [(word, roleset, [mark for mark in marks if mark[0][0] == "A"]) for word, roleset, marks in own])
        for words, own in sentences
    ]


def pairing(gold, system):
    """Which of gold's arguments the system has too, and how many arguments there are in all."""
    joined = gold.join(system, layer="system")
    rows = [
        (each.proposition.sentence.words, each["predicate"], each["span"], each["layers"]) for each in joined.arguments
    ]
    return len(joined.sentences), sorted(rows, key=lambda row: row[0])


def disguise_changes_nothing(folder, seed, ending):
    rng = random.Random(seed)
    sentences = drawn(25, seed)
    output = spoilt(sentences, seed)
    gold, plain = read(folder, "tale.txt", sentences), read(folder, "tale.out", output)
    disguised = retokenised(rng.sample(output, len(output)), rng)
    path = folder / f"run{seed}.{ending}"
    quietly(read(folder, "draft.txt", disguised).write, path, format=FORMATS[ending])
    system = quietly(Corpus.read, path)
    assert gold.score(system).by_label.equals(gold.score(plain).by_label)
    assert gold.agreement(system).overall.equals(gold.agreement(plain).overall)
    assert cells(gold.diff(system), "kind", "sentence") == cells(gold.diff(plain), "kind", "sentence")
    assert pairing(gold, system) == pairing(gold, plain)


def test_names_order_tokens_and_format_change_no_score_and_no_join(tmp_path):
    disguise_changes_nothing(tmp_path, 0, "json")


@pytest.mark.slow
@settings(max_examples=12)
@given(st.integers(1, 10_000), st.sampled_from(list(FORMATS)))
def test_nor_do_they_for_any_text(tmp_path_factory, seed, ending):
    disguise_changes_nothing(tmp_path_factory.mktemp("text"), seed, ending)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))])
def test_relabelling_one_side_changes_no_pairing(tmp_path, seed):
    rng = random.Random(seed)
    sentences = without_parts(drawn(30, seed))
    output = without_parts(spoilt(sentences, seed, rate=0.4))
    relabelled = [
        (words, [(word, name, [(f"A{rng.randrange(5)}", *ends) for _, *ends in marks]) for word, name, marks in own])
        for words, own in output
    ]
    gold, first, second = (read(tmp_path, f"{n}.txt", each) for n, each in enumerate((sentences, output, relabelled)))
    assert pairing(gold, first) == pairing(gold, second)
    assert gold.score(first).unlabelled == gold.score(second).unlabelled
    assert gold.score(first).f1 > gold.score(second).f1


def test_other_sentence_breaks(tmp_path):
    sentences = drawn(20, seed=8)
    merged = [run_together(*sentences[start : start + 2]) for start in range(0, 20, 2)]
    short, long = read(tmp_path, "short.txt", sentences), read(tmp_path, "long.txt", merged)
    assert short.score(long).f1 == long.score(short).f1 == 1
    assert (len(short.join(long)), len(long.join(short))) == (len(short), len(short))


def test_an_argument_across_golds_sentence_break_is_wrong(tmp_path):
    gold = read(tmp_path, "gold.txt", ["[A0 The ferry] *leave.01 left* [A1 the quay]", "Gulls followed it for miles"])
    system = read(tmp_path, "run.txt", ["[A0 The ferry] *leave.01 left* [A1 the quay Gulls] followed it for miles"])
    assert gold.score(system).total == (1, 1, 1)


def test_reading_together_and_joining_agree_whatever_the_files_are_called(tmp_path):
    sentences = drawn(12, seed=9)
    first, second = read(tmp_path, "anna.txt", sentences), read(tmp_path, "ben.txt", sentences[::-1][:9])
    together = Corpus.read(tmp_path / "anna.txt", tmp_path / "ben.txt")
    assert (len(together.sentences), len(together)) == (12, len(first))
    assert cells(together, "text", "layers") == cells(first.join(second), "text", "layers")
    assert together.agreement().overall.equals(first.agreement(second).overall)


@pytest.mark.parametrize("others", [[], ["[A0 Rain] *fall.01 fell* on the empty market all day"]])
def test_a_short_sentence_that_two_documents_share_joins_nothing(tmp_path, others):
    first, second = read(tmp_path, "port.txt", [LONG, SHORT]), read(tmp_path, "town.txt", [SHORT, *others])
    joined = first.join(second)
    assert (len(joined.sentences), len(joined)) == (3 + len(others), len(first) + len(second))


def test_a_longer_passage_in_two_different_documents_is_reported(tmp_path):
    first, second = (read(tmp_path, f"{n}.txt", [LONG, *drawn(20, seed=1)[n * 10 :][:10]]) for n in range(2))
    joined = first.join(second)
    assert len(joined.sentences) == 22 and "sentence-unmatched" in cells(joined.findings, "code")


def test_the_lemmas_tell_which_sentence_a_props_file_lacks(tmp_path):
    text = [
        "[A0 Bo] *row.01 rows* [A1 boats]",
        "[A1 Ice] *melt.01 melts* [AM-TMP now]",
        "[A0 Cy] *ask.01 asks* [A2 us]",
    ]
    for missing in range(3):
        system = read(tmp_path, "run.props", text[:missing] + text[missing + 1 :])
        assert read(tmp_path, "gold.props", text).score(system).total == (4, 0, 2)


def test_a_minimal_pair_is_two_sentences(tmp_path):
    gold, other = (read(tmp_path, f"{n}.txt", [line]) for n, line in enumerate((LONG, LONG.replace("left", "hit"))))
    with pytest.raises(RoleAlignError, match="no sentence in common"):
        gold.score(other)
    first, second = (
        Corpus.from_records([{"text": f"The ferry left the quay at {hour}", "propositions": [{"predicate": "left"}]}])
        for hour in ("six", "ten")
    )
    assert len(first.join(second).sentences) == 2


@pytest.mark.parametrize("one_by_one", [False, True])
def test_the_documents_of_a_corpus_stay_apart_although_one_repeats_another(tmp_path, one_by_one):
    sentences = drawn(22, seed=3)
    texts = {f"d{n}_txt": span_text([parsed(LONG), sentences[n]][: 1 + bool(n)]) for n in range(22)}
    paths = written(tmp_path, **texts)
    assert len(Corpus.read(*(paths if one_by_one else [tmp_path])).sentences) == 43


@pytest.mark.parametrize("annotated", ["one", "both"])
@pytest.mark.parametrize(("own", "partners"), [("yeah /", 1), ("no /", 2)])
def test_a_short_sentence_does_not_go_to_its_like_in_another_document(own, partners, annotated):
    def records(name, *texts, annotated=False):
        marks = (
            {"propositions": [{"predicate": texts[0].split()[2], "arguments": {"ARG1": "the"}}]} if annotated else {}
        )
        return [{"document": name, "text": texts[0], **marks}, *({"text": text} for text in texts[1:])]

    first, last = "the ferry left from a quay at six", "we had to wait there for another one"
    other = records("other", "nobody in this meeting has read any minutes", "Yeah .", "so let us go on to a new point")
    text = Corpus.from_records([*records("call", first, own, last, annotated=annotated == "both"), *other])
    joined = quietly(text.join, Corpus.from_records(records("call2", first, "Yeah .", last, annotated=True)))
    assert [sentence.text for sentence in joined.sentences if sentence.document == "other"][1] == "Yeah ."
    assert len(joined.sentences) == 5 + partners

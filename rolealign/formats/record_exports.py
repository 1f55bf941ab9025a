"""A graph as records: plain dictionaries that give each predicate and argument by its string, offsets and span."""

import json
from collections.abc import Iterator
from functools import partial
from operator import attrgetter

from rolealign.formats import awkward_text, role_labels, span_pieces
from rolealign.formats.codec import Losses, RoleWriter, as_file
from rolealign.formats.span_pieces import Sentence
from rolealign.graph import schema, schemes
from rolealign.graph.graph import Graph
from rolealign.graph.phrases import Passage
from rolealign.graph.tables import Row

#: What a record calls the columns of a proposition.
_FIELDS = {"lemma": "lemma", "roleset": "roleset", "verbnet_class": "verbnet_class", "framenet_frame": "frame"}


def _place(passage: Passage, first: int, last: int) -> Row:
    """The string is that of the words where the text does not have them, as with *dem* in the German *im*."""
    place = passage.at_words(range(first, last + 1))
    words = " ".join(passage.words[first : last + 1])
    if place is None or passage.at_offsets(place.start, place.end) != place:
        return {"text": words, "span": [first, last]}
    return {
        "text": passage.text[place.start : place.end],
        "start": place.start,
        "end": place.end,
        "span": [first, last],
    }


def _proposition(sentence: Sentence, passage: Passage, entry: tuple[Row, list[Row]], scheme: str, lost: Losses) -> Row:
    proposition, arguments = entry
    word = proposition["word"]
    place = _place(passage, word, word)
    record = {"predicate": place.pop("text"), **place}
    names = ("lemma", "roleset", schemes.WITHIN.get(scheme))
    record |= {field: proposition[name] for name, field in _FIELDS.items() if name in names and name in proposition}
    unplaced = [each for each in arguments if schema.LOST_PLACE in each and {"text", scheme} <= each.keys()]
    take_apart = partial(
        span_pieces.pieces, sentence, proposition, scheme=scheme, lost=lost, nested=True, crossing=True
    )
    of_verb = take_apart([])
    pieces = [piece for piece in of_verb if (piece.first, piece.last) != (word, word)]
    for argument in (each for each in arguments if each not in unplaced):
        # A part follows its argument in the list, so that it cannot be taken for a part of another.
        pieces += sorted((piece for piece in take_apart([argument]) if piece not in of_verb), key=attrgetter("part"))
    record["arguments"] = [{"label": part + label, **_place(passage, *ends)} for part, label, *ends in pieces]
    record["arguments"] += [{"label": role_labels.label_text(each, scheme), "text": each["text"]} for each in unplaced]
    return record


def records_of(graph: Graph, scheme: str, lost: Losses) -> Iterator[Row]:
    """A record for each sentence that has words."""
    within = graph.scheme(scheme).within or ""
    for sentence in span_pieces.sentences(graph, lost, gapping=True, masked=False):
        row = sentence.row
        passage = Passage.of(row)
        fields = {"id": "sent_id", "document": "document", "sentence": "sentence"}
        record = {field: row[name] for field, name in fields.items() if name in row}
        propositions = [_proposition(sentence, passage, entry, scheme, lost) for entry in sentence.propositions]
        for proposition, (_, arguments) in zip(propositions, sentence.propositions, strict=True):
            if frames := [each[within] for each in arguments if within in each]:  # a user's, which arguments have
                proposition["arguments"] = [argument | {within: frames[0]} for argument in proposition["arguments"]]
        yield {**record, "text": passage.text, "words": sentence.words, "propositions": propositions}


def _as_lines(graph: Graph, scheme: str, lost: Losses) -> Iterator[str]:
    return (json.dumps(record, ensure_ascii=False) + "\n" for record in records_of(graph, scheme, lost))


def _as_list(graph: Graph, scheme: str, lost: Losses) -> Iterator[str]:
    lines = [line.rstrip("\n") for line in _as_lines(graph, scheme, lost)]
    if lines:
        yield "[\n" + ",\n".join(lines) + "\n]\n"


_HELD = {"spans", "sentences", "raw text", "frames"}
_TRIMMED = r"\A\s|\s\Z|\x00"
_CHANGED = {"word": rf"{_TRIMMED}|[\r\n]|\A\Z", "lemma": _TRIMMED, "roleset": _TRIMMED, "label": r"[\s()*\x00]"}
_SPELLING = awkward_text.Spelling({}, _CHANGED)
WRITERS = [
    RoleWriter("records", (".json",), as_file(_as_list), _HELD.__contains__, _SPELLING, {".jsonl": as_file(_as_lines)})
]

"""One annotation set of FrameNet's: a target and its frame elements, which are marked on characters."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from rolealign import labels
from rolealign.formats.files import File
from rolealign.formats.framenet import syntax
from rolealign.formats.records import Records
from rolealign.formats.xml_files import Element
from rolealign.graph import schema, spans
from rolealign.graph.tables import Row

#: The layers of automatic part-of-speech tags.
_TAGS = ("PENN", "BNC")
#: The layers that are named after the target's part of speech, and that mark its support words.
_OF_TARGET = ("Noun", "Adj", "Verb", "Adv", "Prep")
_INSIDE_WORD = re.compile(r"\S\S")

#: The first and the last character of a label, as the file writes them. A null instantiation has neither.
Place = tuple[str | None, str | None]
#: A label's name, its place and its element.
Label = tuple[str, Place, Element]


def _labels(layer: Element) -> list[Label]:
    return [(label.get("name", ""), (label.get("start"), label.get("end")), label) for label in layer]


def _offsets(place: Place, text: str) -> tuple[int, int] | None:
    """As in a slice, if they are numbers that lie in the text."""
    try:
        start = int(place[0] or "")
        end = int(place[1] or "") + 1
    except ValueError:
        return None
    return (start, end) if 0 <= start < end <= len(text) else None


class Sentence:
    """A text cut into words: at white space, and where one of the `marked` places begins or ends inside a word."""

    def __init__(self, element: Element, text: str, marked: Iterable[Place]) -> None:
        self._element = element
        self._text = text
        self._offsets = {place: _offsets(place, text) for place in marked}
        edges = set().union(*filter(None, self._offsets.values()))
        doubtful = [edge for edge in edges if " " not in text[edge - 1 : edge + 1] and edge]
        self._cuts = sorted(edge for edge in doubtful if _INSIDE_WORD.match(text, edge - 1))
        self._spaced = " ".join(text[start:end] for start, end in pairwise([0, *self._cuts, len(text)]))
        self.words = self._spaced.split()
        #: Whether the text is just its words with a space between each two, as nearly all are.
        self.is_plain = text.removesuffix(" ") == " ".join(self.words)

    def _words_before(self, offset: int) -> int:
        return len(self._text[:offset].split()) + bisect_left(self._cuts, offset)

    def words_at(self, place: Place) -> range:
        """Empty if the place has no word."""
        start, end = self._offsets.get(place) or _offsets(place, self._text) or (0, 0)
        if self.is_plain and start < end:
            first = self._text.count(" ", 0, start + 1)
            return range(first, self._text.count(" ", 0, end - 1) + 1)
        return range(self._words_before(start), self._words_before(end))

    @cached_property
    def _tags(self) -> dict[str | None, Element]:
        """The label of each automatic tag, by its first character."""
        layers = (layer for layer in self._element.iter("{*}layer") if layer.get("name") in _TAGS and len(layer))
        return {label.get("start"): label for label in next(layers, ())}

    def tag(self, word: int) -> str | None:
        start = len(self._spaced) - len(self._spaced.split(maxsplit=word)[-1])
        start -= sum(start > cut + number for number, cut in enumerate(self._cuts))  # the spaces that we put in
        label = self._tags.get(str(start))
        return None if label is None else label.get("name")


def _together(names: Iterable[str | None]) -> str | None:
    """What the pieces of one element are, as in `NP+PP`."""
    return "+".join(dict.fromkeys(filter(None, names))) or None


class AnnotationSet:
    """The labels of one annotation set.

    Attributes:
        target: Those of the target's pieces.
        elements: Those of the frame elements, by the rank of their layer.
    """

    def __init__(self, element: Element, file: File, records: Records) -> None:
        self.element = element
        self._file = file
        self._records = records
        self.target: list[Label] = []
        self.elements: dict[str, list[Label]] = {}
        self._others: dict[str, Element] = {}
        for layer in filter(len, element):
            name = layer.get("name", "")
            if name == "FE":
                self.elements.setdefault(layer.get("rank", "1"), []).extend(_labels(layer))
            elif name == "Target":
                self.target += _labels(layer)
            else:
                self._others.setdefault(name, layer)

    def roles(self) -> list[Label]:
        """The labels of the target and of the elements."""
        return sum(self.elements.values(), self.target)

    def _layer(self, name: str) -> dict[Place, str | None]:
        """What another layer says of each place."""
        return {(label.get("start"), label.get("end")): label.get("name") for label in self._others.get(name, ())}

    def _lost(self, label: Label) -> str:
        """Report a label that has no words, and say where the file put it."""
        name, (start, end), element = label
        place = f"characters {start or '?'} to {end or '?'}"
        message = f"{name} was kept without words, since its sentence has none at the {place}"
        self._records.report("words-not-found", self._file.name, element.sourceline, message)
        return place

    def predicate(self, unit: str | None, sentence: Sentence) -> Row:
        """Of a target's words, the predicate is the first, as in *give up*, or a noun's last, as in *nerve gas*."""
        lemma, pos = labels.lexical_unit(unit) if unit else (None, None)
        target: list[int] = []
        for label in self.target:
            target += (words := sentence.words_at(label[1]))
            if not words:
                self._lost(label)
        if not self.target:
            message = "this annotation set has no target, so its predicate has no place"
            self._records.report("words-not-found", self._file.name, self.element.sourceline, message)
        word = (max if pos == "noun" else min)(target, default=None)
        span = str(word) if len(target) == 1 else spans.encode(target)
        row = {"word": word, "predicate": word, "predicate_span": span, "lemma": lemma, "pos": pos}
        for name in self._others.keys() & _OF_TARGET:
            if supports := [place for place, kind in self._layer(name).items() if kind == "Supp"]:
                row["support"] = spans.encode(each for place in supports for each in sentence.words_at(place))
        if pos == "verb" and word is not None:
            has_object = any(label.get("name") == "Obj" for label in self._others.get("GF", ()))
            row["voice"] = syntax.voice(sentence.words, word, sentence.tag, has_object=has_object)
        return row

    def _without_words(self, label: Label) -> Row:
        name, (start, _), element = label
        row = {"framenet": name, "line": element.sourceline}
        if start is None and (kind := element.get("itype")):
            return {**row, schema.NULL_INSTANTIATION: kind}
        return {**row, schema.LOST_PLACE: self._lost(label)}

    def _ordered(self, pieces: list[tuple[range, Label]]) -> tuple[list[tuple[range, Label]], str | None]:
        """The pieces of an element with the main one first, and the others as parts. A relative pronoun refers."""
        marks = self._layer("Other")
        kinds = {place: "R" if marks.get(place) == "Rel" else "C" for _, (_, place, _) in pieces}
        pieces = sorted(pieces, key=lambda piece: (kinds[piece[1][1]], piece[0].start))
        return pieces, spans.encode_parts((kinds[place], words) for words, (_, place, _) in pieces[1:])

    def _of_rank(self, rank: str, sentence: Sentence) -> list[Row]:
        """The functions and phrase types describe the first rank. Later ones put further elements on the same words."""
        functions = self._layer("GF") if rank == "1" else {}
        phrase_types = self._layer("PT") if rank == "1" else {}
        rows = []
        by_name: dict[str, list[tuple[range, Label]]] = {}
        for label in self.elements[rank]:
            name, place, element = label
            if not name:
                message = "this frame element was left out: its <label> needs a name"
                self._records.report("bad-label", self._file.name, element.sourceline, message)
            elif words := sentence.words_at(place):
                by_name.setdefault(name, []).append((words, label))
            else:
                rows.append(self._without_words(label))
        phrases = []
        for name, pieces in by_name.items():
            parts = None
            if len(pieces) > 1:
                pieces, parts = self._ordered(pieces)
            words, (_, place, element) = pieces[0]
            function = functions.get(place)
            phrase_type = phrase_types.get(place)
            row = {
                "framenet": name,
                "span": spans.of_range(words),
                "line": element.sourceline,
                schema.FRAMENET_FUNCTION: function,
                schema.PHRASE_TYPE: phrase_type,
            }
            if parts:
                places = [place for _, (_, place, _) in pieces]
                row["parts"] = parts
                row[schema.FRAMENET_FUNCTION] = _together(map(functions.get, places))
                row[schema.PHRASE_TYPE] = _together(map(phrase_types.get, places))
            rows.append(row)
            if function:
                phrases.append(syntax.Phrase(row, function, phrase_type, words))
        syntax.add_functions(phrases, sentence.words)
        return rows

    def arguments(self, sentence: Sentence) -> list[Row]:
        return [row for rank in sorted(self.elements) for row in self._of_rank(rank, sentence)]

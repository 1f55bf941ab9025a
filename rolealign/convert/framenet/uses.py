"""Predicates and arguments, described in the same terms whether PropBank or FrameNet annotated them."""

from functools import cached_property

import numpy as np
import pandas as pd

from rolealign.graph import spans, tables, tokens
from rolealign.graph.graph import Graph
from rolealign.graph.tables import Ids, Mask

SUBJECT, OBJECT = "subject", "object"
_POSSESSIVE = ("'s", "'", "my", "your", "his", "her", "its", "our", "their")
#: Two sentences are taken for the same if they share a run of so many words.
_RUN = 7


def _slot(pos: str, voice: str, function: str, marker: str, side: str, last_word: str) -> str | None:
    """Where an argument stands, as it would in the active: `subject`, `object`, `to`, `before` and so on."""
    if pos == "verb" and voice == "passive" and (function == SUBJECT or marker == "by"):
        return OBJECT if function == SUBJECT else SUBJECT
    if pos == "verb" and function in (SUBJECT, OBJECT, "indirect_object"):
        return function
    if marker:
        return marker
    if pos != "verb" and side == "before" and last_word in _POSSESSIVE:
        return "possessive"
    return f"{pos} {side}" if side else None


class Uses:
    """The words and the syntax of a graph's propositions, as columns with an entry for each of its rows."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        #: Every word of the graph, in lower case.
        self.forms = tables.map_labels(graph.tokens.column("form"), str.lower)
        self._word = tables.ids(graph.propositions["word"])
        #: The number of each predicate among `forms`, or -1.
        self.predicate = graph.tokens.numbers(graph.sentence_of, self._word)

    @cached_property
    def predicate_forms(self) -> pd.Categorical:
        return tables.take(self.forms, self.predicate)

    def around(self, proposition: int, reach: int) -> tuple[str, ...]:
        """The words of a predicate's sentence that are at most `reach` words from it."""
        if (number := self.predicate[proposition]) < 0:
            return ()
        start, end = self.graph.tokens.first[self.graph.sentence_of[proposition] :][:2]
        codes = self.forms.codes[max(start, number - reach) : min(end, number + reach + 1)]
        return tuple(self._names[code] for code in codes.tolist())

    @cached_property
    def _names(self) -> list[str]:
        return list(self.forms.categories.tolist())

    @cached_property
    def arguments(self) -> pd.DataFrame:
        """For each argument its `slot`, and its `first` and its `last` word."""
        graph = self.graph
        sentence = graph.sentence_of[graph.proposition_of]
        head = tables.ids(graph.arguments["head_word"])
        ends = {"first": spans.first_words(graph.arguments["span"]), "last": spans.last_words(graph.arguments["span"])}
        ends = {name: np.where(word < 0, head, word) for name, word in ends.items()}
        columns = {name: tables.take(self.forms, graph.tokens.numbers(sentence, word)) for name, word in ends.items()}
        predicate = self._word[graph.proposition_of]
        is_placed = (ends["first"] >= 0) & (predicate >= 0)
        side = tables.coded(
            ("before", "itself", "after"), np.where(is_placed, np.sign(ends["first"] - predicate) + 1, -1)
        )
        marker = tables.as_labels(graph.column("marker"))
        possessive = tables.map_labels(columns["last"], lambda word: word if word in _POSSESSIVE else None)
        syntax = [*map(graph.column, ("pos", "voice", "function")), marker, side, possessive]
        kind_of, first = tables.groups_of(syntax)
        kinds = zip(*(tables.values(column.take(first)) for column in syntax), strict=True)
        slots = [_slot(pos or "verb", *(cell or "" for cell in cells)) for pos, *cells in kinds]
        return pd.DataFrame({"slot": tables.coded(slots, kind_of), **columns})

    def _letters(self, sentences: Mask) -> tuple[pd.Categorical, Ids]:
        """The letters of each word of some sentences that has any, and its sentence."""
        letters = tables.map_labels(self.forms, lambda form: tokens.alphanumeric(form) or None)
        words = np.flatnonzero(~tables.missing(letters) & sentences[self.graph.tokens.sentence])
        return letters.take(words), self.graph.tokens.sentence[words]

    def _runs(self, sentences: Mask) -> tuple[Ids, Ids]:
        """A hash of each run of words in some sentences, and of each short one as a whole, with its sentence."""
        letters, sentence = self._letters(sentences)
        of_words = pd.util.hash_array(letters.categories.to_numpy(object))[letters.codes]
        count = max(len(sentence) - _RUN + 1, 0)
        runs = np.zeros(count, dtype=np.uint64)
        for step in range(_RUN):
            runs = runs * np.uint64(1_000_003) + of_words[step : step + count]
        is_inside = sentence[:count] == sentence[_RUN - 1 :]
        # One other cut into words can spoil all the runs of a short sentence.
        is_short = np.bincount(sentence)[sentence] < 2 * _RUN
        short, texts = tables.joined(letters[is_short], sentence[is_short], "")
        wholes = pd.util.hash_array(np.asarray(texts, dtype=object))
        return np.append(runs[is_inside], wholes).view(np.int64), np.append(sentence[:count][is_inside], short)

    def recurring(self, other: "Uses", sentences: Mask) -> Mask:
        """Which of this graph's sentences recur among the `sentences` of another, whatever their names and breaks."""
        recurs = np.zeros(len(self.graph.sentences), dtype=bool)
        theirs, _ = other._runs(sentences)
        if len(theirs):
            ours, sentence = self._runs(~recurs)
            recurs[sentence[pd.Series(ours).isin(theirs).to_numpy()]] = True
        return recurs

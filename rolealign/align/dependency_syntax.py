"""What the CoNLL-U lines of their sentences say of predicates and arguments."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from rolealign.align import relations, word_classes
from rolealign.align.batches import Batch, Found
from rolealign.graph import schema, spans, tables, trees
from rolealign.graph.dependencies import DEPREL, Dependencies
from rolealign.graph.tables import Row

#: Columns of the arguments that say that a pointer was looked up in a tree, and that this gave a span.
POINTED, SPANNED = " pointed", " spanned"
#: A function that is only what is left when the dependencies show none, and so gives way to a tree's.
GUESS = "guess"
_FOUND = {
    "propositions": ("voice", "pos"),
    "arguments": ("span", "parts", "head_word", "deprel", "function", GUESS, schema.MARKER),
}


class _Sentence:
    """Completes the propositions of one sentence, changing their rows in place."""

    def __init__(self, sentence: Row) -> None:
        self._tree, self._parse = sentence.get("tree"), Dependencies(sentence.get("conllu", ""))

    @cached_property
    def _tags(self) -> tuple[str, ...]:
        return trees.tags(self._tree) if self._tree else ()

    def _extent(self, argument: Row, predicate: int | None, heads: set[int]) -> None:
        """Complete the span, the head and the parts from each other."""
        parse = self._parse if self._parse.heads else None
        words, parts = spans.decode(argument.get("span")), spans.decode_parts(argument.get("parts"))
        if parse and words and (SPANNED in argument or "head_word" not in argument):
            argument["head_word"] = parse.head_of(words)
        if parse and parts:
            argument["parts"] = spans.encode_parts((kind, [parse.head_of(part)]) for kind, part in parts)
        if POINTED in argument:
            return
        continued = [part for kind, part in parts if kind == "C"]
        if not words and "head_word" in argument and parse and predicate is not None:
            words = [*relations.span(parse, argument["head_word"], predicate, heads)]
            continued = [[*relations.span(parse, part[0], predicate, heads)] for part in continued]
        if words:
            argument["span"] = spans.encode(set(words).union(*continued))

    def _relation(self, argument: Row, head: int, predicate: int | None) -> None:
        parse = self._parse
        argument.setdefault("deprel", parse.tokens[head][DEPREL] if parse.tokens[head][DEPREL] != "_" else None)
        if marker := relations.marker(parse, head, predicate):
            argument[schema.MARKER] = marker
        if predicate is not None:
            pronouns = (words[0] for kind, words in spans.decode_parts(argument.get("parts")) if kind == "R")
            argument["function"] = relations.function(parse, [head, *pronouns], predicate)
            argument[GUESS] = "other" if parse.is_attached(head) else None

    def complete(self, proposition: Row, arguments: list[Row]) -> None:
        parse, predicate = self._parse, proposition.get("word")
        if parse.heads and predicate is not None:
            proposition.setdefault("voice", relations.voice(parse, predicate))
        if predicate is not None and "pos" not in proposition:
            token = parse.tokens[predicate] if parse.tokens else None
            proposition["pos"] = word_classes.pos(token, self._tags[predicate] if self._tags else None)
        heads = {argument["head_word"] for argument in arguments if "head_word" in argument and SPANNED not in argument}
        heads.update(words[0] for a in arguments if POINTED not in a for _, words in spans.decode_parts(a.get("parts")))
        for argument in arguments:
            self._extent(argument, predicate, heads)
            if parse.heads and "head_word" in argument:
                self._relation(argument, argument["head_word"], predicate)


def syntax(batch: Batch) -> Iterator[Found]:
    """Voices, parts of speech, extents, relations, markers and functions."""
    given = batch.arguments[["span", "parts", "head_word", "deprel", POINTED, SPANNED]]
    rows = {
        "propositions": list(tables.rows(batch.propositions[["word", "voice", "pos"]])),
        "arguments": list(tables.rows(given)),
    }
    arguments, propositions = defaultdict(list), defaultdict(list)
    for owner, argument in zip(batch.owner.tolist(), rows["arguments"], strict=True):
        arguments[owner].append(argument)
    for row, sentence in enumerate(batch.sentence_of.tolist()):
        propositions[sentence].append(row)
    for number, cells in enumerate(tables.rows(batch.sentences[["tree", "conllu"]])):
        sentence = _Sentence(cells)
        for row in propositions[number]:
            sentence.complete(rows["propositions"][row], arguments[row])
    for table, names in _FOUND.items():
        for name in names:
            values = tables.typed([row.get(name) for row in rows[table]], schema.TABLES[table].get(name, schema.LABEL))
            yield table, name, np.arange(len(values)), values

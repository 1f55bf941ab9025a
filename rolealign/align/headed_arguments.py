"""Completing predicates and arguments from the tags and the dependencies of their sentences' words."""

from collections.abc import Iterator

import numpy as np

from rolealign.align import batches
from rolealign.align.batches import Batch, Found
from rolealign.align.relations import (
    can_only_be_other,
    functions_of,
    markers,
    phrases,
    voices,
    word_in_proposition,
)
from rolealign.graph import schema, spans, tables
from rolealign.graph.dependencies import Relations
from rolealign.graph.languages import Language
from rolealign.graph.tables import Column, Ids
from rolealign.graph.tokens import Tokens

#: Columns of the arguments that say that a pointer was looked up in a tree, and that this gave a span.
POINTED, SPANNED = " pointed", " spanned"
#: The function of an argument that does not depend on its predicate. It gives way to a tree's.
UNATTACHED = "function of the unattached"


class _HeadedArguments:
    """The arguments of a batch, with their words numbered as in `Tokens`."""

    def __init__(self, batch: Batch, trees: Relations, predicates: Ids) -> None:
        self._table = batch.arguments
        self._trees = trees
        self._adjuncts = batch.adjuncts
        self._proposition = batch.owner
        self._predicate = predicates[batch.owner]
        sentence = batch.sentence_of[batch.owner]
        self._start = trees.tokens.first[sentence]
        self._parsed = trees.parsed[sentence]
        self._pointed = ~tables.missing(self._table[POINTED])
        self._has_span = ~tables.missing(self._table["span"])
        self._given_head = trees.tokens.numbers(sentence, tables.ids(self._table["head_word"]))
        # A head that the rules over a constituency tree gave is looked for again.
        self._given_head[self._parsed & ~tables.missing(self._table[SPANNED])] = -1
        self._parts = spans.parts_of(self._table["parts"])
        self._head = np.where(self._given_head < 0, self._heads(self._table["span"].array), self._given_head)
        self._part_head = self._heads(self._parts.span, self._parts.row)

    def _words(self, phrases: Column, rows: Ids) -> tuple[Ids, Ids]:
        """The words of `phrases`, which belong to the arguments `rows`, and the phrase of each word."""
        words, phrase = spans.words_of(phrases)
        return self._start[rows[phrase]] + words, phrase

    def _heads(self, phrases: Column, rows: Ids | None = None) -> Ids:
        """The head of each phrase, or -1 where there is no tree to tell."""
        rows = np.arange(len(phrases)) if rows is None else rows
        chosen = np.flatnonzero(self._parsed[rows] & ~tables.missing(phrases))
        heads = np.full(len(phrases), -1)
        if len(chosen):
            heads[chosen] = self._trees.heads_of(*self._words(phrases.take(chosen), rows[chosen]), len(chosen))
        return heads

    def _derived_words(self, rows: Ids) -> tuple[Ids, Ids]:
        """The words of arguments that have only a head, with those of their `C-` parts, and the row of each word."""
        parts = self._parts
        part_start = self._start[parts.row] + spans.first_words(parts.span)
        headed = np.flatnonzero(self._given_head >= 0)
        marked = np.flatnonzero(~self._pointed[parts.row])
        taken = word_in_proposition(
            self._trees,
            np.append(self._given_head[headed], part_start[marked]),
            self._proposition[np.append(headed, parts.row[marked])],
        )
        continuing = np.flatnonzero(parts.continues & np.isin(parts.row, rows))
        owners = np.append(rows, parts.row[continuing])
        heads = np.append(self._head[rows], part_start[continuing])
        words, phrase = phrases(
            self._trees, heads, self._predicate[owners], self._proposition[owners], taken, self._trees.language
        )
        return words, owners[phrase]

    def extents(self) -> Iterator[Found]:
        """The span, the head and the parts, completed from each other."""
        parts = self._parts
        rows = np.flatnonzero(self._parsed & (self._head >= 0))
        yield "arguments", "head_word", rows, tables.typed(self._head[rows] - self._start[rows], schema.INDEX)

        on_tree = np.flatnonzero(self._part_head >= 0)
        part_heads = self._part_head[on_tree] - self._start[parts.row[on_tree]]
        on_heads = spans.Parts(parts.row[on_tree], parts.continues[on_tree], spans.of_stretches(part_heads, part_heads))
        yield "arguments", "parts", *spans.encoded_parts(on_heads)

        continuing = np.flatnonzero(parts.continues & (self._has_span & ~self._pointed)[parts.row])
        continued = np.unique(parts.row[continuing])
        phrases = tables.concatenate([self._table["span"].array.take(continued), parts.span.take(continuing)])
        owners = np.append(continued, parts.row[continuing])
        words, phrase = self._words(phrases, owners)
        owners = owners[phrase]
        only_head = rows[(~self._has_span & ~self._pointed & (self._predicate >= 0))[rows]]
        if len(only_head):
            derived_words, derived_owners = self._derived_words(only_head)
            words = np.append(words, derived_words)
            owners = np.append(owners, derived_owners)
        yield "arguments", "span", *spans.of_words(owners, words - self._start[owners])

    def relations(self) -> Iterator[Found]:
        """The relation, the marker and the function of each argument that has a head in a tree."""
        trees = self._trees
        rows = np.flatnonzero(self._parsed & (self._head >= 0))
        if not len(rows):
            return
        deprels = trees.tokens.column("deprel").take(self._head[rows])
        yield "arguments", "deprel", rows, tables.filled(self._table["deprel"].array.take(rows), deprels)
        yield "arguments", schema.MARKER, rows, markers(trees, self._head[rows], self._predicate[rows])

        rows = rows[self._predicate[rows] >= 0]
        place = tables.renumbering(rows, len(self._head))[self._parts.row]
        referring = np.flatnonzero(~self._parts.continues & (place >= 0))
        heads = self._head[rows]
        pronouns = self._part_head[referring]
        functions = functions_of(trees, heads, self._predicate[rows], self._adjuncts[rows], pronouns, place[referring])
        yield "arguments", "function", rows, functions
        others = rows[trees.attached[heads] & can_only_be_other(trees, heads, self._predicate[rows])]
        yield "arguments", UNATTACHED, others, tables.label("other", len(others))


def syntax_of(language: Language, batch: Batch) -> Iterator[Found]:
    """Voices, parts of speech, extents, relations, markers and functions."""
    trees = Relations(Tokens(batch.sentences), language)
    propositions = batch.propositions
    predicates = trees.tokens.numbers(batch.sentence_of, tables.ids(propositions["word"]))
    rows = np.flatnonzero((predicates >= 0) & tables.missing(propositions["pos"]))
    yield "propositions", "pos", rows, batches.word_classes_of(trees.tokens, predicates[rows], language)
    rows = np.flatnonzero((predicates >= 0) & trees.parsed[batch.sentence_of] & tables.missing(propositions["voice"]))
    if len(rows):
        yield "propositions", "voice", rows, voices(trees, predicates[rows])
    arguments = _HeadedArguments(batch, trees, predicates)
    yield from arguments.extents()
    yield from arguments.relations()

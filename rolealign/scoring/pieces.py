"""Arguments taken apart into the pieces that a file of spans or of heads would mark.

A table of pieces has the `argument`, as a place among those that were given, a `prefix`, and the `first` and the
`last` word.
"""

from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

from rolealign.graph import spans, tables
from rolealign.graph.dependencies import Dependencies
from rolealign.graph.spans import MAX_WORDS
from rolealign.graph.tables import Column, Ids, Mask
from rolealign.scoring.sides import Side, Sides

MAIN, CONTINUATION, REFERENCE = range(3)
PREFIXES = ("", "C-", "R-")


def _table(argument: Ids, prefix: Ids, first: Ids, last: Ids) -> pd.DataFrame:
    return pd.DataFrame({"argument": argument, "prefix": prefix, "first": first, "last": last})


def _as_phrases(first: Ids, last: Ids, argument: Ids) -> pd.DataFrame:
    """The first stretch of each argument is the argument itself, and the others continue it."""
    return _table(argument, np.where(np.diff(argument, prepend=-1) > 0, MAIN, CONTINUATION), first, last)


def _prefixes(parts: spans.Parts) -> Ids:
    return np.where(parts.continues, CONTINUATION, REFERENCE)


@lru_cache(maxsize=20_000)
def _without_parts(span: str | None, parts: str) -> str | None:
    return spans.encode(set(spans.decode(span)).difference(*(words for _, words in spans.decode_parts(parts))))


class _Arguments:
    """The columns that place some arguments of one side."""

    def __init__(self, sides: Sides, side: Side, chosen: Ids) -> None:
        self.span, self.parts_column = (side.column("arguments", name).take(chosen) for name in ("span", "parts"))
        self.head = tables.ids(side.column("arguments", "head_word"))[chosen]
        self.proposition = sides.graph.proposition_of[side.arguments.index.to_numpy()[chosen]]
        self.sentence = sides.graph.sentence_of[self.proposition]
        self.parts = spans.parts_of(self.parts_column)
        self.has_parts = ~tables.missing(self.parts_column)

    def exact(self) -> pd.DataFrame:
        """The phrases as a span file has them."""
        rows = np.flatnonzero(self.has_parts)
        cells = (tables.values(column.take(rows)) for column in (self.span, self.parts_column))
        main = tables.assign(self.span, rows, list(map(_without_parts, *cells)))
        first, last, part = spans.stretches_of(self.parts.span)
        of_parts = _table(self.parts.row[part], _prefixes(self.parts)[part], first, last)
        return pd.concat([_as_phrases(*spans.stretches_of(main)), of_parts], ignore_index=True)


class Pieces:
    """Takes the arguments of each side apart."""

    def __init__(self, sides: Sides) -> None:
        self._sides = sides

    @cached_property
    def _trees(self) -> Dependencies:
        return Dependencies(self._sides.graph.tokens)

    @cached_property
    def _marked_heads(self) -> Ids:
        """The words that the sides without spans mark, each with its proposition in one number."""
        marked = [tables.NO_ROWS]
        for side in (side for side in self._sides.sides if not side.spans):
            arguments = _Arguments(self._sides, side, np.arange(len(side.arguments)))
            of_parts = arguments.proposition[arguments.parts.row] * MAX_WORDS + spans.first_words(arguments.parts.span)
            marked += [(arguments.proposition * MAX_WORDS + arguments.head)[arguments.head >= 0], of_parts]
        return np.concatenate(marked)

    def _is_marked(self, propositions: Ids, words: Ids) -> Mask:
        return np.isin(propositions * MAX_WORDS + words, self._marked_heads)

    def _heads(self, phrases: Column, owners: Ids, arguments: _Arguments) -> Ids:
        """The head of each phrase by the dependency tree. Where the tree leaves a choice, a marked head is taken.

        With no tree, any word of the phrase will do that is marked as a head, or else its own head.
        """
        heads = spans.first_words(phrases)
        longer = np.flatnonzero(heads != spans.last_words(pd.Series(phrases)))
        if not len(longer):
            return heads
        words, phrase = spans.words_of(phrases.take(longer))
        owner = owners[longer[phrase]]
        is_marked = self._is_marked(arguments.proposition[owner], words)
        best_last = np.lexsort((-words, words == arguments.head[owner], is_marked))
        heads[longer[phrase[best_last]]] = words[best_last]
        numbers = self._trees.tokens.numbers(arguments.sentence[owner], words)
        on_tree = self._trees.parsed[arguments.sentence[owner]] & (numbers >= 0)
        by_tree = self._trees.heads_of(numbers[on_tree], phrase[on_tree], len(longer), is_marked[on_tree])
        heads[longer[by_tree >= 0]] = self._trees.tokens.word[by_tree[by_tree >= 0]]
        return heads

    def of_spans(self, side: Side, chosen: Ids) -> pd.DataFrame:
        """On dependency trees the graph keeps only the head of an `R-` part, and no seam between adjacent phrases."""
        arguments = _Arguments(self._sides, side, chosen)
        if not any(each.parsed for each in self._sides.sides):
            return arguments.exact()
        parts = arguments.parts
        referring = np.flatnonzero(~parts.continues)
        owners = parts.row[referring]
        heads = self._heads(parts.span.take(referring), owners, arguments)
        first, last, argument = spans.stretches_of(arguments.span)
        stretches = pd.DataFrame({"argument": argument, "first": first, "last": last}).reset_index()
        beside = stretches.merge(pd.DataFrame({"argument": owners, "head": heads}))
        kept = np.ones(len(argument), dtype=bool)
        kept[beside.loc[beside["head"].between(beside["first"], beside["last"]), "index"]] = False
        references = _table(owners, np.full(len(owners), REFERENCE), heads, heads)
        return pd.concat([_as_phrases(first[kept], last[kept], argument[kept]), references], ignore_index=True)

    def _heads_of_phrases(self, arguments: _Arguments, pieces: pd.DataFrame, wanted: Mask) -> pd.DataFrame:
        """A gap in the words of an argument without parts is no continuation, as in a pointer's."""
        pieces = pieces[(wanted & arguments.has_parts)[pieces["argument"]]]
        whole = np.flatnonzero(wanted & ~arguments.has_parts & ~tables.missing(arguments.span))
        stretches = spans.of_stretches(pieces["first"].to_numpy(), pieces["last"].to_numpy())
        owners = np.append(whole, pieces["argument"])
        heads = self._heads(tables.concatenate([arguments.span.take(whole), stretches]), owners, arguments)
        return _table(owners, np.append(np.full(len(whole), MAIN), pieces["prefix"]), heads, heads)

    def _without_gaps(self, pieces: pd.DataFrame, arguments: _Arguments) -> pd.DataFrame:
        """A file of heads marks a phrase with a gap only once. So a piece that hangs on another piece of its argument
        is no continuation, unless that file marks its head too.
        """
        phrases = pieces[pieces["prefix"] != REFERENCE].reset_index()
        pairs = phrases.merge(phrases, on="argument", suffixes=("", "_above")).query("first != first_above")
        if pairs.empty:
            return pieces
        owner = pairs["argument"].to_numpy()
        word, above = (
            self._trees.tokens.numbers(arguments.sentence[owner], pairs[name].to_numpy())
            for name in ("first", "first_above")
        )
        is_marked = self._is_marked(arguments.proposition[owner], pairs["first"].to_numpy())
        pieces = pieces.drop(index=pairs.loc[self._trees.dominates(above, word) & ~is_marked, "index"].unique())
        lost_main = phrases.loc[(phrases["prefix"] == MAIN) & ~phrases["index"].isin(pieces.index), "argument"]
        heirs = pieces[pieces["argument"].isin(lost_main) & (pieces["prefix"] == CONTINUATION)]
        return pieces.assign(
            prefix=pieces["prefix"].mask(pieces.index.isin(heirs.drop_duplicates("argument").index), MAIN)
        )

    def of_heads(self, side: Side, chosen: Ids) -> pd.DataFrame:
        """Each piece is one word. A head that has become several words counts as a phrase.

        The first side's tree gives the heads of all annotated spans, so that a side's own parse does not count.
        """
        arguments = _Arguments(self._sides, side, chosen)
        first = self._sides.sides[0]
        has_foreign_tree = side is not first and side.spans and side.parsed and not first.spans
        by_span = (arguments.head < 0) | (~tables.missing(arguments.span) & (has_foreign_tree or not side.parsed))
        parts = arguments.parts
        with_head = np.flatnonzero(~by_span[parts.row])
        owners = parts.row[with_head]
        heads = self._heads(parts.span.take(with_head), owners, arguments)
        is_only_part = np.bincount(owners[heads == arguments.head[owners]], minlength=len(chosen)) > 0
        main = np.flatnonzero(~by_span & ~is_only_part)
        pieces = [
            _table(main, np.full(len(main), MAIN), arguments.head[main], arguments.head[main]),
            _table(owners, _prefixes(parts)[with_head], heads, heads),
        ]
        if by_span.any():
            phrases = self.of_spans(side, chosen) if has_foreign_tree else arguments.exact()
            of_phrases = self._heads_of_phrases(arguments, phrases, by_span)
            against_heads = not all(each.spans for each in self._sides.sides)
            pieces.append(self._without_gaps(of_phrases, arguments) if against_heads else of_phrases)
        return pd.concat(pieces, ignore_index=True)

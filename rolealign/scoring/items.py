"""The things that are counted: each side's arguments, as labels on places."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.graph import schema, spans, tables
from rolealign.graph.dependencies import Dependencies
from rolealign.graph.schemes import PROPBANK
from rolealign.graph.spans import MAX_WORDS
from rolealign.graph.tables import Column, Ids, Mask
from rolealign.scoring.sides import Side, Sides, Unit, incomparable

# Arguments taken apart into the pieces that a file of spans or of heads would mark.
#
# A table of pieces has the `argument`, as a place among those that were given, a `prefix`, and the `first` and the
# `last` word.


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


class _PlacedArguments:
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
            arguments = _PlacedArguments(self._sides, side, np.arange(len(side.arguments)))
            of_parts = arguments.proposition[arguments.parts.row] * MAX_WORDS + spans.first_words(arguments.parts.span)
            marked += [(arguments.proposition * MAX_WORDS + arguments.head)[arguments.head >= 0], of_parts]
        return np.concatenate(marked)

    def _is_marked(self, propositions: Ids, words: Ids) -> Mask:
        return np.isin(propositions * MAX_WORDS + words, self._marked_heads)

    def _heads(self, phrases: Column, owners: Ids, arguments: _PlacedArguments) -> Ids:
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
        arguments = _PlacedArguments(self._sides, side, chosen)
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

    def _heads_of_phrases(self, arguments: _PlacedArguments, pieces: pd.DataFrame, wanted: Mask) -> pd.DataFrame:
        """A gap in the words of an argument without parts is no continuation, as in a pointer's."""
        pieces = pieces[(wanted & arguments.has_parts)[pieces["argument"]]]
        whole = np.flatnonzero(wanted & ~arguments.has_parts & ~tables.missing(arguments.span))
        stretches = spans.of_stretches(pieces["first"].to_numpy(), pieces["last"].to_numpy())
        owners = np.append(whole, pieces["argument"])
        heads = self._heads(tables.concatenate([arguments.span.take(whole), stretches]), owners, arguments)
        return _table(owners, np.append(np.full(len(whole), MAIN), pieces["prefix"]), heads, heads)

    def _without_gaps(self, pieces: pd.DataFrame, arguments: _PlacedArguments) -> pd.DataFrame:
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
        arguments = _PlacedArguments(self._sides, side, chosen)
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


# The things that are counted: each side's arguments, as labels on places that can be compared.
#
# A place is a text that lists stretches of words, such as `3-5 8`, or names a head word. Where a side has no words, it
# starts with `#` and gives the pointer's nodes, or the row of the graph in which the aligner paired the arguments.


Run = tuple[int, int]
_WITHOUT_WORDS = "#"


class Item(NamedTuple):
    """A label on a place. `runs` are the words that it is counted on, and `row` is the graph's argument, or -1.

    `number` is its label in the index of the table of items.
    """

    label: str | None
    place: str
    runs: tuple[Run, ...]
    row: int
    span: str | None
    number: int

    @property
    def words(self) -> list[int]:
        return [word for first, last in self.runs for word in range(first, last + 1)]

    @property
    def is_on_words(self) -> bool:
        return not self.place.startswith(_WITHOUT_WORDS)


@lru_cache(maxsize=20_000)
def runs_of(place: str, span: str | None) -> tuple[Run, ...]:
    """The stretches of words of an item with this place and this span."""
    if place.startswith(_WITHOUT_WORDS):
        return tuple(spans.stretches(span)) if span else ()
    return tuple(sorted(run for piece in place.split() for run in spans.stretches(piece.lstrip("CR-"))))


def by_proposition(table: pd.DataFrame) -> dict[int, list[Item]]:
    """The rows of a table of items as objects."""
    items = defaultdict[int, list[Item]](list)
    columns = (tables.values(table[name]) for name in ("proposition", "label", "place", "row", "span"))
    for proposition, label, place, row, span, number in zip(*columns, table.index.tolist(), strict=True):
        items[proposition].append(Item(label, place, runs_of(place, span), row, span, number))
    return items


def _nodes(pointer: str) -> str:
    """A pointer's nodes in order, since a chain may be written from either end."""
    return " ".join([_WITHOUT_WORDS, *sorted(re.findall(r"\d+:\d+", pointer))])


def _prefixed(texts: Column, prefix: Ids) -> Column:
    """Each text behind its `C-` or `R-`."""
    for kind in (CONTINUATION, REFERENCE):
        rows = np.flatnonzero(prefix == kind)
        texts = tables.assign(texts, rows, tables.map_labels(texts.take(rows), f"{PREFIXES[kind]}{{}}".format))
    return texts


def _as_in_2005(pieces: pd.DataFrame, proposition: Ids, role: Ids) -> tuple[pd.DataFrame, Ids]:
    """The pieces in a new order, and the item of each.

    A `C-` phrase continues the last argument with its label, or else begins one. An `R-` phrase is an argument.
    """
    argument = pieces["argument"].to_numpy()
    prefix = pieces["prefix"].to_numpy()
    group = (proposition[argument] * (role.max(initial=0) + 2) + role[argument] + 1) * 2 + (prefix == REFERENCE)
    order = np.lexsort((pieces["last"], pieces["first"], group))
    begins = (prefix[order] != CONTINUATION) | (np.diff(group[order], prepend=-1) != 0)
    return pieces.take(order), np.cumsum(begins) - 1


class Items:
    """Each side's items.

    With `whole`, an argument is one item with all its parts. Otherwise it is taken apart as the shared tasks do.
    An argument that is only a trace is left out if some side has no pointers, and so no way to mark one.
    """

    def __init__(self, sides: Sides, unit: Unit, scheme: str, *, whole: bool, wanted: Mask | None = None) -> None:
        self._sides = sides
        self._unit = unit
        self._scheme = scheme
        self._whole = whole
        self._graph = sides.graph
        self._pieces = Pieces(sides)
        self._wanted = np.ones(len(sides.graph.propositions), dtype=bool) if wanted is None else wanted
        keep_traces = unit == Unit.POINTERS or all(side.fills("arguments", "pointer") for side in sides.sides)
        self._left_out = [self._is_trace(side) & (not keep_traces) for side in sides.sides]
        self._wordless, self._one_treebank = self._wordless_and_one_treebank()

    def _is_wanted(self, side: Side) -> Mask:
        return np.asarray(self._wanted[self._graph.proposition_of[side.arguments.index]])

    def notices(self) -> Iterator[str]:
        """What was left out, and what has no place to be compared by."""
        for side, left_out in zip(self._sides.sides, self._left_out, strict=True):
            if count := int((left_out & self._is_wanted(side)).sum()):
                yield f"Arguments of {side.name} that have no words, such as traces, were left out: {count:,}."
            is_lost = ~tables.missing(side.column("arguments", schema.LOST_PLACE)) & self._is_wanted(side)
            if count := int(is_lost.sum()):
                what = f"Arguments of {side.name} that could not be placed, and so match no words"
                yield f"{what}: {count:,} ({side.unplaced})."
        if count := incomparable(self._sides)[0]:
            yield f"Predicates whose arguments match none, because one side has no words for them: {count:,}."

    @property
    def unchecked(self) -> int:
        """How many arguments are in one place only because the aligner paired their pointers in two treebanks."""
        first, *others = self._sides.sides
        rows = first.arguments.index[~tables.missing(first.column("arguments", "pointer"))]
        rows = rows[rows.isin(np.concatenate([side.arguments.index for side in others]))]
        return int((self._wordless[rows] & ~self._one_treebank[rows]).sum())

    def _is_trace(self, side: Side) -> Mask:
        """The null instantiations, and the arguments whose pointer leads to no word though their predicate's does."""
        blank = {name: tables.missing(side.column("arguments", name)) for name in ("span", "head_word", "pointer")}
        predicate_has_word = ~tables.missing(
            side.at("propositions", "word", self._graph.proposition_of[side.arguments.index])
        )
        is_blank = tables.missing(side.column("arguments", schema.LOST_PLACE)) & side.blank_traces
        is_trace = predicate_has_word & blank["span"] & blank["head_word"] & (~blank["pointer"] | is_blank)
        return np.asarray(is_trace | ~tables.missing(side.column("arguments", schema.NULL_INSTANTIATION)))

    def _wordless_and_one_treebank(self) -> tuple[Mask, Mask]:
        """The rows for which some side has no words, and those whose pointers all count one treebank."""
        count = len(self._graph.arguments)
        wordless = np.full(count, self._unit == Unit.POINTERS)
        one_treebank = np.ones(count, dtype=bool)
        shown = self._graph.arguments["treebank"].array
        for side, left_out in zip(self._sides.sides, self._left_out, strict=True):
            rows = side.arguments.index.to_numpy()
            blank = tables.missing(side.column("arguments", "span"))
            if self._unit == Unit.HEADS:
                blank &= tables.missing(side.column("arguments", "head_word"))
            wordless[rows] |= blank & ~left_out
            treebank = tables.filled(side.column("arguments", "treebank"), shown.take(rows))
            same = tables.equal(treebank, shown.take(rows)) | tables.missing(treebank)
            one_treebank[rows] &= same & ~tables.missing(side.column("arguments", "pointer"))
        return wordless, one_treebank

    def _labels(self, side: Side, *, unknown: bool) -> Column:
        """The labels that are compared, with the endings that count. `unknown` ones are as their file spelled them."""
        names: Column = tables.as_labels(side.column("arguments", self._scheme))
        if self._scheme != PROPBANK.name:
            return names
        ending = tables.map_labels(side.column("arguments", "tag"), labels.scored_tag)
        rows = np.flatnonzero(~tables.missing(ending) & ~tables.missing(names))
        both = zip(tables.values(names.take(rows)), tables.values(ending.take(rows)), strict=True)
        names = tables.assign(names, rows, [*map("-".join, both)])
        spelled = tables.map_labels(side.column("arguments", schema.SPELLING), lambda text: text.partition(" ")[0])
        return tables.filled(names, spelled) if unknown else names

    def _without_words(self, side: Side, chosen: Ids) -> pd.DataFrame:
        rows = side.arguments.index.to_numpy()[chosen]
        nodes = tables.map_labels(side.column("arguments", "pointer").take(chosen), _nodes)
        by_row = tables.as_labels([f"{_WITHOUT_WORDS}{row}" for row in rows.tolist()])
        place = tables.where(self._one_treebank[rows], nodes, by_row)
        return pd.DataFrame({"argument": chosen, "prefix": np.full(len(chosen), MAIN), "place": place})

    def _on_words(self, side: Side, chosen: Ids, roles: Column) -> pd.DataFrame:
        take_apart = self._pieces.of_heads if self._unit == Unit.HEADS else self._pieces.of_spans
        pieces = take_apart(side, chosen)
        if self._unit == Unit.SPANS and not self._whole:
            proposition = self._graph.proposition_of[side.arguments.index.to_numpy()[chosen]]
            pieces, item = _as_in_2005(pieces, proposition, tables.ids(roles.take(chosen)))
        else:
            pieces = pieces.sort_values(["argument", "prefix", "first", "last"])
            item = pieces["argument"].to_numpy() if self._whole else np.arange(len(pieces))
        prefix = pieces["prefix"].to_numpy()
        stretches: Column = spans.of_stretches(pieces["first"].to_numpy(), pieces["last"].to_numpy())
        _, place = tables.joined(_prefixed(stretches, prefix) if self._whole else stretches, item, " ")
        leading = np.diff(item, prepend=-1) > 0
        if self._whole or self._unit == Unit.SPANS:
            prefix = np.where((prefix == REFERENCE) & (not self._whole), REFERENCE, MAIN)
        argument = chosen[pieces["argument"].to_numpy()[leading]]
        return pd.DataFrame({"argument": argument, "prefix": prefix[leading], "place": place})

    def table(self, number: int, *, unknown_labels: bool = True) -> pd.DataFrame:
        """The items of one side: `proposition`, `row`, `label`, `place` and `span`.

        `role` is the label without its `prefix`.
        """
        side = self._sides.sides[number]
        counted = self._is_wanted(side) & ~self._left_out[number]
        wordless = self._wordless[side.arguments.index]
        roles = self._labels(side, unknown=unknown_labels)
        kinds = [
            self._without_words(side, np.flatnonzero(counted & wordless)),
            self._on_words(side, np.flatnonzero(counted & ~wordless), roles),
        ]
        items = tables.stack(kinds).sort_values("argument", kind="stable")
        argument = items["argument"].to_numpy(np.int64)
        prefix = items["prefix"].to_numpy(np.int64)
        rows = side.arguments.index.to_numpy(np.int64)[argument]
        columns = {
            "proposition": self._graph.proposition_of[rows],
            "row": rows,
            "label": _prefixed(roles.take(argument), prefix),
            "place": items["place"].array,
            "span": side.column("arguments", "span").take(argument),
            "role": roles.take(argument),
            "prefix": prefix,
        }
        return pd.DataFrame(columns)

    def of(self, number: int) -> dict[int, list[Item]]:
        """The items of one side, by proposition."""
        return by_proposition(self.table(number))

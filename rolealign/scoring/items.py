"""The things that are counted: each side's arguments, as labels on places that can be compared.

A place is a tuple of stretches of words, or a head word. Where a side has no words, it is the row of the graph in
which the aligner paired the arguments.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rolealign.errors import RoleAlignError, unknown
from rolealign.graph import spans, tables
from rolealign.graph.dependencies import Dependencies
from rolealign.graph.schemes import PROPBANK
from rolealign.graph.tables import Column, Mask
from rolealign.scoring.sides import Side, Sides

Run = tuple[int, int]
#: A stretch of words, after the prefix of its label: nothing, `C-` or `R-`.
Piece = tuple[str, Run]
CONTINUATION, REFERENCE = "C-", "R-"


class Unit(StrEnum):
    """What two arguments must share to be in the same place."""

    SPANS = "spans"
    HEADS = "heads"
    POINTERS = "pointers"


class Item(NamedTuple):
    """A label on a place. `runs` are the words that it is counted on, and `row` is the graph's argument, or -1."""

    label: str | None
    place: Hashable
    runs: tuple[Run, ...]
    row: int
    span: str | None = None

    @property
    def words(self) -> list[int]:
        return [word for first, last in self.runs for word in range(first, last + 1)]


class _Argument(NamedTuple):
    row: int
    label: str | None
    span: str | None
    parts: str | None
    head: int | None


def _has_words(side: Side) -> bool:
    return side.arguments.empty or side.fills("arguments", "span") or side.fills("arguments", "head_word")


def choose_unit(sides: Sides, asked: str | None) -> Unit:
    """Spans if every side annotates them, else heads if every side has words, else pointers."""
    if asked is None:
        if not all(map(_has_words, sides.sides)):
            return Unit.POINTERS
        return Unit.SPANS if all(side.spans or side.arguments.empty for side in sides.sides) else Unit.HEADS
    if asked not in list(Unit):
        raise unknown("unit", asked, Unit)
    for side in sides.sides:
        if asked != Unit.POINTERS and not _has_words(side):
            raise RoleAlignError(f"the arguments of {side.name} have no words; read its treebank, or compare pointers")
        if asked == Unit.SPANS and len(side.arguments) and not side.fills("arguments", "span"):
            raise RoleAlignError(f"{side.name} has heads without a tree, and so no spans; compare heads")
    return Unit(asked)


@lru_cache(maxsize=20_000)
def _runs(span: str | None) -> tuple[Run, ...]:
    return tuple(spans.runs(spans.decode(span)))


def _nodes(pointer: str) -> str:
    """A pointer's nodes in order, since a chain may be written from either end."""
    return " ".join(sorted(re.findall(r"\d+:\d+", pointer)))


def _as_phrases(runs: Sequence[Run]) -> list[Piece]:
    return [(CONTINUATION if number else "", run) for number, run in enumerate(runs)]


def _exact_pieces(argument: _Argument) -> list[Piece]:
    """The phrases as a span file has them."""
    if not argument.parts:
        return _as_phrases(_runs(argument.span))
    parts = spans.decode_parts(argument.parts)
    main_words = set(spans.decode(argument.span)).difference(*(words for _, words in parts))
    return [
        *_as_phrases(spans.runs(main_words)),
        *((f"{kind}-", run) for kind, words in parts for run in spans.runs(words)),
    ]


def _with_continuations(pieces: Iterable[tuple[Piece, _Argument]]) -> Iterator[Item]:
    """CoNLL-2005's arguments: a `C-` phrase continues the last argument with its label, or else begins one."""
    arguments: list[tuple[str | None, list[Run], _Argument]] = []
    last: dict[str | None, list[Run]] = {}
    for (prefix, run), argument in sorted(pieces, key=lambda pair: pair[0][1]):
        label = argument.label and (REFERENCE if prefix == REFERENCE else "") + argument.label
        if prefix == CONTINUATION and label in last:
            last[label].append(run)
        else:
            last[label] = [run]
            arguments.append((label, last[label], argument))
    return (Item(label, tuple(runs), tuple(runs), argument.row) for label, runs, argument in arguments)


class Items:
    """Each side's items by proposition.

    With `whole`, an argument is one item with all its parts. Otherwise it is taken apart as the shared tasks do.
    An argument that is only a trace is left out if some side has no pointers, and so no way to mark one.
    """

    def __init__(self, sides: Sides, unit: Unit, scheme: str, *, whole: bool, wanted: Mask | None = None) -> None:
        self._sides, self._unit, self._scheme, self._whole = sides, unit, scheme, whole
        self._graph = graph = sides.graph
        self._wanted = np.ones(len(graph.propositions), dtype=bool) if wanted is None else wanted
        self._on_dependencies = any(side.parsed for side in sides.sides)
        self._last_parse: tuple[int, Dependencies | None] = (-1, None)
        keep_traces = unit == Unit.POINTERS or all(side.fills("arguments", "pointer") for side in sides.sides)
        self._left_out = [self._is_trace(side) & (not keep_traces) for side in sides.sides]
        self._wordless, self._one_treebank = self._wordless_and_one_treebank()
        self._heads: dict[int, dict[int, str | None]] = defaultdict(dict)
        if unit == Unit.HEADS and any(side.spans for side in sides.sides):
            self._collect_heads()

    def notices(self) -> Iterator[str]:
        """What was left out."""
        for side, left_out in zip(self._sides.sides, self._left_out, strict=True):
            wanted = self._wanted[self._graph.proposition_of[side.arguments.index]]
            if count := int((left_out & wanted).sum()):
                yield f"Arguments of {side.name} that are only a trace, and have no words, were left out: {count:,}."

    @property
    def unchecked(self) -> int:
        """How many arguments are in one place only because the aligner paired them."""
        first, *others = (side.arguments.index for side in self._sides.sides)
        rows = first[first.isin(np.concatenate(others))]
        return int((self._wordless[rows] & ~self._one_treebank[rows]).sum())

    def _is_trace(self, side: Side) -> Mask:
        """Which arguments have a pointer that leads to no word, though their predicate's does."""
        blank = {name: tables.missing(side.column("arguments", name)) for name in ("span", "head_word", "pointer")}
        predicate_has_word = ~tables.missing(
            side.at("propositions", "word", self._graph.proposition_of[side.arguments.index])
        )
        return predicate_has_word & blank["span"] & blank["head_word"] & ~blank["pointer"]

    def _wordless_and_one_treebank(self) -> tuple[Mask, Mask]:
        """The rows for which some side has no words, and those whose pointers all count one treebank."""
        count = len(self._graph.arguments)
        wordless, one_treebank = np.full(count, self._unit == Unit.POINTERS), np.ones(count, dtype=bool)
        shown = self._graph.arguments["treebank"].array
        for side, left_out in zip(self._sides.sides, self._left_out, strict=True):
            rows = side.arguments.index.to_numpy()
            blank = tables.missing(side.column("arguments", "span"))
            if self._unit == Unit.HEADS:
                blank &= tables.missing(side.column("arguments", "head_word"))
            wordless[rows] |= blank & ~left_out
            same = tables.equal(side.column("arguments", "treebank"), shown.take(rows))
            one_treebank[rows] &= same & ~tables.missing(side.column("arguments", "pointer"))
        return wordless, one_treebank

    def _collect_heads(self) -> None:
        """For each proposition, the words that are annotated as heads, with their labels."""
        for side in (side for side in self._sides.sides if not side.spans):
            for proposition, argument in self._arguments(side, np.ones(len(side.arguments), dtype=bool)):
                for _, (word, _) in self._head_pieces(side, argument, proposition):
                    self._heads[proposition].setdefault(word, argument.label)

    def _parse(self, sentence: int) -> Dependencies | None:
        if sentence != self._last_parse[0]:
            parse = Dependencies(self._graph.cell("sentences", "conllu", sentence) or "")
            self._last_parse = (sentence, parse if parse.heads else None)
        return self._last_parse[1]

    def _head(self, words: Collection[int], proposition: int, argument: _Argument) -> int:
        """The head by the dependency tree. With no tree, a phrase is taken to be headed by a marked head inside it."""
        if len(words) == 1:
            return min(words)
        if parse := self._parse(int(self._graph.sentence_of[proposition])):
            return parse.head_of(words)
        marked = self._heads[proposition]
        return min(
            words,
            key=lambda word: (word not in marked, marked.get(word) != argument.label, word != argument.head, word),
        )

    def _head_pieces(self, side: Side, argument: _Argument, proposition: int) -> list[Piece]:
        if (side.spans and not side.parsed) or argument.head is None:
            phrases = [(prefix, [*range(first, last + 1)]) for prefix, (first, last) in _exact_pieces(argument)]
            if phrases and not argument.parts:  # a gap in a pointer's words is no continuation
                phrases = [("", spans.decode(argument.span))]
            heads = [(prefix, self._head(words, proposition, argument)) for prefix, words in phrases]
        else:
            parts = spans.decode_parts(argument.parts)
            heads = [(f"{kind}-", self._head(words, proposition, argument)) for kind, words in parts]
            if all(word != argument.head for _, word in heads):
                heads.insert(0, ("", argument.head))
        return [(prefix, (word, word)) for prefix, word in heads]

    def _span_pieces(self, argument: _Argument, proposition: int) -> list[Piece]:
        """On dependency trees the graph keeps only the head of an `R-` part, and no seam between adjacent phrases."""
        if not (self._on_dependencies and argument.parts):
            return _exact_pieces(argument)
        parts = spans.decode_parts(argument.parts)
        heads = [self._head(words, proposition, argument) for kind, words in parts if f"{kind}-" == REFERENCE]
        runs = [run for run in _runs(argument.span) if not any(run[0] <= head <= run[1] for head in heads)]
        return [*_as_phrases(runs), *((REFERENCE, (head, head)) for head in heads)]

    def _labels(self, side: Side) -> Column:
        """The labels that are compared. As in the official scorers, `ARG1-DSP` and `ARG2-to` keep their endings.

        If a side has pointers, only `-DSP` is kept: PropBank I has the other endings, and files made from it do not.
        """
        names: Column = tables.as_labels(side.column("arguments", self._scheme))
        if self._scheme != PROPBANK.name:
            return names
        ending = tables.filled(side.column("arguments", "tag"), side.column("arguments", "preposition"))
        if any(other.fills("arguments", "pointer") for other in self._sides.sides):
            ending = tables.map_labels(ending, lambda text: text if text == "DSP" else None)
        rows = np.flatnonzero(~tables.missing(ending) & ~tables.missing(names))
        both = zip(tables.values(names.take(rows)), tables.values(ending.take(rows)), strict=True)
        return tables.assign(names, rows, [*map("-".join, both)])

    def _arguments(self, side: Side, chosen: Mask) -> Iterator[tuple[int, _Argument]]:
        rows = side.arguments.index.to_numpy()
        kept = np.flatnonzero(chosen & self._wanted[self._graph.proposition_of[rows]])
        columns = (self._labels(side), *(side.column("arguments", name) for name in ("span", "parts", "head_word")))
        cells = zip(rows[kept].tolist(), *(tables.values(column.take(kept)) for column in columns), strict=True)
        return zip(self._graph.proposition_of[rows[kept]].tolist(), map(_Argument._make, cells), strict=True)

    def of(self, number: int) -> dict[int, list[Item]]:
        """The items of one side."""
        side, items = self._sides.sides[number], defaultdict[int, list[Item]](list)
        wordless = self._wordless[side.arguments.index] & ~self._left_out[number]
        rows = side.arguments.index[wordless & self._one_treebank[side.arguments.index]].to_numpy()
        nodes = tables.map_labels(side.at("arguments", "pointer", rows), _nodes)
        pointers: dict[int, Hashable] = dict(zip(rows.tolist(), tables.values(nodes), strict=True))
        for proposition, argument in self._arguments(side, wordless):
            place = pointers.get(argument.row, argument.row)
            items[proposition].append(Item(argument.label, place, _runs(argument.span), argument.row, argument.span))
        phrases: dict[int, list[tuple[Piece, _Argument]]] = defaultdict(list)
        for proposition, argument in self._arguments(side, ~wordless & ~self._left_out[number]):
            if self._unit == Unit.HEADS:
                pieces = self._head_pieces(side, argument, proposition)
            else:
                pieces = self._span_pieces(argument, proposition)
            if self._whole:
                runs = tuple(sorted(run for _, run in pieces))
                items[proposition].append(
                    Item(argument.label, tuple(sorted(pieces)), runs, argument.row, argument.span)
                )
            elif self._unit == Unit.HEADS:
                items[proposition] += (
                    Item(argument.label and prefix + argument.label, run, (run,), argument.row, argument.span)
                    for prefix, run in pieces
                )
            else:
                phrases[proposition] += ((piece, argument) for piece in pieces)
        for proposition, parts in phrases.items():
            items[proposition] += _with_continuations(parts)
        return items

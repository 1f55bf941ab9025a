"""The annotations that are compared, each as one layer of one graph."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from rolealign.errors import RoleAlignError, unknown
from rolealign.graph import schema, schemes, tables
from rolealign.graph.graph import Graph
from rolealign.graph.schemes import BUILT_IN, INFERRED, PROPBANK, source_column
from rolealign.graph.tables import Column, Ids, Mask

_OF_PREDICATE = ("predicate", "word", "lemma", "roleset")


@dataclass(frozen=True, eq=False)
class Side:
    """One annotation. The index of its tables is the row of the shared graph.

    Attributes:
        proposition_of: The proposition of each argument of the shared graph.
        spans: Its spans were annotated, as such or as pointers, and not worked out from heads.
        parsed: It came with dependency trees, so its `C-` and `R-` parts are only heads.
        sentences: Which of the graph's sentences it has.
        unplaced: Where the first of its arguments without a place is, and why it has none.
        retokenised: How many of them it cuts into other tokens than the graph does.
        damaged: How many problems there were in reading it.
        blank_traces: Its format gives an argument that is only a trace no place at all, as CoNLL-U Plus does.
    """

    name: str
    propositions: pd.DataFrame
    arguments: pd.DataFrame
    proposition_of: Ids
    spans: bool
    parsed: bool
    sentences: Mask
    unplaced: str | None = None
    retokenised: int = 0
    damaged: int = 0
    blank_traces: bool = False

    def table(self, name: str) -> pd.DataFrame:
        return self.propositions if name == "propositions" else self.arguments

    def column(self, table: str, name: str) -> Column:
        """A column of `propositions` or `arguments`, which is blank if this side does not fill it."""
        frame = self.table(table)
        if name in frame:
            values = tables.array_of(frame[name])
        elif name in self.arguments:
            values = self._of_propositions(name)
        else:
            values = tables.blank(len(frame), schema.dtype_of(table, name) or schema.LABEL)
        scheme = schemes.scheme(name)
        if scheme.groups:
            usual = tables.map_labels(self.column(table, scheme.groups.name), scheme.group_of.get)
            return tables.filled(values, usual)
        return values

    def _of_propositions(self, name: str) -> Column:
        """The frames of a user's scheme, which stand beside the arguments."""
        given = self.arguments[name].dropna()
        frames = given.groupby(self.proposition_of[given.index]).first()
        return tables.as_labels(frames.reindex(self.propositions.index))

    def fills(self, table: str, name: str) -> bool:
        """Whether this side has any value in the column."""
        return not tables.missing(self.column(table, name)).all()

    def at(self, table: str, name: str, rows: Ids) -> Column:
        """What this side says about these rows of the graph; nothing for -1, or for a row that it lacks."""
        return tables.take(self.column(table, name), self.table(table).index.get_indexer(pd.Index(rows)))


@dataclass(frozen=True, eq=False)
class Sides:
    """Two or more annotations, and the graph in which their propositions are paired."""

    graph: Graph
    sides: tuple[Side, ...]

    @cached_property
    def have(self) -> Mask:
        """Whether each side, in the rows, has each proposition of the graph, in the columns."""
        every = np.arange(len(self.graph.propositions))
        return np.array([np.isin(every, side.propositions.index) for side in self.sides])

    @cached_property
    def shared(self) -> Mask:
        """Whether all the sides have each proposition."""
        return np.asarray(self.have.all(axis=0))

    @cached_property
    def shared_by_two(self) -> Mask:
        """Whether at least two sides have each proposition."""
        return np.asarray(self.have.sum(axis=0) > 1)

    def without(self, sentences: Mask, propositions: Mask) -> "Sides":
        """The sides without these sentences and these propositions, which stay in the graph."""
        if not (sentences.any() or propositions.any()):
            return self
        kept = ~(propositions | sentences[self.graph.sentence_of])
        sides = (
            replace(
                side,
                propositions=side.propositions[kept[side.propositions.index]],
                arguments=side.arguments[kept[self.graph.proposition_of[side.arguments.index]]],
                sentences=side.sentences & ~sentences,
            )
            for side in self.sides
        )
        return Sides(self.graph, tuple(sides))

    def core(self, side: Side, scheme: str, rows: Ids) -> Column:
        """Whether each of these arguments is core by the labels that one side gives it. It is blank for the row -1."""
        core = tables.typed(self.graph.core([scheme], side.arguments), schema.FLAG)
        return tables.take(core, side.arguments.index.get_indexer(pd.Index(rows)))

    def only_in(self, number: int) -> Mask:
        """Whether this side, and no other, has each proposition."""
        return np.asarray(self.have[number] & ~self.shared_by_two)

    @cached_property
    def document_of(self) -> Ids:
        """A number for the document of each sentence."""
        return tables.ids(self.graph.sentences["document"])

    @cached_property
    def in_document(self) -> Mask:
        """Whether each side has any sentence of the document of each proposition."""
        documents = self.document_of[self.graph.sentence_of]
        return np.array([np.isin(documents, self.document_of[side.sentences]) for side in self.sides])

    def places(self, propositions: Ids) -> dict[str, Column]:
        """The columns by which a user finds these propositions."""
        graph = self.graph
        sentences = graph.sentence_of[propositions]
        return {
            **{name: graph.sentences[name].array.take(sentences) for name in schema.SENTENCE_COLUMNS},
            **{name: graph.propositions[name].array.take(propositions) for name in _OF_PREDICATE},
        }

    @cached_property
    def _words_by_sentence(self) -> dict[tuple[str, int], str]:
        table = self.graph.sentences.dropna(subset="words").iloc[::-1]
        documents, numbers, words = (tables.values(table[name]) for name in (*schema.SENTENCE_COLUMNS, "words"))
        return dict(zip(zip(documents, numbers, strict=True), words, strict=True))

    def words(self, document: str, sentence: int) -> list[str] | None:
        return text.split("\t") if (text := self._words_by_sentence.get((document, sentence))) else None

    def check_scheme(self, scheme: str, remedy: str = "") -> None:
        """Raise unless every side that has arguments labels some of them in `scheme`."""
        if scheme not in (*BUILT_IN, *self.graph.user_columns):
            raise unknown("scheme", scheme, [*BUILT_IN, *self.graph.schemes])
        for side in self.sides:
            if len(side.arguments) and not side.fills("arguments", scheme):
                others = [name for name in self.graph.schemes if side.fills("arguments", name)]
                if others and PROPBANK.name not in others:
                    remedy = f"; its labels were read as the scheme {others[0]}"
                raise RoleAlignError(f"no argument of {side.name} has a {scheme} label{remedy}")

    def notices(self, *columns: str) -> Iterator[str]:
        """What was damaged, whose tokens had to be aligned, and how many values of these columns are inferred."""
        first = self.sides[0].name
        for side in self.sides:
            name = side.name
            if side.damaged:
                yield f"Problems in reading {name}: {side.damaged:,}. Its findings say what could not be read."
            if number := side.retokenised:
                what = f"Sentences that {name} has in other words or tokens"
                yield f"{what} were aligned to those of {first}: {number:,}."
            for column in columns:
                table, what = ("arguments", "Labels") if column in self.graph.schemes else ("propositions", "Senses")
                if number := int(tables.as_labels(side.column(table, source_column(column))).isin(INFERRED).sum()):
                    yield f"{what} of {name} that were inferred, and not annotated: {number:,}."

    def coverage(self) -> pd.DataFrame:
        """For documents, sentences and propositions, how many each side has, and how many all of them have."""
        sentences = np.array([side.sentences for side in self.sides])
        documents = np.array([np.isin(np.unique(self.document_of), self.document_of[has]) for has in sentences])
        shared = self.have & self.in_document.all(axis=0)
        rows = {
            "documents": documents,
            "sentences": sentences,
            "propositions": self.have,
            "propositions in shared documents": shared,
        }
        counts = [[*has.sum(axis=1).tolist(), int(has.all(axis=0).sum())] for has in rows.values()]
        return pd.DataFrame(counts, pd.Index([*rows], name="counted"), [*(side.name for side in self.sides), "paired"])

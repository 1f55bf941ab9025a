"""The annotations that are compared, each as one layer of one graph."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count, islice

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.align.intake import assemble
from rolealign.errors import RoleAlignError, unknown
from rolealign.graph import findings, layers, schema, tables
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Annotation, Layer, Pairing
from rolealign.graph.schemes import BUILT_IN, INFERRED, VERBNET, VERBNET_GROUP, source_column
from rolealign.graph.tables import Column, Ids, Mask
from rolealign.scoring import common_text, overlay

#: A join works out `C-` and `R-` parts anew from the trees that it finds. This column keeps them as they were.
_PARTS, _NO_PARTS = "parts as they were read", "none"
_UNNAMED = "(unnamed)"
_OF_PREDICATE = ("predicate", "word", "lemma", "roleset")


@dataclass(frozen=True, eq=False)
class Side:
    """One annotation. The index of its tables is the row of the shared graph.

    Attributes:
        spans: Its spans were annotated, as such or as pointers, and not worked out from heads.
        parsed: It came with dependency trees, so its `C-` and `R-` parts are only heads.
        sentences: Which of the graph's sentences it has.
        retokenised: How many of them it cuts into other tokens than the graph does.
        damaged: How many problems there were in reading it.
    """

    name: str
    propositions: pd.DataFrame
    arguments: pd.DataFrame
    spans: bool
    parsed: bool
    sentences: Mask
    retokenised: int = 0
    damaged: int = 0

    def column(self, table: str, name: str) -> Column:
        """A column of `propositions` or `arguments`, which is blank if this side does not fill it."""
        frame = self.propositions if table == "propositions" else self.arguments
        own = (
            frame[name].array if name in frame else tables.blank(len(frame), schema.dtype_of(table, name) or "category")
        )
        if name == VERBNET_GROUP.name:
            return tables.filled(own, tables.map_labels(self.column(table, VERBNET.name), labels.VERBNET_GROUPS.get))
        return own

    def fills(self, table: str, name: str) -> bool:
        return not tables.missing(self.column(table, name)).all()

    @property
    def has_senses(self) -> bool:
        """A side without any predicate has not left its senses out; it has missed them."""
        return self.propositions.empty or self.fills("propositions", "roleset")

    def at(self, table: str, name: str, rows: Ids) -> Column:
        """What this side says about these rows of the graph; nothing for -1, or for a row that it lacks."""
        index = (self.propositions if table == "propositions" else self.arguments).index
        return tables.take(self.column(table, name), index.get_indexer(pd.Index(rows)))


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
    def document_of(self) -> Ids:
        """A number for the document of each sentence."""
        return tables.ids(self.graph.sentences["document"])

    @cached_property
    def in_document(self) -> Mask:
        """Whether each side has any sentence of the document of each proposition."""
        own = self.document_of[self.graph.sentence_of]
        return np.array([np.isin(own, self.document_of[side.sentences]) for side in self.sides])

    def places(self, propositions: Ids) -> dict[str, Column]:
        """The columns by which a user finds these propositions."""
        graph = self.graph
        sentences = graph.sentence_of[propositions]
        return {
            **{name: graph.sentences[name].array.take(sentences) for name in schema.SENTENCE_COLUMNS},
            **{name: graph.propositions[name].array.take(propositions) for name in _OF_PREDICATE},
        }

    @cached_property
    def _worded(self) -> dict[tuple[str, int], str]:
        table = self.graph.sentences.dropna(subset="words").iloc[::-1]
        documents, numbers, words = (tables.values(table[name]) for name in (*schema.SENTENCE_COLUMNS, "words"))
        return dict(zip(zip(documents, numbers, strict=True), words, strict=True))

    def words(self, document: str, sentence: int) -> list[str] | None:
        return text.split("\t") if (text := self._worded.get((document, sentence))) else None

    def check_scheme(self, scheme: str, remedy: str = "") -> None:
        """Raise unless every side that has arguments labels some of them in `scheme`."""
        if scheme not in (*BUILT_IN, *self.graph.own_columns):
            raise unknown("scheme", scheme, [*BUILT_IN, *self.graph.schemes])
        for side in self.sides:
            if len(side.arguments) and not side.fills("arguments", scheme):
                raise RoleAlignError(f"no argument of {side.name} has a {scheme} label{remedy}")

    def notices(self, *columns: str) -> Iterator[str]:
        """What was damaged, whose tokens had to be aligned, and how many values of these columns are inferred."""
        first = self.sides[0].name
        for side in self.sides:
            name = side.name
            if side.damaged:
                yield f"Problems in reading {name}: {side.damaged:,}. What could not be read is not counted."
            if number := side.retokenised:
                yield f"Sentences that {name} cuts into other tokens were aligned to those of {first}: {number:,}."
            for column in columns:
                table, what = ("propositions", "Senses") if column == "roleset" else ("arguments", "Labels")
                if number := int(tables.as_labels(side.column(table, source_column(column))).isin(INFERRED).sum()):
                    yield f"{what} of {name} that were inferred, and not annotated: {number:,}."

    def coverage(self) -> pd.DataFrame:
        """For documents, sentences and propositions, how many each side has, and how many all of them have."""
        sentences = np.array([side.sentences for side in self.sides])
        documents = np.array([np.isin(np.unique(self.document_of), self.document_of[own]) for own in sentences])
        shared = self.have & self.in_document.all(axis=0)
        rows = {
            "documents": documents,
            "sentences": sentences,
            "propositions": self.have,
            "propositions in shared documents": shared,
        }
        counts = [[*own.sum(axis=1).tolist(), int(own.all(axis=0).sum())] for own in rows.values()]
        return pd.DataFrame(counts, pd.Index([*rows], name="counted"), [*(side.name for side in self.sides), "paired"])


def _has_spans(arguments: pd.DataFrame, declared: bool) -> bool:
    def filled(name: str) -> bool:
        return name in arguments and bool(arguments[name].notna().any())

    return filled("span") and (declared or filled("pointer") or not filled("deprel"))


def _read_layers(graph: Graph) -> list[Layer]:
    return [each.layer for each in graph.annotations if not each.layer.derivation]


def _parts_as_read(arguments: pd.DataFrame) -> Column:
    """Blank only for an argument that has no words yet, whose parts the join may find."""
    worded = ~tables.missing(arguments["span"]) | ~tables.missing(arguments["head_word"])
    none = tables.take(tables.as_labels([_NO_PARTS]), worded.astype(np.int64) - 1)
    return tables.filled(arguments["parts"].array, none)


def as_one_layer(graph: Graph, name: str, *, by_lemma: bool = True) -> Graph:
    """What `graph` shows, as one layer, without the tables that a comparison does not need."""
    read = _read_layers(graph)
    formats = "+".join(dict.fromkeys(layer.format for layer in read if layer.format != layers.VERSION_1))
    layer = Layer(name, 0, formats, spans=read[0].spans, pairing=Pairing(by_lemma=by_lemma), schemes=graph.schemes)
    own = {
        table: graph.tables[table].drop(columns=["proposition", "layers"], errors="ignore") for table in layers.TABLES
    }
    own["arguments"] = tables.with_columns(own["arguments"], {_PARTS: _parts_as_read(graph.arguments)})
    emptied = {table: graph.tables[table].iloc[:0] for table in (*schema.LEXICON, "judgments", "findings")}
    sentences = graph.sentences
    if sentences["document"].isna().all():  # a table may number its sentences without naming a document
        sentences = sentences.assign(document=tables.map_labels(sentences["sentence"], lambda _: _UNNAMED))
    return Graph({**graph.tables, **emptied, "sentences": sentences}, graph.provenance, (Annotation(layer, own),))


def _own_tables(graph: Graph, name: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The tables of the layer `name`, without the word indexes that count the tokens of another sentence."""
    own = [each for each in graph.annotations if each.layer.name == name]
    found = {}
    for table in layers.TABLES:
        index = np.concatenate([each.tables[table].index.to_numpy() for each in own])
        found[table] = tables.stack([each.tables[table] for each in own]).set_axis(index)
        found[table] = found[table][~found[table].index.duplicated()].sort_index()
    if _PARTS in found["arguments"]:
        kept, now = (found["arguments"].reindex(columns=[each])[each] for each in (_PARTS, "parts"))
        parts = tables.filled(tables.as_labels(kept), tables.as_labels(now))
        parts = tables.map_labels(parts, lambda text: None if text == _NO_PARTS else text)
        found["arguments"] = tables.with_columns(found["arguments"].drop(columns=_PARTS), {"parts": parts})
    rows = found["propositions"].index.to_numpy()
    foreign = rows[tables.ids(found["propositions"]["sentence_id"]) != graph.sentence_of[rows]]
    for table, parents in (("propositions", rows), ("arguments", graph.proposition_of[found["arguments"].index])):
        names, lost = found[table].columns.intersection([*schema.WORD_INDEXES[table]]), np.isin(parents, foreign)
        found[table] = tables.with_columns(found[table], {each: found[table][each].mask(lost).array for each in names})
    return found["propositions"], found["arguments"]


def _annotated_sentences(graph: Graph, propositions: pd.DataFrame) -> Mask:
    return np.isin(np.arange(len(graph.sentences)), graph.sentence_of[propositions.index])


def of_layers(graph: Graph, names: Sequence[str]) -> Sides:
    """Layers that were read into one graph."""
    read = {layer.name: layer for layer in _read_layers(graph)}
    sides = []
    for name in names:
        if name not in read:
            raise unknown("annotated layer", name, read)
        propositions, arguments = _own_tables(graph, name)
        parsed = "deprel" in arguments and bool(arguments["deprel"].notna().any())
        spans = _has_spans(arguments, read[name].spans)
        sides.append(Side(name, propositions, arguments, spans, parsed, _annotated_sentences(graph, propositions)))
    return Sides(graph, tuple(sides))


def _nothing_shared(first: str, name: str, graphs: Mapping[str, Graph]) -> RoleAlignError:
    def example(graph: Graph) -> str:
        documents = graph.sentences["document"].dropna()
        return f"documents like {documents.iloc[0]}" if len(documents) else "no document"

    return RoleAlignError(
        f"{first} and {name} have no sentence in common: {first} has {example(graphs[first])}, and {name} has"
        f" {example(graphs[name])}. Check that they annotate one text. A table or a file of pointers is paired by its"
        " document, sentence and predicate"
    )


def named(graphs: Sequence[Graph]) -> dict[str, Graph]:
    """Each graph under the name of its first layer or, if two have the same, under its place."""
    names = [graph.layer_names[0] if graph.layer_names else "" for graph in graphs]
    if len(set(names) - {""}) < len(names):
        places = chain(("first", "second", "third"), (f"annotator {number}" for number in count(4)))
        names = [*islice(places, len(graphs))]
    return dict(zip(names, graphs, strict=True))


def of_corpora(graphs: Mapping[str, Graph]) -> Sides:
    """Corpora, each with the values that it shows, aligned onto the sentences and tokens of the first."""
    first, *others = graphs
    for name, graph in graphs.items():
        if not len(graph.sentences if name != first else graph.propositions):
            raise RoleAlignError(f"{name} has no propositions to compare")
    joined = as_one_layer(graphs[first], first)
    listed, retokenised = {first: common_text.names(joined.sentences)}, {first: 0}
    for name in others:
        found = common_text.correspondence(joined, graphs[name])
        joined, moved = overlay.overlaid(joined, graphs[name], found)
        listed[name], retokenised[name] = common_text.names(moved.sentences), len(found.word_maps)
        # The same word is the same predicate whatever its lemma, unless it is only thought to be the same word.
        if len(moved.propositions):
            joined = assemble([as_one_layer(moved, name, by_lemma=found.by_tags)], joined, layer=name)
    every, sides = common_text.names(joined.sentences), []
    for name, graph in graphs.items():
        annotates = len(graph.propositions) > 0
        propositions, arguments = _own_tables(joined, name) if annotates else (graph.propositions, graph.arguments)
        own = every.isin(listed[name]) & joined.sentences[[*schema.SENTENCE_COLUMNS]].notna().all(axis=1).to_numpy()
        sentences = _annotated_sentences(joined, propositions) | own
        pointing = graph.arguments["pointer"].notna().any()  # pointers may have found their trees only in the join
        spans = _has_spans(arguments if pointing else graph.arguments, annotates and _read_layers(graph)[0].spans)
        counts = (retokenised[name], int(graph.tables["findings"]["code"].isin(findings.DAMAGE).sum()))
        sides.append(Side(name, propositions, arguments, spans, overlay.is_parsed(graph), sentences, *counts))
        if not (sentences & sides[0].sentences).any():
            raise _nothing_shared(first, name, graphs)
    lexicon = {table: graphs[first].tables[table] for table in schema.LEXICON}
    arguments = joined.arguments.drop(columns=_PARTS, errors="ignore")
    return Sides(replace(joined, tables={**joined.tables, **lexicon, "arguments": arguments}), tuple(sides))

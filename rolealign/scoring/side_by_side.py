"""Putting several corpora, or the layers of one, side by side in one graph, so that they can be compared."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, count, islice

import numpy as np
import pandas as pd

from rolealign.align.intake import assemble
from rolealign.errors import RoleAlignError, unknown
from rolealign.graph import findings, layers, schema, tables
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Annotation, Layer, Pairing
from rolealign.graph.tables import Column, Ids, Mask
from rolealign.scoring import common_text, overlay
from rolealign.scoring.sides import Side, Sides

#: A join works out `C-` and `R-` parts anew from the trees that it finds. This column keeps them as they were.
_PARTS, _NO_PARTS = "parts as they were read", "none"
_UNNAMED = "(unnamed)"


def _fills(arguments: pd.DataFrame, column: str) -> bool:
    return column in arguments and bool(arguments[column].notna().any())


def _has_spans(arguments: pd.DataFrame, declared: bool) -> bool:
    """Whether the spans were annotated, and not worked out from heads in a dependency tree."""
    return _fills(arguments, "span") and (declared or _fills(arguments, "pointer") or not _fills(arguments, "deprel"))


def _read_layers(graph: Graph) -> list[Layer]:
    return [annotation.layer for annotation in graph.annotations if not annotation.layer.derivation]


def _parts_as_read(arguments: pd.DataFrame) -> Column:
    """Blank only for an argument that has no words yet, whose parts the join may find."""
    has_words = ~tables.missing(arguments["span"]) | ~tables.missing(arguments["head_word"])
    none = tables.coded([_NO_PARTS], has_words.astype(np.int64) - 1)
    return tables.filled(arguments["parts"].array, none)


def as_one_layer(graph: Graph, name: str, *, by_lemma: bool = True) -> Graph:
    """What `graph` shows, as one layer, without the tables that a comparison does not need."""
    read = _read_layers(graph)
    formats = "+".join(dict.fromkeys(layer.format for layer in read if layer.format != layers.VERSION_1))
    layer = Layer(name, 0, formats, spans=read[0].spans, pairing=Pairing(by_lemma=by_lemma), schemes=graph.schemes)
    shown = {
        table: graph.tables[table].drop(columns=["proposition", "layers"], errors="ignore") for table in layers.TABLES
    }
    shown["arguments"] = tables.with_columns(shown["arguments"], {_PARTS: _parts_as_read(graph.arguments)})
    emptied = {table: graph.tables[table].iloc[:0] for table in (*schema.LEXICON, "judgments", "findings")}
    sentences = graph.sentences
    if sentences["document"].isna().all():  # a table may number its sentences without naming a document
        sentences = sentences.assign(document=tables.map_labels(sentences["sentence"], lambda _: _UNNAMED))
    return Graph({**graph.tables, **emptied, "sentences": sentences}, graph.provenance, (Annotation(layer, shown),))


def _layer_tables(graph: Graph, name: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The tables of the layer `name`, without the word indexes that count the tokens of another sentence."""
    annotations = [annotation for annotation in graph.annotations if annotation.layer.name == name]

    def stacked(table: str) -> pd.DataFrame:
        frames = [annotation.tables[table] for annotation in annotations]
        frame = tables.stack(frames).set_axis(np.concatenate([part.index.to_numpy() for part in frames]))
        return frame[~frame.index.duplicated()].sort_index()

    propositions, arguments = stacked("propositions"), stacked("arguments")
    if _PARTS in arguments:
        as_read, as_joined = (arguments.reindex(columns=[column])[column] for column in (_PARTS, "parts"))
        parts = tables.filled(tables.as_labels(as_read), tables.as_labels(as_joined))
        parts = tables.map_labels(parts, lambda text: None if text == _NO_PARTS else text)
        arguments = tables.with_columns(arguments.drop(columns=_PARTS), {"parts": parts})
    rows = propositions.index.to_numpy()
    on_other_tokens = rows[tables.ids(propositions["sentence_id"]) != graph.sentence_of[rows]]

    def blanked(table: str, frame: pd.DataFrame, parents: Ids) -> pd.DataFrame:
        indexes, lost = frame.columns.intersection([*schema.WORD_INDEXES[table]]), np.isin(parents, on_other_tokens)
        return tables.with_columns(frame, {column: frame[column].mask(lost).array for column in indexes})

    return (
        blanked("propositions", propositions, rows),
        blanked("arguments", arguments, graph.proposition_of[arguments.index]),
    )


def _annotated_sentences(graph: Graph, propositions: pd.DataFrame) -> Mask:
    return np.isin(np.arange(len(graph.sentences)), graph.sentence_of[propositions.index])


def of_layers(graph: Graph, names: Sequence[str]) -> Sides:
    """Layers that were read into one graph."""
    read = {layer.name: layer for layer in _read_layers(graph)}
    sides = []
    for name in names:
        if name not in read:
            raise unknown("annotated layer", name, read)
        propositions, arguments = _layer_tables(graph, name)
        parsed = _fills(arguments, "deprel")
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
        matches = common_text.correspondence(joined, graphs[name])
        joined, moved = overlay.overlaid(joined, graphs[name], matches)
        listed[name], retokenised[name] = common_text.names(moved.sentences), len(matches.word_maps)
        # Predicates on one word are paired whatever their lemmas, unless the words were aligned only by their tags.
        if len(moved.propositions):
            joined = assemble([as_one_layer(moved, name, by_lemma=matches.by_tags)], joined, layer=name)
    sentence_names, sides = common_text.names(joined.sentences), []
    for name, graph in graphs.items():
        annotates = len(graph.propositions) > 0
        propositions, arguments = _layer_tables(joined, name) if annotates else (graph.propositions, graph.arguments)
        named_here = (
            sentence_names.isin(listed[name])
            & joined.sentences[[*schema.SENTENCE_COLUMNS]].notna().all(axis=1).to_numpy()
        )
        sentences = _annotated_sentences(joined, propositions) | named_here
        has_pointers = _fills(graph.arguments, "pointer")  # pointers may have found their trees only in the join
        spans = _has_spans(arguments if has_pointers else graph.arguments, annotates and _read_layers(graph)[0].spans)
        parsed, damaged = overlay.is_parsed(graph), int(graph.tables["findings"]["code"].isin(findings.DAMAGE).sum())
        sides.append(Side(name, propositions, arguments, spans, parsed, sentences, retokenised[name], damaged))
        if not (sentences & sides[0].sentences).any():
            raise _nothing_shared(first, name, graphs)
    lexicon = {table: graphs[first].tables[table] for table in schema.LEXICON}
    arguments = joined.arguments.drop(columns=_PARTS, errors="ignore")
    return Sides(replace(joined, tables={**joined.tables, **lexicon, "arguments": arguments}), tuple(sides))

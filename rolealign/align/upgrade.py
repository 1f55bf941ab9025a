"""A corpus saved in version 1, which has one value for each cell and no layers, as a graph of today."""

from dataclasses import replace

import numpy as np

from rolealign import progress
from rolealign.align import extents, places
from rolealign.formats.records import Records
from rolealign.formats.registry import READERS
from rolealign.graph import layers, schema, tables
from rolealign.graph.graph import Graph
from rolealign.graph.layers import VERSION_1, Annotation, Layer
from rolealign.graph.schemes import Source


def _layer(graph: Graph) -> Layer:
    """Its values came from one layer, whose name it keeps, or from several that can no longer be told apart."""
    names = {name for text in tables.distinct(graph.propositions["layers"]) for name in text.split("+")}
    declared = {reader.layer.name: reader.layer for reader in READERS.values() if reader.layer}
    known = [declared[name] for name in names if name in declared]
    schemes = tuple(
        name for name in schema.SHARED_NAMES if name in graph.arguments and tables.is_label(graph.arguments[name])
    )
    if len(names) == len(known) == 1:
        return replace(known[0], format=VERSION_1, schemes=schemes)
    rank = min((layer.rank for layer in known), default=0)
    return Layer("saved", rank, VERSION_1, spans=any(layer.spans for layer in known), schemes=schemes)


def _with_roleset_sources(graph: Graph) -> Graph:
    """A roleset that was saved without a source was annotated."""
    given = tables.map_labels(graph.propositions["roleset"], lambda _: Source.ANNOTATED.value)
    sources = tables.filled(graph.propositions["roleset_source"].array, given)
    return graph.changed(graph.provenance, propositions=graph.propositions.assign(roleset_source=sources))


@progress.shown()
@progress.step("Opening")
def upgraded(graph: Graph) -> Graph:
    """`graph` with one layer that says what it shows, and with the columns that version 1 did not have."""
    graph = _with_roleset_sources(graph)
    if graph.annotations:
        return graph
    every = np.ones(len(graph.propositions), dtype=bool)
    propositions, arguments = extents.resolve(graph.sentences, graph.propositions, graph.arguments, Records(), every)
    verbs = graph.propositions["layers"].str.contains("semlink|spr1") | graph.propositions["inflection"].notna()
    pos = tables.where(
        verbs.to_numpy(bool, na_value=False), tables.label("verb", len(verbs)), propositions["pos"].array
    )
    layer, judgments = _layer(graph), graph.tables["judgments"]
    graph = graph.changed(
        graph.provenance,
        sentences=places.described(graph.sentences, {}),
        propositions=tables.with_columns(graph.propositions, {"pos": pos}),
        arguments=tables.with_columns(graph.arguments, {schema.MARKER: arguments[schema.MARKER].array}),
        judgments=tables.with_columns(judgments, {"layers": tables.label(layer.name, len(judgments))}),
    )
    shown = {name: graph.tables[name].drop(columns="proposition", errors="ignore") for name in layers.TABLES}
    return replace(graph, annotations=(Annotation(layer, shown),) if len(graph.propositions) else ())

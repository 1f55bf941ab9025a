"""What must hold between the tables of a graph. A file that was edited, or written by another program, may break it."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from rolealign.graph import layers, schema, spans, tables
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Annotation
from rolealign.graph.schemes import BUILT_IN, VERBNET_GROUP
from rolealign.graph.statements import Statements
from rolealign.graph.tables import Ids

#: What a row of the lexicon repeats from its parent, where both tables have the column.
_REPEATED = ("roleset", "verbnet_class", "version")
#: Columns whose shown value is always one that a layer gives, and is never worked out.
_STATED = {
    "propositions": ("predicate", "roleset", "verbnet_class", *schema.WORD_INDEXES["propositions"]),
    "arguments": (*(set(BUILT_IN) - {VERBNET_GROUP.name}), "pointer", *schema.WORD_INDEXES["arguments"]),
}


def _are_within(rows: Ids, table: pd.DataFrame) -> bool:
    return bool(((rows >= 0) & (rows < len(table))).all())


def _parents(graph: Graph) -> Iterator[str]:
    for name, (column, parent) in schema.PARENTS.items():
        rows = tables.ids(graph.tables[name][column])
        if not _are_within(rows, graph.tables[parent]):
            yield f"its {name} refer to {parent} that it does not have"
        elif (np.diff(rows) < 0).any():
            yield f"its {name} are not in the order of their {parent}"


def _lexicon(graph: Graph) -> Iterator[str]:
    for name, (column, parent) in schema.LEXICON_PARENTS.items():
        table, parents = graph.tables[name], graph.tables[parent]
        if name == "notes":  # one on a whole file has no parent
            table = table[table[column].notna()]
        if not _are_within(rows := tables.ids(table[column]), parents):
            yield f"its {name} refer to {parent} that it does not have"
        for shared in (each for each in _REPEATED if each in table and each in parents):
            repeated = tables.equal(table[shared].array, tables.take(parents[shared].array, rows))
            if not (repeated | tables.missing(table[shared])).all():
                yield f"some of its {name} have another {shared} than their {parent}"


def _layer(graph: Graph, annotation: Annotation) -> Iterator[str]:
    layer, propositions = f"its layer {annotation.layer.name}", annotation.propositions
    for name, table in annotation.tables.items():
        if not _are_within(table.index.to_numpy(np.int64), graph.tables[name]):
            yield f"{layer} is about {name} that it does not have"
    if annotation.layer.derivation is None and len(annotation.arguments) + len(propositions):
        if "sentence_id" not in propositions or not _are_within(
            tables.ids(propositions["sentence_id"]), graph.sentences
        ):
            yield f"{layer} is about sentences that it does not have"
        if not np.isin(graph.proposition_of[annotation.arguments.index], propositions.index).all():
            yield f"{layer} has arguments without their propositions"


def _words(graph: Graph, propositions: pd.DataFrame, arguments: pd.DataFrame, lengths: Ids) -> Iterator[str]:
    """A proposition that was placed on a word has all its word indexes inside its sentence."""
    if "word" not in propositions:
        return
    limit = np.full(len(graph.propositions), spans.MAX_WORDS)
    placed = propositions[propositions["word"].notna()]
    limit[placed.index] = lengths[tables.ids(placed["sentence_id"])]
    limits = limit[propositions.index], limit[graph.proposition_of[arguments.index]]
    for name, table, limit in zip(layers.TABLES, (propositions, arguments), limits, strict=True):
        for column in table.columns.intersection(list(schema.WORD_INDEXES[name])):
            if ((spans.last_words(table[column]) >= limit) & (limit < spans.MAX_WORDS)).any():
                yield f"the {column} of some of its {name} lies outside their sentence"


def _shown(graph: Graph, name: str) -> Iterator[str]:
    statements, table = Statements(graph, name), graph.tables[name]
    if (statements.leaders < 0).any():
        yield f"some of its {name} are in no layer"
    for column in sorted(_STATED[name]):
        unstated = ~tables.missing(table[column])
        same = tables.equal(statements.values(column), tables.take(table[column].array, statements.row))
        unstated[statements.row[same]] = False
        if unstated.any():
            yield f"some of its {name} show a {column} that no layer gives"


def contradictions(graph: Graph) -> Iterator[str]:
    """What is wrong with `graph`. Each check relies on those before it, so ask for the first only."""
    yield from _parents(graph)
    yield from _lexicon(graph)
    for annotation in graph.annotations:
        yield from _layer(graph, annotation)
    tabs = graph.sentences["words"].str.count("\t")
    lengths = tables.ids((tabs + 1).fillna(spans.MAX_WORDS))
    read = [(each.propositions, each.arguments) for each in graph.annotations if not each.layer.derivation]
    for propositions, arguments in read or [(graph.propositions, graph.arguments)]:
        yield from _words(graph, propositions, arguments, lengths)
    for name in layers.TABLES if graph.annotations else ():
        yield from _shown(graph, name)

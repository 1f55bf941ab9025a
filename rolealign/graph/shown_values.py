"""The one place where the graph's labels are set. Readers, joins, conversions and users' schemes all add a layer."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.graph import layers, rating_sources, schema, schemes, tables
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Annotation
from rolealign.graph.schemes import VERBNET, VERBNET_GROUP, Source
from rolealign.graph.statements import Statements, ranked_sources, source_ranks
from rolealign.graph.tables import Column
from rolealign.graph.tokens import Tokens


def _with_companions(columns: Iterable[str]) -> set[str]:
    """A label, its source and its explanations change together, and a group changes with its role."""
    names = {schemes.described_column(name) or name for name in columns} | set(columns)
    if names & {VERBNET.name, VERBNET_GROUP.name}:
        names |= {VERBNET.name, VERBNET_GROUP.name}
    return names | {f"{name}_{aspect}" for name in names for aspect in ("source", *schemes.EXPLANATIONS)}


def _sources(statements: Statements, column: str, stated: Column) -> Column:
    """A label whose layer does not say where it came from was annotated."""
    winners, name = statements.winners(column), schemes.source_column(column)
    unstated = (winners >= 0) & tables.missing(stated)
    if name not in schema.TABLES[statements.table]:  # a blank in the user's own column stays one
        unstated &= ~np.append(statements.holds(name), False)[winners]
    return tables.where(unstated, tables.label(Source.ANNOTATED.value, len(winners)), stated)


def _groups(statements: Statements, shown: dict[str, Column]) -> dict[str, Column]:
    """Each role's usual group, unless its layer, or another that is at least as sure, gives a group of its own."""
    count, group = len(shown[VERBNET.name]), VERBNET_GROUP
    usual = tables.map_labels(shown[VERBNET.name], labels.VERBNET_GROUPS.get)
    winners, ranks = statements.winners(group.name), source_ranks(shown[VERBNET.source_column])
    stated = winners >= 0
    if stated.any():
        stated_ranks = statements.sources(group.name)[winners]
        stated &= tables.missing(usual) | (stated_ranks <= ranks) | (winners == statements.winners(VERBNET.name))
        ranks = np.where(stated, stated_ranks, ranks)
    groups = tables.where(stated, shown[group.name], usual)
    absent = tables.missing(groups)
    sources = ranked_sources(np.where(absent, -1, ranks))
    found = {group.name: groups, group.source_column: sources}
    if (reason := group.explanation("reason")) in shown:
        found[reason] = tables.where(absent, shown[reason], tables.label(None, count))
    return found


def _lemmas(graph: Graph, stated: Column, word: Column) -> Column:
    """A predicate to which no layer gives a lemma has that of its word."""
    rows = np.flatnonzero(tables.missing(stated) & ~tables.missing(word))
    if not len(rows):
        return stated
    sentences, sentence_of = np.unique(graph.sentence_of[rows], return_inverse=True)
    tokens = Tokens(graph.sentences.iloc[sentences])
    return tables.assign(
        stated, rows, tables.take(tokens.column("lemma"), tokens.numbers(sentence_of, tables.ids(word)[rows]))
    )


def _table(graph: Graph, table: str, wanted: Collection[str] | None) -> pd.DataFrame:
    statements, before = Statements(graph, table), graph.tables[table]
    count, stated = len(before), statements.columns
    shown: dict[str, Column] = {}
    for name in dict.fromkeys([*schema.TABLES[table], *stated]):
        if name == schema.PARENTS[table][0] or (wanted is not None and name not in wanted):
            continue
        if name == "layers":
            shown[name] = statements.layer_names()
        elif name not in stated:
            shown[name] = tables.blank(count, schema.TABLES[table][name])
        elif not statements.is_withdrawn(name):
            shown[name] = statements.shown(name)
    for name in shown.keys() & stated:
        if (source := schemes.source_column(name)) in shown and name not in ("function", VERBNET_GROUP.name):
            shown[source] = _sources(statements, name, shown[source])
    if table == "propositions" and "lemma" in shown:
        shown["lemma"] = _lemmas(graph, shown["lemma"], shown["word"] if "word" in shown else before["word"].array)
    if table == "arguments" and VERBNET.name in shown:
        shown |= _groups(statements, shown)
    kept = [schema.PARENTS[table][0]] if wanted is None else [name for name in before.columns if name not in wanted]
    return tables.table_of({name: before[name] for name in kept} | shown, table)


def set_labels(graph: Graph, annotations: Sequence[Annotation], columns: Collection[str] | None = None) -> Graph:
    """`graph` with these layers, and in each cell the value that `Statements` picks among them.

    If only some `columns` can have changed, naming them saves time.
    """
    graph = replace(graph, annotations=tuple(annotations))
    wanted = None if columns is None else _with_companions(columns)
    shown = {table: _table(graph, table, wanted) for table in layers.TABLES}
    if rating_sources.source_columns(shown["arguments"]):
        shown["arguments"] = tables.conform(rating_sources.unmixed(shown["arguments"]), "arguments")
    return replace(graph, tables={**graph.tables, **shown})


def replace_layers(graph: Graph, removed: Collection[Annotation], added: Sequence[Annotation]) -> Graph:
    """`graph` with some computed layers in place of others."""
    if not removed and not added:
        return graph
    columns = {name for each in (*removed, *added) for table in each.tables.values() for name in table.columns}
    return set_labels(graph, [*(each for each in graph.annotations if each not in removed), *added], columns)

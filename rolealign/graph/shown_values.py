"""From what all the layers say to the one value that each cell shows."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.graph import layers, rating_sources, schema, schemes, tables, tokens
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Annotation
from rolealign.graph.schemes import VERBNET, VERBNET_GROUP, Source
from rolealign.graph.tables import Column, Ids, Mask

# Everything that the layers say about one table, and the rule that picks the value shown in each cell.
#
# A statement is one layer's row. Of the statements that fill a cell, the surest is shown: annotated before mapped
# before predicted. Among equally sure ones a preferred layer comes first, and then the layer that was joined first.


#: These say which row it is, so they come from the first layer that has the row.
_IDENTITY = ("predicate", "position", schema.LOST_PLACE, "file", "line")
#: These say which words a row covers. A layer on other tokens cannot disagree about that, so it is never preferred.
_EXTENT = (
    *("treebank", "pointer", "predicate_pointer", "links", "path", "text", "head", "deprel", "function"),
    schema.MARKER,
)
#: A column that means something only beside one value of another column, with that column.
_TIED = {
    **dict.fromkeys(("preposition", "tag"), "propbank"),
    **dict.fromkeys(("predicate_pointer", "links", "path"), "treebank"),
    "function_source": "function",
    **dict.fromkeys(("frame_file", "inventory"), "roleset"),
}
_RANKS = {source.value: source.rank for source in Source}


def source_ranks(sources: Column) -> Ids:
    """Each source's place in the order of `Source`. A label with no stated source is annotated."""
    stated = tables.as_labels(sources)
    of_names = np.array([*(_RANKS.get(name, 0) for name in stated.categories.tolist()), 0], dtype=np.int8)
    ranks: Ids = of_names[stated.codes]
    return ranks


def ranked_sources(ranks: Ids) -> pd.Categorical:
    """The inverse of `source_ranks`, with no source for -1."""
    return tables.coded([*_RANKS], ranks)


def _rows_of(part: pd.DataFrame) -> Ids:
    """pandas would keep the numbers of a range for good, once it has spelled them out."""
    index = part.index
    return np.arange(index.start, index.stop, index.step) if isinstance(index, pd.RangeIndex) else index.to_numpy()


class Statements:
    """The statements about the graph's `propositions` or `arguments`, numbered in the order of the layers."""

    def __init__(self, graph: Graph, table: str) -> None:
        self._graph, self.table = graph, table
        self.layers = [annotation.layer for annotation in graph.annotations]
        self._parts = [annotation.tables[table] for annotation in graph.annotations]
        self._count = len(graph.tables[table])
        self._lengths = [len(part) for part in self._parts]
        #: The row of the graph that each statement is about.
        self.row = np.concatenate([tables.NO_ROWS, *map(_rows_of, self._parts)])
        self._values: dict[str, Column] = {}
        self._winners: dict[str, Ids] = {}

    @cached_property
    def columns(self) -> list[str]:
        """The columns that some layer has."""
        return list(dict.fromkeys(name for part in self._parts for name in part.columns.tolist()))

    def _per_layer(self, values: list[bool]) -> Mask:
        return np.repeat(np.array(values, dtype=bool), self._lengths)

    @cached_property
    def layer(self) -> Ids:
        """The place in `layers` of each statement's layer."""
        return np.repeat(np.arange(len(self.layers)), self._lengths)

    @cached_property
    def derived(self) -> Mask:
        return self._per_layer([layer.derivation is not None for layer in self.layers])

    @cached_property
    def published(self) -> Mask:
        return self._per_layer([layer.published for layer in self.layers])

    def holds(self, column: str) -> Mask:
        """Whether each statement's layer has the column at all."""
        return self._per_layer([column in part for part in self._parts])

    def values(self, column: str) -> Column:
        """What each statement has in a column."""
        if column not in self._values:
            parts = [part[column].array if column in part else len(part) for part in self._parts]
            self._values[column] = tables.concatenate(parts, schema.dtype_of(self.table, column))
        return self._values[column]

    def sources(self, column: str) -> Ids:
        """The rank of each statement's `Source` for a column. A group that states none is as sure as its role."""
        stated = self.values(schemes.source_column(column))
        if column == VERBNET_GROUP.name:
            stated = tables.filled(stated, self.values(VERBNET.source_column))
        return source_ranks(stated)

    @cached_property
    def _one_for_each_row(self) -> bool:
        """So it is in a corpus of one layer, where there is nothing to choose among."""
        return tables.is_every_row(self.row, self._count)

    def _first(self, usable: Mask, lateness: Ids | None = None) -> Ids:
        """For each row, the earliest usable statement among those with the least `lateness`, or -1."""
        if self._one_for_each_row:
            return self.row if usable.all() else np.where(usable, self.row, -1).astype(np.int32)
        usable_rows, total = np.flatnonzero(usable), max(len(self.row), 1)
        none = np.iinfo(np.int64).max
        best = np.full(self._count, none)
        np.minimum.at(
            best,
            self.row[usable_rows],
            usable_rows if lateness is None else lateness[usable_rows].astype(np.int64) * total + usable_rows,
        )
        return np.where(best == none, -1, best if lateness is None else best % total)

    @cached_property
    def leaders(self) -> Ids:
        """For each row, the statement of the first layer that has it."""
        return self._first(~self.derived)

    @cached_property
    def _lateness(self) -> Ids:
        """Preferred layers first. A computed layer is older than any other that has its column, so it is next,
        unless it is a fallback.
        """
        most = max((layer.preference for layer in self.layers), default=0)
        places = [
            3 * (most - layer.preference) + (2 * layer.derivation.fallback if layer.derivation else 1)
            for layer in self.layers
        ]
        return np.repeat(np.array(places, dtype=np.int32), self._lengths)

    @cached_property
    def _on_other_tokens(self) -> Mask:
        graph, parts = self._graph, [np.zeros(0, dtype=bool)]
        for annotation, part in zip(graph.annotations, self._parts, strict=True):
            stated = annotation.propositions
            other = np.zeros(len(graph.sentence_of), dtype=bool)
            if "sentence_id" in stated:
                other[stated.index] = tables.ids(stated["sentence_id"]) != graph.sentence_of[stated.index]
            parts.append(other[graph.proposition_of[part.index] if self.table == "arguments" else part.index])
        return np.concatenate(parts)

    def agree(self, column: str, statements: Ids) -> Mask:
        """Whether each statement has the same label as the one chosen for its row, or one of the two has none."""
        if self._one_for_each_row:
            return np.ones(self._count, dtype=bool)
        codes = tables.ids(self.values(column))
        chosen = np.append(codes, -1)[statements][self.row]
        return np.asarray((codes == chosen) | (codes < 0) | (chosen < 0))

    def _replaced(self, column: str) -> Mask:
        """The statements in layers whose inferred values of `column` a conversion took the place of."""
        names = {
            name
            for layer, part in zip(self.layers, self._parts, strict=True)
            if layer.derivation and column in part
            for name in layer.derivation.replaces
        }
        return self._per_layer([layer.name in names for layer in self.layers])

    def is_withdrawn(self, column: str) -> bool:
        """Whether the column only explains labels that a later conversion replaced."""
        described = schemes.described_column(column)
        if described is None or column == schemes.source_column(described):
            return False
        held = self.holds(column)
        return bool(held.any() and self._replaced(described)[held].all())

    def superseded(self, column: str) -> Mask:
        """The statements that the user had a conversion replace."""
        found = self._replaced(column)
        if found.any():
            found &= (self.sources(column) > 0) & ~self.published
        for layer, part in zip(self.layers, self._parts, strict=True):
            if layer.derivation and layer.derivation.overwrites and column in part:
                replaced = self._per_layer([other.name in layer.derivation.replaces for other in self.layers])
                found |= replaced & np.isin(self.row, part.index[part[column].notna()])
        return found

    def _explaining(self, column: str, described: str) -> Mask:
        """An explanation goes with its label: that of a label which lost is not shown."""
        usable = ~self._replaced(described)
        if column == schemes.source_column(described):
            usable = ~self.superseded(described)
        elif column == schemes.scheme(described).explanation("candidates"):
            return usable
        winner = self.winners(described)[self.row]
        return np.asarray(usable & ((winner < 0) | (winner == np.arange(len(winner))) | ~self.holds(described)))

    def _usable_rolesets(self) -> Mask:
        """Roleset ids change between releases of the frames, so a sense that a layer left open is not filled in.

        A layer of another scheme than PropBank has left nothing open.
        """
        has_labels = self._per_layer([schemes.PROPBANK.name in each.arguments for each in self._graph.annotations])
        of_propbank = has_labels | self.holds("roleset")
        first = self._first(~tables.missing(self.values("lemma")) & of_propbank)[self.row]
        preferred = self._per_layer([layer.preference > 0 for layer in self.layers])
        return np.asarray((first < 0) | (first >= np.arange(len(first))) | preferred | self.derived)

    def _independent_groups(self) -> Mask:
        """A group that merely follows from the same layer's role says nothing of its own."""
        usual = tables.map_labels(self.values(VERBNET.name), labels.VERBNET_GROUPS.get)
        equally_sure = self.sources(VERBNET_GROUP.name) == self.sources(VERBNET.name)
        return np.asarray(~(tables.equal(usual, self.values(VERBNET_GROUP.name)) & equally_sure))

    def _spellers(self) -> Ids:
        """A label is spelled as in its own layer. One that is computed or unknown is spelled as in the row's first."""
        winners = self.winners(schemes.PROPBANK.name)
        return np.where(np.append(self.derived, True)[winners], self.leaders, winners)

    def _choose(self, column: str) -> Ids:
        if column in _IDENTITY:
            return self.leaders
        if column == schema.SPELLING:
            return self._spellers()
        usable = ~tables.missing(self.values(column))
        lateness = self._lateness
        if not usable.any():
            return np.broadcast_to(np.int64(-1), self._count)
        if column in schema.WORD_INDEXES[self.table]:
            usable &= ~self._on_other_tokens
        if column in _TIED:
            usable &= self.agree(_TIED[column], self.winners(_TIED[column]))
        elif (described := schemes.described_column(column)) and described in self.columns:
            usable &= self._explaining(column, described)
        elif column == "roleset":
            usable &= self._usable_rolesets()
        elif column == VERBNET_GROUP.name:
            usable &= self._independent_groups()
        if column in _EXTENT and any(layer.preference for layer in self.layers):
            foreign = self._on_other_tokens | ~self.agree("treebank", self.leaders)
            lateness = np.where(foreign, lateness.max(), lateness)
        if schemes.source_column(column) in self.columns:
            lateness = lateness + self.sources(column) * (lateness.max() + 1)
        return self._first(usable & ~self.superseded(column), lateness)

    def winners(self, column: str) -> Ids:
        """For each row of the graph, the statement whose value of `column` is shown, or -1."""
        if column not in self._winners:
            self._winners[column] = self._choose(column)
        return self._winners[column]

    def shown(self, column: str) -> Column:
        values, winners = self.values(column), self.winners(column)
        return values if winners is self.row else tables.take(values, winners)

    def origins(self, column: str) -> pd.DataFrame:
        """The file and the line of the value that each row shows in `column`."""
        return pd.DataFrame({name: tables.take(self.values(name), self.winners(column)) for name in ("file", "line")})

    def layer_names(self) -> pd.Categorical:
        """For each row, the layers that were read and have it, as in `propbank+semlink`."""
        if len(self._parts) == 1 and self._one_for_each_row and "layers" not in self._parts[0]:
            return tables.label(self.layers[0].name, self._count)
        names, current = [""], np.zeros(self._count, dtype=np.int64)
        for layer, part in zip(self.layers, self._parts, strict=True):
            if layer.derivation is None:
                added_names = (
                    tables.as_labels(part["layers"]) if "layers" in part else tables.label(layer.name, len(part))
                )
                width, start = len(added_names.categories), len(names)
                codes, pairs = pd.factorize(current[part.index] * width + added_names.codes)
                for earlier, added in (divmod(pair, width) for pair in pairs.tolist()):
                    together = f"{names[earlier]}+{added_names.categories[added]}".split("+")
                    names.append("+".join(dict.fromkeys(filter(None, together))))
                current[part.index] = start + codes
        return tables.coded([name or None for name in names], current)


def as_published(graph: Graph, table: str, column: str) -> pd.Series:
    """A column with only the values that were annotated, or computed by the makers of their resource."""
    shown = graph.tables[table]
    converted = rating_sources.inferred(shown, column)
    if converted.any() and any(each.layer.published for each in graph.annotations):
        statements = Statements(graph, table)
        converted = converted & ~np.append(statements.published, False)[statements.winners(column)]
    return shown[column].mask(converted) if converted.any() else shown[column]


# The one place where the graph's labels are set. Readers, joins, conversions and users' schemes all add a layer.


def _with_companions(columns: Iterable[str]) -> set[str]:
    """A label, its source and its explanations change together, and a group changes with its role."""
    names = {schemes.described_column(name) or name for name in columns} | set(columns)
    if names & {VERBNET.name, VERBNET_GROUP.name}:
        names |= {VERBNET.name, VERBNET_GROUP.name}
    return names | {f"{name}_{aspect}" for name in names for aspect in ("source", *schemes.EXPLANATIONS)}


def _sources(statements: Statements, column: str, stated: Column) -> Column:
    """A label whose layer does not say where it came from was annotated."""
    winners = statements.winners(column)
    name = schemes.source_column(column)
    unstated = (winners >= 0) & tables.missing(stated)
    if name not in schema.TABLES[statements.table]:  # a blank in the user's own column stays one
        unstated &= ~np.append(statements.holds(name), False)[winners]
    return tables.where(unstated, tables.label(Source.ANNOTATED.value, len(winners)), stated)


def _groups(statements: Statements, shown: dict[str, Column]) -> dict[str, Column]:
    """Each role's usual group, unless its layer, or another that is at least as sure, gives a group of its own."""
    count, group = len(shown[VERBNET.name]), VERBNET_GROUP
    usual = tables.map_labels(shown[VERBNET.name], labels.VERBNET_GROUPS.get)
    winners = statements.winners(group.name)
    ranks = source_ranks(shown[VERBNET.source_column])
    stated = winners >= 0
    if stated.any():
        stated_ranks = statements.sources(group.name)[winners]
        stated &= tables.missing(usual) | (stated_ranks <= ranks) | (winners == statements.winners(VERBNET.name))
        ranks = np.where(stated, stated_ranks, ranks)
    groups = tables.where(stated, shown[group.name], usual)
    absent = tables.missing(groups)
    sources = ranked_sources(np.where(absent, -1, ranks))
    group_columns = {group.name: groups, group.source_column: sources}
    if (reason := group.explanation("reason")) in shown:
        group_columns[reason] = tables.where(absent, shown[reason], tables.label(None, count))
    return group_columns


def _lemmas(graph: Graph, stated: Column, word: Column) -> Column:
    """A predicate to which no layer gives a lemma has that of its word."""
    rows = np.flatnonzero(tables.missing(stated) & ~tables.missing(word))
    if not len(rows):
        return stated
    sentence_of = graph.sentence_of[rows]  # in order, as propositions are sorted by their sentences
    words = tables.ids(word)[rows]
    lemmas = []
    for sentences, of_batch in tokens.in_batches(graph.sentences, np.unique(sentence_of)):
        here = slice(*np.searchsorted(sentence_of, [sentences[0], sentences[-1] + 1]))
        numbers = of_batch.numbers(np.searchsorted(sentences, sentence_of[here]), words[here])
        lemmas.append(tables.map_labels(tables.take(of_batch.column("lemma"), numbers), labels.given_lemma))
    return tables.assign(stated, rows, tables.concatenate(lemmas))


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

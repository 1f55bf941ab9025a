"""Aligned records as the rows of a graph, and as the tables that each layer keeps."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from rolealign.align.earlier import Earlier
from rolealign.align.layering import Slot
from rolealign.align.pairs import Joiner
from rolealign.align.sentences import has_tokens
from rolealign.formats.records import Records
from rolealign.graph import layers, schema, tables
from rolealign.graph.layers import Annotation
from rolealign.graph.tables import Column, Ids


def _ordered(kept: Ids, parents: Ids, *keys: Ids) -> Ids:
    """The rows `kept`, by their parent and then by `keys`, in which -1 comes last."""
    combined = parents[kept]
    for key in keys:
        if (last := (values := key[kept]).max(initial=-1) + 1) > 0:
            if combined.max() >= 2**62 // (last + 1):  # their ranks keep the order, and cannot overflow
                combined = np.unique(combined, return_inverse=True)[1]
            combined = combined * (last + 1) + np.where(values < 0, last, values)
    return kept[np.argsort(combined, kind="stable")]  # quick where the rows are nearly in order, as most files' are


def _layer_table(columns: Mapping[str, Column], rows: Ids, shown: Ids, blank: Sequence[str] = ()) -> pd.DataFrame:
    """The records `rows` as a layer's table: indexed by `shown`, with only the columns that they fill or `blank`."""
    order = np.argsort(shown, kind="stable")
    rows = rows[order]
    whole = np.array_equal(rows, np.arange(len(columns["line"])))
    filled = {
        name: column if whole else tables.take(column, rows)
        for name, column in columns.items()
        if name in blank or not tables.missing(column)[slice(None) if whole else rows].all()
    }
    return tables.frame_of(filled, pd.Index(shown[order]))


class Assembly:
    """The aligned records, numbered as the rows of the graph. `new[table]` gives each record's row, or -1."""

    def __init__(self, sentences: pd.DataFrame, joiner: Joiner, slots: Sequence[Slot], earlier: Earlier) -> None:
        self._slots, self._earlier = slots, earlier
        documents, _ = tables.groups(sentences, ["document"])
        sentence_of = tables.ids(joiner.propositions["sentence_id"])
        self._slot_of = np.full(len(sentence_of), -1)
        for number, slot in enumerate(slots):
            self._slot_of[slot.rows] = number
        used = has_tokens(sentences)
        used[sentence_of[self._slot_of >= 0]] = True
        order = _ordered(np.flatnonzero(used), documents, tables.ids(sentences["sentence"]))
        self.tables = {"sentences": tables.conform(sentences.take(order), "sentences")}
        self.new = {"sentences": tables.renumbering(order, len(sentences))}
        parents = np.where(self._slot_of < 0, -1, self.new["sentences"][sentence_of])
        self._number("propositions", joiner.proposition_into, parents, tables.ids(joiner.propositions["predicate"]))
        keys = (tables.ids(joiner.arguments[name]) for name in ("position", "head_word"))
        parents = np.where(joiner.retained, self.new["propositions"][joiner.owner], -1)
        self._number("arguments", joiner.argument_into, parents, *keys)

    def _number(self, table: str, into: Ids, parents: Ids, *keys: Ids) -> None:
        kept = np.flatnonzero((into == np.arange(len(into))) & (parents >= 0))
        order = _ordered(kept, parents, *keys, self._earlier.shown(table))
        self.tables[table] = tables.frame_of({schema.PARENTS[table][0]: parents[order]})
        self.new[table] = tables.renumbering(order, len(into))[into]

    def moved(self, table: str) -> Ids:
        """The row in this graph of each row of the finished graphs, or -1."""
        shown = self._earlier.shown(table)
        found = np.full(sum(len(graph.tables[table]) for graph in self._earlier.graphs), -1)
        rows = np.flatnonzero((shown >= 0) & (self.new[table] >= 0))[::-1]
        found[shown[rows]] = self.new[table][rows]
        return found

    def read_layers(self, propositions: pd.DataFrame, arguments: pd.DataFrame) -> Iterator[Annotation]:
        of_propositions = tables.columns_of(propositions)
        of_arguments = tables.columns_of(arguments)
        of_propositions["sentence_id"] = pd.arrays.NumpyExtensionArray(
            self.new["sentences"][tables.ids(of_propositions["sentence_id"])]
        )
        owner = tables.ids(of_arguments.pop("proposition"))
        parent = tables.ids(self.tables["arguments"]["proposition"])
        empty = [
            name
            for name, column in of_arguments.items()
            if name not in schema.TABLES["arguments"] and tables.missing(column).all()
        ]
        for number, slot in enumerate(self._slots):
            records = np.flatnonzero((self._slot_of[owner] == number) & (self.new["arguments"] >= 0))
            shown = self.new["arguments"][records]
            # One record of a gapped predicate can give arguments to several propositions, and is about each of them.
            above, first = np.unique(parent[shown], return_index=True)
            extra = ~np.isin(above, self.new["propositions"][slot.rows])
            rows = np.append(slot.rows, owner[records[first[extra]]])
            shown_above = np.append(self.new["propositions"][slot.rows], above[extra])
            stated = {
                "propositions": _layer_table(of_propositions, rows, shown_above, ["sentence_id"]),
                "arguments": _layer_table(of_arguments, records, shown, empty if slot is self._slots[-1] else ()),
            }
            yield Annotation(slot.layer, stated)

    def derived_layers(self) -> Iterator[Annotation]:
        moved = {table: self.moved(table) for table in layers.TABLES}
        for graph, annotation in self._earlier.derived:
            names = {
                part.layer.name: slot.layer.name for slot in self._slots for part in slot.parts if part.graph == graph
            }
            layer, frames = annotation.layer, {}
            for table, frame in annotation.tables.items():
                frame = frame.set_axis(moved[table][frame.index.to_numpy(np.int64)])
                frames[table] = frame[(frame.index >= 0) & ~frame.index.duplicated()].sort_index()
            if layer.derivation:
                replaces = tuple(names.get(name, name) for name in layer.derivation.replaces)
                layer = replace(layer, derivation=replace(layer.derivation, replaces=replaces))
            yield Annotation(layer, frames)

    def judgments(self, records: Records) -> tuple[pd.DataFrame, set[str]]:
        """The judgments, and the layers whose ratings they may change."""
        table = records.judgments.frame()
        if table.empty:
            return table, set()
        record = tables.ids(table["argument"])
        slot_of = self._slot_of[tables.ids(records.arguments.frame()["proposition"])[record]]
        graph = np.append(self._earlier.judged, np.full(len(table) - len(self._earlier.judged), -1))
        names = tables.coded([slot.layer.name for slot in self._slots], slot_of)
        table = table.assign(argument=self.new["arguments"][record], layers=names)
        sources = pd.DataFrame({"name": names, "graph": graph}).dropna().drop_duplicates()
        changed = set(sources.loc[sources["name"].duplicated() | (sources["graph"] < 0), "name"])
        kept = self.new["arguments"][record] >= 0
        if sources["name"].duplicated().any():  # the same file, joined again
            first = pd.Series(graph).groupby(tables.groups(table, list(table.columns))[0]).transform("first")
            kept &= first.to_numpy() == graph
        return table.iloc[_ordered(np.flatnonzero(kept), tables.ids(table["argument"]))], changed

"""The argument graph: a set of tables, never changed in place."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.errors import unknown
from rolealign.graph import schema, tables
from rolealign.graph.provenance import Provenance
from rolealign.graph.tables import Ids


def _section(document: str) -> int | None:
    return int(document[4:6]) if re.fullmatch(r"wsj_\d{4}", document) else None


@dataclass(frozen=True, eq=False)
class Graph:
    """Sentences, propositions, arguments and judgments, each sorted by the row number of its parent."""

    tables: Mapping[str, pd.DataFrame]
    provenance: Provenance
    _lists: dict[tuple[str, str], list[Any]] = field(default_factory=dict, init=False, repr=False)

    @property
    def sentences(self) -> pd.DataFrame:
        return self.tables["sentences"]

    @property
    def propositions(self) -> pd.DataFrame:
        return self.tables["propositions"]

    @property
    def arguments(self) -> pd.DataFrame:
        return self.tables["arguments"]

    def changed(self, provenance: Provenance, **new: pd.DataFrame) -> "Graph":
        """A graph with the named tables replaced."""
        conformed = {name: tables.conform(table, name) for name, table in new.items()}
        return replace(self, tables={**self.tables, **conformed}, provenance=provenance)

    def cell(self, table: str, column: str, row: int) -> Any:
        """One value as a Python object, None if missing."""
        if (table, column) not in self._lists:
            self._lists[table, column] = tables.values(self.tables[table][column])
        return self._lists[table, column][row]

    @cached_property
    def proposition_of(self) -> Ids:
        """The proposition of each argument."""
        return tables.ids(self.arguments["proposition"])

    @cached_property
    def sentence_of(self) -> Ids:
        """The sentence of each proposition."""
        return tables.ids(self.propositions["sentence_id"])

    def arguments_of(self, proposition: int) -> range:
        return range(*np.searchsorted(self.proposition_of, [proposition, proposition + 1]))

    def propositions_of(self, sentence: int) -> range:
        return range(*np.searchsorted(self.sentence_of, [sentence, sentence + 1]))

    @property
    def columns(self) -> list[str]:
        """The columns of `frame`."""
        above = [*schema.SENTENCE_COLUMNS, "section", "predicate", "proposition", *schema.PROPOSITION_COLUMNS]
        own = [name for name in self.arguments.columns if name not in schema.ORIGIN_COLUMNS]
        return list(dict.fromkeys([*above, "propbank", "core", *own, *schema.ORIGIN_COLUMNS]))

    @cached_property
    def schemes(self) -> tuple[str, ...]:
        """The role schemes in which some argument has a label."""
        arguments = self.arguments
        own = [
            name
            for name in arguments.columns
            if name not in schema.TABLES["arguments"]
            and tables.is_label(arguments[name])
            and not (name.endswith(schema.COMPANIONS) and name.rpartition("_")[0] in arguments)
        ]
        return tuple(name for name in (*schema.SCHEMES, *own) if arguments[name].notna().any())

    def column(self, name: str) -> Any:
        """The value of a column of `frame` for each argument."""
        if name == "section":
            return tables.map_labels(self.column("document"), _section, schema.INDEX)
        if name == "core":
            label = self.arguments["propbank"]
            return (label.isin(labels.CORE_LABELS) | label.isna()).to_numpy()
        if name in schema.PROPOSITION_COLUMNS:
            return self.propositions[name].array.take(self.proposition_of)
        if name in (*schema.SENTENCE_COLUMNS, "split"):
            column = self.sentences[name].array.take(self.sentence_of[self.proposition_of])
            if name == "split":  # SPR1.0 splits argument by argument
                own = self.arguments["split"].dropna()
                return tables.assign(column, own.index, own)
            return column
        if name not in self.arguments:
            raise unknown("column", name, self.columns)
        return self.arguments[name].array

    def frame(self, columns: Sequence[str] | None = None) -> pd.DataFrame:
        """One row per argument, labels categorical."""
        names = self.columns if columns is None else columns
        return pd.DataFrame({name: self.column(name) for name in names}, index=self.arguments.index)

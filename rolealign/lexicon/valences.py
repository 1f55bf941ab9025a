"""How a corpus uses FrameNet's lexical units: how often, and with which elements in which phrases."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from rolealign.graph import tables
from rolealign.graph.graph import Graph, annotated
from rolealign.graph.schemes import CORE_TYPES, FRAMENET
from rolealign.graph.shown_values import Statements
from rolealign.graph.tables import records
from rolealign.lexicon import attestation
from rolealign.lexicon.attestation import typed_table
from rolealign.lexicon.framenet import LexicalUnit

_DESCRIBED = ("framenet", "null_instantiation", "phrase_type", "marker", "framenet_function", "function")


def _realisation(element: str, null: str, phrase_type: str, marker: str, framenet_function: str, function: str) -> str:
    """As FrameNet writes it: `Recipient:PP[to].Dep`, or `Donor:CNI`. Without a phrase type it is `Donor:subject`."""
    if phrase_type and marker and phrase_type.startswith("PP") and "+" not in phrase_type:
        phrase_type = f"{phrase_type}[{marker}]"
    how = null or ".".join(filter(None, [phrase_type, framenet_function])) or function or "?"
    return f"{element}:{how}"


class UnitUses:
    """The propositions of `graph` that were annotated with one of the lexical `units`."""

    def __init__(self, graph: Graph, units: Sequence[LexicalUnit]) -> None:
        self._graph = graph
        self._units = units

    @cached_property
    def _rows(self) -> dict[LexicalUnit, list[int]]:
        """The lemma is that of the layer with the frame, since PropBank's lemma for the noun *gift* is *give*."""
        frames = annotated(self._graph.propositions, "framenet_frame")
        rows = np.flatnonzero(frames.isin({unit.frame for unit in self._units}))
        statements = Statements(self._graph, "propositions")
        chosen = statements.winners("framenet_frame")[rows]
        said = (tables.values(tables.take(statements.values(name), chosen)) for name in ("lemma", "pos"))
        by_key = {(unit.frame, unit.lemma, pos): unit for unit in reversed(self._units) for pos in (unit.pos, None)}
        uses = defaultdict(list)
        for row, *key in zip(rows.tolist(), tables.values(frames.iloc[rows]), *said, strict=True):
            if unit := by_key.get((key[0], key[1], key[2])):
                uses[unit].append(row)
        return dict(uses)

    def units(self) -> pd.DataFrame:
        """Each lexical unit with its number of uses, the most frequent first."""
        counts = {unit: len(self._rows.get(unit, ())) for unit in self._units}
        rows = (
            {"lexical_unit": unit.name, "framenet_frame": unit.frame, "definition": unit.definition, "propositions": n}
            for unit, n in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0].name))
        )
        return typed_table(rows, "lexical_unit framenet_frame definition propositions")

    def _patterns(self, propositions: Iterable[int]) -> dict[int, str]:
        """The core elements of each proposition, in the order of their names."""
        graph = self._graph
        core_types = graph.column("core_type")
        chosen = np.isin(graph.proposition_of, list(propositions))
        chosen &= annotated(graph.arguments, FRAMENET.name).notna().to_numpy()
        chosen &= tables.among(core_types, CORE_TYPES) | tables.missing(core_types)
        described = records(graph.frame(_DESCRIBED)[chosen], *_DESCRIBED)
        realisations = defaultdict(list)
        for proposition, cells in zip(graph.proposition_of[chosen].tolist(), described, strict=True):
            realisations[proposition].append(_realisation(*cells))
        return {proposition: ", ".join(sorted(parts)) for proposition, parts in realisations.items()}

    def valences(self) -> pd.DataFrame:
        """For each lexical unit each pattern of core elements, the most frequent first."""
        patterns = self._patterns(row for rows in self._rows.values() for row in rows)
        lengths = attestation.sentence_lengths(self._graph)
        table: list[tables.Row] = []
        for unit, rows in self._rows.items():
            for pattern, members in tables.by_key(rows, lambda row: patterns.get(row, "no core element")).items():
                example = attestation.shortest(self._graph, lengths, np.array(members))
                figures = {"propositions": len(members), "share": len(members) / len(rows), "example": example}
                table.append({"lexical_unit": unit.name, "framenet_frame": unit.frame, "pattern": pattern, **figures})
        table.sort(key=lambda row: (-row["propositions"], row["lexical_unit"], row["pattern"]))
        return typed_table(table, "lexical_unit framenet_frame pattern propositions share example")

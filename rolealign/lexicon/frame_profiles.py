"""One frame of FrameNet, with what the maps link to it and how a corpus uses it."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from rolealign.graph import tables
from rolealign.graph.graph import Graph, annotated
from rolealign.graph.provenance import Provenance
from rolealign.graph.schemes import FRAMENET, PROPBANK, ROLESET
from rolealign.graph.tables import Mask, records
from rolealign.lexicon.attestation import typed_table
from rolealign.lexicon.framenet import FrameNet
from rolealign.lexicon.maps import without_strays
from rolealign.lexicon.valences import UnitUses
from rolealign.methods.result import Result


@dataclass(frozen=True, eq=False, repr=False)
class FrameProfile(Result):
    """What FrameNet says of a frame, and how a corpus uses it. `Corpus.profile` makes one. Only annotations count.

    Attributes:
        name: The frame's name.
        definition: Its definition.
        provenance: How the corpus was made.

    Examples:
        >>> _ = Path("Giving.xml").write_text('<frame name="Giving"><FE name="Donor" coreType="Core"/></frame>')
        >>> giving = Corpus.read("Giving.xml").profile("Giving")
        >>> giving.elements[["framenet", "core_type"]].values.tolist()
        [['Donor', 'Core']]
    """

    _page_maker = "rolealign.report.frames:page"

    name: str
    definition: str | None
    provenance: Provenance
    _graph: Graph = field(repr=False)

    def _of_frame(self, table: str) -> pd.DataFrame:
        rows = self._graph.tables[table]
        return rows[rows["framenet_frame"].isin([self.name])]

    @cached_property
    def _within(self) -> Mask:
        return annotated(self._graph.propositions, "framenet_frame").isin([self.name]).to_numpy()

    @property
    def propositions(self) -> int:
        """How many propositions of the corpus were annotated with this frame."""
        return int(self._within.sum())

    @cached_property
    def _arguments(self) -> pd.DataFrame:
        graph = self._graph
        labels = {scheme.name: annotated(graph.arguments, scheme.name) for scheme in (FRAMENET, PROPBANK)}
        arguments = graph.frame([ROLESET, "null_instantiation"]).assign(**labels)
        return arguments[self._within[graph.proposition_of]]

    @cached_property
    def elements(self) -> pd.DataFrame:
        """Each element in `framenet`, with its `core_type`, `semantic_types` and `definition`.

        `arguments` counts its uses, and `null` those of them that are null instantiations.
        """
        counts = Counter(tables.values(self._arguments[FRAMENET.name]))
        nulls = Counter(tables.values(self._arguments.dropna(subset="null_instantiation")[FRAMENET.name]))
        listed = tables.rows(self._of_frame("frame_elements").drop_duplicates(FRAMENET.name))
        rows = [{**row, "arguments": counts[row["framenet"]], "null": nulls[row["framenet"]]} for row in listed]
        rows.sort(key=lambda row: (not row["core_type"].startswith("Core"), -row["arguments"]))
        table = typed_table(rows, "framenet core_type semantic_types definition arguments null")
        return table.astype(dict.fromkeys(("arguments", "null"), "Int64"))

    @cached_property
    def relations(self) -> pd.DataFrame:
        """Each `relation` that it is in, with the `parent` and the `child` frame."""
        relations = self._graph.tables["frame_relations"]
        own = relations[relations["parent"].isin([self.name]) | relations["child"].isin([self.name])]
        return typed_table(tables.rows(own.drop_duplicates(["relation", "parent", "child"])), "relation parent child")

    @cached_property
    def _uses(self) -> UnitUses:
        return UnitUses(self._graph, [unit for unit in FrameNet(self._graph.tables).units if unit.frame == self.name])

    @cached_property
    def lexical_units(self) -> pd.DataFrame:
        """As `Profile.lexical_units`."""
        return self._uses.units()

    @cached_property
    def valences(self) -> pd.DataFrame:
        """As `Profile.valences`."""
        return self._uses.valences()

    @cached_property
    def labels(self) -> pd.DataFrame:
        """How many `arguments` were annotated with each element in `framenet`, a `roleset` and a `propbank` label."""
        columns = [FRAMENET.name, ROLESET, PROPBANK.name]
        counts = Counter(records(self._arguments.dropna(subset=columns), *columns))
        rows = ({**dict(zip(columns, key, strict=True)), "arguments": count} for key, count in counts.most_common())
        return typed_table(rows, "framenet roleset propbank arguments").astype({"arguments": "Int64"})

    @cached_property
    def links(self) -> pd.DataFrame:
        """The links of the maps to this frame, each with its `source`, `file` and `line`."""
        columns = ["source", "roleset", "propbank", "lemma", "verbnet_class", "verbnet", "framenet", "file", "line"]
        return tables.plain(without_strays(self._of_frame("links"))[columns].reset_index(drop=True))

    def __repr__(self) -> str:
        counts = f"elements {len(self.elements):,}, lexical units {len(self.lexical_units):,}"
        return f"<FrameProfile of {self.name}: {counts}, propositions {self.propositions:,}>"

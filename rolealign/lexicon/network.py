"""The argument graph and its lexicon as a graph of networkx."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

import pandas as pd

from rolealign.base.errors import RoleAlignError
from rolealign.graph import tables, user_tables
from rolealign.graph.graph import Graph
from rolealign.graph.schemes import WITHIN, source_column
from rolealign.graph.tables import Row
from rolealign.lexicon.entries import Lexicon
from rolealign.lexicon.maps import versioned, without_strays
from rolealign.lexicon.spellings import Names, with_lexicon_names

if TYPE_CHECKING:
    import networkx

#: For each scheme, the kinds of node of its entries and of their roles.
_KINDS = {
    "propbank": ("roleset", "propbank_role"),
    "verbnet": ("verbnet_class", "verbnet_role"),
    "framenet": ("framenet_frame", "frame_element"),
}
#: An entry, or with a label one of its roles.
_Place = tuple[str, str, str | None]


class _Builder:
    def __init__(self, graph: Graph, network: "networkx.MultiDiGraph") -> None:
        self._graph, self._network = graph, network
        self._lexicon, self._names = Lexicon(graph.tables), Names(graph)
        self._entries: dict[tuple[str, str], str] = {}
        #: The entries whose links have not been followed yet.
        self._waiting: list[tuple[str, str]] = []

    def _node(self, kind: str, name: object, values: Row) -> str:
        """The node's `kind` replaces a user's column of that name."""
        node = f"{kind}:{name}"
        given = {key: value for key, value in values.items() if value is not None}
        self._network.add_nodes_from([(node, {**given, "kind": kind})])
        return node

    def _edge(self, start: str, end: str, kind: str, **values: object) -> None:
        given = {key: value for key, value in values.items() if value is not None}
        self._network.add_edge(start, end, kind=kind, **given)

    def _spelt(self, scheme: str, name: str) -> str:
        return self._names.roleset(name) if scheme == "propbank" else name

    def _entry(self, scheme: str, name: str) -> str:
        key = (scheme, self._spelt(scheme, name))
        if key not in self._entries:
            self._entries[key] = node = self._node(_KINDS[scheme][0], key[1], {"id": key[1]})
            self._waiting.append(key)
            if scheme == "propbank" and (roleset := self._lexicon.rolesets.get(name)):
                self._node("roleset", key[1], {"name": roleset.name, "version": roleset.version})
                for role in roleset.roles:
                    self._role(scheme, name, role.label, description=role.description, tag=role.tag)
            if scheme == "verbnet" and (entry := self._lexicon.classes.get(name)):
                self._node("verbnet_class", name, {"name": entry.name, "version": entry.version})
                for label, limits in entry.restrictions.items():
                    self._role(scheme, name, label, restrictions=str(limits) or None)
                if entry.parent and entry.parent != name:
                    self._edge(node, self._entry(scheme, entry.parent), "subclass_of")
        return self._entries[key]

    def _role(self, scheme: str, name: str, label: str, **values: object) -> str:
        entry = self._entry(scheme, name)
        if scheme != "propbank":
            label = self._names.role(label) if scheme == "verbnet" else self._names.element(label)
        node = f"{_KINDS[scheme][1]}:{self._spelt(scheme, name)}:{label}"
        if node not in self._network:
            self._node(_KINDS[scheme][1], node.partition(":")[2], {"label": label, **values})
            self._edge(entry, node, "has_role")
        return node

    def _place(self, scheme: str, name: str, label: str | None) -> str:
        return self._role(scheme, name, label) if label else self._entry(scheme, name)

    def add_annotations(self) -> None:
        graph = self._graph
        described = graph.sentences[["document", "sentence", "sent_id", "genre", "language"]]
        for number, row in enumerate(
            tables.rows(described.assign(text=graph.sentences["words"].str.replace("\t", " ")))
        ):
            self._node("sentence", number, row)
        frame = user_tables.proposition_frame(graph, (), "propbank").assign(word=graph.propositions["word"])
        entries = list(tables.rows(with_lexicon_names(graph.propositions)[[*WITHIN.values()]]))
        for number, row in enumerate(tables.rows(frame)):
            node = self._node("predicate", number, row)
            self._edge(f"sentence:{graph.sentence_of[number]}", node, "has_predicate")
            for scheme, within in WITHIN.items():
                if name := entries[number].get(within):
                    self._edge(node, self._entry(scheme, name), "instance_of", source=row.get(source_column(within)))
        columns = [name for name in graph.frame().columns if name not in frame or name in graph.arguments]
        for number, row in enumerate(tables.rows(graph.frame(columns))):
            node = self._node("argument", number, row)
            self._edge(f"predicate:{row['proposition']}", node, "has_argument", label=row.get("propbank"))
            for scheme, within in WITHIN.items():
                if (name := entries[row["proposition"]].get(within)) and scheme in row and row["core"]:
                    self._edge(
                        node, self._role(scheme, name, row[scheme]), "fills", source=row.get(source_column(scheme))
                    )

    def add_lexicon(self) -> None:
        for name in self._lexicon.rolesets:
            self._entry("propbank", name)
        for name in self._lexicon.classes:
            self._entry("verbnet", name)

    def add_links(self, links: pd.DataFrame, *, whole: bool) -> None:
        """The links that start at an entry that is there, and then those of the entries that they lead to."""
        starting: dict[tuple[str, str], dict[tuple[_Place, _Place, str, str | None], None]] = defaultdict(dict)
        for link in tables.rows(links):
            for start, end in _ends(link):
                starting[start[0], self._spelt(*start[:2])][start, end, link["source"], link.get("version")] = None
        for key in starting if whole else ():
            self._entry(*key)
        while self._waiting:
            for start, end, source, version in starting.get(self._waiting.pop(), ()):
                self._edge(self._place(*start), self._place(*end), "maps_to", source=source, version=version)


def _ends(link: Row) -> Iterator[tuple[_Place, _Place]]:
    """A link joins two entries, and perhaps a role of each."""
    first, *others = [scheme for scheme, within in WITHIN.items() if within in link] or [""]
    for other in others:
        yield (first, link[WITHIN[first]], None), (other, link[WITHIN[other]], None)
        if first in link and other in link:
            yield (first, link[WITHIN[first]], link[first]), (other, link[WITHIN[other]], link[other])


def network_of(graph: Graph, *, whole_lexicon: bool) -> "networkx.MultiDiGraph":
    try:
        import networkx
    except ImportError:
        raise RoleAlignError("to_networkx needs networkx; install it with `pip install networkx`") from None
    network = networkx.MultiDiGraph()
    builder = _Builder(graph, network)
    whole = whole_lexicon or graph.propositions.empty
    builder.add_annotations()
    if whole:
        builder.add_lexicon()
    builder.add_links(without_strays(versioned(graph.tables["links"])), whole=whole)
    return network

"""The maps between the schemes, and the rolesets that a bare lemma can have."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from rolealign import labels
from rolealign.base.errors import RoleAlignError, unknown
from rolealign.graph import tables
from rolealign.graph.graph import Graph
from rolealign.graph.schemes import FRAMENET, PROPBANK, VERBNET, Scheme
from rolealign.graph.tables import records
from rolealign.lexicon.spellings import Names, Roles, distinct

# The rolesets that a predicate can have when only its lemma is known.


class Senses:
    """The rolesets of the frames that were read, and those that are `mapped`."""

    def __init__(self, graph: Graph, names: Names, mapped: Iterable[str]) -> None:
        self._tables, self._names, self._mapped = graph.tables, names, mapped

    @cached_property
    def _rolesets(self) -> dict[str, list[str]]:
        """The rolesets of each lemma.

        Those of `give_up` are also under `give`. An alias counts only for a word that has no roleset itself.
        """
        framed = self._tables["rolesets"]["roleset"].dropna().unique()
        by_lemma, aliased = defaultdict(list), defaultdict(list)
        for roleset in sorted(
            {*map(self._names.roleset, [*self._mapped, *framed])}, key=lambda name: ("_" in name, name)
        ):
            lemma = labels.roleset_lemma(roleset).lower()
            for name in dict.fromkeys([lemma, lemma.partition("_")[0]]):
                by_lemma[name].append(roleset)
        aliases = self._tables["aliases"]
        aliases = aliases[aliases["alias"].notna() & aliases["propbank"].isna()]
        for roleset, alias in sorted({*records(aliases, "roleset", "alias")}):
            aliased[alias.lower().replace(" ", "_")].append(self._names.roleset(roleset))
        return aliased | by_lemma

    @cached_property
    def _labels(self) -> dict[str, set[str]]:
        role_labels = defaultdict(set)
        for roleset, label in records(self._tables["roles"], "roleset", "propbank"):
            role_labels[self._names.roleset(roleset)].add(label)
        return role_labels

    def of(self, lemma: str | None, given: Collection[str | None] = ()) -> list[str]:
        """Those of the lemma's rolesets that lack the fewest of the `given` labels, in the order of their numbers."""
        rolesets = self._rolesets.get((lemma or "").lower().replace(" ", "_"), [])
        wanted = set(filter(None, given))
        lacking = {name: len(wanted - self._labels.get(name, wanted)) for name in rolesets}
        return [name for name, count in lacking.items() if count == min(lacking.values())]


# The links of every map that was read, reconciled and put in the order in which they are consulted.


#: Each source of links in order of precedence, with the VerbNet that it was written for if it does not say.
SOURCES = {
    "semlink-xml": "3.2",
    "semlink-2": "3.3",
    "frames-3.4": None,
    "frames-3.1": "3.2",
    "frames-2.1.5": "3.2",
    "frames-1": "2.1",
    "frames-nombank": "2.1",
    "verbnet": None,
    "verbatlas": None,
}
#: The source of a frame file's links is this prefix and the release, which need not be among `SOURCES`.
FRAMES = "frames-"


class Map(NamedTuple):
    """A source of links, and the version of VerbNet that they name."""

    source: str
    verbnet: str | None = None


class Entry(NamedTuple):
    """What one map says of one class or frame, the `group`: the roles there of each label.

    It has no `roles` if the map lists the group without linking them. A user's own map may name no class, and then
    holds in any.
    """

    map: Map
    group: str | None
    roles: Roles


def has_maps(graph: Graph) -> bool:
    return bool(graph.tables["links"][[PROPBANK.name, VERBNET.name]].notna().all(axis=1).any())


def without_strays(links: pd.DataFrame) -> pd.DataFrame:
    """A stray link names a class that its roleset is not in. Only the audit looks at those."""
    return links[~links["stray"].fillna(False)]


def versioned(links: pd.DataFrame) -> pd.DataFrame:
    """`links` with the VerbNet version of each link to a class, which few files state.

    A SemLink file that has numbered roles, such as Theme1, was written for VerbNet 2.1.
    """
    implied = links["source"].astype(object).map(SOURCES)
    numbered = links["file"][links["verbnet"].isin(["Theme1", "Patient1", "Actor1"])].unique()
    implied = implied.mask((links["source"] == "semlink-xml") & links["file"].isin(numbered), "2.1")
    version = links["version"].astype(object).fillna(implied)
    return links.assign(version=version.where(links["verbnet_class"].notna()).astype("category"))


def _user_maps(links: pd.DataFrame) -> list[str]:
    """The user's own maps, which are named after their files."""
    pairs = records(links[["source", "file"]].drop_duplicates(), "source", "file")
    return sorted({source for source, file in pairs if source == (file or "").rpartition("/")[2]} - SOURCES.keys())


def _order(read: Collection[str], user_maps: Sequence[str], chosen: Sequence[str] | str | None) -> list[str]:
    """A user's own maps come before the published ones, and newer frames before older ones."""
    published = {*read} - {*user_maps}
    releases = sorted((name for name in published - {FRAMES + labels.NOMBANK} if name.startswith(FRAMES)), reverse=True)
    known = [name for name in SOURCES if name in published]
    present = [*dict.fromkeys([*user_maps, *(name for name in known if name.startswith("semlink")), *releases, *known])]
    if chosen is None:
        return present
    chosen = [chosen] if isinstance(chosen, str) else list(dict.fromkeys(chosen))
    for name in chosen:
        if name in SOURCES and name not in present:
            raise RoleAlignError(f"the map {name} was not read; the corpus has {', '.join(present) or 'none'}")
        if name not in present:
            raise unknown("map", name, present)
    return chosen


class Maps:
    """Links by roleset and by class. `chosen` names the sources to use, in order of precedence."""

    def __init__(self, graph: Graph, names: Names, chosen: Sequence[str] | None = None) -> None:
        links = versioned(graph.tables["links"])
        self._graph, self.names = graph, names
        self.user_maps = _user_maps(links)
        self.order = _order(links["source"].dropna().unique().tolist(), self.user_maps, chosen)
        links = links[links["source"].isin(self.order)]
        newest_first = sorted(links["version"].dropna().unique(), reverse=True)
        loaded = (names.verbnet or "").removesuffix("?")
        rank = {version: -1 if version.removesuffix("?") == loaded else n for n, version in enumerate(newest_first)}
        keys = pd.DataFrame(
            {
                "source": links["source"].astype(object).map(self.order.index),
                "version": links["version"].astype(object).map(rank),
            }
        )
        self.links = links.loc[keys.sort_values(["source", "version"], kind="stable").index]
        #: Links to a name that is no role of any VerbNet, which are left out.
        self.misspelt = self.links["verbnet"].notna() & ~self.links["verbnet"].isin(names.known_roles)

    def _grouped(self, key: str, group: str, label: str, role: str) -> Iterator[tuple[str, Entry]]:
        """The entries of each roleset or class. The four arguments name columns of the links.

        An entry leads from `label` to `role` within one `group`. A link without a usable role still lists its group.
        """
        grouped: dict[tuple[str, Map, str], dict[str, tuple[str, ...]]] = {}
        links = self.links.assign(verbnet=self.links["verbnet"].mask(self.misspelt))
        classless = links["source"].isin(self.user_maps if role == "verbnet" else []) & links[role].notna()
        links = without_strays(links[links[key].notna() & (links[group].notna() | classless)])
        if label == "propbank":
            links = links[links[label].isin(labels.CORE_LABELS) | links[label].isna()]
        else:
            links = links.dropna(subset=[label, role])
        spell = self.names.role if role == "verbnet" else self.names.element
        for source, version, entry_id, name, given, target in records(
            links, "source", "version", key, group, label, role
        ):
            roles = grouped.setdefault((entry_id, Map(source, version), name), {})
            if given and target:
                given = self.names.role(given)
                roles[given] = tuple(dict.fromkeys([*roles.get(given, ()), spell(target)]))
        return ((entry_id, Entry(map_, name, roles)) for (entry_id, map_, name), roles in grouped.items())

    @cached_property
    def verbnet(self) -> dict[str, list[Entry]]:
        """For each roleset, its classes, from PropBank's labels to VerbNet's."""
        verbnet_maps = defaultdict(list)
        for roleset, (map_, name, roles) in self._grouped("roleset", "verbnet_class", "propbank", "verbnet"):
            roleset = self.names.roleset(roleset)
            lemma = labels.roleset_lemma(roleset)
            roles = self.names.updated(roles, name, lemma) if name and map_.verbnet == "2.1" else roles
            verbnet_maps[roleset].append(Entry(map_, name and self.names.verb_class(name, lemma), roles))
        return dict(verbnet_maps)

    @cached_property
    def framenet(self) -> dict[str, list[Entry]]:
        """For each roleset, its frames, from PropBank's labels to frame elements."""
        framenet_maps = defaultdict(list)
        for roleset, entry in self._grouped("roleset", "framenet_frame", "propbank", "framenet"):
            if entry.roles or (entry.group or "")[:1].isupper():  # the frames' lists have slips, such as a lone comma
                framenet_maps[self.names.roleset(roleset)].append(entry)
        return dict(framenet_maps)

    def between(self, source: Scheme, target: Scheme) -> Mapping[str | None, list[Entry]]:
        """For each roleset, class or frame of `source`, the entries that lead from its labels to those of `target`.

        A map to or from a scheme that SemLink lacks may have links that hold everywhere. Those are under None,
        and they also fill the gaps in the same map's other entries.
        """
        if source.in_semlink and target.in_semlink:
            published = {(PROPBANK, VERBNET): self.verbnet, (PROPBANK, FRAMENET): self.framenet}
            return dict(published.get((source, target), {}).items())
        columns = ["source", source.within or "", target.within or "", source.name, target.name]
        links = self.links.reindex(columns=[*dict.fromkeys(columns)]).dropna(subset=[source.name, target.name])
        for column in links.columns:
            links[column] = tables.map_labels(links[column], self.names.respellings.get(column, str))
        linked: dict[tuple[str, str | None, str | None], dict[str, tuple[str, ...]]] = defaultdict(dict)
        for name, key, group, given, label in records(links, *columns):
            roles = linked[name, key, group]
            roles[given] = distinct([roles.get(given, ()), [label]])
        entries: dict[str | None, list[Entry]] = defaultdict(list)
        for (name, source_group, target_group), roles in linked.items():
            everywhere = linked.get((name, None, None), {})
            entries[source_group].append(Entry(Map(name), target_group, everywhere | roles))
        return dict(entries)

    @cached_property
    def senses(self) -> Senses:
        return Senses(self._graph, self.names, tables.distinct(self.links["roleset"]))

    @cached_property
    def elements(self) -> dict[str, list[tuple[str, Entry]]]:
        """For each frame, the classes linked to it, from VerbNet's roles to frame elements."""
        frame_elements = defaultdict(list)
        for name, entry in self._grouped("verbnet_class", "framenet_frame", "verbnet", "framenet"):
            frame_elements[entry.group or ""].append((name, entry))
        return dict(frame_elements)

    @cached_property
    def members(self) -> dict[str, list[tuple[str, str, str]]]:
        """For each lemma, the source, class and frame of its links as a member of a class."""
        class_members = defaultdict(list)
        links = self.links.dropna(subset=["lemma", "verbnet_class", "framenet_frame"])
        for lemma, source, name, frame in records(links, "lemma", "source", "verbnet_class", "framenet_frame"):
            class_members[lemma].append((source, name, frame))
        return dict(class_members)

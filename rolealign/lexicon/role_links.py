"""What the maps and the annotations say about the roles of one roleset."""

from collections.abc import Iterator, Sequence
from operator import itemgetter

import pandas as pd

from rolealign import labels
from rolealign.base.errors import RoleAlignError, unknown
from rolealign.graph import schema, schemes, tables
from rolealign.graph.graph import Graph, annotated
from rolealign.graph.schemes import VERBATLAS, WITHIN
from rolealign.graph.tables import Row
from rolealign.lexicon.maps import Maps, without_strays
from rolealign.lexicon.spellings import Names, kinship, kinship_in, with_lexicon_names

_TEXT = ("roleset", "propbank", "description", "scheme", "label", "within", "source", "version", "file")
_COLUMNS = {**dict.fromkeys(_TEXT, schema.SHOWN_TEXT), "line": "Int64", "count": "Int64"}
_TARGETS = ("verbnet", "framenet")


def _rolesets(graph: Graph, names: Names, asked: str) -> list[str]:
    places = (graph.tables[name]["roleset"] for name in ("links", "rolesets", "propositions"))
    spellings = {name for column in places for name in column.dropna().unique()}
    known = {names.roleset(name) for name in spellings}
    if not known:
        remedy = "read a map, such as vnpbMappings or pb-vn2.json, or for a frame FrameNet's folder of frames"
        raise RoleAlignError(f"there is nothing to look up in; {remedy}")
    matching = sorted(name for name in known if names.roleset(asked) == name or asked == labels.roleset_lemma(name))
    noun = labels.of_noun(asked)
    matching = matching or sorted(name for name in known if noun in (name, labels.roleset_lemma(name)))
    if not matching:
        raise unknown("roleset", asked, spellings if "." in asked else map(labels.roleset_lemma, known))
    return matching


def _by(column: str, table: pd.DataFrame) -> dict[str, list[Row]]:
    return tables.by_key(tables.rows(table.dropna(subset=column)), itemgetter(column))


def _by_roleset(table: pd.DataFrame, names: Names, rolesets: Sequence[str]) -> dict[str, list[Row]]:
    spelt = tables.map_labels(table["roleset"], names.roleset)
    return _by("roleset", table.assign(roleset=spelt)[spelt.isin([*rolesets])])


def _claim(link: Row, label: str | None, scheme: str) -> Row:
    place = {name: link.get(name) for name in ("source", "version", "file", "line")}
    return {
        "propbank": label,
        "scheme": scheme,
        "label": link.get(scheme),
        "within": link.get(str(schemes.scheme(scheme).within)),
        **place,
    }


class RoleLinks:
    """The links and the annotations of some rolesets, which are spelled as `maps.names` spells them."""

    def __init__(self, graph: Graph, maps: Maps, rolesets: Sequence[str]) -> None:
        self._maps, names = maps, maps.names
        links = without_strays(maps.links)
        self._links = _by_roleset(links, names, rolesets)
        self._roles = _by_roleset(graph.tables["roles"].sort_values("version", kind="stable"), names, rolesets)
        self._used = _by_roleset(graph.frame(["roleset", "propbank"]).drop_duplicates(), names, rolesets)
        self._elements = _by("framenet_frame", links.dropna(subset=["verbnet", "framenet"]))
        self._members = _by("lemma", links[links["roleset"].isna()].dropna(subset=["verbnet_class", "framenet_frame"]))
        self._annotated, self._role_counts, self._entry_counts = {}, {}, {}
        for scheme in _TARGETS:
            propositions = graph.propositions[["roleset"]].assign(within=annotated(graph.propositions, WITHIN[scheme]))
            roles = {"propbank": annotated(graph.arguments, "propbank"), "label": annotated(graph.arguments, scheme)}
            tokens = propositions.iloc[graph.proposition_of].reset_index(drop=True).assign(**roles)
            self._annotated[scheme] = bool(tokens["label"].notna().any())
            self._role_counts[scheme] = self._counts(tokens.dropna(subset=[*roles]), rolesets)
            self._entry_counts[scheme] = self._counts(propositions.dropna(), rolesets)

    def _counts(self, table: pd.DataFrame, rolesets: Sequence[str]) -> dict[str, list[Row]]:
        table = table.assign(roleset=tables.map_labels(table["roleset"], self._maps.names.roleset))
        counts = table[table["roleset"].isin(rolesets)].groupby([*table.columns], observed=True, dropna=False).size()
        return _by("roleset", counts.sort_values(ascending=False, kind="stable").reset_index(name="count"))

    def _frames_of_member(self, roleset: str, verbnet_class: str) -> list[Row]:
        """The links from the roleset's verb, as a member of this class, to FrameNet's frames."""
        lemma = labels.roleset_lemma(roleset)
        members = self._members.get(lemma) or self._members.get(lemma.partition("_")[0], [])
        return [member for member in members if kinship(member["verbnet_class"], verbnet_class)]

    def _claims(self, roleset: str) -> Iterator[Row]:
        """The links of the roleset's roles, and those that lead on from its classes to FrameNet."""
        role = self._maps.names.role
        for link in (link for link in self._links[roleset] if "propbank" in link):
            yield from (
                _claim(link, link["propbank"], scheme) for scheme in (*_TARGETS, VERBATLAS.name) if scheme in link
            )
            linked = {"verbnet", "verbnet_class"} <= link.keys()
            for member in self._frames_of_member(roleset, link["verbnet_class"]) if linked else ():
                for element in self._elements[member["framenet_frame"]]:
                    same_role = role(element["verbnet"]) == role(link["verbnet"])
                    if same_role and kinship(member["verbnet_class"], element["verbnet_class"]):
                        yield _claim(element, link["propbank"], "framenet")

    def _counted(self, roleset: str) -> Iterator[Row]:
        """Each claim with the number of annotations that bear it out, then the annotations themselves."""
        claims = {tuple(claim.values()): claim for claim in self._claims(roleset)}.values()
        for scheme in _TARGETS:
            seen = self._role_counts[scheme][roleset]
            spelt = self._maps.names.role if scheme == "verbnet" else str.lower
            for claim in (claim for claim in claims if claim["scheme"] == scheme):
                agreeing = (
                    each["count"]
                    for each in seen
                    if (each["propbank"], spelt(each["label"])) == (claim["propbank"], spelt(claim["label"]))
                    and (
                        "within" not in each
                        or not claim["within"]
                        or kinship_in(scheme, each["within"], claim["within"])
                    )
                )
                yield {**claim, "count": sum(agreeing) if self._annotated[scheme] else None}
            yield from ({**each, "scheme": scheme, "source": "annotated"} for each in seen)
        yield from (claim for claim in claims if claim["scheme"] == VERBATLAS.name)

    def of_roles(self, roleset: str) -> list[Row]:
        """A role that nothing links has a row too."""
        descriptions = {role["propbank"]: role.get("description") for role in self._roles[roleset]}
        rows = list(self._counted(roleset))
        used = {row.get("propbank") for row in self._used[roleset]}.intersection(labels.CORE_LABELS)
        unlinked = {*descriptions, *used} - {row["propbank"] for row in rows}
        rows = sorted([*rows, *({"propbank": label} for label in unlinked)], key=lambda row: row["propbank"])
        return [{"roleset": roleset, "description": descriptions.get(row["propbank"]), **row} for row in rows]

    def of_whole(self, roleset: str) -> Iterator[Row]:
        """Who puts the roleset in a class or a frame, whether or not they link its roles."""
        direct = self._links[roleset]
        classes = dict.fromkeys(link["verbnet_class"] for link in direct if "verbnet_class" in link)
        through_classes = [member for name in classes for member in self._frames_of_member(roleset, name)]
        for scheme, links in (("verbnet", direct), ("framenet", [*direct, *through_classes])):
            first: dict[tuple[object, ...], Row] = {}
            for link in (link for link in links if WITHIN[scheme] in link):
                first.setdefault((link[WITHIN[scheme]], link["source"], link.get("version")), link)
            yield from ({"roleset": roleset, **_claim(link, None, scheme), "label": None} for link in first.values())
            yield from (
                {**each, "scheme": scheme, "source": "annotated"} for each in self._entry_counts[scheme][roleset]
            )


def as_table(rows: Sequence[Row]) -> pd.DataFrame:
    columns = {name: tables.typed([row.get(name) for row in rows], dtype) for name, dtype in _COLUMNS.items()}
    return pd.DataFrame(columns)


def lookup(graph: Graph, roleset: str, label: str | None) -> pd.DataFrame:
    if not isinstance(roleset, str) or not roleset.strip():
        raise RoleAlignError("give a roleset or a lemma to look up, such as 'give.01'")
    if label is None and len(words := roleset.split()) == 2:
        roleset, label = words
    graph = graph.changed(graph.provenance, propositions=with_lexicon_names(graph.propositions))
    maps = Maps(graph, Names(graph))
    rolesets = _rolesets(graph, maps.names, roleset.strip())
    links = RoleLinks(graph, maps, rolesets)
    rows = [row for name in rolesets for row in links.of_roles(name)]
    if label is not None:
        if not (parsed := labels.propbank_label(str(label))):
            raise RoleAlignError(f"{label!r} is no PropBank label; write it like ARG2")
        if parsed.role not in (present := sorted({row["propbank"] for row in rows})):
            raise RoleAlignError(f"{roleset} has no {parsed.role} here; it has {', '.join(present) or 'no roles'}")
        rows = [row for row in rows if row["propbank"] == parsed.role]
    return as_table(rows)

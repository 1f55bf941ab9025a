"""One verb, roleset or VerbNet class across every resource and a corpus."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import pandas as pd

from rolealign import labels
from rolealign.base.errors import RoleAlignError, unknown
from rolealign.graph import schema, selection, tables, user_tables
from rolealign.graph.graph import Graph, annotated
from rolealign.graph.provenance import Provenance
from rolealign.graph.rating_sources import HIGH, property_columns
from rolealign.graph.tables import Mask, Row, records
from rolealign.lexicon import attestation, clause_patterns, role_links
from rolealign.lexicon.attestation import Attestation, typed_table
from rolealign.lexicon.clause_patterns import Matcher
from rolealign.lexicon.entries import Lexicon
from rolealign.lexicon.frame_profiles import FrameProfile
from rolealign.lexicon.framenet import FrameNet, LexicalUnit
from rolealign.lexicon.gaps import Gaps
from rolealign.lexicon.maps import Maps, without_strays
from rolealign.lexicon.spellings import Names, with_lexicon_names
from rolealign.lexicon.valences import UnitUses
from rolealign.methods.result import Result

_spelt = user_tables.speller(["propbank", "function", "marker"])


def _is_within(name: str | None, number: str) -> bool:
    """Whether `name` is the class `number` or one of its subclasses."""
    return f"{name}-".startswith(f"{number}-")


class _Index:
    """A graph's propositions, with their rolesets and classes as the lexicon spells them."""

    def __init__(self, graph: Graph) -> None:
        propositions = with_lexicon_names(graph.propositions)
        self._given = graph
        self.graph = replace(graph, tables={**graph.tables, "propositions": propositions})
        self.names, self.lexicon = Names(self.graph), Lexicon(graph.tables)
        self.matcher, self.maps = Matcher(graph, self.names), Maps(self.graph, self.names)
        kind_of, first = tables.groups(propositions, ["verbnet_class", "lemma"])
        classes = [self.current(*pair) for pair in records(propositions.iloc[first], "verbnet_class", "lemma")]
        self.propositions = propositions[["lemma", "voice"]].assign(
            roleset=tables.map_labels(propositions["roleset"], self.names.roleset),
            verbnet_class=tables.coded(classes, kind_of),
        )
        links = without_strays(self.maps.links)
        self.links = links.assign(roleset=tables.map_labels(links["roleset"], self.names.roleset))

    def __reduce__(self) -> tuple[object, ...]:
        return _Index, (self._given,)

    def units_of(self, lemma: str) -> list[LexicalUnit]:
        """The lexical units that are this word, or a phrasal verb that begins with it."""
        units = self.names.framenet.units_with(lemma.partition("_")[0])
        return [
            each for each in units if each.lemma == lemma or (each.pos == "verb" and each.lemma.startswith(f"{lemma}_"))
        ]

    def current(self, name: str | None, lemma: str | None) -> str | None:
        """A class by its number in the loaded VerbNet, if it has one there."""
        return name and (self.matcher.class_of(name, lemma) or name)


@dataclass(frozen=True, eq=False, repr=False)
class Profile(Result):
    """What the lexicons say of a verb or a class, and how a corpus uses it. `Corpus.profile` makes one.

    Attributes:
        name: The lemma, the roleset, or the class's name.
        kind: `verb`, `roleset` or `class`. A class includes its subclasses.
        provenance: How the corpus was made.

    Examples:
        >>> give = Corpus.load("sample").profile("give-13.1")
        >>> give.classes["name"].tolist()
        ['give-13.1', 'give-13.1-1']
        >>> give.write("give-13.1.html")
    """

    _page_maker = "rolealign.report.profile:page"

    name: str
    kind: str
    provenance: Provenance
    _index: _Index = field(repr=False)
    _rolesets: Sequence[str] = field(repr=False)
    _classes: Sequence[str] = field(repr=False)
    _within: Mask = field(repr=False)

    @property
    def propositions(self) -> int:
        """How many propositions of the corpus have this verb, roleset or class."""
        return int(self._within.sum())

    def _counts(self, column: str) -> Mapping[str | None, int]:
        return Counter(tables.values(self._index.propositions[column][self._within]))

    @cached_property
    def rolesets(self) -> pd.DataFrame:
        """Each `roleset` with its `name` and how many of the `propositions` have it, the most frequent first."""
        counts = self._counts("roleset")
        entries = self._index.lexicon.rolesets
        rows = (
            {"roleset": name, "name": entries[name].name if name in entries else None, "propositions": counts[name]}
            for name in sorted(self._rolesets, key=lambda name: -counts[name])
        )
        return typed_table(rows, "roleset name propositions")

    @cached_property
    def classes(self) -> pd.DataFrame:
        """Each `verbnet_class` with its `name`, unless VerbNet lacks it, and its number of `propositions`."""
        counts = self._counts("verbnet_class")
        entries = self._index.lexicon.classes
        rows = (
            {
                "verbnet_class": name,
                "name": entries[name].name if name in entries else None,
                "propositions": counts[name],
            }
            for name in sorted(self._classes, key=lambda name: (self.kind != "class" and -counts[name], name))
        )
        return typed_table(rows, "verbnet_class name propositions")

    @cached_property
    def verbs(self) -> pd.DataFrame:
        """Each `lemma` with its `verbnet_class`, whether VerbNet has it `listed` there, and its `propositions`."""
        entries = self._index.lexicon.classes
        used = self._index.propositions[self._within]
        counts = Counter(records(used.dropna(subset=["lemma", "verbnet_class"]), "lemma", "verbnet_class"))
        listed = {
            (lemma, name): None
            for name in self._classes
            for lemma in (entries[name].members if name in entries else ())
            if self.kind == "class" or lemma in {self.name, *map(labels.roleset_lemma, self._rolesets)}
        }
        rows = (
            {"lemma": pair[0], "verbnet_class": pair[1], "listed": pair in listed, "propositions": counts[pair]}
            for pair in sorted({*counts, *listed}, key=lambda pair: (-counts[pair], pair))
        )
        return typed_table(rows, "lemma verbnet_class listed propositions")

    @cached_property
    def links(self) -> pd.DataFrame:
        """The rows of `Corpus.lookup` for the rolesets, and without a `propbank` label those of a whole roleset."""
        links = role_links.RoleLinks(self._index.graph, self._index.maps, self._rolesets)
        rows = (row for name in self.rolesets["roleset"] for row in (*links.of_whole(name), *links.of_roles(name)))
        return role_links.as_table([row for row in rows if "scheme" in row])

    @cached_property
    def patterns(self) -> pd.DataFrame:
        """For each `roleset`, each `pattern` of numbered arguments with its `voice`, the most frequent first.

        A row has the number of `propositions`, their `share` of the roleset's, and an `example`, which is an index
        into `corpus.propositions`.
        """
        graph, within = self._index.graph, self._within
        kept = graph.core() & within[graph.proposition_of] & ~user_tables.of_other_annotation(graph, ["propbank"])
        described = clause_patterns.observed(graph, graph.arguments["propbank"])[kept]
        numbers, distinct_patterns = user_tables.patterns(described, graph.proposition_of[kept], len(within))
        table = self._index.propositions.assign(pattern=numbers)[within]
        counts, lengths, rows = self._counts("roleset"), attestation.sentence_lengths(graph), []
        for row, members in user_tables.grouped(table[["roleset", "voice", "pattern"]]):
            row |= {"pattern": _spelt(distinct_patterns[row["pattern"]]), "propositions": len(members)}
            example = attestation.shortest(graph, lengths, members)
            rows.append({**row, "share": len(members) / counts[row.get("roleset")], "example": example})
        rows.sort(key=lambda row: -row["propositions"])
        return typed_table(rows, "roleset voice pattern propositions share example")

    @cached_property
    def _unit_uses(self) -> UnitUses:
        lemmas = [] if self.kind == "class" else [labels.roleset_lemma(self.name)]
        return UnitUses(self._index.graph, [unit for lemma in lemmas for unit in self._index.units_of(lemma)])

    @cached_property
    def lexical_units(self) -> pd.DataFrame:
        """Each `lexical_unit` of FrameNet for the word, with its `framenet_frame`, `definition` and `propositions`."""
        return self._unit_uses.units()

    @cached_property
    def valences(self) -> pd.DataFrame:
        """For each `lexical_unit` and `framenet_frame`, each annotated `pattern` of core elements.

        The other columns are those of `patterns`.
        """
        return self._unit_uses.valences()

    @cached_property
    def _roles(self) -> tuple[pd.Series, pd.Series]:
        """The label of every argument of the corpus, and for those of this verb or class the name of their role."""
        graph = self._index.graph
        scheme = "verbnet" if self.kind == "class" else "propbank"
        label = pd.Series(tables.map_labels(graph.arguments[scheme], self._index.names.role), dtype=schema.TEXT)
        selected = self._within[graph.proposition_of]
        if self.kind == "class":
            return label, label[selected]
        rolesets = self._index.propositions["roleset"].astype("string").fillna("unknown_sense")
        return label, rolesets.iloc[graph.proposition_of].set_axis(label.index)[selected] + " " + label[selected]

    @cached_property
    def fillers(self) -> pd.DataFrame:
        """For each core `role`, each `head_lemma` with its number of `arguments` and their `share` of the role's.

        The roles are named as in `proto_roles`. Only arguments whose head is known count, the most frequent first.
        """
        uses = selection.whole_propositions(self._index.graph, self._within, self.provenance)
        heads = tables.plain(uses.frame(["head_lemma"])).assign(role=self._roles[1].array)[uses.core()]
        counts = heads.groupby(["role", "head_lemma"]).size().rename("arguments").reset_index()
        counts["share"] = counts["arguments"] / counts.groupby("role")["arguments"].transform("sum")
        ordered = counts.sort_values(["role", "arguments"], ascending=[True, False], kind="stable")
        return typed_table(tables.rows(ordered), "role head_lemma arguments share")

    @cached_property
    def proto_roles(self) -> pd.DataFrame:
        """For each `role` and `property`, how many arguments were `rated` and the `share` rated 4 or 5.

        A class's roles are VerbNet's, and a verb's are like `give.01 ARG0`. The `baseline` is the share among the
        other rated arguments of the corpus that have the same label. Predicted ratings do not count.
        """
        graph = self._index.graph
        label, role = self._roles
        selected = self._within[graph.proposition_of]
        rows: list[Row] = []
        for column in property_columns(graph.arguments):
            having = (annotated(graph.arguments, column) >= HIGH).dropna()
            inside = selected[having.index]
            baseline = having[~inside].groupby(label).mean()
            for (name, bare_label), group in having[inside].groupby([role, label]):
                figures = {"rated": len(group), "share": group.mean(), "baseline": baseline.get(bare_label)}
                rows.append({"role": name, "property": column.removeprefix("spr_"), **figures})
        return typed_table(sorted(rows, key=lambda row: row["role"]), "role property rated share baseline")

    @cached_property
    def attestation(self) -> Attestation:
        """These propositions set against the frames and the restrictions of their classes."""
        return attestation.compare(self._index.graph, self._index.matcher, self.provenance, self._within)

    @property
    def notices(self) -> list[str]:
        """Sentences on the `Corpus.gaps` that leave uses of this verb or class without a VerbNet class."""
        if self.kind != "class":
            return self.attestation.notices
        families = {labels.verbnet_family(name) for name in self._classes}
        return Gaps.of(self._index.graph).where("verbnet_class", families).sentences()

    def __repr__(self) -> str:
        counts = f"rolesets {len(self._rolesets):,}, classes {len(self._classes):,}, propositions {self.propositions:,}"
        return f"<Profile of {self.name}: {counts}>"


def _of_class(index: _Index, number: str, provenance: Provenance) -> Profile:
    entries, propositions = index.lexicon.classes, index.propositions
    known = [*entries, *tables.distinct(propositions["verbnet_class"]), number]
    classes = {name for name in known if _is_within(name, number)}
    within = propositions["verbnet_class"].isin(classes).to_numpy()
    linked = records(index.links[["roleset", "verbnet_class"]].dropna().drop_duplicates(), "roleset", "verbnet_class")
    rolesets = {
        roleset for roleset, name in linked if _is_within(index.current(name, labels.roleset_lemma(roleset)), number)
    }
    rolesets.update(tables.distinct(propositions["roleset"][within]))
    name = entries[number].name if number in entries else number
    return Profile(name, "class", provenance, index, sorted(rolesets), sorted(classes), within)


def _of_verb(index: _Index, name: str, provenance: Provenance) -> Profile:
    """A verb has the rolesets with a particle too, and a roleset only the classes that it is linked to or used in."""
    propositions = index.propositions
    known = {
        *map(index.names.roleset, index.lexicon.rolesets),
        *tables.distinct(index.links["roleset"]),
        *tables.distinct(propositions["roleset"]),
    }
    if (roleset := index.names.roleset(name)) in known:
        within = propositions["roleset"].isin([roleset]).to_numpy()
        linked = tables.distinct(index.links["verbnet_class"][index.links["roleset"] == roleset])
        classes = {index.current(each, labels.roleset_lemma(roleset)) or each for each in linked}
        classes.update(tables.distinct(propositions["verbnet_class"][within]))
        return Profile(roleset, "roleset", provenance, index, [roleset], sorted(classes), within)
    stems = {each: labels.roleset_lemma(each) for each in known}
    rolesets = {each for each, stem in stems.items() if name in (stem, stem.partition("_")[0])}
    rolesets = rolesets or {each for each, stem in stems.items() if stem == labels.of_noun(name)}
    within = (
        propositions["lemma"].isin([name, labels.of_noun(name)]) | propositions["roleset"].isin(rolesets)
    ).to_numpy()
    rolesets.update(tables.distinct(propositions["roleset"][within]))
    classes = {
        each for lemma in {name, *map(stems.__getitem__, rolesets)} for each in index.matcher.classes_listing(lemma)
    }
    classes.update(tables.distinct(propositions["verbnet_class"][within]))
    if not (rolesets or classes or within.any() or index.units_of(name)):
        verbs = [*stems.values(), *tables.distinct(index.graph.tables["members"]["lemma"])]
        names = tables.distinct(index.graph.tables["classes"]["name"])
        names += index.names.framenet.definitions
        raise unknown("verb, roleset or class", name, [*verbs, *known, *names, *tables.distinct(propositions["lemma"])])
    return Profile(name, "verb", provenance, index, sorted(rolesets), sorted(classes), within)


def profile(graph: Graph, name: str) -> Profile | FrameProfile:
    if not isinstance(name, str) or not name.strip():
        raise RoleAlignError("give a verb, a roleset or a class to look up, such as 'give' or 'give-13.1'")
    name = name.strip().replace(" ", "_")
    provenance = graph.provenance.then("profile", name=name)
    if name in (frames := FrameNet(graph.tables).definitions):
        return FrameProfile(name, frames[name], provenance, graph)
    index = _Index(graph)
    number = labels.verbnet_class(name)
    used = (index.propositions["verbnet_class"], index.links["verbnet_class"])
    if name in index.lexicon.classes:
        return _of_class(index, index.lexicon.classes[name].id, provenance)
    if number not in index.lexicon.classes and any(
        _is_within(each, number) for column in used for each in tables.distinct(column)
    ):
        return _of_class(index, number, provenance)
    return _of_verb(index, name, provenance)

"""The part of a corpus that an analysis counts, and its labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign.base.errors import RoleAlignError, unknown
from rolealign.corpus import Corpus
from rolealign.graph import features, tables
from rolealign.graph.graph import Graph, annotated
from rolealign.graph.provenance import Provenance
from rolealign.graph.rating_sources import property_columns
from rolealign.graph.schemes import AMR, BUILT_IN, FRAMENET, INFERRED, PROPBANK, VERBNET, VERBNET_GROUP, Scheme, scheme
from rolealign.graph.tables import Column, as_labels, assign, ids, map_labels
from rolealign.labels import PARTS_OF_SPEECH
from rolealign.methods import Ints, Mask, resampling
from rolealign.stats.analysis import (
    NoDataError,
    Options,
    Population,
    Predicates,
    Settings,
    graph_of,
    predicates_of,
    settings_of,
)
from rolealign.stats.counts import cells, representatives

# Each scheme's labels as the statistics count them: as they are, in groups, or apart for each frame.


class Labelling(NamedTuple):
    """Every argument's label, as a category, and whether it was mapped or predicted."""

    labels: pd.Series
    inferred: pd.Series


class Grouping(StrEnum):
    """Whose the VerbNet groups are: Merlo & van der Plas's, the corpus's own, or those of `groups=`."""

    PAPER = "paper"
    CORPUS = "corpus"
    OPTION = "option"


def labelling(corpus: Corpus, of: Scheme) -> Labelling:
    """A column's values as labels; numbers are categories like any others."""
    column = corpus.to_frame([of.name], categorical=True)[of.name]
    try:
        inferred = corpus.to_frame([of.source_column], categorical=True)[of.source_column].isin(INFERRED)
    except RoleAlignError:  # a column with no inferred value need not say where its values come from
        inferred = pd.Series(False, column.index)
    return Labelling(pd.Series(as_labels(column), column.index), inferred & column.notna())


class Groups:
    """The corpus's VerbNet groups, or its roles `regrouped`. A role in no group stands as its own."""

    def __init__(self, corpus: Corpus, regrouped: Mapping[str, str] | None) -> None:
        roles = labelling(corpus, VERBNET)
        if regrouped is None:
            labels, inferred = labelling(corpus, VERBNET_GROUP)
        else:
            labels = pd.Series(map_labels(roles.labels, regrouped.get), roles.labels.index)
            inferred = roles.inferred
        in_no_group = labels.isna() & roles.labels.notna()
        filled = assign(labels, np.flatnonzero(in_no_group), roles.labels[in_no_group])
        self.labelling = Labelling(pd.Series(filled, labels.index), inferred.mask(in_no_group, roles.inferred))
        self._roles, self._in_no_group, self._regrouped = roles.labels, in_no_group, regrouped is not None

    def grouping(self, rows: pd.Index) -> Grouping:
        """The groups of `rows` are the paper's if every row has a role, and the group that the paper gives it."""
        if self._regrouped:
            return Grouping.OPTION
        pairs = pd.DataFrame({"role": self._roles, "group": self.labelling.labels}).loc[rows].drop_duplicates()
        papers = all(
            isinstance(role, str) and VERBNET_GROUP.group_of.get(role, role) == group
            for role, group in pairs.itertuples(index=False)
        )
        return Grouping.PAPER if papers else Grouping.CORPUS

    def ungrouped(self, rows: pd.Index) -> tuple[str, ...]:
        """The roles that stand as their own group in `rows`."""
        return tuple(sorted(self._roles.loc[rows][self._in_no_group.loc[rows]].unique()))


def unpool(corpus: Corpus, pooled: Labelling, within: str) -> Labelling:
    """`Theme` as `Giving.Theme`. It is missing where the column `within` is, and inferred where that is."""
    units = labelling(corpus, scheme(within))
    known = np.flatnonzero(pooled.labels.notna() & units.labels.notna())
    labels = pooled.labels.iloc[known]
    known_units = units.labels.iloc[known]
    codes = np.full(len(pooled.labels), -1)
    codes[known] = cells(ids(known_units), ids(labels))
    first = representatives(codes[known])
    names = [f"{unit}.{label}" for unit, label in zip(known_units.iloc[first], labels.iloc[first], strict=True)]
    joined = pd.Series(as_labels(names).take(codes, allow_fill=True), pooled.labels.index)
    return Labelling(joined, pooled.inferred | units.inferred)


def unit_name(within: str) -> str:
    """The column that labels hold within, as a noun: `framenet_frame` is a frame."""
    return within.rpartition("_")[2]


# The part of a corpus that an analysis counts.


_COLUMNS = (
    *("document", "sentence", "proposition", "position", "section", "split", "lemma", "verbnet_class"),
    *("voice", "function", "function_source", "deprel", "text", "head"),
    *("predicate", "roleset", "pos", "language", "marker"),
)


#: What stands before the name of a column of annotated ratings in a subcorpus's frame.
RATING = "_rating "


@dataclass(frozen=True, eq=False)
class Subcorpus:
    """The arguments that an analysis counts, with the reasons for leaving out the others.

    Attributes:
        frame: A row for each argument, indexed by its id. Columns that are not the corpus's start with an underscore.
        asked: The schemes that the user named, or the default ones.
        schemes: The same, followed by the VerbNet groups if the roles are among them.
        inferred: By scheme, how many labels were mapped or predicted. `select` sets it, and `keep` does not update it.
        ungrouped: The VerbNet roles that are in no group, likewise as `select` found them.
    """

    frame: pd.DataFrame
    asked: tuple[str, ...]
    schemes: tuple[str, ...]
    population: Population
    provenance: Provenance
    settings: Settings
    inferred: Mapping[str, int] = field(default_factory=dict)
    ungrouped: tuple[str, ...] = ()

    def keep(self, mask: pd.Series | Mask, reason: str) -> "Subcorpus":
        """Leave out the other rows, and record why."""
        kept = pd.Series(mask).to_numpy(dtype=bool, na_value=False)
        if kept.all():
            return self
        left_out = dict(self.population.left_out)
        left_out[reason] = left_out.get(reason, 0) + int((~kept).sum())
        return replace(self, frame=self.frame[kept], population=replace(self.population, left_out=left_out))

    def having(self, column: str, what: str) -> "Subcorpus":
        return self.keep(self.frame[column].notna(), f"with no {what}")

    def recording(self, added: Settings) -> "Subcorpus":
        """The same rows, with more settings."""
        return replace(self, settings=self.settings | added)

    def resampled(self, how: resampling.Resampling) -> "Subcorpus":
        """The same rows, with the settings of a resampling."""
        return self.recording(
            {"resamples": how.resamples, "confidence": how.confidence, "random_state": how.random_state}
        )

    def in_units(self, wanted: str | None) -> "Subcorpus":
        """The same rows, each with the unit of resampling that it lies in. The settings name the kind of unit."""
        unit, numbers = resampling.units(self.frame, wanted)
        return replace(self, frame=self.frame.assign(_unit=numbers)).recording({"unit": unit})

    @property
    def units(self) -> Ints:
        """Each row's unit, after `in_units`."""
        return self.frame["_unit"].to_numpy(dtype="int64")

    def count_inferred(self, name: str) -> int:
        """How many of the rows still counted have a mapped or predicted label in a scheme."""
        return int(self.frame[f"_inferred {name}"].sum())

    @property
    def analysis_fields(self) -> tuple[tuple[str, ...], Population, Predicates, Provenance, Settings]:
        """The first fields of an `Analysis`."""
        return self.schemes, self.population, predicates_of(self.frame), self.provenance, self.settings

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """Every two schemes, each pair followed by the same with the groups in the place of what they group."""
        stand_in = {name: standing_for(name, self.schemes, self.asked) for name in self.asked}
        pairs = (pair for a, b in combinations(self.asked, 2) for pair in ((a, b), (stand_in[a], stand_in[b])))
        return list(dict.fromkeys(pairs))


def standing_for(name: str, schemes: Sequence[str], asked: Sequence[str]) -> str:
    """The scheme that findings speak of. As in the paper, groups stand for VerbNet, to match PropBank in size."""
    return next((each for each in schemes if each not in asked and scheme(each).groups == scheme(name)), name)


def choose(corpus: Corpus, a: str | None, b: str | None, also: Sequence[str] = ()) -> tuple[Scheme, ...]:
    """The schemes named. With neither `a` nor `b`, the corpus's first two, or its only one, come before `also`."""
    present = [corpus.scheme(name) for name in graph_of(corpus).schemes]
    named = [name for name in (a, b) if name is not None]
    if not named:
        named = [each.name for each in present if each.groups not in present and each.name not in also][:2]
        named = named[1:] if named == [PROPBANK.name, AMR.name] else named  # AMR's roles include PropBank's
    named += also
    if len(named) > 2 and VERBNET.name in named and VERBNET_GROUP.name in also:
        named.remove(VERBNET_GROUP.name)  # `select` adds the groups after the other schemes
    for each in BUILT_IN.values():
        # A role in no group stands as its own, so roles alone supply the groups.
        if each.name in named and each not in present and each.groups not in present:
            raise NoDataError(f"the corpus has no {each.title} labels; to supply them, add {each.label_files}")
    for name in named:
        if named.count(name) > 1:
            raise RoleAlignError(f"the scheme {name!r} is named twice; name two different ones, or only one")
    if not named:
        raise NoDataError(
            f"the corpus has no role labels; add {PROPBANK.label_files}, or SemLink's token file (1.2.2c.okay)"
        )
    return tuple(BUILT_IN.get(name) or corpus.scheme(name) for name in named)


def select(corpus: Corpus, a: str | None, b: str | None, options: Options) -> Subcorpus:
    """The arguments that pass the filters and have a label in each scheme."""
    settings = settings_of(options)
    asked = choose(corpus, a, b, settings.get("also", ()))
    schemes = tuple(dict.fromkeys([*asked, *([VERBNET_GROUP] if VERBNET in asked else [])]))
    if "groups" in settings and not (VERBNET_GROUP in schemes and VERBNET.name in corpus.schemes):
        raise RoleAlignError("groups apply to VerbNet roles; to group another scheme, use Corpus.add_scheme")
    unpooled = _unpooled(schemes, settings.get("unpooled", []))
    if pooled_across := {each.name: each.within for each in schemes if each.within and each not in unpooled}:
        settings["pooled_across"] = pooled_across
    if unpooled:
        settings["apart_within"] = {each.name: within for each, within in unpooled.items()}

    groups = Groups(corpus, settings.get("groups")) if VERBNET_GROUP in schemes else None
    pooled = {
        each: groups.labelling if groups and each == VERBNET_GROUP else labelling(corpus, each) for each in schemes
    }
    counted = pooled | {each: unpool(corpus, pooled[each], within) for each, within in unpooled.items()}
    frame = corpus._graph.frame(_COLUMNS)
    frame["core"] = corpus._graph.core(_names(asked))
    frame["_animate"] = _animacy(corpus._graph)
    for name in property_columns(corpus._graph.arguments):
        frame[RATING + name] = annotated(corpus._graph.arguments, name)
    for each in schemes:
        frame[each.name], frame[f"_inferred {each.name}"] = counted[each]
    provenance = _noting_guessed_core(corpus) if settings["core_only"] and FRAMENET in schemes else corpus.provenance
    subcorpus = _filter(Subcorpus(frame, _names(asked), _names(schemes), Population(len(frame)), provenance, settings))

    needed = {f"with no {each.title} label": pooled[each].labels.notna() for each in asked}
    for each, within in unpooled.items():
        needed[f"with no {unit_name(within)} for the {each.title} label"] = counted[each].labels.notna()
    if settings["annotated_only"]:
        needed |= {f"with an inferred {each.title} label": ~counted[each].inferred for each in schemes}
    subcorpus = _labelled(subcorpus, needed)

    rows = subcorpus.frame.index
    inferred = {each: counted[each].inferred.loc[rows] for each in schemes}
    if VERBNET_GROUP not in asked and groups and not (inferred[VERBNET_GROUP] & ~inferred[VERBNET]).any():
        del inferred[VERBNET_GROUP]  # the count for the roles covers them
    if groups:
        subcorpus = subcorpus.recording({"grouping": groups.grouping(rows).value})
    return replace(
        subcorpus,
        inferred={each.name: int(marks.sum()) for each, marks in inferred.items()},
        ungrouped=groups.ungrouped(rows) if groups else (),
    )


def _animacy(graph: Graph) -> Column:
    """The column `animate`. A user's own serves if it says yes and no."""
    flags = features.truth_values(graph.column("animate"))
    return graph.ours("animate") if flags is None else flags


def _noting_guessed_core(corpus: Corpus) -> Provenance:
    """Without FrameNet's frames or a PropBank label, only an element's name says whether it is core."""
    graph = corpus._graph
    is_guessed = graph.arguments[FRAMENET.name].notna() & graph.arguments[PROPBANK.name].isna()
    if not (is_guessed.any() and tables.missing(graph.column("core_type")).all()):
        return corpus.provenance
    notice = (
        "FrameNet's frames were not read, so only the names of the elements say which are core, and some adjuncts are"
        " counted. Read the frames with the corpus."
    )
    return replace(corpus.provenance, notices=(*corpus.provenance.notices, notice))


def _names(schemes: tuple[Scheme, ...]) -> tuple[str, ...]:
    return tuple(each.name for each in schemes)


def _labelled(subcorpus: Subcorpus, needed: Mapping[str, pd.Series]) -> Subcorpus:
    """Keep the rows that pass every mask. `needed` maps the reason for leaving rows out to the mask."""
    eligible = subcorpus.frame["proposition"].value_counts()
    for reason, mask in needed.items():
        subcorpus = subcorpus.keep(mask.loc[subcorpus.frame.index], reason)
    if subcorpus.settings["complete_only"]:
        proposition = subcorpus.frame["proposition"]
        whole = proposition.map(proposition.value_counts()) == proposition.map(eligible)
        subcorpus = subcorpus.keep(whole, "in a proposition that is only partly labelled")
    if subcorpus.frame.empty:
        raise NoDataError(f"no argument is left to count: {subcorpus.population}")
    return subcorpus


def _unpooled(schemes: tuple[Scheme, ...], names: list[str]) -> dict[Scheme, str]:
    """The schemes to count apart, each with the column that its labels hold within."""
    by_name, unpooled = {each.name: each for each in schemes}, {}
    for name in names:
        if name not in by_name:
            raise RoleAlignError(f"unpooled names schemes that are counted here ({', '.join(by_name)}), not {name!r}")
        if (within := by_name[name].within) is None:
            raise RoleAlignError(f"{by_name[name].title} labels hold everywhere, so there is nothing to unpool")
        unpooled[by_name[name]] = within
    return unpooled


def _filter(subcorpus: Subcorpus) -> Subcorpus:
    settings, frame = subcorpus.settings, subcorpus.frame
    if {"sections", "exclude_sections"} & set(settings) and frame["section"].isna().all():
        raise RoleAlignError("the corpus has no numbered sections; filter by split instead")
    if "sections" in settings:
        subcorpus = subcorpus.keep(frame["section"].isin(settings["sections"]), "in other sections")
    if "exclude_sections" in settings:
        excluded = subcorpus.frame["section"].isin(settings["exclude_sections"])
        subcorpus = subcorpus.keep(~excluded, "in excluded sections")
    if "split" in settings:
        for name in set(settings["split"]) - set(splits := frame["split"].dropna().unique()):
            raise unknown("split", name, splits)
        subcorpus = subcorpus.keep(subcorpus.frame["split"].isin(settings["split"]), "in other splits")
    if "pos" in settings:
        for name in set(settings["pos"]) - (kinds := {*frame["pos"].dropna().unique(), *PARTS_OF_SPEECH}):
            raise unknown("part of speech", name, kinds)
        subcorpus = subcorpus.having("pos", "part of speech for the predicate")
        subcorpus = subcorpus.keep(subcorpus.frame["pos"].isin(settings["pos"]), "of other parts of speech")
    if "exclude_lemmas" in settings:
        excluded = subcorpus.frame["lemma"].isin(settings["exclude_lemmas"])
        subcorpus = subcorpus.keep(~excluded, "of excluded predicates")
    return subcorpus.keep(subcorpus.frame["core"], "not core") if settings["core_only"] else subcorpus

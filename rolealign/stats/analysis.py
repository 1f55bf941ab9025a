"""What every analysis takes and gives: its keywords, its population and its result."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypedDict

import pandas as pd

from rolealign.base.errors import RoleAlignError, as_names, unknown
from rolealign.base.wording import counted, listed
from rolealign.corpus import Corpus
from rolealign.graph.graph import Graph
from rolealign.graph.provenance import Provenance
from rolealign.graph.schemes import VERBNET
from rolealign.labels import verbnet_role
from rolealign.methods.resampling import RandomState, Resampling
from rolealign.methods.result import Result

# The keywords that every analysis takes, and the settings that a result records for them.


class Options(TypedDict, total=False):
    """The keywords that every analysis takes.

    Args:
        also: More schemes, to stand beside the first two. An argument counts if it has a label in every scheme.
        sections, exclude_sections: Wall Street Journal sections to count, or to leave out.
        split: The splits to count.
        pos: The parts of speech of the predicates to count, such as `verb`. By default all are counted.
        exclude_lemmas: Predicates to leave out, such as `be`.
        core_only: Leave out the arguments that their scheme calls adjuncts. It is on by default.
        annotated_only: Leave out mapped and predicted labels.
        complete_only: Count only propositions in which every argument is labelled.
        groups: `{group: [roles]}` or `{role: group}`, in place of the corpus's `verbnet_group`.
        unpooled: Schemes whose labels count apart for each frame, class or roleset that they hold within.
        animate, inanimate: Lists of words, to count only those in the analysis of animacy, and not the column.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> result = stats.inventories(Corpus.load("sample"), "framenet", unpooled="framenet")
        >>> "Giving.Theme" in result.distributions["framenet"].index
        True
    """

    also: str | Iterable[str] | None
    sections: int | Iterable[int] | None
    exclude_sections: int | Iterable[int] | None
    split: str | Iterable[str] | None
    pos: str | Iterable[str] | None
    exclude_lemmas: str | Iterable[str] | None
    core_only: bool
    annotated_only: bool
    complete_only: bool
    groups: Mapping[str, str | Iterable[str]] | None
    unpooled: str | Iterable[str] | None
    animate: Iterable[str] | None
    inanimate: Iterable[str] | None


class Settings(TypedDict, total=False):
    """How a result was made: the `Options` in force, each in one form, and what the analysis adds to them."""

    core_only: bool
    annotated_only: bool
    complete_only: bool
    sections: list[int]
    exclude_sections: list[int]
    split: list[str]
    pos: list[str]
    exclude_lemmas: list[str]
    also: list[str]
    groups: dict[str, str]
    unpooled: list[str]
    animate: list[str]
    inanimate: list[str]
    #: For each scheme that is pooled, the column that its labels hold within.
    pooled_across: dict[str, str]
    #: The same for each scheme that is not.
    apart_within: dict[str, str]
    #: The value of a `Grouping`.
    grouping: str
    resamples: int
    confidence: float
    unit: str
    random_state: int
    train: list[str]
    #: The column whose values are compared by `compare_groups`, and the sample size if the user set one.
    by: str
    size: int


def resampling_of(resamples: int, confidence: float, unit: str | None, random_state: RandomState) -> Resampling:
    """The keywords checked. With no resamples, an analysis gives no intervals."""
    return Resampling.checked(resamples, confidence, unit, random_state, fewest=20 if resamples else 0)


def settings_of(options: Options) -> Settings:
    """The options checked, each in one form: a flag, a list, or for `groups` a mapping from role to group."""
    for name in options:
        if name not in Options.__annotations__:
            raise unknown("option", name, Options.__annotations__)
    settings = Settings(core_only=True, annotated_only=False, complete_only=False)
    for flag in ("core_only", "annotated_only", "complete_only"):
        if options.get(flag) is not None:
            settings[flag] = bool(options[flag])
    for numbers in ("sections", "exclude_sections"):
        if options.get(numbers) is not None:
            settings[numbers] = _sections(numbers, as_names(options[numbers]))
    for names in ("also", "split", "pos", "exclude_lemmas", "unpooled", "animate", "inanimate"):
        if options.get(names) is not None:
            settings[names] = as_names(options[names])
    if options.get("groups") is not None:
        settings["groups"] = _groups(options["groups"])
    return settings


def _sections(option: str, given: list[str]) -> list[int]:
    if not all(section.isdecimal() for section in given):
        raise RoleAlignError(f"{option} must be whole numbers, such as 23 or range(2, 22)")
    return [int(section) for section in given]


def _groups(given: object) -> dict[str, str]:
    """Role to group, from either `{role: group}` or `{group: [roles]}`."""
    shapes = "groups must map each role to its group, or each group to a list of roles"
    if not isinstance(given, Mapping) or not all(isinstance(value, Iterable) for value in given.values()):
        raise RoleAlignError(shapes)
    groups: dict[str, str] = {}
    for key, value in given.items():
        for role, group in [(key, value)] if isinstance(value, str) else [(role, key) for role in value]:
            if groups.setdefault(verbnet_role(str(role)), str(group)) != str(group):
                raise RoleAlignError(f"the role {role!r} is in two groups; keep it in one")
    return groups


# What an analysis counted, and what it says when it has nothing to count.


SUPPLIERS = {
    "verbnet_class": VERBNET.label_files,
    "lemma": "PropBank instances (prop.txt), SemLink tokens (1.2.2c.okay) or a table with a lemma column",
    "function": "trees (.mrg), dependencies (.conllu) or SPR1.0 (protoroles_eng_pb.tar.gz)",
    "position": "PropBank instances (prop.txt) or a table with a position column",
    "deprel": "a CoNLL-U file (.conllu) of the same sentences",
    "text": "trees (.mrg) or dependencies (.conllu)",
    "spr": "SPR1.0 (protoroles_eng_pb.tar.gz), SPR2 or a table with columns such as spr_volition",
}


class NoDataError(RoleAlignError):
    """An analysis has nothing to count. A comparison notes the reason and goes on to the next."""


def graph_of(corpus: Corpus) -> Graph:
    if not isinstance(corpus, Corpus):
        raise RoleAlignError(f"expected a Corpus, not a {type(corpus).__name__}; Corpus.from_frame takes a table")
    return corpus._graph


def lacking(what: str, column: str) -> NoDataError:
    return NoDataError(f"no argument counted has {what}; to supply it, add {SUPPLIERS[column]}")


@dataclass(frozen=True)
class Population:
    """How many of the corpus's arguments an analysis counted.

    Attributes:
        total: The number of arguments in the corpus.
        left_out: The number left out for each reason. An argument is under the first reason that applies.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> print(stats.inventories(Corpus.load("sample")).population)
        254 of 359 arguments. Left out: 43 not core; 62 with no VerbNet label.
    """

    total: int
    left_out: Mapping[str, int] = field(default_factory=dict)

    @property
    def used(self) -> int:
        """The number of arguments counted."""
        return self.total - sum(self.left_out.values())

    def __str__(self) -> str:
        reasons = "; ".join(f"{count:,} {reason}" for reason, count in self.left_out.items())
        return f"{self.used:,} of {self.total:,} arguments." + (f" Left out: {reasons}." if reasons else "")


@dataclass(frozen=True)
class Predicates:
    """Which predicates the counted arguments belong to.

    Attributes:
        by_pos: The number of propositions for each part of speech, with `unknown` for those that have none.
        be: How many propositions are of the English *be*.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> stats.inventories(Corpus.load("sample")).predicates.by_pos
        {'verb': 115}
    """

    by_pos: Mapping[str, int]
    be: int

    def __str__(self) -> str:
        def kind(pos: str, count: int) -> str:
            if pos in ("verb", "noun", "adjective"):
                return f"{counted(count, 'use')} of {pos}s"
            words = {"other": "other words", "unknown": "words of unknown part of speech"}.get(
                pos, f"words tagged {pos}"
            )
            return f"{counted(count, 'use')} of {words}"

        kinds = listed([kind(pos, count) for pos, count in self.by_pos.items()])
        return f"The predicates counted are {kinds}." + (
            f" Forms of “be” make up {self.be:,} of the total." if self.be else ""
        )


def predicates_of(frame: pd.DataFrame) -> Predicates:
    clauses = frame.loc[~frame["proposition"].duplicated(), ["pos", "lemma"]]
    counts = clauses["pos"].value_counts(dropna=False)
    by_pos = {"unknown" if pd.isna(pos) else str(pos): int(n) for pos, n in zip(counts.index, counts, strict=True) if n}
    return Predicates(by_pos, int(clauses["lemma"].isin(["be"]).sum()))


# What the result of every analysis carries.


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(Result):
    """What the result of every analysis has.

    Attributes:
        schemes: The schemes counted. `verbnet_group` comes last if `verbnet` was asked for without it.
        population: How many arguments were counted, and why the others were not.
        predicates: The parts of speech of their predicates.
        provenance: The resources behind the corpus, and what was done to it.
        settings: The options in force, whose groups were counted, and which labels were pooled.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> result = stats.inventories(Corpus.load("sample"), "propbank", "verbnet")
        >>> result.schemes, result.settings["grouping"]
        (('propbank', 'verbnet', 'verbnet_group'), 'paper')
    """

    _page_maker = "rolealign.report.comparison:page"

    schemes: tuple[str, ...]
    population: Population
    predicates: Predicates
    provenance: Provenance
    settings: Settings

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {', '.join(self.schemes)}: {self.population.used:,} arguments>"

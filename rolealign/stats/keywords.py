"""The keywords that every analysis takes, and the settings that a result records for them."""

from collections.abc import Iterable, Mapping
from typing import TypedDict

from rolealign.errors import RoleAlignError, as_names, unknown
from rolealign.labels import verbnet_role
from rolealign.methods.resampling import RandomState, Resampling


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
        animate, inanimate: Other lists of pronouns. The default lists are used for English alone.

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

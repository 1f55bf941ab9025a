"""Role schemes, and the sources that a label can have."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from rolealign import labels


class Source(StrEnum):
    """How a label came about, from the surest to the least sure. A surer label is shown over a less sure one."""

    ANNOTATED = "annotated"
    MAPPED = "mapped"
    PREDICTED = "predicted"

    @property
    def rank(self) -> int:
        return list(Source).index(self)

    @property
    def inferred(self) -> bool:
        return self is not Source.ANNOTATED


ROLESET = "roleset"
INFERRED = tuple(source for source in Source if source.inferred)
#: What a conversion says about each label, in the columns `<scheme>_reason` and so on.
EXPLANATIONS = ("reason", "candidates", "map", "confidence", "caveat")


def source_column(column: str) -> str:
    """The column that holds the `Source` of each value of `column`."""
    return f"{column}_source"


def described_column(column: str) -> str | None:
    """The column whose labels `column` explains, if it is named like `verbnet_source` or `verbnet_reason`."""
    described, _, aspect = column.rpartition("_")
    return described if described and aspect in ("source", *EXPLANATIONS) else None


@dataclass(frozen=True)
class Scheme:
    """A set of role labels, which fill the column of its name.

    Attributes:
        name: The column of `Corpus.to_frame`.
        title: The name in a sentence.
        within: The column that names the unit within which a label has its meaning, such as the frame.
        groups: The scheme whose labels this one puts into groups.
        spell: Gives the one spelling of a label, or raises ValueError with what it expects.
        adjuncts: The labels that are not core. One that ends in `*` stands for all that begin like it.
        core: If given, the only labels that are core.
        inventory: The labels that are known to exist, even where a corpus does not use them.
        group_of: The group of each label of the scheme `groups`.
        frame_specific: Each frame has labels of its own, so what one verb shows says nothing of another.
        sense: The column that holds a predicate's sense when these labels are scored.
        in_semlink: It is one of the schemes that SemLink and the frame files link. Those maps cover only core roles,
            and their spellings and versions have to be reconciled.
        mapped_from: The schemes from which published maps lead to this one, the best first.
        map_files: The files that hold those maps.
        label_files: The files that hold annotated labels.

    Examples:
        >>> from rolealign import Corpus
        >>> scheme = Corpus.load("sample").scheme("verbnet")
        >>> scheme.title, scheme.within, scheme.spell("co_theme")
        ('VerbNet', 'verbnet_class', 'Co-Theme')
    """

    name: str
    title: str
    within: str | None = None
    groups: "Scheme | None" = None
    spell: Callable[[str], str | None] = field(default=str, repr=False)
    adjuncts: tuple[str, ...] = ()
    core: tuple[str, ...] = field(default=(), repr=False)
    inventory: Collection[str] = field(default=(), repr=False, compare=False)
    group_of: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)
    frame_specific: bool = field(default=False, repr=False)
    sense: str = field(default=ROLESET, repr=False)
    in_semlink: bool = field(default=False, repr=False)
    mapped_from: tuple[str, ...] = field(default=(), repr=False)
    map_files: str = field(default="", repr=False)
    label_files: str = field(default="", repr=False)

    @property
    def source_column(self) -> str:
        return source_column(self.name)

    @property
    def ungrouped(self) -> "Scheme":
        """The scheme whose labels are annotated or inferred. Groups only follow from those."""
        return self.groups or self

    def explanation(self, aspect: str) -> str:
        """The column for one of `EXPLANATIONS`."""
        return f"{self.name}_{aspect}"

    @property
    def has_adjuncts(self) -> bool:
        return bool(self.adjuncts or self.core)

    def is_adjunct(self, label: str) -> bool:
        if self.core:
            return label not in self.core
        prefixes = tuple(name.removesuffix("*") for name in self.adjuncts if name.endswith("*"))
        return label in self.adjuncts or label.startswith(prefixes)


@dataclass(frozen=True)
class Declaration:
    """What a user has said of a scheme of their own. It is stored with the layer that `add_scheme` makes."""

    name: str
    within: str | None = None
    adjuncts: tuple[str, ...] = ()

    @property
    def scheme(self) -> Scheme:
        return Scheme(self.name, self.name, self.within, adjuncts=self.adjuncts, sense=self.within or ROLESET)


def _propbank_role(text: str) -> str:
    label = labels.propbank_label(text)
    if not label or label.part:
        raise ValueError("a PropBank label such as ARG0 or ARGM-TMP")
    return label.role


PROPBANK = Scheme(
    "propbank",
    "PropBank",
    within=ROLESET,
    spell=_propbank_role,
    adjuncts=("ARGM*", "ARGL"),
    inventory=labels.CORE_LABELS,
    in_semlink=True,
    mapped_from=("verbnet", "framenet"),
    map_files="vnpbMappings, pb-vn2.json or the PropBank frames",
    label_files="PropBank instances (prop.txt, .prop files) or Universal Propositions (.conllu)",
)
VERBNET = Scheme(
    "verbnet",
    "VerbNet",
    within="verbnet_class",
    spell=lambda text: labels.verbnet_role(text) or None,
    inventory=labels.VERBNET_GROUPS.keys(),
    in_semlink=True,
    mapped_from=("propbank",),
    map_files=PROPBANK.map_files,
    label_files="SemLink's token file (1.2.2c.okay), or a PropBank–VerbNet map (vnpbMappings, pb-vn2.json)",
)
VERBNET_GROUP = Scheme(
    "verbnet_group",
    "VerbNet group",
    groups=VERBNET,
    inventory=set(labels.VERBNET_GROUPS.values()),
    group_of=labels.VERBNET_GROUPS,
    in_semlink=True,
    label_files=VERBNET.label_files,
)
FRAMENET = Scheme(
    "framenet",
    "FrameNet",
    within="framenet_frame",
    # FrameNet decides frame by frame what is core. Where its frames were not read, these elements are taken for
    # adjuncts, since they are peripheral or extra-thematic in most frames.
    adjuncts=(
        *("Time", "Duration", "Frequency", "Iteration", "Place", "Manner", "Means", "Degree"),
        *("Purpose", "Explanation", "Circumstances", "Concessive", "Depictive"),
    ),
    frame_specific=True,
    sense="framenet_frame",
    in_semlink=True,
    mapped_from=("propbank", "verbnet"),
    map_files="VN-FNRoleMapping.txt with VNC-FNF.s, or the PropBank 3.4 frames",
    label_files="FrameNet's full texts, or SemLink's token file (1.2.2c.okay)",
)
#: The core types of the elements that are no adjuncts in their frame.
CORE_TYPES = ("Core", "Core-Unexpressed")
ADJUNCT_TYPES = ("Peripheral", "Extra-Thematic")
#: A scheme that is listed here has its columns in every graph, and in the tables that readers fill.
BUILT_IN = {each.name: each for each in (PROPBANK, VERBNET, VERBNET_GROUP, FRAMENET)}
#: For each of those that is annotated or converted to, the column that its labels hold within.
WITHIN = {name: each.within for name, each in BUILT_IN.items() if each.within}


VERBATLAS = Scheme(
    "verbatlas",
    "VerbAtlas",
    within="verbatlas_frame",
    adjuncts=("Time", "Modal", "Negation", "Adverbial"),
    inventory=labels.VERBATLAS_ROLES,
    mapped_from=("propbank",),
    map_files="pb2va.tsv with VA_frame_info.tsv",
)
AMR = Scheme("amr_role", "AMR", core=(*labels.CORE_LABELS, *labels.UMR_PARTICIPANTS))
#: Schemes that we have declared as a user would. A graph has their columns only if it has their labels.
DECLARED = {each.name: each for each in (VERBATLAS, AMR)}


def scheme(name: str) -> Scheme:
    """One of our schemes, or else a bare one of this name. `Graph.scheme` knows what a user has declared too."""
    return BUILT_IN.get(name) or DECLARED.get(name) or Scheme(name, name)

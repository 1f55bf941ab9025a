"""Role schemes, and the sources that a label can have."""

from collections.abc import Callable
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

    @property
    def source_column(self) -> str:
        return source_column(self.name)

    def explanation(self, aspect: str) -> str:
        """The column for one of `EXPLANATIONS`."""
        return f"{self.name}_{aspect}"


def _propbank_role(text: str) -> str:
    if not (label := labels.propbank_label(text)) or label.part:
        raise ValueError("a PropBank label such as ARG0 or ARGM-TMP")
    return label.role


PROPBANK = Scheme("propbank", "PropBank", within="roleset", spell=_propbank_role)
VERBNET = Scheme("verbnet", "VerbNet", within="verbnet_class", spell=lambda text: labels.verbnet_role(text) or None)
VERBNET_GROUP = Scheme("verbnet_group", "VerbNet group", groups=VERBNET)
FRAMENET = Scheme("framenet", "FrameNet", within="framenet_frame")
BUILT_IN = {each.name: each for each in (PROPBANK, VERBNET, VERBNET_GROUP, FRAMENET)}
#: For each scheme that is annotated or converted to, the column that its labels hold within.
WITHIN = {name: each.within for name, each in BUILT_IN.items() if each.within}


def scheme(name: str) -> Scheme:
    """A built-in scheme, or else one of the user's own."""
    return BUILT_IN.get(name) or Scheme(name, name)

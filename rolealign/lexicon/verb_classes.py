"""VerbNet's classes as typed entries, with their members, frames and restrictions."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rolealign import labels
from rolealign.base import markup

# VerbNet's restrictions on a role or a phrase, such as `+animate | +organization`.


_SIGNS = {"and": " & ", "or": " | "}


@dataclass(frozen=True)
class Feature:
    """One restriction.

    Attributes:
        name: Such as `animate` or `that_comp`.
        positive: True for `+animate`, and false for `-animate`.

    Examples:
        >>> from rolealign.lexicon import Feature
        >>> print(Feature("animate", False))
        -animate
    """

    name: str
    positive: bool = True

    def __str__(self) -> str:
        return f"{'+' if self.positive else '-'}{self.name}"


@dataclass(frozen=True)
class Restriction:
    """Features of which all must hold, or at least one. It is false as a truth value if it restricts nothing.

    Attributes:
        parts: Features, and further restrictions.
        logic: `and` or `or`.

    Examples:
        >>> from rolealign.lexicon import Feature, Restriction
        >>> either = Restriction((Feature("animate"), Feature("organization")), "or")
        >>> print(either)
        +animate | +organization
        >>> either.requires(Feature("animate")), either.requires(Feature("animate"), Feature("organization"))
        (False, True)
    """

    parts: tuple["Feature | Restriction", ...] = ()
    logic: Literal["and", "or"] = "and"

    @property
    def features(self) -> tuple[Feature, ...]:
        """Every feature that is named, at any depth."""
        return tuple(each for part in self.parts for each in ((part,) if isinstance(part, Feature) else part.features))

    def requires(self, *features: Feature) -> bool:
        """Whether everything that meets this restriction has at least one of `features`.

        Args:
            features: The alternatives.

        Examples:
            >>> from rolealign.lexicon import Feature, Restriction
            >>> Restriction((Feature("animate"), Feature("region", False))).requires(Feature("animate"))
            True
        """
        met = [part in features if isinstance(part, Feature) else part.requires(*features) for part in self.parts]
        return bool(met) and (any(met) if self.logic == "and" else all(met))

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __str__(self) -> str:
        return _SIGNS[self.logic].join(str(part) if isinstance(part, Feature) else f"({part})" for part in self.parts)


def feature(name: str, sign: str | None) -> Feature:
    """A feature as a file states it, with a name that cannot be mistaken for logic."""
    return Feature(re.sub(r"[\s&|()]+", "_", name), sign != "-")


def _parsed(tokens: Iterator[str]) -> Restriction:
    parts: list[Feature | Restriction] = []
    either = False
    for token in tokens:
        if token == ")":
            break
        if token in "&|":
            either = token == "|"
        else:
            parts.append(_parsed(tokens) if token == "(" else Feature(token[1:], token[0] == "+"))
    return Restriction(tuple(parts), "or" if either else "and")


def parse_restriction(text: str | None) -> Restriction:
    """The restriction that prints as `text`."""
    return _parsed(iter(re.findall(r"[()]|[^\s()]+", text or "")))


# VerbNet's classes as typed entries, with their members, syntactic frames and semantics.


@dataclass(frozen=True)
class Member:
    """A verb of a class.

    Attributes:
        lemma: The verb.
        wordnet: Its WordNet sense keys. A `?` before one means that VerbNet is unsure of it.
        senses: Its sense groupings in OntoNotes, which are not rolesets.
        features: What sets it apart within the class, such as `+speed`.
        key: Its `verbnet_key`, from VerbNet 3.4 on.

    Examples:
        >>> from rolealign import Corpus
        >>> Corpus.load("sample").lexicon.classes["13.1-1"].verbs[0].lemma
        'give'
    """

    lemma: str
    wordnet: tuple[str, ...] = ()
    senses: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    key: str | None = None


@dataclass(frozen=True)
class Slot:
    """One place in a frame's syntax.

    Attributes:
        category: `NP`, `VERB`, `PREP`, `LEX`, `ADV`, `ADJ` or `VP`.
        value: As the file has it: a role for a phrase, and words for `PREP` and `LEX`.
        restrictions: What it must mean. For a preposition that is its kind, such as `+src`.
        syntactic_restrictions: What form it must have, such as `+that_comp`.

    Examples:
        >>> from rolealign.lexicon import Slot
        >>> Slot("PREP", "to | into").words, Slot("NP", "?Goal").role
        (('to', 'into'), 'Goal')
    """

    category: str
    value: str | None = None
    restrictions: Restriction = field(default_factory=Restriction)
    syntactic_restrictions: Restriction = field(default_factory=Restriction)

    @property
    def role(self) -> str | None:
        """The thematic role of a phrase."""
        return labels.verbnet_role(self.value) if self.value and self.category not in ("PREP", "LEX") else None

    @property
    def words(self) -> tuple[str, ...]:
        """The words of which one must stand here."""
        if self.role or not self.value:
            return ()
        alternatives = self.value.split("|") if "|" in self.value or self.category == "LEX" else self.value.split()
        return tuple(dict.fromkeys(word for each in alternatives if (word := each.strip(" ?").replace("_", " "))))

    def __str__(self) -> str:
        limits = "".join(f"[{each}]" for each in (self.restrictions, self.syntactic_restrictions) if each)
        if self.category == "PREP":
            return f"{{{'/'.join(self.words)}}}{limits}" if self.words else f"PREP{limits}"
        return f"{self.value or ('V' if self.category == 'VERB' else self.category)}{limits}"


class Term(NamedTuple):
    """An argument of a semantic predicate. Its `type` is `Event`, `ThemRole`, `Constant` or the like.

    Examples:
        >>> from rolealign.lexicon import Term
        >>> Term("ThemRole", "Agent").value
        'Agent'
    """

    type: str | None
    value: str | None


@dataclass(frozen=True)
class Predicate:
    """One statement of a frame's semantics.

    Attributes:
        name: Such as `has_possession`.
        arguments: Each with its `type` and `value`. A `?` before a role means that the frame does not express it.
        negated: Whether the statement is denied.
        modality: Any other mark on it. VerbNet 3.3 has `?` for what may be so, and `intent`.

    Examples:
        >>> from rolealign.lexicon import Predicate, Term
        >>> print(Predicate("alive", (Term("Event", "e2"), Term("ThemRole", "Patient")), negated=True))
        ¬alive(e2, Patient)
    """

    name: str
    arguments: tuple[Term, ...] = ()
    negated: bool = False
    modality: str | None = None

    def __str__(self) -> str:
        mark = "¬" if self.negated else re.sub(r"(\w)$", r"\1:", self.modality or "")
        return f"{mark}{self.name}({', '.join(term.value or '_' for term in self.arguments)})"


@dataclass(frozen=True)
class Frame:
    """A way in which the verbs of a class are used.

    Attributes:
        verbnet_class: The class that states it. Its subclasses inherit it.
        number: Its place among that class's frames, from 1.
        primary: Its main description, such as `NP V NP PP.recipient`.
        secondary: Its other description, such as `Dative`.
        syntax: Its slots, in the order of the sentence.
        semantics: The statements that hold together.
        examples: VerbNet's sentences.

    Examples:
        >>> from rolealign import Corpus
        >>> print(Corpus.load("sample").lexicon.classes["give-13.1-1"].frames[0])
        Agent V Theme {to} Recipient
    """

    verbnet_class: str
    number: int
    primary: str | None
    secondary: str | None
    syntax: tuple[Slot, ...]
    semantics: tuple[Predicate, ...]
    examples: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join(map(str, self.syntax))

    def _repr_html_(self) -> str:
        return markup.for_notebook("frames", entries=[self])


@dataclass(frozen=True)
class VerbClass:
    """A VerbNet class or subclass.

    Attributes:
        id: Its number, such as `13.1-1`.
        name: Such as `give-13.1-1`.
        parent: The number of the class that it is a subclass of.
        members: The lemmas that it lists, without those of its subclasses.
        roles: Its roles, with those that it inherits.
        version: The release of VerbNet. It ends in `?` if the files have the marks of several.
        version_source: `stated` if you gave the version, and `guessed` if it was told from the files.
        restrictions: For each role, what can fill it. A subclass has its parent's unless it states its own.
        frames: Its frames, first those that it inherits.
        verbs: Its members, with their features and WordNet keys.
        subclasses: The numbers of its direct subclasses.
        features: The features by which VerbNet 3.4 tells a subclass's members apart.

    Examples:
        >>> from rolealign import Corpus
        >>> give = Corpus.load("sample").lexicon.classes["give-13.1-1"]
        >>> give.roles
        ('Agent', 'Theme', 'Recipient')
        >>> print(give.restrictions["Agent"])
        +animate | +organization
    """

    id: str
    name: str
    parent: str | None
    members: tuple[str, ...]
    roles: tuple[str, ...]
    version: str
    version_source: str = field(default="guessed", compare=False)
    restrictions: Mapping[str, Restriction] = field(default_factory=dict, compare=False, repr=False)
    frames: tuple[Frame, ...] = field(default=(), compare=False, repr=False)
    verbs: tuple[Member, ...] = field(default=(), compare=False, repr=False)
    subclasses: tuple[str, ...] = field(default=(), compare=False, repr=False)
    features: tuple[str, ...] = field(default=(), compare=False, repr=False)

    def _repr_html_(self) -> str:
        return markup.for_notebook("verb_class", entry=self)


def features(text: str | None) -> tuple[str, ...]:
    """`+speed +manner; result: +dry` has three. A feature that has a name and values is kept whole."""
    parts = [part.strip() for part in (text or "").split(";")]
    feature_texts = [each for part in parts for each in ([part] if ":" in part else re.findall(r"[+-]?[^\s+,]+", part))]
    return tuple(dict.fromkeys(feature_texts))

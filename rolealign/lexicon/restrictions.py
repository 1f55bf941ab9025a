"""VerbNet's restrictions on a role or a phrase, such as `+animate | +organization`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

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


def parse(text: str | None) -> Restriction:
    """The restriction that prints as `text`."""
    return _parsed(iter(re.findall(r"[()]|[^\s()]+", text or "")))

"""The variants of an alternation, as a user describes them or as `english.toml` does."""

import tomllib
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from rolealign.base.errors import RoleAlignError, unknown
from rolealign.graph import selection
from rolealign.graph.graph import Graph
from rolealign.graph.languages import Patterns
from rolealign.graph.selection import Where

#: For each variant its slots, and perhaps under `WITHOUT` the arguments that it must not have.
Described = Mapping[str, Mapping[str, Where | Sequence[Where]]]
WITHOUT = "without"
_SCHEMES = ("propbank", "verbnet")
_SHAPE = "{'to': {'recipient': {'marker': 'to'}, 'theme': {'function': 'object'}}, 'double object': {…}}"


class Variant(NamedTuple):
    name: str
    slots: Mapping[str, Where]
    without: Sequence[Where]


class Definition(NamedTuple):
    """What is looked for: the `variants`, with these `verbs` or with any, but not in their `other_senses`."""

    variants: Sequence[Variant]
    verbs: Sequence[str] | None = None
    other_senses: Collection[str] = ()
    english: bool = False


def _variant(name: str, described: object) -> Variant:
    if not isinstance(described, Mapping) or not all(isinstance(key, str) for key in (name, *described)):
        raise RoleAlignError(f"give each variant a name, and its slots by their names, as in {_SHAPE}")
    slots = {slot: where for slot, where in described.items() if slot != WITHOUT}
    if not slots:
        raise RoleAlignError(f"the variant {name!r} has no slot; describe at least one argument that it has")
    for slot, where in slots.items():
        if not isinstance(where, Mapping):
            raise RoleAlignError(f"the slot {slot!r} of {name!r} needs a dictionary of conditions, as in {_SHAPE}")
    return Variant(name, slots, selection.descriptions(described.get(WITHOUT, ())))


def _checked(described: Described) -> list[Variant]:
    if not isinstance(described, Mapping) or len(described) < 2:
        raise RoleAlignError(f"an alternation is one of {', '.join(_shipped())}, or two or more variants like {_SHAPE}")
    return [_variant(name, slots) for name, slots in described.items()]


@cache
def _shipped() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("english.toml").read_text(encoding="utf-8"))


def _by_name(name: str, graph: Graph) -> Definition:
    """A shipped alternation, in the corpus's own scheme."""
    if name not in _shipped():
        raise unknown("alternation", name, _shipped())
    scheme = next((each for each in _SCHEMES if each in graph.schemes), None)
    if scheme is None:
        raise RoleAlignError(f"the {name} alternation needs PropBank or VerbNet roles; describe the variants in yours")

    def in_scheme(where: dict[str, Any]) -> Where:
        others = {column: value for column, value in where.items() if column != "roles"}
        return {scheme: where["roles"][scheme], **others} if "roles" in where else others

    entry = _shipped()[name]
    variants = _checked(entry["variants"])
    in_corpus = [
        each._replace(slots={slot: in_scheme(dict(where)) for slot, where in each.slots.items()}) for each in variants
    ]
    return Definition(in_corpus, entry.get("verbs"), Patterns(entry.get("other_senses", ())), english=True)


def defined(alternation: str | Described, graph: Graph) -> Definition:
    if not len(graph.arguments):
        raise RoleAlignError("the corpus has no arguments")
    return _by_name(alternation, graph) if isinstance(alternation, str) else Definition(_checked(alternation))

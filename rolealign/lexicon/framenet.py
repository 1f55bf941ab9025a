"""FrameNet's frames, elements, lexical units and relations, by their names."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from rolealign.graph.graph import Graph, annotated
from rolealign.graph.schemes import CORE_TYPES, FRAMENET
from rolealign.graph.tables import records

#: Under these relations, a child's element is a kind of its parent's, or the same one seen from another side.
_HANDING_DOWN = ("Inheritance", "Using", "Perspective_on", "Causative_of", "Inchoative_of")


def annotated_elements(graph: Graph) -> int:
    """How many arguments have a frame element that an annotator chose."""
    return int(annotated(graph.arguments, FRAMENET.name).count())


class FrameElement(NamedTuple):
    name: str
    core_type: str
    definition: str | None

    @property
    def is_core(self) -> bool:
        return self.core_type in CORE_TYPES


class LexicalUnit(NamedTuple):
    name: str
    lemma: str
    pos: str
    frame: str
    definition: str | None


class FrameNet:
    """What a graph's tables hold of FrameNet. It is false if they have no frame."""

    def __init__(self, tables: Mapping[str, pd.DataFrame]) -> None:
        self._tables = tables

    def __bool__(self) -> bool:
        return len(self._tables["framenet_frames"]) > 0

    @cached_property
    def definitions(self) -> dict[str, str | None]:
        """Every frame, with its definition."""
        return dict(records(self._tables["framenet_frames"], "framenet_frame", "definition"))  # type: ignore[arg-type]

    @cached_property
    def elements(self) -> dict[str, list[FrameElement]]:
        """The elements of each frame. Of a frame that was read twice, each is there once."""
        by_frame: dict[str, dict[str, FrameElement]] = {frame: {} for frame in self.definitions}
        columns = ("framenet_frame", "framenet", "core_type", "definition")
        for frame, name, *described in records(self._tables["frame_elements"], *columns):
            by_frame.setdefault(frame, {}).setdefault(name, FrameElement(name, *described))
        return {frame: list(elements.values()) for frame, elements in by_frame.items()}

    @cached_property
    def units(self) -> list[LexicalUnit]:
        columns = ("lexical_unit", "lemma", "pos", "framenet_frame", "definition")
        return list(dict.fromkeys(map(LexicalUnit._make, records(self._tables["lexical_units"], *columns))))

    @cached_property
    def _units_by_word(self) -> dict[str, list[LexicalUnit]]:
        units = defaultdict(list)
        for unit in self.units:
            for word in dict.fromkeys(unit.lemma.lower().split("_")):
                units[word].append(unit)
        return dict(units)

    def units_with(self, word: str) -> list[LexicalUnit]:
        """The lexical units that are this word, or that have it among theirs, as *give up* has *give*."""
        return self._units_by_word.get(word.lower(), [])

    @cached_property
    def neighbours(self) -> dict[str, set[str]]:
        """The frames that are in some relation with each frame."""
        neighbours = defaultdict(set)
        for parent, child in records(self._tables["frame_relations"], "parent", "child"):
            neighbours[parent].add(child)
            neighbours[child].add(parent)
        return neighbours

    @cached_property
    def _parents(self) -> dict[tuple[str, str], list[tuple[str, str]]]:
        parents = defaultdict(list)
        columns = ("relation", "child", "child_element", "parent", "parent_element")
        for relation, child, child_element, *parent in records(self._tables["element_relations"], *columns):
            if relation in _HANDING_DOWN:
                parents[child, child_element].append((parent[0], parent[1]))
        return dict(parents)

    def lineage(self, frame: str, element: str) -> list[tuple[str, str]]:
        """An element and those that it descends from, each with its frame. Giving's Donor is an Agent too."""
        line = [(frame, element)]
        for member in line:
            line += [parent for parent in self._parents.get(member, ()) if parent not in line]
        return line

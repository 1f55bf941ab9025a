"""What the lexicons say of a roleset beside a frame, and of a role beside a frame's elements."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from rolealign import labels
from rolealign.convert.features import Descriptions, stem, words_of
from rolealign.convert.routes import Case, Known, KnownArgument, Route
from rolealign.graph.graph import Graph
from rolealign.graph.schemes import FRAMENET, PROPBANK
from rolealign.graph.tables import records
from rolealign.lexicon.framenet import FrameNet
from rolealign.lexicon.maps import Maps
from rolealign.methods import Floats

#: The elements that each of PropBank's adjuncts usually is, the likeliest first. The others, such as modals and
#: negation, are no frame elements.
ADJUNCTS = {
    "ARGM-TMP": ("Time", "Duration", "Frequency", "Iteration", "Iterations", "Period_of_iterations"),
    "ARGM-LOC": ("Place", "Location", "Medium", "Area"),
    "ARGM-MNR": ("Manner", "Means", "Instrument", "Degree", "Depictive", "Speed"),
    "ARGM-PRP": ("Purpose", "Explanation", "Reason"),
    "ARGM-PNC": ("Purpose", "Explanation", "Reason"),
    "ARGM-CAU": ("Explanation", "Reason", "Cause"),
    "ARGM-EXT": ("Degree", "Difference", "Distance", "Extent"),
    "ARGM-DIR": ("Path", "Direction", "Goal", "Source"),
    "ARGM-GOL": ("Goal", "Beneficiary", "Recipient", "Addressee"),
    "ARGM-COM": ("Co_participant", "Co-participant", "Cotheme", "Co-theme"),
    "ARGM-PRD": ("Depictive", "Result", "Role"),
    "ARGM-ADV": ("Circumstances", "Concessive", "Event_description", "Depictive", "Condition"),
    "ARGM-ADJ": ("Descriptor", "Manner", "Type"),
}

_PARTS_OF_SPEECH = {"v": "verb", "n": "noun", "j": "adjective"}

#: The weight of each stem in a text, scaled to a length of 1.
_Vector = dict[str, float]
#: For each frame, the elements of each label in lower case.
_Links = dict[str, dict[str, set[str]]]


class _Element(NamedTuple):
    """A frame element with the stems of its name and its definition, and in lower case the names that it inherits."""

    name: str
    is_core: bool
    named: _Vector
    defined: _Vector
    lineage: set[str]


def by_kind(rows: Sequence[Mapping[str, float]]) -> dict[str, Floats]:
    """From the evidence for each candidate to the candidates' numbers for each kind of evidence."""
    return {kind: np.array([row[kind] for row in rows], dtype=float) for kind in (rows[0] if rows else ())}


def _stems(*texts: str | None) -> set[str]:
    return {stem(word) for text in texts for word in words_of(text or "")}


def _cosine(one: _Vector, other: _Vector) -> float:
    return sum(weight * other.get(word, 0) for word, weight in one.items())


class Likeness:
    """Compares PropBank's frame files in `graph` with FrameNet, by their words and by the `maps`."""

    def __init__(self, graph: Graph, maps: Maps, framenet: FrameNet) -> None:
        self._graph = graph
        self._maps = maps
        self._framenet = framenet
        self._route = Route(maps, PROPBANK, FRAMENET, from_lemma=False)
        self.descriptions = Descriptions(maps.names, [graph])
        for method in ("_vector", "links", "_of_elements", "of_role", "of_senses"):
            setattr(self, method, cache(getattr(self, method)))

    @cached_property
    def _rarity(self) -> dict[str, float]:
        """Each stem's inverse document frequency among the definitions and the descriptions."""
        texts = [
            *(each.definition for elements in self._framenet.elements.values() for each in elements if each.is_core),
            *(unit.definition for unit in self._framenet.units),
            *(text for roles in self.descriptions.roles.values() for text, _ in roles.values()),
        ]
        counts = Counter(word for text in texts for word in _stems(text))
        return {word: math.log(1 + len(texts) / count) for word, count in counts.items()}

    def _vector(self, *texts: str | None, without: str = "") -> _Vector:
        stems = sorted(_stems(*texts) - _stems(without))
        weights = {word: self._rarity.get(word, 0) for word in stems}
        length = math.hypot(*weights.values()) or 1
        return {word: weight / length for word, weight in weights.items()}

    @cached_property
    def evoked_by(self) -> dict[tuple[str, str | None], list[str]]:
        """The rolesets that each word evokes with each part of speech, as the noun *gift* does give.01."""
        rolesets = defaultdict(list)
        for roleset, alias, pos, label in records(self._graph.tables["aliases"], "roleset", "alias", "pos", "propbank"):
            if alias and not label:
                word = alias.lower().replace(" ", "_")
                rolesets[word, _PARTS_OF_SPEECH.get(pos)].append(self._maps.names.roleset(roleset))
        return dict(rolesets)

    @cached_property
    def aliases(self) -> dict[str, set[str]]:
        """The words that evoke each roleset."""
        aliases = defaultdict(set)
        for (word, _), rolesets in self.evoked_by.items():
            for roleset in rolesets:
                aliases[roleset].add(word)
        return aliases

    @cached_property
    def examples(self) -> Counter[str]:
        """How many examples the frame files have of each roleset."""
        return Counter(self._maps.names.roleset(name) for (name,) in records(self._graph.tables["examples"], "roleset"))

    def numbered(self, roleset: str) -> list[str]:
        """The labels that the frame files or the maps give a roleset."""
        entries = [*self._maps.verbnet.get(roleset, ()), *self._maps.framenet.get(roleset, ())]
        return sorted({*self.descriptions.roles.get(roleset, ()), *(label for each in entries for label in each.roles)})

    def links(self, roleset: str) -> tuple[_Links, _Links]:
        """The frames that a roleset is linked to directly, and those that it is linked to by way of VerbNet."""
        direct: _Links = defaultdict(lambda: defaultdict(set))
        indirect: _Links = defaultdict(lambda: defaultdict(set))
        for entry in self._maps.framenet.get(roleset, ()):
            of_frame = direct[entry.group or ""]
            for label, elements in entry.roles.items():
                of_frame[label].update(map(str.lower, elements))
        numbered = self.numbered(roleset)
        slots = tuple(KnownArgument(Known(propbank=label)) for label in numbered)
        case = Case(Known(lemma=labels.roleset_lemma(roleset), roleset=roleset), slots)
        for reading in self._route.by_way_of_verbnet(case):
            of_frame = indirect[reading.group or ""]
            for label, offer in zip(numbered, reading.offers, strict=True):
                of_frame[label].update(map(str.lower, offer.labels))
        return dict(direct), dict(indirect)

    def of_senses(self, roleset: str, frame: str) -> dict[str, float]:
        """What speaks for a roleset's evoking this frame."""
        direct, indirect = self.links(roleset)
        lemma = labels.roleset_lemma(roleset)
        rivals = [each for each in self._maps.senses.of(lemma.partition("_")[0]) if each != roleset]
        name = self.descriptions.names.get(roleset)
        roles = [text for text, _ in self.descriptions.roles.get(roleset, {}).values()]
        described = self._vector(name, *roles, without=lemma)
        core = [each for each in self._framenet.elements[frame] if each.is_core]
        return {
            "linked": frame in direct,
            "linked through VerbNet": frame in indirect,
            "neighbour is linked": not self._framenet.neighbours[frame].isdisjoint([*direct, *indirect]),
            "linked to another roleset": frame not in direct and any(frame in self.links(each)[0] for each in rivals),
            "like the frame's definition": _cosine(
                described, self._vector(frame, self._framenet.definitions[frame], *(each.name for each in core))
            ),
        }

    def _of_elements(self, frame: str) -> list[_Element]:
        described = []
        for element in self._framenet.elements[frame]:
            lineage = [name for _, name in self._framenet.lineage(frame, element.name)]
            definition = self._vector(element.definition, *lineage)
            described.append(
                _Element(
                    element.name, element.is_core, self._vector(element.name), definition, {*map(str.lower, lineage)}
                )
            )
        return described

    def of_role(self, roleset: str, label: str, frame: str) -> dict[str, Floats]:
        """What speaks for each element's being this role."""
        direct, indirect = self.links(roleset)
        in_frame = [links.get(frame, {}) for links in (direct, indirect)]
        linked = {name for links in in_frame for name in links.get(label, ())}
        taken = {name for links in in_frame for names in links.values() for name in names} - linked
        namesakes = {name for other, links in direct.items() if other != frame for name in links.get(label, ())}
        for entry in self._maps.verbnet.get(roleset, ()):
            namesakes.update(map(str.lower, entry.roles.get(label, ())))
        text, tag = self.descriptions.roles.get(roleset, {}).get(label, ("", None))
        description = self._vector(text)
        is_adjunct = PROPBANK.is_adjunct(label)
        usual = ADJUNCTS.get(label if is_adjunct else f"ARGM-{tag}", ())
        rows = [
            {
                "linked": element.name.lower() in linked,
                "linked to another label": element.name.lower() in taken,
                "named as in another link": not element.lineage.isdisjoint(namesakes),
                "like its name and definition": _cosine(description, element.named)
                + _cosine(description, element.defined),
                "likeliest for the adjunct": is_adjunct and element.name in usual[:1],
                "usual for the tag": element.name in usual,
                "core and numbered": element.is_core and not is_adjunct,
                "core and adjunct": element.is_core and is_adjunct,
            }
            for element in self._of_elements(frame)
        ]
        return by_kind(rows)

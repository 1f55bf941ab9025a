"""What a syntactic frame of VerbNet looks like in a corpus, and whether a clause's arguments fit it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rolealign import labels
from rolealign.lexicon.restrictions import Feature
from rolealign.lexicon.verb_classes import Frame, Slot

_ANY = frozenset(labels.FUNCTIONS)
_SUBJECT, _OBJECT, _OBLIQUE, _OTHER = (frozenset([name]) for name in ("subject", "object", "oblique", "other"))
_OBJECTS = frozenset(("object", "indirect_object"))
#: Roles whose phrases are predicates or measures, which a treebank need not call objects.
_PREDICATIVE = frozenset(("Attribute", "Predicate", "Result", "Extent", "Value", "Asset", "Duration", "Manner"))
#: The syntactic restrictions that leave a phrase a noun phrase. All others make it a clause or an adverb.
_NOMINAL = frozenset(("plural", "definite", "genitive", "refl"))
#: Words that VerbNet writes as `LEX` although they are a phrase's preposition.
_PREPOSITIONS = frozenset(("as", "at", "like", "of", "to"))


class Observed(NamedTuple):
    """An argument in a corpus. What is not known of it is None, and fits anything."""

    role: str
    function: str | None
    marker: str | None


class Place(NamedTuple):
    """A frame's slot for one role. Without `markers` it takes any preposition."""

    role: str
    functions: frozenset[str]
    markers: frozenset[str] = frozenset()
    optional: bool = False

    def takes(self, argument: Observed) -> bool:
        """Of a preposition like *out of*, the syntax gives one word or both."""
        if argument.role != self.role or (argument.function and argument.function not in self.functions):
            return False
        words = (argument.marker or "").replace("_", " ").lower().split()
        return not (self.markers and words) or any(set(words) & set(marker.split()) for marker in self.markers)

    def shown_by(self, argument: Observed) -> bool:
        """Whether the annotation itself shows the fit. Only a subject, which may be understood, needs no function."""
        known = bool(argument.function) or self.functions == _SUBJECT
        return known and (bool(argument.marker) or not self.markers) and self.takes(argument)


class Shape(NamedTuple):
    """`plain` is false if the frame asks for more than roles, functions and markers show, such as an adverb."""

    places: frozenset[Place]
    plain: bool


def _is_nominal(slot: Slot) -> bool:
    marked = {feature.name for feature in slot.syntactic_restrictions.features if feature.positive}
    return slot.category == "NP" and marked <= _NOMINAL


def _is_predicative(slot: Slot) -> bool:
    return slot.role in _PREDICATIVE or Feature("state") in slot.restrictions.features


def _is_preposition(slot: Slot) -> bool:
    return slot.category == "PREP" or (slot.category == "LEX" and slot.value in _PREPOSITIONS)


def _phrases(slots: Sequence[Slot]) -> Iterator[tuple[Slot, Slot | None]]:
    """Each slot that has a role, with its preposition."""
    for before, slot in zip([None, *slots], slots, strict=False):
        if slot.role:
            yield slot, before if before and _is_preposition(before) else None


def _oblique(slot: Slot, preposition: Slot, role: str) -> Place:
    functions = _OBLIQUE if _is_nominal(slot) and not _is_predicative(slot) else _OBLIQUE | _OTHER
    markers = () if (preposition.value or "").startswith("?") else preposition.words
    return Place(role, functions, frozenset(word.lower() for word in markers))


def _after_the_verb(slot: Slot, role: str, *, first: bool) -> Place:
    if not _is_nominal(slot):
        return Place(role, _OTHER | _OBLIQUE if Feature("adv_loc") in slot.syntactic_restrictions.features else _OTHER)
    functions = _OBJECTS if first else _OBJECT
    return Place(role, functions | _OTHER if _is_predicative(slot) else functions)


def _asks_for_more(slot: Slot, following: Slot | None) -> bool:
    """Whether a slot is anything but an unrestricted phrase or its preposition."""
    if slot.role:
        return bool(slot.restrictions) or any(feature.positive for feature in slot.syntactic_restrictions.features)
    return not (_is_preposition(slot) and following and following.role)


def shape(frame: Frame, spelling: Callable[[str], str]) -> Shape:
    """`spelling` gives the name under which a role is compared."""
    verb = next((at for at, slot in enumerate(frame.syntax) if slot.category == "VERB"), 0)
    before, after = frame.syntax[:verb], frame.syntax[verb + 1 :]
    inverted = not (before and before[0].role)
    places, bare_phrases = list[Place](), 0
    for slots in (before, after):
        for slot, preposition in _phrases(slots):
            role = spelling(slot.role or "")
            if slots is before and not inverted:  # a second role there is inside the subject: `Theme and Co-Theme V`
                place = Place(role, _ANY if places else _SUBJECT)
            elif preposition:
                place = _oblique(slot, preposition, role)
            else:
                place = _after_the_verb(slot, role, first=not bare_phrases)
                place = place._replace(functions=place.functions | _SUBJECT | _OTHER) if inverted else place
                bare_phrases += 1
            places.append(place._replace(optional=(slot.value or "").startswith("?")))
    unseen = any(_asks_for_more(*pair) for slots in (before, after) for pair in zip_longest(slots, slots[1:]))
    return Shape(frozenset(places), len(before) == 1 and not inverted and not unseen)


def _passive(places: frozenset[Place]) -> list[Place]:
    """The subject may follow *by*, and an object becomes the subject; failing one, any other phrase does."""
    if all(place.functions == _SUBJECT for place in places):
        return []
    transitive = any("object" in place.functions for place in places)
    passive = []
    for place in places:
        if place.functions == _SUBJECT:
            passive.append(Place(place.role, _OBLIQUE | _OTHER, frozenset(["by"]), optional=True))
        elif "object" in place.functions or not transitive:
            passive.append(place._replace(functions=place.functions | _SUBJECT))
        else:
            passive.append(place)
    return passive


def _without_subject(place: Place, voice: str) -> Place:
    """The subject may be left unsaid, or be the noun that a participle modifies, whose function is `other`."""
    if "subject" not in place.functions:
        return place
    return place._replace(functions=place.functions | _OTHER, optional=place.optional or voice == "active")


def _covers(places: Sequence[Place], arguments: Sequence[Observed]) -> bool:
    needed = all(place.optional or any(map(place.takes, arguments)) for place in places)
    return needed and all(any(place.takes(argument) for place in places) for argument in arguments)


def fit(form: Shape, arguments: Sequence[Observed], voice: str | None) -> tuple[bool, bool]:
    """Whether a clause may be a use of a frame, and whether its annotation shows all that the frame asks for."""
    subjectless = all(argument.function != "subject" for argument in arguments)
    fits = shown = False
    for reading in [voice] if voice in ("active", "passive") else ["active", "passive"]:
        places = _passive(form.places) if reading == "passive" else [*form.places]
        if _covers([_without_subject(each, reading or "") for each in places] if subjectless else places, arguments):
            fits, shown = True, shown or all(any(place.shown_by(each) for place in places) for each in arguments)
    return fits, form.plain and shown

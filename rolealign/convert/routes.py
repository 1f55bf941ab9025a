"""The readings that the maps offer for a proposition, on the way to each scheme."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import NamedTuple

from rolealign.convert.cases import Case
from rolealign.lexicon.maps import Entry, Map, Maps
from rolealign.lexicon.spellings import SAME_FAMILY, distinct, kinship, kinship_in


class Offer(NamedTuple):
    """The labels that one reading allows an argument, and the map that gives them."""

    labels: tuple[str, ...] = ()
    map: Map | None = None


class Reading(NamedTuple):
    """A class, roleset or frame (the `group`), and its offer to each argument of a proposition.

    If it is `unlinked`, the map lists it without any role, so that an argument may have any label in it.
    """

    group: str | None
    map: Map
    offers: tuple[Offer, ...]
    unlinked: bool = False


def _reading(entry: Entry, given: Sequence[str | None]) -> Reading:
    found = (entry.roles.get(label or "") for label in given)
    offers = (Offer(roles, entry.map) if roles else Offer() for roles in found)
    return Reading(entry.group, entry.map, tuple(offers), not entry.roles)


def nearest(readings: Iterable[Reading], scheme: str, group: str | None) -> list[Reading]:
    """Those of `readings` that are of `group`, or else of its closest relatives."""
    rated = [(kinship_in(scheme, reading.group, group), reading) for reading in readings]
    best = max((rating for rating, _ in rated), default=0)
    return [reading for rating, reading in rated if rating and rating == best]


def filled(reading: Reading, others: Sequence[Reading]) -> Reading:
    """`reading` with its gaps filled from `others`, where that gives no role to a second argument."""
    offers = list(reading.offers)
    for other in others:
        taken = {label for offer in offers for label in offer.labels}
        offers = [
            new if not old.labels and taken.isdisjoint(new.labels) else old
            for old, new in zip(offers, other.offers, strict=True)
        ]
    return reading._replace(offers=tuple(offers), unlinked=all(each.unlinked for each in (reading, *others)))


def fitting(readings: list[Reading], known: Sequence[str | None]) -> list[Reading]:
    """The readings that agree with the most of the labels that the proposition has already."""
    scores = [
        sum(
            1 if label in offer.labels else -1
            for offer, label in zip(reading.offers, known, strict=True)
            if label and offer.labels
        )
        for reading in readings
    ]
    return [reading for reading, score in zip(readings, scores, strict=True) if score == max(scores)]


def _combine_maps(readings: list[Reading], case: Case, scheme: str) -> list[Reading]:
    """The first map that knows the case gives the groups, and later maps fill in roles of those groups.

    An unlinked class has the roles that the same map links in its family. An unlinked roleset has those of the
    lemma's other rolesets in the annotated class, since PropBank numbers the roles of one class alike.
    """
    one_class = scheme == "propbank" and bool(case.verbnet_class)
    if group := case.group(scheme):
        readings = [reading for reading in readings if kinship_in(scheme, reading.group, group)]
    leading = [reading for reading in readings if reading.map == readings[0].map]
    later = [reading for reading in readings if reading.map != readings[0].map]
    linked, whole = [reading for reading in leading if not reading.unlinked], []
    for reading in nearest(leading, scheme, group) if group else leading:
        completed = filled(reading, nearest([each for each in later if not each.unlinked], scheme, reading.group))
        family = [
            each for each in linked if one_class or kinship_in(scheme, each.group, completed.group) >= SAME_FAMILY
        ]
        whole.append(filled(completed, family) if completed.unlinked else completed)
    return fitting(whole, case.labels(scheme))


def _to_verbnet(maps: Maps, case: Case) -> list[Reading]:
    given = case.labels("propbank")
    entries = maps.verbnet.get(case.roleset or "", [])
    entries = [entry._replace(group=entry.group or case.verbnet_class) for entry in entries]
    return _combine_maps([_reading(entry, given) for entry in entries], case, "verbnet")


def _to_propbank(maps: Maps, case: Case) -> list[Reading]:
    readings, given = [], case.labels("verbnet")
    for roleset in [case.roleset] if case.roleset else maps.senses.of(case.lemma):
        for entry in maps.verbnet.get(roleset, ()):
            closeness = kinship(entry.group, case.verbnet_class) if entry.group and case.verbnet_class else 1
            inverted = {
                role: tuple(label for label, roles in entry.roles.items() if role in roles)
                for role in distinct(list(entry.roles.values()))
            }
            reading = _reading(Entry(entry.map, roleset, inverted), given)
            if closeness and (reading.unlinked or any(offer.labels for offer in reading.offers)):
                readings.append((maps.order.index(entry.map.source), -closeness, reading))
    readings.sort(key=lambda item: item[:2])
    # Of the first map, only the readings in the closest class are kept.
    kept = [each for rank, distance, each in readings if rank != readings[0][0] or distance == readings[0][1]]
    return _combine_maps(kept, case, "propbank")


def _through_verbnet(maps: Maps, case: Case) -> Iterable[Reading]:
    """The frames that the verb's classes are linked to, with the elements of each argument's VerbNet role."""
    known = case.labels("verbnet")
    blank = Reading(case.verbnet_class, Map(""), (Offer(),) * len(known))
    lemmas = [(case.roleset or "").rpartition(".")[0], case.lemma or ""]
    links = next((maps.members[lemma] for lemma in lemmas if lemma in maps.members), [])
    for in_class in _to_verbnet(maps, case) or [blank]:
        roles = [(role,) if role else offer.labels for role, offer in zip(known, in_class.offers, strict=True)]
        found = [link for link in links if not in_class.group or kinship(link[1], in_class.group)]
        if case.framenet_frame and in_class.group:
            found = [("", in_class.group, case.framenet_frame)]
        for source, name, frame in dict.fromkeys(found):
            entries = sorted(maps.elements.get(frame, ()), key=lambda pair: -kinship(pair[0], name))
            if entries and kinship(entries[0][0], name):
                entry = entries[0][1]
                elements = (distinct([entry.roles.get(role, ()) for role in given]) for given in roles)
                offers = tuple(Offer(each, entry.map) if each else Offer() for each in elements)
                listed_by = source if source and entry.map.source not in maps.user_maps else entry.map.source
                yield Reading(frame, Map(listed_by), offers, in_class.unlinked and not any(known))
            elif source:
                yield Reading(frame, Map(source), blank.offers, unlinked=True)


def _to_framenet(maps: Maps, case: Case) -> list[Reading]:
    given = case.labels("propbank")
    direct = [_reading(entry, given) for entry in maps.framenet.get(case.roleset or "", ())]
    readings = dict.fromkeys([*_through_verbnet(maps, case), *direct])
    return _combine_maps(sorted(readings, key=lambda each: maps.order.index(each.map.source)), case, "framenet")


def _of_senses(
    readings_of: Callable[[Case], list[Reading]], case: Case, rolesets: Sequence[str], target: str
) -> list[Reading]:
    """The readings of all the rolesets. One that no map has is an unlinked reading, unless an annotation decides."""
    each_sense = [readings_of(case._replace(roleset=roleset)) for roleset in rolesets]
    found = [*dict.fromkeys(reading for readings in each_sense for reading in readings)]
    if group := case.group(target):
        found = nearest(found, target, group)
    elif found and not all(each_sense) and not case.verbnet_class:
        found.append(Reading(None, Map(""), (Offer(),) * len(case.slots), unlinked=True))
    return fitting(found, case.labels(target))


class Route:
    """From the labels of scheme `source` to those of `target`.

    With `from_lemma`, a proposition without a roleset has the readings of all the rolesets of its lemma.
    """

    def __init__(self, maps: Maps, source: str, target: str, *, from_lemma: bool) -> None:
        self.source, self.target, self._maps = source, target, maps
        self._from_lemma = from_lemma and source == "propbank"
        to_target = {"verbnet": _to_verbnet, "propbank": _to_propbank, "framenet": _to_framenet}[target]
        self._of_sense = partial(to_target, maps)
        self.readings = cache(self._readings)

    def by_lemma(self, case: Case) -> bool:
        """Whether the case is converted from its lemma."""
        return self._from_lemma and not case.roleset and bool(case.lemma)

    def rolesets(self, case: Case) -> list[str]:
        """The rolesets that a case converted from its lemma can have."""
        return self._maps.senses.of(case.lemma, case.labels("propbank")) if self.by_lemma(case) else []

    def _readings(self, case: Case) -> list[Reading]:
        rolesets = self.rolesets(case)
        return _of_senses(self._of_sense, case, rolesets, self.target) if rolesets else self._of_sense(case)

    def context(self, case: Case) -> tuple[str | None, ...] | None:
        """What the meaning of a source label depends on, or None if the case does not say."""
        if self.source != "propbank":
            return (case.lemma, case.verbnet_class) if case.lemma or case.verbnet_class else None
        if self.by_lemma(case):
            return (None, (case.lemma or "").lower())
        return (case.roleset,) if case.roleset else None

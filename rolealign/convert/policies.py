"""Choosing among the readings of a proposition, and saying why an argument gets no label."""

from collections.abc import Sequence
from typing import NamedTuple

from rolealign.convert.cases import Case
from rolealign.convert.routes import Offer, Reading, Route
from rolealign.lexicon.maps import Map
from rolealign.lexicon.spellings import distinct

REASONS = (
    "adjunct",
    "no label to convert",
    "roleset not chosen",
    "roleset unmapped",
    "role unmapped",
    "ambiguous",
    "low confidence",
)


class Verdict(NamedTuple):
    """What becomes of one argument."""

    label: str | None = None
    source: str | None = None
    map: Map | None = None
    candidates: tuple[str, ...] = ()
    reason: str | None = None
    confidence: float | None = None
    caveat: str | None = None


class Decision(NamedTuple):
    """The class, roleset or frame chosen for a proposition, and a verdict for each argument."""

    group: str | None
    verdicts: tuple[Verdict, ...]


def candidates(case: Case, readings: Sequence[Reading]) -> list[tuple[str, ...]]:
    """For each argument, every label that some reading offers."""
    return [distinct([each.offers[n].labels for each in readings]) for n in range(len(case.slots))]


def decide(
    route: Route, case: Case, readings: Sequence[Reading], group: str | None, offers: Sequence[Offer]
) -> Decision:
    """Give each argument a label of its offer, if possible one that no other source label has taken."""
    given, known = case.labels(route.source), case.labels(route.target)
    taken_by = {label: given[n] for n, label in enumerate(known) if label}
    barred = {label for n, label in enumerate(known) if label and label not in offers[n].labels}
    verdicts = []
    for n, options in enumerate(candidates(case, readings)):
        free = [label for label in offers[n].labels if taken_by.get(label, given[n]) == given[n]]
        free = free or [label for label in offers[n].labels if label not in barred]
        if free and not known[n]:
            taken_by[free[0]] = given[n]
            verdicts.append(Verdict(free[0], "mapped", offers[n].map, options))
            continue
        if options:
            reason = "ambiguous"
        elif case.slots[n].adjunct:
            reason = "adjunct"
        elif not given[n]:
            reason = "no label to convert"
        elif readings:
            reason = "role unmapped"
        else:
            reason = "roleset unmapped" if route.context(case) else "roleset not chosen"
        verdicts.append(Verdict(candidates=options, reason=reason))
    return Decision(group, tuple(verdicts))


def unique(route: Route, case: Case) -> Decision:
    """Label an argument that has one candidate, provided that a single reading gives all such labels.

    If a reading is unlinked, it might allow any label, so no candidate is known to be the only one.
    """
    readings = route.readings(case)
    known = not any(each.unlinked for each in readings)
    sole = [n for n, options in enumerate(candidates(case, readings)) if known and len(options) == 1]
    complete = next((each for each in readings if all(each.offers[n].labels for n in sole)), None)
    if complete is None:
        sole = [n for n in sole if all(each.offers[n].labels for each in readings)]
    offers = [(complete or readings[0]).offers[n] if n in sole else Offer() for n in range(len(case.slots))]
    groups = {each.group for each in readings}
    return decide(route, case, readings, groups.pop() if len(groups) == 1 else None, offers)


def first(route: Route, case: Case) -> Decision:
    """The first of the readings that have a label for the most arguments."""
    if not (readings := route.readings(case)):
        return decide(route, case, readings, None, [Offer()] * len(case.slots))
    chosen = max(readings, key=lambda each: sum(bool(offer.labels) for offer in each.offers))
    return decide(route, case, readings, chosen.group, chosen.offers)

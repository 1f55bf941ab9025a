"""What a user can ask of a conversion, and the policies that choose among a proposition's readings."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log
from numbers import Real
from pathlib import Path
from typing import NamedTuple

from rolealign.base.errors import RoleAlignError, unknown
from rolealign.convert.routes import Case, Cases, Offer, Reading, Route, filled, fitting, nearest
from rolealign.graph.graph import Graph
from rolealign.graph.rating_sources import SPR
from rolealign.graph.schemes import DECLARED, FRAMENET
from rolealign.lexicon.maps import Map
from rolealign.lexicon.spellings import distinct

# What a user asks of a conversion, checked.


#: The name of a map that was read, or the path of a table.
MapName = str | os.PathLike[str]
POLICIES = ("unique", "first", "frequent", "predict")
#: The probability from which a property is predicted to hold. F1 is best below a half, most of all for rare ones.
THRESHOLD = 0.35
TRAINED = ("frequent", "predict")


def described(train: Graph) -> str:
    """A training corpus, as provenance records it."""
    made = train.provenance
    files = (f"{each.name}@{each.sha256[:12]}" for each in made.resources)
    return " ".join([*filter(None, [made.dataset]), *files, *made.steps])


@dataclass(frozen=True)
class ConversionSettings:
    """The arguments of `Corpus.convert`."""

    to: str
    policy: str
    train: Graph | None = None
    min_confidence: float | None = None
    maps: Sequence[MapName] | MapName | None = None
    from_lemma: bool = True
    source: str | None = None

    def __post_init__(self) -> None:
        if self.policy not in POLICIES:
            raise unknown("policy", self.policy, POLICIES)
        if self.to == SPR and (self.policy != "predict" or self.train is None):
            raise RoleAlignError(
                "no map leads to proto-role ratings, so they must be learnt; choose the policy predict, and give a"
                " rated corpus, such as wsj, as `train` (--policy predict --train wsj)"
            )
        learns_from_maps = self.policy == "predict" and self.to in DECLARED
        if self.policy in TRAINED and self.train is None and not learns_from_maps:
            example = FRAMENET.name if self.to == FRAMENET.name else "wsj"
            raise RoleAlignError(
                f"the policy {self.policy} learns from annotated roles; give a corpus that has them, such as"
                f" {example}, as `train` (--train)"
            )
        if self.policy not in TRAINED and self.train is not None:
            raise RoleAlignError(f"the policy {self.policy} needs no training; choose frequent or predict")
        if (least := self.min_confidence) is not None:
            if self.policy != "predict":
                raise RoleAlignError("only the policy predict gives a confidence; choose it, or set no minimum")
            if not isinstance(least, Real) or not 0 <= least <= 1:
                raise RoleAlignError(f"the minimum confidence is a probability from 0 to 1, not {least!r}")

    @property
    def map_names(self) -> list[str] | None:
        """The names of the maps that were chosen. A table of the user's is named after its file."""
        return None if self.maps is None else [Path(each).name for each in self.chosen_maps]

    @property
    def chosen_maps(self) -> list[MapName]:
        if self.maps is None:
            return []
        chosen = []
        for each in self.maps if isinstance(self.maps, list | tuple) else [self.maps]:
            if not isinstance(each, str | os.PathLike):
                raise RoleAlignError(f"a map is a name or the path of a table, not a {type(each).__name__}")
            chosen.append(each)
        return chosen

    def described(self, **switches: bool) -> dict[str, object]:
        """What provenance records, with those `switches` that are on."""
        optional: dict[str, object] = {
            "train": self.train and described(self.train),
            "min_confidence": self.min_confidence,
            "maps": self.map_names,
            "from_lemma": None if self.from_lemma else False,
            "source": self.source,
            **{name: True for name, on in switches.items() if on},
        }
        given = {name: value for name, value in optional.items() if value is not None}
        return {"to": self.to, "policy": self.policy, **given}


# Choosing among the readings of a proposition, and saying why an argument gets no label.


REASONS = (
    "adjunct",
    "no label to convert",
    "roleset not chosen",
    "roleset unmapped",
    "role unmapped",
    "no lexical unit",
    "sense not in FrameNet",
    "ambiguous",
    "low confidence",
)


class Ruling(NamedTuple):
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
    verdicts: tuple[Ruling, ...]
    group_source: str = "mapped"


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
            verdicts.append(Ruling(free[0], "mapped", offers[n].map, options))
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
        verdicts.append(Ruling(candidates=options, reason=reason))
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


# The policy `frequent`: the class and the roles that annotators gave a roleset most often.


TRAIN, MODEL = Map("train"), Map("model")
Context = tuple[str | None, ...]


def _commonest_first(counts: Counter[str]) -> tuple[str, ...]:
    return tuple(sorted(counts, key=lambda label: (-counts[label], label)))


class Frequencies:
    """How often each source label had each target label, by context and by class, roleset or frame.

    An example counts for its roleset and for its lemma.
    """

    def __init__(self, route: Route, examples: Cases | None) -> None:
        self.route = route
        self.groups: dict[Context, Counter[str | None]] = defaultdict(Counter)
        self.pairs: dict[tuple[Context, str | None, str], Counter[str]] = defaultdict(Counter)
        self.present = Counter[tuple[Context, str | None, str | None]]()
        self.overall: dict[tuple[Context, str], Counter[str]] = defaultdict(Counter)
        #: An adjunct means the same beside every predicate, so these counts have no context.
        self.adjuncts: dict[str, Counter[str]] = defaultdict(Counter)
        #: The cases with a pair of labels, and how often each occurs.
        self.examples: list[tuple[Case, int]] = []
        if examples is None:
            return
        for case, count in zip(examples.distinct, examples.counts, strict=True):
            pairs = []
            for given, label, slot in zip(
                case.labels(route.source), case.labels(route.target), case.slots, strict=True
            ):
                if given and label:
                    pairs.append((given, label))
                    if slot.adjunct:
                        self.adjuncts[given][label] += count
            if pairs:
                self.examples.append((case, count))
            for context in {route.context(case), route.context(case.with_roleset(None))}:
                if pairs and context:
                    self._count(case, context, pairs, count)
        if not self.examples:
            remedy = "train on one that has, such as wsj"
            if FRAMENET in (route.source, route.target):
                remedy = "to learn from FrameNet alone, read its frames too and choose the policy predict"
            elif route.target.name in DECLARED:
                remedy = "the policy predict can do without `train`, and learn from the map"
            raise RoleAlignError(
                f"the training corpus has no argument annotated with both a {route.source.name} and a"
                f" {route.target.name} label; {remedy}"
            )

    def _count(self, case: Case, context: Context, pairs: Sequence[tuple[str, str]], count: int) -> None:
        group = case.group(self.route.target)
        self.groups[context][group] += count
        for present in set(case.labels(self.route.source)):
            self.present[context, group, present] += count
        for given, label in pairs:
            self.pairs[context, group, given][label] += count
            self.overall[context, given][label] += count

    def _seen(self, case: Case, context: Context, group: str | None) -> list[Counter[str]]:
        return [self.pairs.get((context, group, given or ""), Counter()) for given in case.labels(self.route.source)]

    def _likelihood(self, case: Case, context: Context, group: str | None) -> float:
        """Naive Bayes: the group's frequency, times the share of its propositions with each label."""
        total = self.groups[context][group]
        seen = (self.present[context, group, label] for label in case.labels(self.route.source) if label)
        return log(total) + sum(log((count + 0.1) / (total + 1)) for count in seen)

    def readings(self, case: Case) -> list[Reading]:
        """What the training corpus has for this case, the likeliest first, with gaps filled from the maps."""
        target, context = self.route.target, self.route.context(case)
        if context is None or context not in self.groups:
            return []
        kept_readings = []
        for group in sorted(
            self.groups[context], key=lambda group: (-self._likelihood(case, context, group), group or "")
        ):
            seen = self._seen(case, context, group)
            offers = (Offer(_commonest_first(counts), TRAIN) if counts else Offer() for counts in seen)
            kept_readings.append(Reading(group, TRAIN, tuple(offers)))
        if known := case.group(target):
            kept_readings = nearest(kept_readings, target, known) or [
                each for each in kept_readings if each.group is None
            ]
        mapped = self.route.readings(case)
        whole = [filled(each, nearest(mapped, target, each.group) if each.group else mapped) for each in kept_readings]
        return fitting(whole, case.labels(target))

    def expected(self, case: Case, readings: Sequence[Reading]) -> list[dict[str, float]]:
        """For each argument, its counts shared out among labels by how likely each of `readings` is."""
        context = self.route.context(case) or ()
        logs = [self._likelihood(case, context, each.group) for each in readings]
        weights = [exp(each - max(logs)) for each in logs]
        seen = [self._seen(case, context, each.group) for each in readings]
        expectations = []
        for n in range(len(case.slots)):
            counts: dict[str, float] = defaultdict(float)
            total = sum(each[n].total() for each in seen)
            for weight, each in zip(weights, seen, strict=True):
                for label, count in each[n].items():
                    counts[label] += total * weight / sum(weights) * count / each[n].total()
            expectations.append(counts)
        return expectations

    def decide(self, case: Case) -> Decision:
        """The likeliest reading that was seen, or else the policy `first`. An adjunct may have its usual label."""
        if seen := self.readings(case):
            readings = [*seen, *self.route.readings(case)]
            decision = decide(self.route, case, readings, seen[0].group, seen[0].offers)
        else:
            decision = first(self.route, case)
        verdicts = list(decision.verdicts)
        for n, given in enumerate(case.labels(self.route.source)):
            if verdicts[n].reason == "adjunct" and given in self.adjuncts:
                usual = _commonest_first(self.adjuncts[given])
                verdicts[n] = Ruling(usual[0], "mapped", TRAIN, usual)
        return Decision(decision.group, tuple(verdicts))

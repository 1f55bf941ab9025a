"""The policy `frequent`: the class and the roles that annotators gave a roleset most often."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import exp, log

from rolealign.convert import policies
from rolealign.convert.cases import Case, Cases
from rolealign.convert.policies import Decision, Verdict
from rolealign.convert.routes import Offer, Reading, Route, filled, fitting, nearest
from rolealign.errors import RoleAlignError
from rolealign.lexicon.maps import Map

TRAIN = Map("train")
Context = tuple[str | None, ...]


def _commonest_first(counts: Counter[str]) -> tuple[str, ...]:
    return tuple(sorted(counts, key=lambda label: (-counts[label], label)))


class Frequencies:
    """How often each source label had each target label, by context and by class, roleset or frame.

    An example counts for its roleset and for its lemma.
    """

    def __init__(self, route: Route, examples: Cases) -> None:
        self.route = route
        self.groups: dict[Context, Counter[str | None]] = defaultdict(Counter)
        self.pairs: dict[tuple[Context, str | None, str], Counter[str]] = defaultdict(Counter)
        self.present = Counter[tuple[Context, str | None, str | None]]()
        self.overall: dict[tuple[Context, str], Counter[str]] = defaultdict(Counter)
        #: An adjunct means the same beside every predicate, so these counts have no context.
        self.adjuncts: dict[str, Counter[str]] = defaultdict(Counter)
        #: The cases with a pair of labels, and how often each occurs.
        self.examples: list[tuple[Case, int]] = []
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
            raise RoleAlignError(
                f"the training corpus has no argument annotated with both a {route.source.name} and a"
                f" {route.target.name} label; train on one that has, such as wsj"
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
        found = []
        for group in sorted(
            self.groups[context], key=lambda group: (-self._likelihood(case, context, group), group or "")
        ):
            seen = self._seen(case, context, group)
            offers = (Offer(_commonest_first(counts), TRAIN) if counts else Offer() for counts in seen)
            found.append(Reading(group, TRAIN, tuple(offers)))
        if known := case.group(target):
            found = nearest(found, target, known) or [each for each in found if each.group is None]
        mapped = self.route.readings(case)
        whole = [filled(each, nearest(mapped, target, each.group) if each.group else mapped) for each in found]
        return fitting(whole, case.labels(target))

    def expected(self, case: Case, readings: Sequence[Reading]) -> list[dict[str, float]]:
        """For each argument, its counts shared out among labels by how likely each of `readings` is."""
        context = self.route.context(case) or ()
        logs = [self._likelihood(case, context, each.group) for each in readings]
        weights = [exp(each - max(logs)) for each in logs]
        seen = [self._seen(case, context, each.group) for each in readings]
        found = []
        for n in range(len(case.slots)):
            counts: dict[str, float] = defaultdict(float)
            total = sum(each[n].total() for each in seen)
            for weight, each in zip(weights, seen, strict=True):
                for label, count in each[n].items():
                    counts[label] += total * weight / sum(weights) * count / each[n].total()
            found.append(counts)
        return found

    def decide(self, case: Case) -> Decision:
        """The likeliest reading that was seen, or else the policy `first`. An adjunct may have its usual label."""
        if seen := self.readings(case):
            readings = [*seen, *self.route.readings(case)]
            decision = policies.decide(self.route, case, readings, seen[0].group, seen[0].offers)
        else:
            decision = policies.first(self.route, case)
        verdicts = list(decision.verdicts)
        for n, given in enumerate(case.labels(self.route.source)):
            if verdicts[n].reason == "adjunct" and given in self.adjuncts:
                usual = _commonest_first(self.adjuncts[given])
                verdicts[n] = Verdict(usual[0], "mapped", TRAIN, usual)
        return Decision(decision.group, tuple(verdicts))

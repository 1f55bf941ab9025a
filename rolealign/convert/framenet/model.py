"""Weighing the evidence: first the frame or the roleset, and then a label for each argument.

Each choice is a conditional logit. A label's confidence is the probability of the sense times that of the label in it.
The weights were fitted on the development documents of MASC, by `benchmarks/framenet_weights.py`.
"""

import math
import tomllib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from rolealign.convert.framenet.clauses import Study
from rolealign.convert.framenet.evidence import Choice, Clause, Evidence, has_element
from rolealign.convert.notices import FROM_LEMMA
from rolealign.convert.policies import MODEL, ConversionSettings, Decision, Ruling
from rolealign.convert.routes import Route
from rolealign.graph import tables
from rolealign.graph.graph import Graph, annotated
from rolealign.graph.schemes import FRAMENET, PROPBANK, Scheme, Source
from rolealign.graph.shown_values import as_published
from rolealign.graph.tables import Mask
from rolealign.lexicon.framenet import FrameNet, annotated_elements
from rolealign.lexicon.maps import Maps
from rolealign.methods import Floats

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
Weights = Mapping[str, Mapping[str, float]]
#: A predicate gets no frame if FrameNet's annotators are less likely than this to have given it one.
LEAST_COVERED = 0.2
#: A sense or a label counts as a candidate from this probability on.
_LIKELY = 0.05
#: How nearly one argument's having a role keeps another from having it.
_EXCLUSIVE = 0.95


@cache
def stored_weights() -> Weights:
    return tomllib.loads(WEIGHTS_FILE.read_text("utf-8"))


def scores(choice: Choice, weights: Mapping[str, float]) -> Floats:
    return np.asarray(sum(weights[kind] * values for kind, values in choice.evidence.items()))


def _probabilities(choice: Choice, weights: Mapping[str, float], seen: Counter[str]) -> dict[str, float]:
    """The model's opinion counts as one example beside those that were `seen` with both schemes annotated."""
    if not choice.candidates:
        return {}
    weighed = scores(choice, weights)
    odds = np.exp(weighed - weighed.max())
    counts = np.array([seen[candidate] for candidate in choice.candidates]) + odds / odds.sum()
    return dict(zip(choice.candidates, (counts / counts.sum()).tolist(), strict=True))


def _ranked(likely: Mapping[str, float]) -> list[str]:
    return sorted(likely, key=lambda candidate: -likely[candidate])


class Pairs:
    """How often each sense and each label had each counterpart, in the `usable` sentences that have both schemes."""

    def __init__(self, train: Graph, usable: Mask, source: Scheme, target: Scheme) -> None:
        self.senses: dict[str | None, Counter[str]] = defaultdict(Counter)
        self.labels: dict[tuple[str | None, ...], Counter[str]] = defaultdict(Counter)
        senses = [annotated(train.propositions, str(each.within)).array for each in (source, target)]
        has_both = usable[train.sentence_of] & ~tables.missing(senses[0]) & ~tables.missing(senses[1])
        for given, sense in zip(*(tables.values(column[has_both]) for column in senses), strict=True):
            self.senses[given][sense] += 1
        rows = np.flatnonzero(has_both[train.proposition_of])
        columns = [column.take(train.proposition_of[rows]) for column in senses]
        columns += [annotated(train.arguments, each.name).array.take(rows) for each in (source, target)]
        for *key, label in zip(*map(tables.values, columns), strict=True):
            self.labels[tuple(key)][label] += 1


class Model:
    """Decides one clause at a time, towards `target`."""

    def __init__(self, evidence: Evidence, pairs: Pairs, target: Scheme, weights: Weights, least: float) -> None:
        self._evidence = evidence
        self._pairs = pairs
        self._to_frames = target == FRAMENET
        self._weights = weights
        self._least = least

    def _is_covered(self, frames: Choice, frame: str) -> bool:
        """Whether FrameNet has this sense. Its only *be* is that of actors and roles, which few uses of *be* are."""
        weights = self._weights["covered"]
        score = weights["bias"] + scores(frames, weights)[frames.candidates.index(frame)]
        return bool(1 / (1 + np.exp(-score)) >= LEAST_COVERED)

    def _senses(self, clause: Clause) -> tuple[dict[str, float], str | None]:
        """The probability of each frame or roleset, or else the reason that there is none."""
        senses = self._evidence.frames(clause) if self._to_frames else self._evidence.rolesets(clause)
        seen = self._pairs.senses.get(clause.sense, Counter())
        likely = _probabilities(senses, self._weights["frames" if self._to_frames else "rolesets"], seen)
        if not likely:
            return {}, "no lexical unit" if self._to_frames else "roleset unmapped"
        best = _ranked(likely)[0]
        if self._to_frames and not (seen[best] or self._is_covered(senses, best)):
            return {}, "sense not in FrameNet"
        return likely, None

    def _why_not_asked(self, label: str | None) -> str | None:
        if not label:
            return "no label to convert"
        return "adjunct" if self._to_frames and not has_element(label) else None

    def _alone(self, clause: Clause, sense: str, number: int) -> dict[str, float]:
        choose = self._evidence.elements if self._to_frames else self._evidence.labels
        seen = self._pairs.labels.get((clause.sense, sense, clause.phrases[number].label), Counter())
        weights = self._weights["elements" if self._to_frames else "labels"]
        return _probabilities(choose(clause, sense, number), weights, seen)

    def _roles(self, clause: Clause, sense: str, known: Sequence[str | None]) -> dict[int, dict[str, float]]:
        """For each argument with a source label, the probability of each role, allowing for what the others take."""
        given = [phrase.label for phrase in clause.phrases]
        alone = {
            number: {role: 1.0} if role else self._alone(clause, sense, number)
            for number, role in enumerate(known)
            if not self._why_not_asked(given[number])
        }
        together = {}
        for number, roles in alone.items():
            rivals = [of_other for other, of_other in alone.items() if given[other] != given[number]]
            odds = {role: share * self._left_free(role, rivals) for role, share in roles.items()}
            total = sum(odds.values())
            together[number] = {role: share / total for role, share in odds.items()}
        return together

    @staticmethod
    def _left_free(role: str, rivals: Sequence[Mapping[str, float]]) -> float:
        """The probability that no rival takes a role. PropBank's adjuncts may recur."""
        if PROPBANK.is_adjunct(role):
            return 1
        return math.prod(1 - _EXCLUSIVE * rival.get(role, 0) for rival in rivals)

    @staticmethod
    def _dealt(clause: Clause, roles: Mapping[int, Mapping[str, float]]) -> dict[int, str]:
        """A role for each argument, the surest first. Only adjuncts and arguments of one label may share theirs."""
        offers = ((share, number, role) for number, likely in roles.items() for role, share in likely.items())
        dealt: dict[int, str] = {}
        holders: dict[str, str | None] = {}
        for _, number, role in sorted(offers, key=lambda offer: -offer[0]):
            given = clause.phrases[number].label
            if number not in dealt and (PROPBANK.is_adjunct(role) or holders.setdefault(role, given) == given):
                dealt[number] = role
        return dealt

    def _rulings(self, clause: Clause, senses: Mapping[str, float], known: Sequence[str | None]) -> list[Ruling]:
        """An element is right only in its own frame, while ARG0 is right in any roleset that gives it."""
        sense = _ranked(senses)[0]
        counted = [sense] if self._to_frames else [each for each in senses if each == sense or senses[each] >= _LIKELY]
        roles = {each: self._roles(clause, each, known) for each in counted}
        rulings = [Ruling(reason=self._why_not_asked(phrase.label) or "role unmapped") for phrase in clause.phrases]
        for number, label in self._dealt(clause, roles[sense]).items():
            likely = roles[sense][number]
            if known[number]:
                continue
            candidates = tuple(role for role in _ranked(likely) if role == label or likely[role] >= _LIKELY)
            confidence = sum(senses[each] * roles[each][number].get(label, 0) for each in counted)
            if confidence < self._least:
                rulings[number] = Ruling(candidates=candidates, reason="low confidence", confidence=confidence)
            else:
                caveat = None if clause.sense else FROM_LEMMA
                rulings[number] = Ruling(label, Source.PREDICTED.value, MODEL, candidates, None, confidence, caveat)
        return rulings

    def decide(self, clause: Clause, known_sense: str | None, known: tuple[str | None, ...]) -> Decision:
        """A sense and labels of the target that are `known` already are taken as they are."""
        senses, reason = ({known_sense: 1.0}, None) if known_sense else self._senses(clause)
        if not senses:
            reasons = (self._why_not_asked(phrase.label) or reason for phrase in clause.phrases)
            return Decision(None, tuple(Ruling(reason=each) for each in reasons))
        rulings = self._rulings(clause, senses, known)
        is_labelled = any(each.label for each in rulings)
        return Decision(_ranked(senses)[0] if is_labelled else None, tuple(rulings), Source.PREDICTED.value)


def applies(graph: Graph, route: Route, settings: ConversionSettings) -> bool:
    """Whether a conversion is between PropBank and FrameNet, with FrameNet's lexicon and annotation to learn from."""
    train = settings.train
    if train is None or {route.source, route.target} != {PROPBANK, FRAMENET}:
        return False
    has_annotation = annotated_elements(train) or (route.source == FRAMENET and annotated_elements(graph))
    return bool(has_annotation and (FrameNet(graph.tables) or FrameNet(train.tables)))


def decisions(
    graph: Graph, route: Route, maps: Maps, settings: ConversionSettings, hidden: Sequence[str]
) -> tuple[list[Decision], int]:
    """One for each proposition, made without the `hidden` columns; and how many sentences were not learnt from."""
    source, target, train = route.source, route.target, settings.train
    assert train is not None

    def known(table: str, column: str) -> tables.Column:
        return tables.blank(len(graph.tables[table])) if column in hidden else as_published(graph, table, column).array

    senses = known("propositions", str(target.within))
    is_unknown = np.ones(len(graph.sentences), dtype=bool)
    is_unknown[graph.sentence_of[~tables.missing(senses)]] = False
    study = Study(graph, train, maps, source, is_unknown)
    pairs = Pairs(train, study.usable, source, target)
    model = Model(study.evidence, pairs, target, stored_weights(), settings.min_confidence or 0)
    decide = cache(model.decide)
    labels = tables.values(known("arguments", target.name))
    bounds = pairwise(np.searchsorted(graph.proposition_of, np.arange(len(graph.propositions) + 1)).tolist())
    clauses = study.clauses(with_senses=source.within not in hidden)
    decided = []
    for clause, sense, (start, end) in zip(clauses, tables.values(senses), bounds, strict=True):
        if clause.sense or (clause.lemma and settings.from_lemma and source == PROPBANK):
            decided.append(decide(clause, sense, tuple(labels[start:end])))
        else:
            decided.append(Decision(None, (Ruling(reason="roleset not chosen"),) * (end - start)))
    return decided, int(np.count_nonzero(~study.usable))

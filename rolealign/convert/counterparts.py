"""What a roleset and its labels are called in another release: by the frames alone, or by a corpus that has both."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.graph import tables
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Annotation
from rolealign.graph.schemes import Source
from rolealign.lexicon.likeness import Likeness, Sense

#: A roleset whose id is gone needs this likeness to another. One whose id is still there gives way only to one that
#: is more alike by `_BETTER`.
_ALIKE, _BETTER = 0.15, 0.5
#: The numbered labels of a proposition, in sorted order.
RoleSet = tuple[str, ...]


class Counterpart(NamedTuple):
    """A new roleset or label with its `evidence`, or else the `reason` for none."""

    value: str | None = None
    source: Source | None = None
    evidence: str | None = None
    reason: str | None = None


def _mapped(value: str, evidence: str) -> Counterpart:
    return Counterpart(value, Source.MAPPED, f"frames: {evidence}")


class FromFrames:
    """Counterparts by ids, aliases, names and role descriptions."""

    def __init__(self, likeness: Likeness) -> None:
        self._likeness = likeness
        self._renumbering = cache(self._roles)

    def roleset(self, name: str) -> Counterpart:
        likeness = self._likeness
        if not (old := likeness.old.get(name)):
            return _mapped(name, "same id") if name in likeness.new else Counterpart(reason="in neither release")
        ranked = likeness.ranked(old)
        # PropBank I's give.07 belongs to the predicate give_up, and is give_up.07 later.
        same = [pair for pair in ranked if pair[1].number == old.number and self._is_named_alike(old, pair[1])]
        # While this roleset's id survives, only a roleset that is new in the release can be its rival.
        others = [pair for pair in ranked if not same or pair[1].id not in likeness.old]
        if same and not (others and others[0][0] >= same[0][0] + _BETTER):
            return _mapped(same[0][1].id, "same id" if same[0][1].id == name else "same predicate and number")
        if not others:
            return Counterpart(reason="no roleset has this lemma")
        (score, best), *rest = others
        if score >= _ALIKE and not (rest and rest[0][0] == score):
            return _mapped(best.id, f"name and roles alike ({score:.2f})")
        if not rest:
            return _mapped(best.id, "only roleset of the lemma")
        return Counterpart(reason="no one roleset of the lemma is like it")

    @staticmethod
    def _is_named_alike(old: Sense, new: Sense) -> bool:
        return new.id == old.id or new.predicate == old.predicate or labels.roleset_lemma(new.id) == old.predicate

    def _roles(self, old: str, new: str) -> dict[str, str]:
        return self._likeness.renumbering(self._likeness.old[old], self._likeness.new[new])

    def label(self, old: str, new: str, label: str) -> Counterpart:
        """A modifier has no counterpart and no reason: it is the same in every roleset."""
        before, after = self._likeness.old.get(old), self._likeness.new.get(new)
        successors = self._renumbering(old, new) if before and after else {}
        if successors.get(label, label) != label:
            return _mapped(successors[label], "same description")
        if label not in labels.CORE_LABELS:
            return Counterpart()
        if label in successors or (after and label in after.roles and label not in successors.values()):
            return _mapped(label, "same number")
        return Counterpart(reason="no such role in the new roleset")


def role_sets(owners: tables.Ids, names: Sequence[str | None]) -> dict[int, RoleSet]:
    """For each proposition, from the proposition and the label of each argument."""
    found: dict[int, list[str]] = defaultdict(list)
    for owner, name in zip(owners.tolist(), names, strict=True):
        if name in labels.CORE_LABELS:
            found[owner].append(name)
    return defaultdict(tuple, {owner: tuple(sorted(names_of)) for owner, names_of in found.items()})


def _stated(annotations: Sequence[Annotation], table: str, column: str) -> dict[int, str]:
    frames: Iterator[pd.DataFrame] = (each.tables[table] for each in annotations if column in each.tables[table])
    pairs = (zip(frame.index.tolist(), tables.values(frame[column]), strict=True) for frame in frames)
    return {row: value for part in pairs for row, value in part if value is not None}


def _likeliest(default: Counterpart, kept: str | None, counts: Sequence[Counter[str]]) -> Counterpart:
    """The most probable value. `counts` run from the most general context to the most specific.

    Each is smoothed by the estimate from those before it, and the first by the `default`, or without one by the value
    that is `kept`. That estimate weighs as much as one example, so a single stray example changes nothing.
    """
    if not any(counts):
        return default
    probabilities = {prior: 1.0} if (prior := default.value or kept) else {}
    for before, counted in pairwise([Counter[str](), *counts]):
        if counted and counted != before:  # the same examples must not count twice
            probabilities = {
                name: (counted[name] + probabilities.get(name, 0)) / (counted.total() + 1)
                for name in {**probabilities, **counted}
            }
    best = max(probabilities, key=probabilities.__getitem__)
    if not (support := next((counted for counted in reversed(counts) if counted[best]), None)):
        return default
    return Counterpart(best, Source.PREDICTED, f"train: {support[best]:,} of {support.total():,}")


class FromExamples:
    """Counterparts by what the `new` layer of a corpus has where its `old` layer has the same roleset and labels."""

    def __init__(self, frames: FromFrames, train: Graph, old: str, new: str) -> None:
        self._frames = frames
        sides = [[each for each in train.annotations if each.layer.name == name] for name in (old, new)]
        senses, new_senses = (_stated(side, "propositions", "roleset") for side in sides)
        names, new_names = (_stated(side, "arguments", "propbank") for side in sides)
        owners = train.proposition_of[np.array([*names], dtype=np.int64)]
        sets = role_sets(owners, [*names.values()])
        self._counts: dict[tuple[str | RoleSet, ...], Counter[str]] = defaultdict(Counter)
        shared = [row for row in senses if row in new_senses]
        #: How many propositions have a roleset in both layers.
        self.examples = len(shared)
        for row in shared:
            for key in self._roleset_keys(senses[row], sets[row]):
                self._counts[key][new_senses[row]] += 1
        for owner, (row, label) in zip(owners.tolist(), names.items(), strict=True):
            if row in new_names and owner in senses and owner in new_senses:
                for key in self._label_keys(senses[owner], new_senses[owner], label, sets[owner]):
                    self._counts[key][new_names[row]] += 1

    @staticmethod
    def _roleset_keys(name: str, roles: RoleSet) -> list[tuple[str | RoleSet, ...]]:
        return [("roleset", name), ("roleset", name, roles)]

    @staticmethod
    def _label_keys(old: str, new: str, label: str, roles: RoleSet) -> list[tuple[str | RoleSet, ...]]:
        if label in labels.CORE_LABELS:
            return [(old, new, label), (old, new, label, roles)]
        return [(label,), (old, new, label)]

    def _known(self, keys: Sequence[tuple[str | RoleSet, ...]]) -> list[Counter[str]]:
        return [self._counts.get(key, Counter()) for key in keys]

    def roleset(self, name: str, roles: RoleSet) -> Counterpart:
        return _likeliest(self._frames.roleset(name), None, self._known(self._roleset_keys(name, roles)))

    def label(self, old: str, new: str, label: str, roles: RoleSet) -> Counterpart:
        default = self._frames.label(old, new, label)
        found = _likeliest(default, label, self._known(self._label_keys(old, new, label, roles)))
        return Counterpart() if found.value == label and label not in labels.CORE_LABELS else found

"""The argument selection principle of Dowty (1991): count entailments, all of equal weight."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from rolealign.errors import RoleAlignError
from rolealign.linking.learners import Job, Learner
from rolealign.linking.positions import Arguments
from rolealign.linking.predictors import Context, Ratings
from rolealign.linking.scopes import Items, best_in_clause
from rolealign.methods.arrays import Floats, Ints, Mask

#: An entailment holds if any of its properties is rated likely (4) or very likely (5).
PROTO_AGENT = {
    "volition": ("volition",),
    "sentience or perception": ("sentient", "awareness"),
    "causation": ("instigation",),
    "movement": ("change_of_location",),
    "independent existence": ("existed_before",),
}
PROTO_PATIENT = {
    "change of state": ("change_of_state",),
    "incremental theme": ("change_of_state_continuous",),
    "causally affected": ("manipulated_by_another", "predicate_changed_argument", "was_used"),
    "stationary": ("stationary",),
    "dependent existence": ("created", "destroyed"),
}


#: 1 for the properties of a proto-agent, and −1 for those of a proto-patient.
SIGNS = {
    name: sign
    for sign, side in ((1, PROTO_AGENT), (-1, PROTO_PATIENT))
    for properties in side.values()
    for name in properties
}


@dataclass(frozen=True)
class Balance(Ratings):
    """An argument's proto-agent entailments less its proto-patient ones."""

    prefix = ""

    def bound(self, context: Context) -> Self:
        properties = tuple(name for name in super().bound(context).properties if name in SIGNS)
        if not properties:
            raise RoleAlignError("Dowty's rule needs ratings of his entailments, such as spr_volition")
        return replace(self, properties=properties)

    @property
    def names(self) -> Sequence[str]:
        return ["balance"]

    def values(self, arguments: Arguments) -> Floats:
        holds = super().values(arguments) >= 4
        agent, patient = (
            np.count_nonzero([holds[:, np.isin(self.properties, names)].any(axis=1) for names in side.values()], axis=0)
            for side in (PROTO_AGENT, PROTO_PATIENT)
        )
        return np.asarray(agent - patient, dtype=float)[:, None]


class _Rule(NamedTuple):
    seed: int
    coefficients: None = None

    @property
    def chosen(self) -> dict[str, object]:
        return {}

    def probabilities(self, features: csr_array, items: Items, rows: Mask) -> Floats:
        """The rule's verdicts as probabilities: 1 or 0, and a half for a pair that it cannot tell apart."""
        balance, *others = features.toarray().T
        if items.scope == "sequence":
            subject = best_in_clause(balance, items.clause, self.seed)
            direct = best_in_clause(np.where(subject, -np.inf, -balance), items.clause, self.seed)
            # Where the data have one kind of non-subject only, it is class 1.
            chosen = np.select([subject, direct], [0, 1], len(items.classes) - 1)
            return np.asarray(np.eye(len(items.classes))[chosen[rows]])
        is_subject = np.heaviside(balance - others[0], 0.5) if items.scope == "global" else np.heaviside(balance, 0)
        return np.column_stack([1 - is_subject, is_subject])[rows]


@dataclass(frozen=True)
class CountingRule(Learner):
    """The highest balance is the subject's. Nothing is learnt."""

    def describe(self) -> dict[str, object]:
        return {"classifier": "Dowty's counting rule"}

    def jobs(self, features: csr_array, items: Items, splits: Sequence[Ints], seed: int) -> list[Job]:
        return [partial(list, [_Rule(seed)] * len(splits))]

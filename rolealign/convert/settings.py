"""What a user asks of a conversion, checked."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real

from rolealign.errors import RoleAlignError, unknown
from rolealign.graph.graph import Graph
from rolealign.graph.rating_sources import SPR
from rolealign.graph.schemes import BUILT_IN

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
class Settings:
    """The arguments of `Corpus.convert`."""

    to: str
    policy: str
    train: Graph | None = None
    min_confidence: float | None = None
    maps: Sequence[str] | None = None
    from_lemma: bool = True

    def __post_init__(self) -> None:
        if self.to not in (*BUILT_IN, SPR):
            raise unknown("scheme", self.to, [*BUILT_IN, SPR])
        if self.policy not in POLICIES:
            raise unknown("policy", self.policy, POLICIES)
        if self.to == SPR and (self.policy != "predict" or self.train is None):
            raise RoleAlignError(
                "no map leads to proto-role ratings, so they must be learnt; choose the policy predict, and give a"
                " rated corpus, such as wsj, as `train` (--policy predict --train wsj)"
            )
        if self.policy in TRAINED and self.train is None:
            raise RoleAlignError(
                f"the policy {self.policy} learns from annotated roles; give a corpus that has them, such as"
                " wsj, as `train` (--train)"
            )
        if self.policy not in TRAINED and self.train is not None:
            raise RoleAlignError(f"the policy {self.policy} needs no training; choose frequent or predict")
        if (least := self.min_confidence) is not None:
            if self.policy != "predict":
                raise RoleAlignError("only the policy predict gives a confidence; choose it, or set no minimum")
            if not isinstance(least, Real) or not 0 <= least <= 1:
                raise RoleAlignError(f"the minimum confidence is a probability from 0 to 1, not {least!r}")

    @property
    def target(self) -> str:
        """The scheme whose labels are inferred; groups follow from roles."""
        return (BUILT_IN[self.to].groups or BUILT_IN[self.to]).name

    def described(self, **switches: bool) -> dict[str, object]:
        """What provenance records, with those `switches` that are on."""
        train = self.train and described(self.train)
        optional: dict[str, object] = {"train": train, "min_confidence": self.min_confidence, "maps": self.maps}
        optional["from_lemma"] = None if self.from_lemma else False
        optional |= {name: True for name, on in switches.items() if on}
        given = {name: value for name, value in optional.items() if value is not None}
        return {"to": self.to, "policy": self.policy, **given}

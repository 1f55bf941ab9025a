"""What a user asks of a conversion, checked."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from pathlib import Path

from rolealign.errors import RoleAlignError, unknown
from rolealign.graph.graph import Graph
from rolealign.graph.rating_sources import SPR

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
class Settings:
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

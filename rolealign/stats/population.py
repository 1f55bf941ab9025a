"""What an analysis counted, and what it says when it has nothing to count."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from rolealign.errors import RoleAlignError
from rolealign.graph.schemes import VERBNET
from rolealign.stats.wording import counted, listed

SUPPLIERS = {
    "verbnet_class": VERBNET.label_files,
    "lemma": "PropBank instances (prop.txt), SemLink tokens (1.2.2c.okay) or a table with a lemma column",
    "function": "trees (.mrg), dependencies (.conllu) or SPR1.0 (protoroles_eng_pb.tar.gz)",
    "position": "PropBank instances (prop.txt) or a table with a position column",
    "deprel": "a CoNLL-U file (.conllu) of the same sentences",
    "text": "trees (.mrg) or dependencies (.conllu)",
}


class NoDataError(RoleAlignError):
    """An analysis has nothing to count. A comparison notes the reason and goes on to the next."""


def lacking(what: str, column: str) -> NoDataError:
    return NoDataError(f"no argument counted has {what}; to supply it, add {SUPPLIERS[column]}")


@dataclass(frozen=True)
class Population:
    """How many of the corpus's arguments an analysis counted.

    Attributes:
        total: The number of arguments in the corpus.
        left_out: The number left out for each reason. An argument is under the first reason that applies.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> print(stats.inventories(Corpus.load("sample")).population)
        254 of 359 arguments. Left out: 43 not core; 62 with no VerbNet label.
    """

    total: int
    left_out: Mapping[str, int] = field(default_factory=dict)

    @property
    def used(self) -> int:
        """The number of arguments counted."""
        return self.total - sum(self.left_out.values())

    def __str__(self) -> str:
        reasons = "; ".join(f"{count:,} {reason}" for reason, count in self.left_out.items())
        return f"{self.used:,} of {self.total:,} arguments." + (f" Left out: {reasons}." if reasons else "")


@dataclass(frozen=True)
class Predicates:
    """Which predicates the counted arguments belong to.

    Attributes:
        by_pos: The number of propositions for each part of speech, with `unknown` for those that have none.
        be: How many propositions are of the English *be*.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> stats.inventories(Corpus.load("sample")).predicates.by_pos
        {'verb': 115}
    """

    by_pos: Mapping[str, int]
    be: int

    def __str__(self) -> str:
        def kind(pos: str, count: int) -> str:
            if pos in ("verb", "noun", "adjective"):
                return counted(count, pos)
            return f"{count:,} of {pos} part of speech" if pos in ("other", "unknown") else f"{count:,} tagged {pos}"

        kinds = listed([kind(pos, count) for pos, count in self.by_pos.items()])
        return f"The predicates counted are {kinds}." + (
            f" Forms of “be” make up {self.be:,} of the total." if self.be else ""
        )


def predicates_of(frame: pd.DataFrame) -> Predicates:
    clauses = frame.loc[~frame["proposition"].duplicated(), ["pos", "lemma"]]
    counts = clauses["pos"].value_counts(dropna=False)
    by_pos = {"unknown" if pd.isna(pos) else str(pos): int(n) for pos, n in zip(counts.index, counts, strict=True) if n}
    return Predicates(by_pos, int(clauses["lemma"].isin(["be"]).sum()))

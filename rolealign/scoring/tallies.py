"""The three counts behind a score, and the precision, recall and F1 that follow from them."""

from typing import NamedTuple

import pandas as pd

from rolealign.scoring import significance
from rolealign.scoring.outcomes import Kind

COUNTS = ["correct", "excess", "missed"]


class Counts(NamedTuple):
    """The three counts from which precision, recall and F1 follow. Each of those runs from 0 to 1.

    An argument with a wrong label counts twice: the system's label is excess, and gold's is missed.

    Attributes:
        correct: The number of items that the system has as gold has them.
        excess: The number of the system's items that are not correct.
        missed: The number of gold's items that the system does not have right.

    Examples:
        >>> from rolealign.scoring import Counts
        >>> counts = Counts(correct=3, excess=1, missed=3)
        >>> counts.precision, counts.recall, counts.f1
        (0.75, 0.5, 0.6)
    """

    correct: int
    excess: int
    missed: int

    @property
    def precision(self) -> float:
        """The share of the system's items that are correct."""
        return self.correct / max(self.correct + self.excess, 1)

    @property
    def recall(self) -> float:
        """The share of gold's items that the system has right."""
        return self.correct / max(self.correct + self.missed, 1)

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return 2 * self.correct / max(2 * self.correct + self.excess + self.missed, 1)


def tallied(rows: pd.DataFrame, right: "pd.Series[bool] | None" = None) -> pd.DataFrame:
    """What each row of a ledger adds to the three counts. By default a row is right if its kind is `correct`."""
    right = rows["kind"] == Kind.CORRECT if right is None else right
    columns = (right, rows["system"].notna() & ~right, rows["gold"].notna() & ~right)
    return pd.DataFrame(dict(zip(COUNTS, columns, strict=True))).astype("int64")


def counted(rows: pd.DataFrame, right: "pd.Series[bool] | None" = None) -> Counts:
    """The sums of `tallied`."""
    return Counts(*tallied(rows, right).sum().tolist())


def with_figures(counts: pd.DataFrame) -> pd.DataFrame:
    """A table of the three counts, with precision, recall and F1 added."""
    values = counts[COUNTS].to_numpy(dtype=float)
    precision, recall = (significance.ratio(values[:, 0], values[:, 0] + values[:, other]) for other in (1, 2))
    return counts.assign(precision=precision, recall=recall, f1=significance.f1(values))

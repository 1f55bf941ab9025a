"""What the rows of a ledger add to the three counts behind a score."""

import pandas as pd

from rolealign.methods.f1 import COUNTS, Counts, figures
from rolealign.scoring.outcomes import Kind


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
    harmonic, precision, recall = figures(counts[COUNTS].to_numpy(dtype=float)).T
    return counts.assign(precision=precision, recall=recall, f1=harmonic)

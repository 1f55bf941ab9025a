"""What goes into the model of an alternation: which uses, which predictors, and as which numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rolealign.base.errors import RoleAlignError
from rolealign.stats.alternations.preferences import verbs_of

_FEATURES = ("length", "pronoun", "definite", "animate")
#: A feature is a predictor by default if it is known for this share of the uses that have words.
_KNOWN = 0.8
#: Each verb has an intercept. Estimated from fewer uses, those would inflate the other estimates.
FEWEST_USES = 10
#: More intercepts would cost much time and add little.
MOST_VERBS = 50
_MOST_LEVELS = 20


@dataclass(frozen=True)
class Design:
    """`numbers` has a row for each use in the model, under its index in the table, and a column for each effect."""

    numbers: pd.DataFrame
    left_out: dict[str, pd.Index]


def _has_words(table: pd.DataFrame) -> pd.Series:
    return table.filter(regex="_(text|length)$").notna().any(axis=1)


def usual_predictors(table: pd.DataFrame, slots: Sequence[str]) -> tuple[list[str], list[str]]:
    """The features of these slots that are known for enough uses, and the others."""
    worded = table[_has_words(table)]
    names = [f"{slot}_{feature}" for slot in slots for feature in _FEATURES]
    known = [name for name in names if len(worded) and worded[name].notna().mean() >= _KNOWN]
    return known, [name for name in names if name not in known]


def _as_numbers(name: str, column: pd.Series) -> pd.DataFrame:
    """A length counts in doublings. A column of labels is compared with its commonest."""
    if pd.api.types.is_numeric_dtype(column):
        numbers = column.astype(float)
        is_length = name.endswith("_length") and (numbers > 0).all()
        return pd.DataFrame({name: np.log2(numbers) if is_length else numbers})
    levels = column.value_counts().index.tolist()
    if len(levels) > _MOST_LEVELS:
        raise RoleAlignError(f"{name} has {len(levels):,} values, and a predictor may have {_MOST_LEVELS}; group them")
    if len(levels) == 1:
        return pd.DataFrame({name: 0.0}, column.index)
    return pd.DataFrame(
        {f"{name}: {level}, not {levels[0]}": column == level for level in sorted(levels[1:])}, column.index
    ).astype(float)


def design(table: pd.DataFrame, predictors: Sequence[str]) -> Design:
    left_out = {}
    kept = table

    def leave_out(rows: pd.Series, reason: str) -> pd.DataFrame:
        left_out[reason] = kept.index[rows]
        return kept[~rows]

    is_incomplete = table[list(predictors)].isna().any(axis=1) | (not predictors)
    kept = leave_out(is_incomplete & ~_has_words(table), "without words")
    for name in predictors:
        kept = leave_out(kept[name].isna(), f"with no value for {name}")
    of_verb = kept.groupby(verbs_of(kept))["variant"]
    kept = leave_out(
        of_verb.transform("size") < FEWEST_USES, f"with a verb that has fewer than {FEWEST_USES} uses left"
    )
    of_verb = kept.groupby(verbs_of(kept))["variant"]
    kept = leave_out(of_verb.transform("nunique") < 2, "with a verb that is left with only one variant")
    commonest = verbs_of(kept).value_counts().index[:MOST_VERBS]
    kept = leave_out(~verbs_of(kept).isin(commonest), f"with a verb that is not among the {MOST_VERBS} commonest")
    columns = [_as_numbers(name, kept[name]) for name in predictors]
    return Design(pd.concat([pd.DataFrame(index=kept.index), *columns], axis=1), left_out)

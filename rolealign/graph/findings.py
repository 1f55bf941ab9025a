"""The stable codes under which a record that is damaged, left alone or contradicted is reported."""

import warnings

import pandas as pd

from rolealign.errors import RoleAlignError, RoleAlignWarning

#: Something could not be read, or cannot be right. These warn, and raise under `strict`.
DAMAGE = ("bad-file", "bad-record", "bad-label", "bad-rating", "bad-heads", "bad-pointer", "not-utf8")
#: Everything was read, and the user may want to know what became of it.
NOTES = (
    "file-skipped",
    "duplicate-file",
    "duplicate-entry",
    "several-versions",
    "not-annotated",
    "missing-rating",
    "unknown-role",
    "similar-labels",
    "lone-part",
    "sentence-unmatched",
    "tokens-differ",
    "predicate-unmatched",
    "argument-unmatched",
    "phrase-mismatch",
    "roleset-disagreement",
    "label-disagreement",
    "pointer-disagreement",
    "function-disagreement",
)


def announce_damage(findings: pd.DataFrame, *, strict: bool) -> None:
    """Warn once about all damaged records, or raise at the first."""
    damaged = findings[findings["code"].isin(DAMAGE)]
    if damaged.empty:
        return
    first = damaged.iloc[0]
    error = RoleAlignError(
        f"{first['message']} [{first['code']}]",
        file=first["file"] if pd.notna(first["file"]) else None,
        line=int(first["line"]) if pd.notna(first["line"]) else None,
    )
    if strict:
        raise error
    count = "1 problem" if len(damaged) == 1 else f"{len(damaged):,} problems"
    message = f"{count} in the input (see `corpus.findings` or `rolealign info --findings`); the first: {error}"
    warnings.warn(message, RoleAlignWarning, stacklevel=4)

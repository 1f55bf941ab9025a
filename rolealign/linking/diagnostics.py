"""Why a theory scores as it does: what each of its columns adds, and how much data it needs."""

from collections.abc import Iterable
from dataclasses import replace
from numbers import Real

import pandas as pd
from scipy.stats import false_discovery_control

from rolealign.errors import RoleAlignError
from rolealign.linking.cross_validation import CrossValidation
from rolealign.linking.learners import MaximumEntropy
from rolealign.linking.theory import Bound
from rolealign.progress import counted

SHARES = (0.02, 0.05, 0.1, 0.2, 0.5, 1.0)


def ablation(validation: CrossValidation, theory: Bound, scope: str) -> pd.DataFrame:
    """See `Experiment.ablate`."""
    if not (ingredients := theory.representation.ingredients):
        raise RoleAlignError(f"{theory.name} has no column to leave out")
    validation = replace(validation, arguments=theory.representation.narrowed(validation.arguments))
    whole = validation.evaluate(theory, scope)[0]
    rows = {}
    for name in counted(ingredients, "Leaving out each column"):
        rest = theory._replace(representation=theory.representation.without(name))
        if not rest.representation.parts:
            rest = rest._replace(learner=MaximumEntropy([1.0]))
        evaluation = validation.evaluate(rest, scope)[0]
        test = evaluation.compare(whole, random_state=validation.seed)
        rows[name] = (evaluation.macro_f1, test.difference, test.low, test.high, test.p_value)
    table = pd.DataFrame.from_dict(rows, "index", columns=["macro_f1", "difference", "low", "high", "p_value"])
    table["q_value"] = false_discovery_control(table["p_value"].to_numpy())
    return table.sort_values("difference", kind="stable").rename_axis("without")


def learning_curve(validation: CrossValidation, theory: Bound, scope: str, shares: Iterable[float]) -> pd.DataFrame:
    """See `Experiment.learning_curve`."""
    listed = list(shares) if isinstance(shares, Iterable) else []
    if not listed or not all(isinstance(share, Real) and 0 < float(share) <= 1 for share in listed):
        raise RoleAlignError(f"shares must list numbers above 0 and up to 1, such as [0.1, 0.5, 1], not {shares!r}")
    rows = {}
    for share in counted(sorted(set(listed)), "Learning curve"):
        evaluation = validation.evaluate(theory, scope, share)[0]
        by_fold = evaluation.fold_scores["f1"].groupby("fold").mean()
        rows[float(share)] = (round(evaluation.settings["training items"]), evaluation.macro_f1, by_fold.std())
    return pd.DataFrame.from_dict(rows, "index", columns=["items", "macro_f1", "sd"]).rename_axis("share")

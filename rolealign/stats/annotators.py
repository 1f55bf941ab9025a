"""How far the annotators of proto-role properties agree."""

import math

import numpy as np
import pandas as pd

from rolealign.corpus import Corpus
from rolealign.errors import RoleAlignError


def agreement(corpus: Corpus, *, pilots: bool = True) -> pd.DataFrame:
    """Krippendorff's ordinal α for each property, over the arguments that two or more annotators judged.

    An annotator who judged an item twice counts once, with the first judgment.

    Args:
        corpus: A corpus with proto-role judgments.
        pilots: Count the judgments of pilot studies too.

    Returns:
        A row for each property, with the numbers of `arguments`, `judgments` and `annotators`. `alpha` is for the
        scale of the `spr_` columns, with "not applicable" as 0 below the ratings 1 to 5. `alpha_response` is for the
        ratings as they were given, and `alpha_applicable` for the yes-or-no question alone. α is NaN where no item
        has two annotators, as in the sample, or where all values are the same.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> stats.agreement(Corpus.load("sample")).loc["volition", ["arguments", "alpha"]].tolist()
        [0.0, nan]
    """
    judgments = corpus.judgments
    if judgments.empty:
        raise RoleAlignError("the corpus has no proto-role judgments; add SPR2 (protoroles_eng_udewt.tar.gz)")
    if not pilots:
        judgments = judgments[~judgments["pilot"].to_numpy(dtype=bool, na_value=False)]
    response = judgments["response"].to_numpy(dtype=float, na_value=np.nan)
    applicable = judgments["applicable"].astype("Float64").to_numpy(dtype=float, na_value=np.nan)
    scales = {
        "alpha": np.where(applicable == 0, 0, response),
        "alpha_response": response,
        "alpha_applicable": applicable,
    }
    names = judgments["property"].astype("string")
    names = names.mask(judgments["protocol"].isin(["adjunct"]), "adjunct_" + names)
    table = judgments[["argument", "annotator"]].assign(property=names, **scales).dropna(subset=["argument", "alpha"])
    table = table[~table.duplicated(["property", "argument", "annotator"])]
    rows = {}
    for name, group in table.groupby("property", observed=True):
        shared = group[group.duplicated("argument", keep=False)]
        sizes = [shared["argument"].nunique(), len(shared), shared["annotator"].nunique()]
        rows[name] = [*sizes, *(ordinal_alpha(shared["argument"], shared[scale]) for scale in scales)]
    columns = ["arguments", "judgments", "annotators", *scales]
    return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="property"), columns).sort_index()


def ordinal_alpha(items: pd.Series, values: pd.Series) -> float:
    """1 − observed / expected disagreement, where two values differ by the squared gap between their mid-ranks."""
    table = pd.DataFrame({"item": items, "value": values}).dropna()
    table = table[table.duplicated("item", keep=False)]
    if table["value"].nunique() < 2:
        return math.nan
    # The mean squared gap between pairs is twice the variance, within an item and overall alike.
    ranks = table["value"].rank()
    within = ranks.groupby(table["item"]).agg(["size", "var"])
    return float(1 - (within["size"] * within["var"]).sum() / len(ranks) / ranks.var())

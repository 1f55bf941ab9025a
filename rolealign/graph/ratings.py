"""From each annotator's proto-role judgments to one rating for an argument and a property."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from rolealign.errors import RoleAlignError, unknown
from rolealign.graph import schema, tables
from rolealign.graph.graph import Graph

AGGREGATES = ("median", "mean", "min", "max")


def with_ratings(arguments: pd.DataFrame, judgments: pd.DataFrame, how: str = "median") -> pd.DataFrame:
    """Fill the blanks in the rating columns of the judged arguments.

    A property is not applicable (0) if most judgments say so. Otherwise the applicable responses are
    aggregated and rounded, a half going toward 3 so that neither end of the scale is favoured.
    """
    if how not in AGGREGATES:
        raise unknown("aggregate", how, AGGREGATES)
    judgments = judgments[judgments["response"].notna() | ~judgments["applicable"]]
    keys = [judgments["property"], judgments["protocol"].isin(["adjunct"])]
    columns = {}
    for (name, adjunct), group in judgments[["argument", "response", "applicable"]].groupby(keys, observed=True):
        applicable = group["applicable"].astype(bool)
        share = applicable.groupby(group["argument"]).mean()
        response = group["response"].astype(float).where(applicable).groupby(group["argument"]).agg(how)
        rounded = np.where(response > 3, np.ceil(response - 0.5), np.floor(response + 0.5))
        column = f"adjunct_{name}" if adjunct else f"spr_{name}"
        earlier = pd.array(arguments.get(column, tables.constant(None, len(arguments), schema.RATING)))
        rows, ratings = share.index.to_numpy(int), np.where(share < 0.5, 0, rounded)
        blank = earlier.isna()[rows]
        columns[column] = tables.assign(earlier, rows[blank], ratings[blank])
    return arguments.assign(**columns)


def aggregate(graph: Graph, how: str, protocols: Collection[str] | None, *, pilots: bool) -> Graph:
    """`graph` with its ratings computed anew, from the judgments of `protocols`."""
    judgments, arguments = graph.tables["judgments"], graph.arguments
    if judgments.empty:
        raise RoleAlignError("this corpus has no proto-role judgments; read SPR1.0 or SPR2 with it")
    known = judgments["protocol"].cat.categories
    protocols = [protocols] if isinstance(protocols, str) else protocols
    for protocol in set(protocols or ()).difference(known):
        raise unknown("protocol", protocol, known)
    judged = arguments.index.isin(judgments["argument"])
    rated = [name for name in arguments if name.startswith(schema.RATING_PREFIXES)]
    blanked = arguments.assign(**{name: arguments[name].mask(judged) for name in rated})
    chosen = judgments["protocol"].isin(protocols or known) & (pilots | ~judgments["pilot"].fillna(False))
    filled = with_ratings(blanked, judgments[chosen], how)
    provenance = graph.provenance.then("aggregate_judgments", how=how, protocols=protocols, pilots=pilots)
    return graph.changed(provenance, arguments=filled.drop(columns=[n for n in rated if filled[n].isna().all()]))

"""From each annotator's proto-role judgments to one rating for an argument and a property."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from rolealign.errors import RoleAlignError, unknown
from rolealign.graph import rating_sources, schema, tables
from rolealign.graph.annotations import with_disagreements
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Aggregation, Annotation
from rolealign.graph.shown_values import set_labels

AGGREGATES = ("median", "mean", "min", "max")


def rating_columns(arguments: pd.DataFrame) -> list[str]:
    return [name for name in arguments.columns if rating_sources.is_rating(name)]


def _ratings(judgments: pd.DataFrame, aggregation: Aggregation) -> dict[str, pd.Series]:
    """A column of ratings for each property, indexed by argument.

    A property is not applicable (0) if most judgments say so. Otherwise the applicable responses are
    aggregated and rounded, a half going toward 3 so that neither end of the scale is favoured.
    """
    chosen = judgments["response"].notna() | ~judgments["applicable"]
    if aggregation.protocols:
        chosen &= judgments["protocol"].isin(aggregation.protocols)
    if not aggregation.pilots:
        chosen &= ~judgments["pilot"].fillna(False)
    judgments = judgments[chosen]
    keys = [judgments["property"], judgments["protocol"].isin(["adjunct"])]
    columns = {}
    for (name, adjunct), group in judgments[["argument", "response", "applicable"]].groupby(keys, observed=True):
        applicable = group["applicable"].astype(bool)
        share = applicable.groupby(group["argument"]).mean()
        response = group["response"].astype(float).where(applicable).groupby(group["argument"]).agg(aggregation.how)
        rounded = np.where(response > 3, np.ceil(response - 0.5), np.floor(response + 0.5))
        ratings = tables.typed(np.where(share < 0.5, 0, rounded), schema.RATING)
        columns[f"adjunct_{name}" if adjunct else f"spr_{name}"] = pd.Series(ratings, share.index.to_numpy(int))
    return columns


def _with_arguments(annotation: Annotation, arguments: pd.DataFrame) -> Annotation:
    return replace(annotation, tables={**annotation.tables, "arguments": arguments})


def rated(annotations: Sequence[Annotation], judgments: pd.DataFrame, names: Collection[str]) -> list[Annotation]:
    """`annotations` with their predicted ratings marked, and the judged arguments of the layers `names` rated anew,
    each layer by its own judgments.
    """
    found = [_with_arguments(each, rating_sources.marked(each.arguments)) for each in annotations]
    for name in names:
        given = judgments[judgments["layers"].isin([name])]
        parts = [number for number, each in enumerate(found) if each.layer.name == name]
        ratings = _ratings(given, found[parts[0]].layer.aggregation)
        for number in parts:
            arguments = found[number].arguments
            judged = arguments.index.isin(given["argument"])
            stale = [column for column in arguments.columns if column.startswith(schema.RATING_PREFIXES)]
            columns = {column: arguments[column].mask(judged).array for column in stale}
            for column, new in ratings.items():
                values = new.reindex(arguments.index).array
                columns[column] = tables.filled(values, columns.get(column, values))
            empty = [column for column, values in columns.items() if tables.missing(values).all()]
            found[number] = _with_arguments(found[number], tables.with_columns(arguments, columns).drop(columns=empty))
    return found


def aggregate(graph: Graph, how: str, protocols: Collection[str] | None, *, pilots: bool) -> Graph:
    """`graph` with its ratings computed anew, from the judgments of `protocols`."""
    judgments = graph.tables["judgments"]
    if judgments.empty:
        raise RoleAlignError("this corpus has no proto-role judgments; read SPR1.0 or SPR2 with it")
    if how not in AGGREGATES:
        raise unknown("aggregate", how, AGGREGATES)
    known = tables.distinct(judgments["protocol"])
    protocols = [protocols] if isinstance(protocols, str) else protocols
    for protocol in set(protocols or ()).difference(known):
        raise unknown("protocol", protocol, known)
    names, aggregation = tables.distinct(judgments["layers"]), Aggregation(how, tuple(protocols or ()), pilots)
    annotations = [
        replace(each, layer=replace(each.layer, aggregation=aggregation)) if each.layer.name in names else each
        for each in graph.annotations
    ]
    annotations = rated(annotations, judgments, names)
    columns = {name for each in (*graph.annotations, *annotations) for name in rating_columns(each.arguments)}
    provenance = graph.provenance.then("aggregate_judgments", how=how, protocols=protocols, pilots=pilots)
    return with_disagreements(set_labels(replace(graph, provenance=provenance), annotations, columns))

"""Putting decisions into the graph, each with its explanation."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.convert.cases import GROUP_OF, Cases
from rolealign.convert.maps import Map
from rolealign.convert.names import annotated
from rolealign.convert.policies import Decision, Verdict
from rolealign.convert.routes import Route
from rolealign.graph import schema, tables
from rolealign.graph.graph import Graph


def spread(values: Sequence[str | None], rows: tables.Ids) -> pd.Series:
    return pd.Series(tables.as_labels(list(values)).take(rows))


def confidences(verdicts: Sequence[Verdict], rows: tables.Ids) -> pd.Series:
    return pd.Series(pd.array([each.confidence for each in verdicts], dtype=schema.NUMBER).take(rows))


def _over(base: Any, new: pd.Series) -> pd.Series:
    """`new` where it has a value, else `base`."""
    rows = np.flatnonzero(new.notna())
    return pd.Series(tables.assign(base, rows, new.array.take(rows)))


def _layer(table: pd.DataFrame, column: str, new: pd.Series, source: pd.Series) -> dict[str, pd.Series]:
    facts = annotated(table, column)
    marks = _over(tables.map_labels(facts, lambda _: "annotated"), source.where(new.notna()))
    return {column: _over(facts, new), f"{column}_source": marks}


def with_groups(arguments: pd.DataFrame, before: pd.DataFrame, *, explain: bool = False) -> pd.DataFrame:
    """`verbnet_group` brought in step with `verbnet`. A group that was annotated without a role stays."""
    alone = annotated(before, "verbnet_group").where(annotated(before, "verbnet").isna())
    group = pd.Series(tables.map_labels(arguments["verbnet"], labels.VERBNET_GROUPS.get)).mask(alone.notna())
    columns = _layer(alone.to_frame(), "verbnet_group", group, arguments["verbnet_source"])
    if explain or "verbnet_group_reason" in arguments:
        label, absent = arguments["propbank"], pd.Series(tables.constant(None, len(arguments)))
        reason = pd.Series(tables.constant("no label to convert", len(arguments)))
        for surer in (
            tables.map_labels(label, lambda name: None if name in labels.CORE_LABELS else "adjunct"),
            arguments.get("verbnet_reason", absent),
            tables.map_labels(arguments["verbnet"], lambda _: "role unmapped"),
        ):
            reason = _over(reason, pd.Series(surer))
        roles = _over(arguments.get("verbnet_candidates", absent), arguments["verbnet"])
        columns["verbnet_group_reason"] = reason.where(columns["verbnet_group"].isna())
        columns["verbnet_group_candidates"] = tables.map_labels(roles, _groups)
    return arguments.assign(**columns)


def _groups(roles: str) -> str | None:
    return "|".join(dict.fromkeys(filter(None, map(labels.VERBNET_GROUPS.get, roles.split("|"))))) or None


def usage(verdicts: Sequence[Verdict], rows: tables.Ids) -> Counter[Map]:
    """How many labels each map gave to the arguments whose slots are `rows`."""
    used = Counter[Map]()
    for verdict, count in zip(verdicts, np.bincount(rows, minlength=len(verdicts)).tolist(), strict=True):
        if verdict.map and count:
            used[verdict.map] += count
    return used


def apply(
    graph: Graph, route: Route, cases: Cases, decisions: Sequence[Decision], *, overwrite: bool
) -> tuple[dict[str, pd.DataFrame], Counter[Map]]:
    """The tables that change, and how many labels each map gave."""
    target, rows, arguments = route.target, cases.slot_of, graph.arguments
    verdicts = [verdict for decision in decisions for verdict in decision.verdicts]
    kept = annotated(arguments, target).notna() & (not overwrite)
    new = spread([each.label for each in verdicts], rows).mask(kept)
    source = spread([each.source for each in verdicts], rows)
    for scheme in {route.source, "verbnet"} - {target}:  # a label is no surer than the one that it came from
        marks = arguments[f"{scheme}_source"]
        source = _over(source, marks.where(marks == "predicted"))
    columns = _layer(arguments, target, new, source)
    origins = [
        verdict.map and " ".join([verdict.map.source, *([group] if group and target == "propbank" else [])])
        for group, own in decisions
        for verdict in own
    ]
    explanations = {
        "reason": spread([each.reason for each in verdicts], rows).where(columns[target].isna()),
        "candidates": spread(["|".join(each.candidates) or None for each in verdicts], rows),
        "map": spread(origins, rows).where(new.notna()),
    }
    arguments = arguments.drop(columns=f"{target}_confidence", errors="ignore")
    if (confidence := confidences(verdicts, rows).mask(kept)).notna().any():
        explanations["confidence"] = confidence
    arguments = arguments.assign(**columns, **{f"{target}_{name}": v for name, v in explanations.items()})
    changed = {"arguments": with_groups(arguments, graph.arguments) if target == "verbnet" else arguments}
    if target != "propbank":  # an inferred roleset could not be told from an annotated one
        propositions, name = graph.propositions, GROUP_OF[target]
        group = spread([each.group for each in decisions], cases.case_of)
        group = group.mask(annotated(propositions, name).notna() & (not overwrite))
        marks = pd.Series(tables.constant("mapped", len(propositions)))
        changed["propositions"] = propositions.assign(**_layer(propositions, name, group, marks))
    return changed, usage(verdicts, rows[new.notna().to_numpy()])

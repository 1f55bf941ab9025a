"""A conversion's decisions as a layer, each label with its explanation."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.convert.cases import Cases
from rolealign.convert.policies import Decision, Verdict
from rolealign.convert.routes import Route
from rolealign.graph import schema, tables
from rolealign.graph.graph import Graph, annotated
from rolealign.graph.layers import Annotation, Derivation, Layer
from rolealign.graph.schemes import BUILT_IN, PROPBANK, VERBNET, VERBNET_GROUP, WITHIN, Source, source_column
from rolealign.graph.tables import Column
from rolealign.lexicon.maps import Map

_FORMAT = "convert"


def spread(values: Sequence[str | None], rows: tables.Ids) -> pd.Series:
    """A column with each argument's value, from a value for each slot."""
    return pd.Series(tables.as_labels(list(values)).take(rows))


def confidences(verdicts: Sequence[Verdict], rows: tables.Ids) -> pd.Series:
    """A column with the confidence of each argument's verdict."""
    return pd.Series(tables.typed([each.confidence for each in verdicts], schema.NUMBER).take(rows))


def usage(verdicts: Sequence[Verdict], rows: tables.Ids) -> Counter[Map]:
    """How many labels each map gave to the arguments whose slots are `rows`."""
    used = Counter[Map]()
    for verdict, count in zip(verdicts, np.bincount(rows, minlength=len(verdicts)).tolist(), strict=True):
        if verdict.map and count:
            used[verdict.map] += count
    return used


def earlier(graph: Graph, scheme: str) -> list[Annotation]:
    """The layers of earlier conversions to `scheme`."""
    conversions = (each for each in graph.annotations if each.layer.format == _FORMAT)
    return [each for each in conversions if each.layer.derivation and each.layer.derivation.scheme == scheme]


def layers_read(graph: Graph) -> tuple[str, ...]:
    """The names of the layers that were read, and not computed."""
    return tuple(dict.fromkeys(each.layer.name for each in graph.annotations if not each.layer.derivation))


def annotation(
    graph: Graph,
    scheme: str,
    basis: Sequence[str],
    arguments: pd.DataFrame,
    propositions: pd.DataFrame | None = None,
    *,
    overwrite: bool = False,
    fills: str | None = None,
) -> Annotation:
    """The layer of a conversion to `scheme`. `fills` is its main column, if that has another name."""
    derivation = Derivation(fills or scheme, tuple(basis), layers_read(graph), overwrite)
    propositions = pd.DataFrame(index=tables.NO_ROWS) if propositions is None else propositions
    stated = {"propositions": propositions, "arguments": arguments}
    conformed = {name: tables.conform(table, name, complete=False) for name, table in stated.items()}
    return Annotation(Layer(f"{_FORMAT}({scheme})", 0, _FORMAT, derivation=derivation), conformed)


def _group_names(roles: str) -> str | None:
    return "|".join(dict.fromkeys(filter(None, map(labels.VERBNET_GROUPS.get, roles.split("|"))))) or None


def groups(graph: Graph) -> Annotation:
    """Why an argument has no VerbNet group, and which it could have. The group itself follows from the role."""
    arguments, count = graph.arguments, len(graph.arguments)
    reasons, candidates = (
        arguments[name].array if name in arguments else tables.label(None, count)
        for name in map(VERBNET.explanation, ("reason", "candidates"))
    )
    reason: Column = tables.map_labels(arguments[VERBNET.name], lambda _: "role unmapped")
    adjuncts = tables.map_labels(
        arguments[PROPBANK.name], lambda name: None if name in labels.CORE_LABELS else "adjunct"
    )
    for other in (reasons, adjuncts, tables.label("no label to convert", count)):
        reason = tables.filled(reason, other)
    roles = tables.filled(arguments[VERBNET.name].array, candidates)
    columns = {
        VERBNET_GROUP.name: tables.label(None, count),
        VERBNET_GROUP.explanation("reason"): reason,
        VERBNET_GROUP.explanation("candidates"): tables.map_labels(roles, _group_names),
    }
    return annotation(graph, VERBNET_GROUP.name, (), pd.DataFrame(columns))


def layer(
    graph: Graph, route: Route, cases: Cases, decisions: Sequence[Decision], *, overwrite: bool
) -> tuple[Annotation, Counter[Map]]:
    """The layer of converted labels, and how many labels each map gave."""
    target, rows, arguments = BUILT_IN[route.target], cases.slot_of, graph.arguments
    verdicts = [verdict for decision in decisions for verdict in decision.verdicts]
    kept = annotated(arguments, target.name).notna() & (not overwrite)
    new = spread([each.label for each in verdicts], rows).mask(kept)
    source: Column = spread([each.source for each in verdicts], rows).array
    for scheme in {route.source, VERBNET.name} - {target.name}:  # a label is no surer than the one that it came from
        guessed = arguments[source_column(scheme)].isin([Source.PREDICTED]).to_numpy()
        source = tables.where(guessed, tables.label(Source.PREDICTED.value, len(rows)), source)
    caveats: Column = spread([each.caveat for each in verdicts], rows).array
    if target is not VERBNET and (of_role := VERBNET.explanation("caveat")) in arguments:
        caveats = tables.filled(caveats, arguments[of_role].array)  # a label is converted through that role
    origins = [
        verdict.map and " ".join([verdict.map.source, *([group] if group and target is PROPBANK else [])])
        for group, verdicts_of_case in decisions
        for verdict in verdicts_of_case
    ]
    columns = {
        target.name: new,
        target.source_column: pd.Series(source).where(new.notna()),
        target.explanation("reason"): spread([each.reason for each in verdicts], rows).where(new.isna()),
        target.explanation("candidates"): spread(["|".join(each.candidates) or None for each in verdicts], rows),
        target.explanation("map"): spread(origins, rows).where(new.notna()),
        target.explanation("caveat"): pd.Series(caveats).where(new.notna()),
    }
    if (confidence := confidences(verdicts, rows).mask(kept)).notna().any():
        columns[target.explanation("confidence")] = confidence
    within, propositions = WITHIN[target.name], None
    if target is not PROPBANK:  # an inferred roleset could not be told from an annotated one
        group = spread([each.group for each in decisions], cases.case_of)
        group = group.mask(annotated(graph.propositions, within).notna() & (not overwrite)).dropna()
        propositions = pd.DataFrame(
            {within: group, source_column(within): tables.label(Source.MAPPED.value, len(group))}
        )
    basis = (route.source, WITHIN[route.source], within)
    converted = annotation(graph, target.name, basis, pd.DataFrame(columns), propositions, overwrite=overwrite)
    return converted, usage(verdicts, rows[new.notna().to_numpy()])

"""A conversion's decisions as a layer, each label with its explanation."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from rolealign.convert.policies import TRAIN, Decision, Ruling
from rolealign.convert.routes import Cases, Route
from rolealign.graph import schema, tables, user_tables
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Annotation, Derivation, Layer
from rolealign.graph.schemes import FRAMENET, PROPBANK, VERBNET, Scheme, Source, source_column
from rolealign.graph.shown_values import as_published
from rolealign.graph.tables import Column
from rolealign.lexicon.maps import Map

_FORMAT = "convert"


def spread(values: Sequence[str | None], rows: tables.Ids) -> pd.Series:
    """A column with each argument's value, from a value for each slot."""
    return pd.Series(tables.as_labels(list(values)).take(rows))


def confidences(verdicts: Sequence[Ruling], rows: tables.Ids) -> pd.Series:
    """A column with the confidence of each argument's verdict."""
    return pd.Series(tables.typed([each.confidence for each in verdicts], schema.NUMBER).take(rows))


def usage(verdicts: Sequence[Ruling], rows: tables.Ids) -> Counter[Map]:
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


def groups(graph: Graph, grouped: Scheme) -> Annotation:
    """Why an argument has no group, and which it could have. The group itself follows from the role."""
    roles = grouped.ungrouped
    count = len(graph.arguments)
    explanations = graph.arguments.reindex(columns=[roles.explanation("reason"), roles.explanation("candidates")])
    reasons, candidates = (tables.as_labels(column) for _, column in explanations.items())
    reason: Column = tables.map_labels(graph.arguments[roles.name], lambda _: "role unmapped")
    reason = tables.filled(reason, reasons)
    reason = tables.filled(reason, tables.coded(["adjunct", "no label to convert"], graph.core().astype(int)))

    def group_names(joined: str) -> str | None:
        names = filter(None, map(grouped.group_of.get, joined.split("|")))
        return "|".join(dict.fromkeys(names)) or None

    possible = tables.filled(graph.arguments[roles.name].array, candidates)
    columns = {
        grouped.name: tables.label(None, count),
        grouped.explanation("reason"): reason,
        grouped.explanation("candidates"): tables.map_labels(possible, group_names),
    }
    return annotation(graph, grouped.name, (), pd.DataFrame(columns))


def _frames(graph: Graph, within: str, cases: Cases, decisions: Sequence[Decision], *, overwrite: bool) -> pd.DataFrame:
    """The class or frame that was chosen for each proposition that has no annotated one, with its source."""
    chosen = spread([each.group for each in decisions], cases.case_of)
    if within in graph.arguments:  # a user's frames stand beside the arguments
        kept = user_tables.of_propositions(graph, within, as_published(graph, "arguments", within).array)
    else:
        kept = as_published(graph, "propositions", within).array
    if not overwrite:
        chosen = chosen.where(tables.missing(kept))
    sources = spread([each.group_source for each in decisions], cases.case_of)
    frames = pd.DataFrame({within: chosen, source_column(within): sources})
    if within in graph.arguments:
        frames = frames.take(graph.proposition_of).reset_index(drop=True)
    return frames.dropna()


def _came_through_verbnet(graph: Graph, verdicts: Sequence[Ruling]) -> tables.Mask:
    """FrameNet's model, and a map that links only PropBank's labels to elements, need no VerbNet role."""
    links = graph.tables["links"].dropna(subset=[VERBNET.name, FRAMENET.name])
    through = {TRAIN.source, *tables.distinct(links["source"])}
    return np.array([bool(each.map and each.map.source in through) for each in verdicts], dtype=bool)


def layer(
    graph: Graph, route: Route, cases: Cases, decisions: Sequence[Decision], *, overwrite: bool
) -> tuple[Annotation, Counter[Map]]:
    """The layer of converted labels, and how many labels each map gave."""
    target = route.target
    rows = cases.slot_of
    verdicts = [verdict for decision in decisions for verdict in decision.verdicts]
    kept = as_published(graph, "arguments", target.name).notna() & (not overwrite)
    new = spread([each.label for each in verdicts], rows).mask(kept)
    sources: Column = spread([each.source for each in verdicts], rows).array
    caveats: Column = spread([each.caveat for each in verdicts], rows).array
    # A label is no surer than those that it came from or through, and what speaks against them speaks against it.
    bases = {route.source: np.ones(len(rows), dtype=bool)}
    if route.through_verbnet:
        bases.setdefault(VERBNET, _came_through_verbnet(graph, verdicts)[rows])
    for basis, rests_on_it in bases.items():
        marks = graph.arguments.reindex(columns=[basis.source_column, basis.explanation("caveat")])
        marks = marks.where(pd.Series(rests_on_it, marks.index), axis=0)
        guessed = marks[basis.source_column].isin([Source.PREDICTED]).to_numpy()
        sources = tables.where(guessed, tables.label(Source.PREDICTED.value, len(rows)), sources)
        caveats = tables.filled(caveats, tables.as_labels(marks[basis.explanation("caveat")]))
    # An inferred roleset could not be told from an annotated one, so it is only named beside the map.
    infers_frames = target != PROPBANK
    origins = [
        verdict.map and " ".join([verdict.map.source, *([group] if group and not infers_frames else [])])
        for group, verdicts_of_case, _ in decisions
        for verdict in verdicts_of_case
    ]
    columns = {
        target.name: new,
        target.source_column: pd.Series(sources).where(new.notna()),
        target.explanation("reason"): spread([each.reason for each in verdicts], rows).where(new.isna()),
        target.explanation("candidates"): spread(["|".join(each.candidates) or None for each in verdicts], rows),
        target.explanation("map"): spread(origins, rows).where(new.notna()),
        target.explanation("caveat"): pd.Series(caveats).where(new.notna()),
    }
    confidence = confidences(verdicts, rows).mask(kept)
    if confidence.notna().any():
        columns[target.explanation("confidence")] = confidence
    arguments = pd.DataFrame(columns)
    propositions = None
    if target.within and infers_frames:
        frames = _frames(graph, target.within, cases, decisions, overwrite=overwrite)
        if target.within in graph.arguments:
            arguments = arguments.join(frames)
        else:
            propositions = frames
    basis_columns = [name for name in (route.source.name, route.source.within, target.within) if name]
    converted = annotation(graph, target.name, basis_columns, arguments, propositions, overwrite=overwrite)
    return converted, usage(verdicts, rows[new.notna().to_numpy()])

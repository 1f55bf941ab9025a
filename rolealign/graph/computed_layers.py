"""Layers that are computed from others: ratings from judgments, and a user's own schemes."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches

import numpy as np
import pandas as pd

from rolealign.base.errors import RoleAlignError, as_names, unknown
from rolealign.graph import rating_sources, schema, schemes, tables, user_tables
from rolealign.graph.annotations import with_disagreements
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Aggregation, Annotation, Derivation, Layer
from rolealign.graph.schemes import Declaration, Scheme, Source
from rolealign.graph.shown_values import ranked_sources, replace_layers, set_labels, source_ranks
from rolealign.graph.tables import Cell, Column, Ids

# From each annotator's proto-role judgments to one rating for an argument and a property.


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
    marked = [_with_arguments(each, rating_sources.marked(each.arguments)) for each in annotations]
    for name in names:
        given = judgments[judgments["layers"].isin([name])]
        parts = [number for number, each in enumerate(marked) if each.layer.name == name]
        ratings = _ratings(given, marked[parts[0]].layer.aggregation)
        for number in parts:
            arguments = marked[number].arguments
            judged = arguments.index.isin(given["argument"])
            stale = [column for column in arguments.columns if column.startswith(schema.RATING_PREFIXES)]
            columns = {column: arguments[column].mask(judged).array for column in stale}
            for column, new in ratings.items():
                values = new.reindex(arguments.index).array
                columns[column] = tables.filled(values, columns.get(column, values))
            empty = [column for column, values in columns.items() if tables.missing(values).all()]
            marked[number] = _with_arguments(
                marked[number], tables.with_columns(arguments, columns).drop(columns=empty)
            )
    return marked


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
    names = tables.distinct(judgments["layers"])
    aggregation = Aggregation(how, tuple(protocols or ()), pilots)
    annotations = [
        replace(each, layer=replace(each.layer, aggregation=aggregation)) if each.layer.name in names else each
        for each in graph.annotations
    ]
    annotations = rated(annotations, judgments, names)
    columns = {name for each in (*graph.annotations, *annotations) for name in rating_columns(each.arguments)}
    provenance = graph.provenance.then("aggregate_judgments", how=how, protocols=protocols, pilots=pilots)
    return with_disagreements(set_labels(replace(graph, provenance=provenance), annotations, columns))


# A user's own role scheme or column of numbers, as a layer that knows what it was computed from.


Rule = Callable[[Cell], Cell]
Labels = Mapping[Cell, Cell] | Rule | Iterable[Cell]


def _by_value(graph: Graph, labels: Labels, source: str) -> Column:
    if isinstance(labels, Mapping | pd.Series):
        relabel: Rule = labels.get
    elif callable(labels):
        relabel = labels
    else:
        raise RoleAlignError("with `source`, give a mapping or a function over that column's values")
    codes, distinct = tables.factorize(graph.shown(source))
    return tables.take(_typed([relabel(value) for value in distinct]), codes)


def _typed(values: list[Cell]) -> Column:
    return tables.typed([None if pd.isna(value) or value == "" else value for value in values], None)


def _is_categories(column: Column) -> bool:
    """Labels, or whole numbers, which can serve as a scheme and as numbers alike."""
    return tables.is_label(column) or all(value is None or value.is_integer() for value in tables.values(column))


def _by_row(given: Cell, count: int) -> Column:
    if isinstance(given, pd.Series) and given.index.is_unique and given.index.isin(range(count)).all():
        given = given.reindex(range(count))
    if not pd.api.types.is_list_like(given) or len(values := list(given)) != count:
        raise RoleAlignError(f"a scheme needs one label, or a missing value, for each of {count:,} arguments")
    return _typed(values)


def _source_ranks(graph: Graph, column: str) -> Ids:
    """The rank of the `Source` behind each value of a column of the frame."""
    graph.shown(column)  # refuses an unknown name
    if column == "verbnet_family" and column not in graph.arguments:
        column = "verbnet_class"
    described = schemes.described_column(column)
    if described in graph.columns and column != schemes.source_column(described):  # what a conversion says
        return np.maximum(_source_ranks(graph, described), Source.MAPPED.rank)
    if (source := schemes.source_column(column)) not in graph.columns:
        return np.zeros(len(graph.arguments), dtype=np.int64)
    return source_ranks(graph.column(source))


def _inferred_basis(graph: Graph, rule: Rule, frame: pd.DataFrame, result: Column) -> list[str]:
    """The columns with inferred values that `rule` uses: those without whose inferred values it answers otherwise."""
    inferred = {name: rows for name in graph.columns if (rows := _source_ranks(graph, name) > 0).any()}

    def matter(names: Iterable[str]) -> bool:
        hidden = tables.with_columns(frame, {name: frame[name].mask(inferred[name]).array for name in names})
        try:
            other = _by_row(rule(hidden), len(frame))
        except Exception:  # it ran on the whole frame, so it fails for want of what was hidden
            return True
        return not (tables.equal(result, other) | (tables.missing(result) & tables.missing(other))).all()

    if not inferred or not matter(inferred):
        return []
    return [name for name in inferred if matter([name])] or list(inferred)


def _computed(graph: Graph, labels: Labels, source: str | None, *, probe: bool) -> tuple[Column, list[str]]:
    """The new column, and the columns that it is seen to come from."""
    if source is not None:
        return _by_value(graph, labels, source), [source]
    if isinstance(labels, Mapping):
        raise RoleAlignError("a mapping needs `source`, the column whose values it maps, such as 'verbnet'")
    if callable(labels):
        frame = tables.plain(graph.shown_frame())
        column = _by_row(labels(frame.copy(deep=False)), len(frame))
        return column, _inferred_basis(graph, labels, frame, column) if probe else []
    named = isinstance(labels, pd.Series) and labels.name in graph.columns  # `Series.map` keeps the name
    return _by_row(labels, len(graph.arguments)), [str(labels.name)] if isinstance(labels, pd.Series) and named else []


def _check_name(name: str, taken: Collection[str]) -> None:
    reserved = name != schema.own_key(name) or schemes.described_column(name)
    if not name or name in taken or reserved:
        raise RoleAlignError(f"the name {name!r} is taken or reserved; give the scheme another")


def _check_declaration(graph: Graph, declaration: Declaration) -> None:
    """A scheme that has labels must fit what is said of it. One that has none yet may name a new column."""
    name = declaration.name
    within = declaration.within
    used = tables.distinct(graph.arguments[name]) if name in graph.arguments else []
    in_any_case = {label.casefold() for label in used}
    for adjunct in declaration.adjuncts:
        if adjunct not in used and in_any_case.intersection(re.split(r",\s*", adjunct.casefold())):
            raise unknown(f"label of {name}", adjunct, used)
    if within is None or within in schema.PROPOSITION_COLUMNS:
        return
    if within == name or (within in graph.columns and within not in graph.user_columns):
        raise RoleAlignError(f"labels hold within a frame, such as the roleset or a column of yours, not in {within}")
    others = [other for other in graph.schemes if other not in (within, *graph.declarations)]
    if not used and within in graph.schemes and get_close_matches(name, others):
        raise unknown("scheme", name, others)  # the frames are here, so the labels are too, under another name
    if used or within in graph.arguments:
        user_tables.proposition_column(graph, within)  # refuses an unknown column, and one that is not a predicate's
    else:
        _check_name(within, ())


def declare(graph: Graph, declaration: Declaration) -> Graph:
    """`graph` knowing a scheme's frames and adjuncts, in place of what it knew. Columns that it lacks are blank."""
    name = declaration.name
    _check_name(name, ())
    _check_declaration(graph, declaration)

    def without_earlier(annotation: Annotation) -> Annotation:
        others = tuple(each for each in annotation.layer.declarations if each.name != name)
        return replace(annotation, layer=replace(annotation.layer, declarations=others))

    graph = replace(graph, annotations=tuple(map(without_earlier, graph.annotations)))
    return with_blank_scheme(graph, declaration.scheme, declaration)


def with_blank_scheme(graph: Graph, scheme: Scheme, *declarations: Declaration) -> Graph:
    """`graph` with the columns of a scheme and its frames, which are blank unless it has them already."""
    lacking = [column for column in (scheme.name, scheme.within) if column and column not in graph.columns]
    arguments = pd.DataFrame({column: tables.blank(0) for column in lacking}, tables.NO_ROWS)
    layer = replace(_layer(scheme.name, ()), schemes=(scheme.name,), declarations=declarations)
    return _with_layer(graph, layer, arguments)


def _layer(name: str, basis: tuple[str, ...]) -> Layer:
    return Layer(f"add_scheme({name})", 0, "add_scheme", derivation=Derivation(name, basis))


def _with_layer(graph: Graph, layer: Layer, arguments: pd.DataFrame) -> Graph:
    stated = {"propositions": pd.DataFrame(index=tables.NO_ROWS), "arguments": arguments}
    return replace_layers(graph, [], [Annotation(layer, stated)])


def _with_labels(
    graph: Graph, name: str, labels: Labels, source: str | None, basis: Sequence[str] | None, label_source: str | None
) -> Graph:
    """`graph` with one more column, no surer than the columns that it was computed from."""
    _check_name(name, graph.arguments.columns)
    if label_source is not None and label_source not in list(Source):
        raise unknown("label source", label_source, Source)
    column, seen = _computed(graph, labels, source, probe=basis is None)
    given = ~tables.missing(column)
    if not given.any():
        raise RoleAlignError(f"the scheme {name!r} gives no argument a label; check the spelling of what it maps")
    used = tuple(dict.fromkeys([*seen, *as_names(basis)]))
    least = np.full(len(column), Source(label_source or Source.ANNOTATED).rank)
    ranks = np.maximum.reduce([least, *(_source_ranks(graph, each) for each in used)])
    columns = {name: column}
    if ranks[given].any():
        columns[schemes.source_column(name)] = ranked_sources(ranks)
    layer = replace(_layer(name, used), schemes=(name,) if _is_categories(column) else ())
    return _with_layer(graph, layer, pd.DataFrame(columns)[given])


def add_scheme(
    graph: Graph,
    declaration: Declaration,
    labels: Labels | None,
    source: str | None,
    basis: Sequence[str] | None,
    label_source: str | None,
) -> Graph:
    """`graph` with a new column of `labels`, with a declaration, or with both. A `source` alone is copied."""
    name = declaration.name
    stated = {
        "basis": basis,
        "label_source": label_source and str(label_source),
        "within": declaration.within,
        "adjuncts": list(declaration.adjuncts),
    }
    stated = {keyword: value for keyword, value in stated.items() if value}
    graph = replace(graph, provenance=graph.provenance.then("add_scheme", name=name, source=source, **stated))
    if labels is None and source is None:
        if basis or label_source:
            raise RoleAlignError("`basis` and `label_source` describe new labels; give those too")
        return declare(graph, declaration)
    graph = _with_labels(graph, name, (lambda label: label) if labels is None else labels, source, basis, label_source)
    return graph if declaration == Declaration(name) else declare(graph, declaration)

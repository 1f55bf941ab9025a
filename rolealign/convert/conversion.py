"""A conversion from start to end: each case decided, and the graph rewritten."""

from collections.abc import Sequence
from dataclasses import replace

from rolealign.convert import caveats, converted_labels, frequencies, notices, policies, proto_roles
from rolealign.convert.cases import Case, Cases, gather
from rolealign.convert.features import Features
from rolealign.convert.policies import Decision
from rolealign.convert.routes import Route
from rolealign.convert.settings import Settings
from rolealign.errors import RoleAlignError
from rolealign.graph.graph import Graph
from rolealign.graph.rating_sources import SPR
from rolealign.graph.schemes import BUILT_IN, INFERRED, VERBNET, VERBNET_GROUP, WITHIN
from rolealign.graph.shown_values import replace_layers
from rolealign.lexicon.maps import Maps
from rolealign.lexicon.spellings import Names

__all__ = ["Settings", "convert", "run"]

#: Columns that only `predict` looks at.
_SYNTAX = ("preposition", "tag", "function", "voice")


def _route(graph: Graph, maps: Maps, settings: Settings) -> Route:
    target = settings.target
    sources = [scheme for scheme in ("propbank", "verbnet") if scheme != target]
    source = next((scheme for scheme in sources if scheme in graph.schemes), None)
    if source is None and len(graph.arguments):
        raise RoleAlignError(f"no argument has a {' or '.join(sources)} label to convert to {target}")
    entries = (maps.framenet if target == "framenet" else maps.verbnet).values()
    linked = any(each.roles for of_roleset in entries for each in of_roleset) or (
        target == "framenet" and maps.elements
    )
    if not linked and settings.train is None:
        files = (
            "VN-FNRoleMapping.txt with VNC-FNF.s, or the PropBank 3.4 frames"
            if target == "framenet"
            else "vnpbMappings, pb-vn2.json or the PropBank frames"
        )
        remedy = "or give a table of your own as one of `maps` (--map)"
        raise RoleAlignError(f"no map leads to {target} roles; read one with the corpus: {files}; {remedy}")
    return Route(maps, source or sources[0], target, from_lemma=settings.from_lemma)


def _only_annotated(graph: Graph, route: Route) -> list[str]:
    """The columns whose inferred values could give the target away, as they may have been converted from it.

    Rolesets and labels that were only migrated from another release cannot.
    """
    migrated = graph.propositions["roleset_source"].isin(INFERRED).any()
    harmless = migrated and route.source == "propbank" and not converted_labels.earlier(graph, route.source)
    return [name for pair in WITHIN.items() if not (harmless and pair[0] == route.source) for name in pair]


def _decided(
    graph: Graph, settings: Settings, maps: Maps, route: Route, cases: Sequence[Case], unused: Sequence[str]
) -> list[Decision]:
    if (train := settings.train) is None:
        choose = policies.unique if settings.policy == "unique" else policies.first
        return [choose(route, case) for case in cases]
    examples = gather(train, maps.names, only_annotated=_only_annotated(train, route), hidden=unused)
    counts = frequencies.Frequencies(route, examples)
    if settings.policy == "frequent":
        return [counts.decide(case) for case in cases]
    from rolealign.convert.prediction import Predictor  # brings scikit-learn

    features = Features(route, maps.names, [graph, train])
    predictor = Predictor(counts, maps, features, bare_lemmas=any(map(route.by_lemma, cases)))
    return predictor.decide(cases, settings.min_confidence or 0)


def run(
    graph: Graph, settings: Settings, hidden: Sequence[str], *, scoring: bool = False
) -> tuple[Maps, Route, Cases, list[Decision]]:
    """Decide every case of `graph` without looking at the `hidden` columns.

    When `scoring`, inferred labels of any scheme are left out, as they may stem from what is hidden.
    """
    names = Names(graph, settings.train)
    maps = Maps(graph, names, settings.maps)
    route = _route(graph, maps, settings)
    unused = [
        *(() if settings.policy == "predict" else _SYNTAX),
        *(("preposition", "tag") if route.target == "propbank" else ()),  # they are parts of PropBank's label
        *(() if route.target == "framenet" else ("framenet", "framenet_frame")),
    ]
    only_annotated = _only_annotated(graph, route) if scoring else [route.target, WITHIN[route.target]]
    cases = gather(graph, names, only_annotated=only_annotated, hidden=[*hidden, *unused])
    decisions = zip(cases.distinct, _decided(graph, settings, maps, route, cases.distinct, unused), strict=True)
    return maps, route, cases, [caveats.marked(route, names, *pair) for pair in decisions]


def convert(graph: Graph, settings: Settings, *, overwrite: bool = False) -> Graph:
    """`graph` with labels of another scheme, and the explanation of each."""
    if settings.to == SPR:
        return proto_roles.convert(graph, settings, overwrite=overwrite)
    target, asked = settings.target, settings.described(overwrite=overwrite)
    provenance, grouping = graph.provenance.then("convert", **asked), settings.to == VERBNET_GROUP.name
    explain_groups = grouping or (target == VERBNET.name and VERBNET_GROUP.explanation("reason") in graph.arguments)
    # With no options, a conversion to VerbNet's groups only groups the roles that the corpus has.
    if not (grouping and VERBNET.name in graph.schemes and asked == {"to": settings.to, "policy": "unique"}):
        graph = replace_layers(graph, converted_labels.earlier(graph, target), [])
        hidden = [target, *([] if target == "propbank" else [WITHIN[target]])] if overwrite else []
        maps, route, cases, decisions = run(graph, settings, hidden)
        layer, used = converted_labels.layer(graph, route, cases, decisions, overwrite=overwrite)
        caveat_column = layer.arguments[BUILT_IN[target].explanation("caveat")]
        messages = notices.of_labels(graph, settings.train, maps, used, caveat_column)
        provenance = notices.without_outdated(notices.recorded(provenance, target, messages), target)
        graph = replace_layers(graph, [], [layer])
    if explain_groups:
        graph = replace_layers(
            graph, converted_labels.earlier(graph, VERBNET_GROUP.name), [converted_labels.groups(graph)]
        )
    return replace(graph, provenance=provenance)

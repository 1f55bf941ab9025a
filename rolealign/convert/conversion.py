"""A conversion from start to end."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rolealign.base.errors import RoleAlignError, unknown
from rolealign.base.paths import expanded
from rolealign.convert import converted_labels, notices, policies, proto_roles
from rolealign.convert.features import RoleFeatures
from rolealign.convert.policies import ConversionSettings, Decision
from rolealign.convert.routes import Cases, Route, gather
from rolealign.formats import role_maps, sources
from rolealign.formats.records import ReadOptions, Records
from rolealign.graph import computed_layers, tables
from rolealign.graph.graph import Graph
from rolealign.graph.provenance import announce_damage, ordered_findings
from rolealign.graph.rating_sources import SPR
from rolealign.graph.schemes import BUILT_IN, DECLARED, FRAMENET, INFERRED, PROPBANK, WITHIN, Declaration, Scheme
from rolealign.graph.shown_values import replace_layers
from rolealign.lexicon.framenet import annotated_elements
from rolealign.lexicon.maps import SOURCES, Maps
from rolealign.lexicon.spellings import Names

# What a user brings to a conversion: schemes of their own, and maps as tables.


def _with_table(graph: Graph, path: Path, options: ReadOptions) -> Graph:
    records = Records(options)
    provenance = graph.provenance
    resources = sources.read([path], records, role_maps.FORMAT, provenance.resources)
    problems = records.tables["findings"].frame()
    announce_damage(ordered_findings(problems), strict=False)
    return graph.changed(
        replace(provenance, resources=tuple(dict.fromkeys(provenance.resources + resources))),
        links=tables.stack([graph.tables["links"], records.tables["links"].frame()]),
        findings=ordered_findings(tables.stack([graph.tables["findings"], problems])),
    )


def _with_tables(graph: Graph, settings: ConversionSettings) -> Graph:
    """A table takes the place of a map of the same name, which is most often the table before it was edited."""
    target = [] if settings.to in (*BUILT_IN, SPR) else [graph.scheme(settings.to)]
    options = ReadOptions(schemes=list(dict.fromkeys([*graph.own_schemes, *target])), takes_encoding=False)
    names: list[str] = []
    for each in settings.chosen_maps:
        path = expanded(each)
        links = graph.tables["links"]
        already_read = links["source"].isin([path.name])
        names_a_read_map = each == path.name and already_read.any()
        if each not in SOURCES and (path.is_file() or (path.suffix and not names_a_read_map)):
            if path.name in names:
                raise RoleAlignError("has the name of another of the maps; rename one", file=os.fspath(each))
            graph = _with_table(graph.changed(graph.provenance, links=links[~already_read]), path, options)
        names.append(path.name)
    return graph


def prepared(graph: Graph, settings: ConversionSettings) -> Graph:
    """`graph` with the links of the maps that are files, and with the columns of the scheme that is converted to.

    What the training corpus declares of the two schemes holds here too, unless this corpus declares them itself.
    """
    train = settings.train
    for name, declaration in train.declarations.items() if train else ():
        fits = declaration.within in (None, *graph.columns) if name in graph.schemes else name == settings.to
        if fits and name not in graph.declarations:
            graph = computed_layers.declare(graph, declaration)
    graph = _with_tables(graph, settings)
    known = [*BUILT_IN, SPR, *graph.schemes, *graph.declarations]
    if settings.to in known:
        return graph
    if settings.to in DECLARED:
        return computed_layers.with_blank_scheme(graph, DECLARED[settings.to])
    taught = train.schemes if train else ()
    if settings.to not in taught and settings.to not in graph.tables["links"]:
        raise unknown("scheme", settings.to, [*known, *taught])
    return computed_layers.declare(graph, Declaration(settings.to))


# A conversion from start to end: each case decided, and the graph rewritten.


#: Columns that only `predict` looks at.
_SYNTAX = ("preposition", "tag", "function", "voice")


def _target(graph: Graph, name: str) -> Scheme:
    """Where a user's labels hold within a column of ours, such as the roleset, that column is not inferred."""
    target = graph.scheme(name).ungrouped
    if target.name in BUILT_IN or target.within in graph.user_columns:
        return target
    return replace(target, within=None)


class Conversion:
    """The maps and the route by which one graph is converted."""

    def __init__(self, graph: Graph, settings: ConversionSettings) -> None:
        self.graph = graph
        self.settings = settings
        self.target = _target(graph, settings.to)
        self.maps = Maps(graph, Names(graph, settings.train), settings.map_names)
        self.route = self._route()
        #: What `run` has to tell, beside the notices about its labels.
        self.messages: list[str] = []
        #: Whether `run` kept this graph's own sentences out of what it learnt from.
        self.avoids_training_text = False

    def _sources(self) -> list[str]:
        """The schemes that could be converted from, the best first."""
        graph, target, chosen = self.graph, self.target, self.settings.source
        others = [name for name in graph.schemes if name != target.name]
        if target.in_semlink:
            others = [name for name in others if not graph.scheme(name).in_semlink]
        present = [name for name in dict.fromkeys([*target.mapped_from, *others]) if name in graph.schemes]
        if chosen is not None and chosen not in present:
            raise unknown(f"scheme to convert to {target.name} from:", chosen, present)
        if not present and len(graph.arguments):
            wanted = " or ".join(target.mapped_from) or "other scheme's"
            raise RoleAlignError(f"no argument has a {wanted} label to convert to {target.name}")
        return [chosen] if chosen else present or [*target.mapped_from, PROPBANK.name]

    def _route(self) -> Route:
        """The first that the maps or the training corpus have."""
        train = self.settings.train
        sources = map(self.graph.scheme, self._sources())
        routes = [Route(self.maps, source, self.target, from_lemma=self.settings.from_lemma) for source in sources]
        if train is not None:
            return next((route for route in routes if route.source.name in train.schemes), routes[0])
        if mapped := next((route for route in routes if route.is_mapped), None):
            return mapped
        remedy = "give a table of your own as one of `maps` (--map)"
        if self.target.map_files:
            remedy = f"read one with the corpus: {self.target.map_files}; or {remedy}"
        raise RoleAlignError(f"no map leads to {self.target.name} roles; {remedy}")

    def _only_annotated(self, graph: Graph) -> set[str]:
        """The columns whose inferred values could give the target away, as they may have been converted from it.

        Rolesets and labels that were only migrated from another release cannot.
        """
        source = self.route.source
        columns = {*WITHIN, *WITHIN.values(), *columns_of(source), *columns_of(self.target)}
        migrated = graph.propositions["roleset_source"].isin(INFERRED).any()
        if migrated and source == PROPBANK and not converted_labels.earlier(graph, source.name):
            columns -= {*columns_of(source)}
        return columns

    def _cases(self, graph: Graph, only_annotated: set[str], hidden: Sequence[str]) -> Cases:
        unused = [*hidden]
        if self.settings.policy != "predict":
            unused += _SYNTAX
        if self.target == PROPBANK:
            unused += ["preposition", "tag"]  # they are parts of its label
        source = self.route.source
        return gather(graph, self.maps.names, source, self.target, only_annotated=only_annotated, hidden=unused)

    def _decided(self, cases: Cases) -> list[Decision]:
        route, settings = self.route, self.settings
        train = settings.train
        if settings.policy not in policies.TRAINED:
            choose = policies.unique if settings.policy == "unique" else policies.first
            return [choose(route, case) for case in cases.distinct]
        examples = self._cases(train, self._only_annotated(train), ()) if train else None
        counts = policies.Frequencies(route, examples)
        if settings.policy == "frequent":
            return [counts.decide(case) for case in cases.distinct]
        from rolealign.convert.prediction import Predictor  # brings scikit-learn

        features = RoleFeatures(route, self.maps, [self.graph, *filter(None, [train])])
        predictor = Predictor(counts, self.maps, features, bare_lemmas=any(map(route.by_lemma, cases.distinct)))
        return predictor.decide(cases.distinct, settings.min_confidence or 0)

    def _by_framenet(self, hidden: Sequence[str]) -> list[Decision] | None:
        """The decisions of the model that learns from FrameNet, if it applies."""
        from rolealign.convert.framenet import model  # brings scipy

        if not model.applies(self.graph, self.route, self.settings):
            return None
        decisions, left_out = model.decisions(self.graph, self.route, self.maps, self.settings, hidden)
        self.avoids_training_text = left_out > 0
        if left_out:
            self.messages.append(f"training sentences that recur in this corpus were not used: {left_out:,}.")
        return decisions

    def run(self, hidden: Sequence[str], *, scoring: bool = False) -> tuple[Cases, list[Decision]]:
        """Decide every case without looking at the `hidden` columns.

        When `scoring`, inferred labels of any scheme are left out, as they may stem from what is hidden.
        """
        if self.settings.policy == "predict" and (decisions := self._by_framenet(hidden)) is not None:
            return Cases.one_for_each(self.graph), decisions
        train = self.settings.train
        if self.target == FRAMENET and train and not annotated_elements(train):
            self.messages.append(
                "the training corpus has no annotated frame elements, so labels and confidences follow the maps, which"
                " often contradict FrameNet's annotators. Use the policy predict, and train it on framenet."
            )
        only_annotated = self._only_annotated(self.graph) if scoring else {*columns_of(self.target)}
        cases = self._cases(self.graph, only_annotated, hidden)
        decided = zip(cases.distinct, self._decided(cases), strict=True)
        return cases, [notices.with_caveats(self.route, self.maps.names, case, decision) for case, decision in decided]


def columns_of(scheme: Scheme) -> list[str]:
    """The column of a scheme's labels, and that of its frames if it has any."""
    return [name for name in (scheme.name, scheme.within) if name]


def convert(graph: Graph, settings: ConversionSettings, *, overwrite: bool = False) -> Graph:
    """`graph` with labels of another scheme, and the explanation of each."""
    graph = prepared(graph, settings)
    if settings.to == SPR:
        return proto_roles.convert(graph, settings, overwrite=overwrite)
    wanted = graph.scheme(settings.to)
    target = _target(graph, settings.to)
    asked = settings.described(overwrite=overwrite)
    provenance = graph.provenance.then("convert", **asked)
    explained_groups = [
        each
        for each in BUILT_IN.values()
        if each.groups == target and (each == wanted or each.explanation("reason") in graph.arguments)
    ]
    # With no options, a conversion to groups only groups the roles that the corpus has.
    if not (wanted.groups and target.name in graph.schemes and asked == {"to": settings.to, "policy": "unique"}):
        graph = replace_layers(graph, converted_labels.earlier(graph, target.name), [])
        conversion = Conversion(graph, settings)
        replaced = [target.name] if target == PROPBANK else columns_of(target)
        cases, decisions = conversion.run(replaced if overwrite else [])
        layer, used = converted_labels.layer(graph, conversion.route, cases, decisions, overwrite=overwrite)
        caveat_column = layer.arguments[target.explanation("caveat")]
        messages = [
            *conversion.messages,
            *notices.of_labels(graph, settings.train, conversion.maps, used, caveat_column),
        ]
        provenance = notices.without_outdated(notices.recorded(provenance, target.name, messages), target.name)
        graph = replace_layers(graph, [], [layer])
    for groups in explained_groups:
        earlier = converted_labels.earlier(graph, groups.name)
        graph = replace_layers(graph, earlier, [converted_labels.groups(graph, groups)])
    return replace(graph, provenance=provenance)

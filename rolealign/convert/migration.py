"""Moving rolesets and labels to another release of the frames, as a layer of inferred values."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.convert import converted_labels, frame_releases
from rolealign.convert.counterparts import Counterpart, FromExamples, FromFrames, RoleSet, role_sets
from rolealign.convert.frame_releases import MIGRATE, count_unknown, title
from rolealign.convert.settings import described
from rolealign.errors import RoleAlignError, unknown
from rolealign.graph import annotations, schemes, tables
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Annotation, Derivation, Layer
from rolealign.graph.schemes import PROPBANK, Source
from rolealign.graph.shown_values import replace_layers
from rolealign.graph.statements import source_ranks
from rolealign.lexicon import likeness

_PREFIX = "Migration: "
_COLUMNS = {"propositions": "roleset", "arguments": PROPBANK.name}


@dataclass(frozen=True)
class Plan:
    """The arguments of `Corpus.migrate`. `find` gives a graph with the frames of a release from the data folders."""

    to: str
    source: str | None
    train: Graph | None
    layers: Sequence[str] | None
    find: Callable[[str], Graph]

    def __post_init__(self) -> None:
        if self.layers is not None and (self.train is None or isinstance(self.layers, str) or len({*self.layers}) != 2):
            raise RoleAlignError("`layers` names two layers of `train`: the old annotation, then the new one")

    def graph_with_frames(self, graph: Graph, release: str) -> Graph:
        """The first graph that has these frames: the corpus, the training corpus, or the data folders."""
        known = (each for each in (graph, self.train) if each and release in frame_releases.loaded(each))
        return next(known, None) or self.find(release)


def _source(graph: Graph, plan: Plan, to: str) -> str:
    if plan.source is not None:
        return frame_releases.spelled(plan.source)
    fitting = frame_releases.best_fitting(graph)
    if len(fitting) < 2 and (shown := frame_releases.of_rolesets(graph)):
        return shown
    known = (fitting, *(frame_releases.loaded(each) for each in (graph, plan.train) if each))
    offered = next(filter(None, ([release for release in releases if release != to] for releases in known)), [])
    if len(offered) != 1:
        raise RoleAlignError(
            "say which release of the frames the rolesets belong to now, as in source='1' (--from-frames 1), or read"
            " those frames with the corpus"
        )
    return offered[0]


def _training_layers(train: Graph, given: Sequence[str] | None, old: set[str], new: set[str]) -> tuple[str, str]:
    """The old and the new layer of `train`: unless `given`, those whose rolesets best fit `old` and `new`."""
    newness: Counter[str] = Counter()
    for each in train.annotations:
        if not each.layer.derivation and "roleset" in each.propositions:
            rolesets = each.propositions["roleset"]
            newness[each.layer.name] += count_unknown(rolesets, old) - count_unknown(rolesets, new)
    if len(newness) < 2:
        raise RoleAlignError("train needs both annotations, each with rolesets, as in old.join(new, layer='new')")
    if given is not None:
        for name in (name for name in given if name not in newness):
            raise unknown("layer with rolesets", name, newness)
        return given[0], given[1]
    first, last = min(newness, key=newness.__getitem__), max(newness, key=newness.__getitem__)
    if not newness[first] <= 0 <= newness[last] or newness[first] == newness[last]:
        raise RoleAlignError(
            f"the rolesets of train do not tell which of its layers ({', '.join(newness)}) is of which release; name"
            " the old and the new one with `layers` (--train-layers)"
        )
    return first, last


def _decided(graph: Graph, frames: FromFrames, examples: FromExamples | None) -> dict[str, list[Counterpart]]:
    """A counterpart for each proposition and for each argument."""

    @cache
    def roleset(name: str | None, roles: RoleSet) -> Counterpart:
        if name is None:
            return Counterpart(reason="no PropBank roleset")
        return examples.roleset(name, roles) if examples else frames.roleset(name)

    @cache
    def label(old: str | None, roles: RoleSet, name: str | None) -> Counterpart:
        new = roleset(old, roles)
        if name is None or old is None or new.value is None:
            return Counterpart(reason="roleset not migrated" if name in labels.CORE_LABELS else None)
        found = examples.label(old, new.value, name, roles) if examples else frames.label(old, new.value, name)
        return found._replace(source=new.source) if found.value and new.source is Source.PREDICTED else found

    rolesets, names = tables.values(frame_releases.rolesets_of(graph)), tables.values(graph.arguments[PROPBANK.name])
    sets = role_sets(graph.proposition_of, names if examples else [None] * len(names))
    owners = graph.proposition_of.tolist()
    return {
        "propositions": [roleset(name, sets[row]) for row, name in enumerate(rolesets)],
        "arguments": [label(rolesets[owner], sets[owner], name) for owner, name in zip(owners, names, strict=True)],
    }


def _layers(graph: Graph, to: str, decided: dict[str, list[Counterpart]]) -> list[Annotation]:
    """One annotation with the new values and their evidence, and one with the reasons why other values stay."""
    values, reasons = {}, {}
    for table, column in _COLUMNS.items():
        scheme = schemes.scheme(column)
        frame = pd.DataFrame(decided[table], columns=[*Counterpart._fields], dtype=object)
        guessed = source_ranks(graph.tables[table][scheme.source_column].array) == Source.PREDICTED.rank
        frame.loc[guessed, "source"] = Source.PREDICTED  # no surer than the value that it came from
        frame.columns = pd.Index([column, scheme.source_column, *map(scheme.explanation, ("map", "reason"))])
        values[table] = tables.conform(frame.iloc[:, :3].dropna(subset=column), table, complete=False)
        reasons[table] = tables.conform(frame.iloc[:, 3:].dropna(), table, complete=False)
    derivation = Derivation(PROPBANK.name, (), converted_labels.layers_read(graph), overwrites=True)
    layer = Layer(f"{MIGRATE}({to})", 0, MIGRATE, derivation=derivation)
    return [Annotation(layer, values), Annotation(layer, reasons)]


def _notices(graph: Graph, source: str, to: str, decided: dict[str, list[Counterpart]]) -> Iterator[str]:
    changed, unmigrated = {}, {}
    for table, column in _COLUMNS.items():
        pairs = [*zip(tables.values(graph.tables[table][column]), decided[table], strict=True)]
        changed[table] = sum(new.value not in (None, old) for old, new in pairs)
        unmigrated[table] = sum(old is not None and new.reason is not None for old, new in pairs)
    yield (
        f"{_PREFIX}the rolesets and numbered labels were inferred from those of {title(source)} for {title(to)}."
        f" Rolesets changed: {changed['propositions']:,}; labels changed: {changed['arguments']:,}."
    )
    if any(unmigrated.values()):
        yield (
            f"{_PREFIX}what has no counterpart stays as {title(source)} has it, with a roleset_reason or a"
            f" propbank_reason. Rolesets: {unmigrated['propositions']:,}; labels: {unmigrated['arguments']:,}."
        )


def migrate(graph: Graph, plan: Plan) -> Graph:
    """`graph` showing the rolesets and labels of another release, in place of those of any earlier migration."""
    to, before = frame_releases.spelled(plan.to), graph
    graph = replace_layers(graph, frame_releases.migrations(graph), [])
    if not frame_releases.rolesets_of(graph).notna().any():
        raise RoleAlignError("no predicate has a PropBank roleset to migrate")
    if (source := _source(graph, plan, to)) == to:
        raise RoleAlignError(
            f"the rolesets are those of {title(to)} already; if not, name their release with `source` (--from-frames)"
        )
    frames_in = {release: plan.graph_with_frames(graph, release) for release in (source, to)}
    old, new = (likeness.senses(each.tables, release) for release, each in frames_in.items())
    frames, examples, settings = FromFrames(likeness.Likeness(old, new)), None, {"to": to, "source": source}
    if plan.train is not None:
        layers = _training_layers(plan.train, plan.layers, {*old}, {*new})
        examples = FromExamples(frames, plan.train, *layers)
        if not examples.examples:
            raise RoleAlignError(f"the layers {' and '.join(layers)} of train have no predicate in common")
        settings |= {"train": described(plan.train), "layers": " ".join(layers)}
    decided = _decided(graph, frames, examples)
    notices = [notice for notice in graph.provenance.notices if not notice.startswith(_PREFIX)]
    notices += _notices(graph, source, to, decided)
    added = _layers(graph, to, decided)
    graph = frame_releases.with_frames(graph, frames_in[to], to)
    used = (resource for release, each in frames_in.items() for resource in frame_releases.resources(each, release))
    resources = tuple(dict.fromkeys([*graph.provenance.resources, *used]))
    provenance = replace(graph.provenance.then(MIGRATE, **settings), resources=resources, notices=tuple(notices))
    migrated = replace_layers(replace(graph, provenance=provenance), [], added)
    return annotations.with_outdated(migrated, before, np.arange(len(graph.arguments)))

"""Moving rolesets and labels to another release of the frames, as a layer of inferred values."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.convert import frame_releases
from rolealign.convert.counterparts import Counterpart, FromExamples, FromFrames, RoleSet, role_sets
from rolealign.convert.frame_releases import MIGRATE, title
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

    def holder(self, graph: Graph, release: str) -> Graph:
        """The first that has these frames: the corpus, the training corpus, or the data folders."""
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
    """The layer with the most ids that only the old frames have, and that with the most that only the new have."""
    lean: Counter[str] = Counter()
    for each in train.annotations:
        if not each.layer.derivation and "roleset" in each.propositions:
            rolesets = each.propositions["roleset"]
            lean[each.layer.name] += frame_releases.strays(rolesets, old) - frame_releases.strays(rolesets, new)
    if len(lean) < 2:
        raise RoleAlignError("train needs both annotations, each with rolesets, as in old.join(new, layer='new')")
    if given is not None:
        for name in (name for name in given if name not in lean):
            raise unknown("layer with rolesets", name, lean)
        return given[0], given[1]
    first, last = min(lean, key=lean.__getitem__), max(lean, key=lean.__getitem__)
    if not lean[first] <= 0 <= lean[last] or lean[first] == lean[last]:
        raise RoleAlignError(
            f"the rolesets of train do not tell which of its layers ({', '.join(lean)}) is of which release; name the"
            " old and the new one with `layers` (--train-layers)"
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
    """The new values with their evidence, and apart from them the reasons, which stand beside values that stay."""
    values, reasons = {}, {}
    for table, column in _COLUMNS.items():
        scheme_of_column = schemes.scheme(column)
        frame = pd.DataFrame(decided[table], columns=[*Counterpart._fields], dtype=object)
        guessed = source_ranks(graph.tables[table][scheme_of_column.source_column].array) == Source.PREDICTED.rank
        frame.loc[guessed, "source"] = Source.PREDICTED  # no surer than the value that it came from
        frame.columns = pd.Index(
            [
                column,
                scheme_of_column.source_column,
                scheme_of_column.explanation("map"),
                scheme_of_column.explanation("reason"),
            ]
        )
        values[table] = tables.conform(frame.iloc[:, :3].dropna(subset=column), table, complete=False)
        reasons[table] = tables.conform(frame.iloc[:, 3:].dropna(), table, complete=False)
    read = tuple(dict.fromkeys(each.layer.name for each in graph.annotations if not each.layer.derivation))
    layer = Layer(f"{MIGRATE}({to})", 0, MIGRATE, derivation=Derivation(PROPBANK.name, (), read, overwrites=True))
    return [Annotation(layer, values), Annotation(layer, reasons)]


def _notices(graph: Graph, source: str, to: str, decided: dict[str, list[Counterpart]]) -> Iterator[str]:
    changed, left = {}, {}
    for table, column in _COLUMNS.items():
        pairs = [*zip(tables.values(graph.tables[table][column]), decided[table], strict=True)]
        changed[table] = sum(new.value not in (None, old) for old, new in pairs)
        left[table] = sum(old is not None and new.reason is not None for old, new in pairs)
    yield (
        f"{_PREFIX}the rolesets and numbered labels were inferred from those of {title(source)} for {title(to)}."
        f" Rolesets changed: {changed['propositions']:,}; labels changed: {changed['arguments']:,}."
    )
    if any(left.values()):
        yield (
            f"{_PREFIX}what has no counterpart stays as {title(source)} has it, with a roleset_reason or a"
            f" propbank_reason. Rolesets: {left['propositions']:,}; labels: {left['arguments']:,}."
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
    holders = {release: plan.holder(graph, release) for release in (source, to)}
    old, new = (likeness.senses(holder.tables, release) for release, holder in holders.items())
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
    graph = frame_releases.with_frames(graph, holders[to], to)
    used = (resource for release, holder in holders.items() for resource in frame_releases.resources(holder, release))
    resources = tuple(dict.fromkeys([*graph.provenance.resources, *used]))
    provenance = replace(graph.provenance.then(MIGRATE, **settings), resources=resources, notices=tuple(notices))
    migrated = replace_layers(replace(graph, provenance=provenance), [], added)
    return annotations.with_outdated(migrated, before, np.arange(len(graph.arguments)))

"""Cutting a graph down to some of its arguments, or to some of its propositions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from rolealign.errors import RoleAlignError
from rolealign.graph import conditions, schema, tables
from rolealign.graph.conditions import Where
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Annotation
from rolealign.graph.provenance import Provenance
from rolealign.graph.tables import Ids, Mask


def _cut_layer(annotation: Annotation, graph: Graph, new: Mapping[str, Ids]) -> Annotation:
    """What a layer says about the rows that stay, under their `new` numbers."""
    stated = dict(annotation.tables)
    if "sentence_id" in annotation.propositions:
        rows = annotation.propositions.index.to_numpy()
        sentences = new["sentences"][tables.ids(annotation.propositions["sentence_id"])]
        gone = sentences < 0  # a layer on other tokens loses its sentence, and so what counts its words
        sentences[gone] = new["sentences"][graph.sentence_of[rows[gone]]]
        stated["propositions"] = annotation.propositions.assign(sentence_id=sentences)
        for table, parents in (("propositions", rows), ("arguments", graph.proposition_of[annotation.arguments.index])):
            lost = np.isin(parents, rows[gone & (new["propositions"][rows] >= 0)])
            names = stated[table].columns.intersection(list(schema.WORD_INDEXES[table]))
            stated[table] = tables.with_columns(
                stated[table], {name: stated[table][name].mask(lost).array for name in names}
            )
    renumbered = {table: frame.set_axis(new[table][frame.index.to_numpy(np.int64)]) for table, frame in stated.items()}
    return replace(annotation, tables={table: frame[frame.index >= 0] for table, frame in renumbered.items()})


def _cut(graph: Graph, propositions: Ids, arguments: Mask, provenance: Provenance) -> Graph:
    kept = {"arguments": np.flatnonzero(arguments), "propositions": propositions}
    kept["sentences"] = np.unique(graph.sentence_of[propositions])
    kept["judgments"] = np.flatnonzero(arguments[tables.ids(graph.tables["judgments"]["argument"])])
    new = {table: tables.renumbering(rows, len(graph.tables[table])) for table, rows in kept.items()}
    cut = {table: graph.tables[table].iloc[rows] for table, rows in kept.items()}
    for table, (key, parent) in schema.PARENTS.items():
        cut[table] = tables.with_columns(cut[table], {key: new[parent][tables.ids(cut[table][key])]})
    selected = graph.changed(provenance, **cut)
    return replace(selected, annotations=tuple(_cut_layer(each, graph, new) for each in graph.annotations))


def select(graph: Graph, where: Where) -> Graph:
    """The arguments that meet every condition, with the propositions and sentences that hold them."""
    if not where:
        return graph
    mask, provenance = conditions.meeting(graph, where), graph.provenance.then("select", **conditions.described(where))
    return _cut(graph, np.unique(graph.proposition_of[mask]), mask, provenance)


def whole_propositions(graph: Graph, kept: Mask, provenance: Provenance) -> Graph:
    """The propositions that `kept` marks, with all their arguments."""
    return _cut(graph, np.flatnonzero(kept), kept[graph.proposition_of], provenance)


def _holding(graph: Graph, arguments: Mask) -> Mask:
    found = np.zeros(len(graph.propositions), dtype=bool)
    found[graph.proposition_of[arguments]] = True
    return found


def _outnumbered(graph: Graph, meeting: Sequence[Mask], doubtful: Mask) -> Ids:
    """Those of the `doubtful` propositions that cannot give each condition an argument of its own."""
    from scipy.sparse import csgraph, csr_array

    propositions = np.flatnonzero(doubtful)
    condition, argument = np.nonzero(np.array(meeting) & doubtful[graph.proposition_of])
    demand = np.searchsorted(propositions, graph.proposition_of[argument]) * len(meeting) + condition
    shape = (len(propositions) * len(meeting), len(graph.arguments))
    fits = csr_array((np.ones(len(demand)), (demand.astype(np.int32), argument.astype(np.int32))), shape=shape)
    unmet = csgraph.maximum_bipartite_matching(fits, perm_type="column") < 0
    return propositions[unmet.reshape(-1, len(meeting)).any(axis=1)]


def having(graph: Graph, present: Sequence[Where], without: Where | Sequence[Where]) -> Graph:
    """The propositions with a different argument for each of `present`, and with none that meets any of `without`."""
    absent = [without] if isinstance(without, Mapping | str) else list(without)
    for where in (*present, *absent):
        if not isinstance(where, Mapping):
            raise RoleAlignError(f"describe each argument by a dictionary like {{'propbank': 'ARG1'}}, not {where!r}")
    kept = np.ones(len(graph.propositions), dtype=bool)
    meeting, described = [], {"arguments": [*map(conditions.described, present)], "without": []}
    for where in present:
        meeting.append(conditions.meeting(graph, where))
        kept &= _holding(graph, meeting[-1])
    for where in absent:
        kept &= ~_holding(graph, conditions.meeting(graph, where))
        described["without"].append(conditions.described(where))
    if len(meeting) > 1 and (doubtful := kept & _holding(graph, np.sum(meeting, axis=0) > 1)).any():
        kept[_outnumbered(graph, meeting, doubtful)] = False
    return whole_propositions(graph, kept, graph.provenance.then("having", **described))

"""The steps from records to a graph, in order."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.align import extents, layering, misses, places
from rolealign.align.assembly import Assembly
from rolealign.align.earlier import Earlier
from rolealign.align.layering import Slot
from rolealign.align.pairs import Joiner
from rolealign.align.sentences import has_tokens
from rolealign.formats import lexicon_versions
from rolealign.formats.records import Records
from rolealign.graph import annotations, findings, layers, ratings, schema, tables
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Annotation
from rolealign.graph.provenance import Provenance
from rolealign.graph.shown_values import set_labels
from rolealign.graph.tables import Ids

_ALONE = ("predicate-unmatched", "argument-unmatched")


def _check_roles(arguments: pd.DataFrame, records: Records) -> None:
    groups = tables.map_labels(arguments["verbnet"], labels.VERBNET_GROUPS.get)
    is_strange = ~tables.missing(arguments["verbnet"]) & tables.missing(groups)
    if not is_strange.any():
        return
    strange = tables.select(arguments, ["verbnet", "file", "line"], is_strange)
    for row in tables.rows(strange.drop_duplicates(["verbnet", "file"])):
        message = f"{row['verbnet']} is no role of VerbNet 2.1 to 3.4; it is kept, and belongs to no group"
        records.report("unknown-role", row.get("file"), row.get("line"), message)


def _check_lexicon(records: Records) -> None:
    for table, key, what in (("rolesets", "roleset", "the frames"), ("classes", "verbnet_class", "VerbNet")):
        if not records.tables[table]:
            continue
        found = records.tables[table].frame()
        for row in tables.rows(found[found.duplicated([key, "version"])]):
            message = f"{row[key]} is defined twice; both are in the lexicon's tables, and a look-up gives the first"
            records.report("duplicate-entry", row["file"], row.get("line"), message)
        if len(versions := sorted(set(found["version"]) - {labels.NOMBANK})) > 1:
            message = f"versions {', '.join(versions)} of {what} were read; a look-up gives the newest"
            records.report("several-versions", found["file"].iloc[-1], None, message)


def _unchanged(slots: Sequence[Slot]) -> int:
    """How many of the first layers are wholly those of the graph that is joined onto."""
    return next((n for n, slot in enumerate(slots) if any(part.graph != 0 for part in slot.parts)), len(slots))


def _standing_findings(earlier: Earlier, paired_again: Sequence[Annotation]) -> list[pd.DataFrame]:
    """The findings of the finished graphs, less those about being alone that were looked for again."""
    found = []
    for graph in earlier.graphs:
        table = graph.tables["findings"]
        found.append(table[~(tables.among(table["code"], _ALONE) & findings.about(table, paired_again))])
    return found


class Aligned(NamedTuple):
    """A graph, and what became of the sentences of the graphs that were compared in it, by the number of each.

    Attributes:
        sentences_of: The sentences that have its tokens.
        retokenised: Those of them that it has with other tokens or other breaks.
    """

    graph: Graph
    sentences_of: Mapping[int, Ids]
    retokenised: Mapping[int, Ids]


def build(records: Records, earlier: Earlier, provenance: Provenance, *, comparing: bool = False) -> Aligned:
    """Align everything in `records`, and show one value in each cell.

    In `comparing` finished graphs, the first keeps its tokens, no label counts, and no disagreement is reported.
    """
    base = len(earlier.graphs[0].sentences) if earlier.graphs else 0
    new_text = bool(has_tokens(records.sentences.columns())[base:].any())
    sentences, propositions, arguments, unresolved, *compared = places.place(records, comparing=comparing)
    places.report_missing_trees(sentences, propositions, records)
    if not new_text:  # what the first graph has not found so far, it will not find now
        unresolved[: max((part.rows.stop for part in records.parts if part.graph == 0), default=0)] = False
    propositions, arguments = extents.resolve(sentences, propositions, arguments, records, unresolved)
    _check_roles(arguments, records)
    _check_lexicon(records)
    lexicon_versions.check_use(records, earlier.graphs)

    place = layering.places(sentences, propositions)
    left_out = np.zeros(len(place), dtype=bool) if comparing else layering.superseded(propositions, place, records)
    slots = layering.slots(propositions, place, left_out, records)
    unchanged = 0 if comparing or new_text or left_out.any() else _unchanged(slots)
    joiner = Joiner(propositions, arguments, place, None if comparing else records, by_label=not comparing)
    joiner.run(slots, unchanged, {table: earlier.shown(table) for table in layers.TABLES})
    misses.check(sentences, propositions, arguments, slots if unchanged < len(slots) else [], joiner.proposition_into)
    assembly = Assembly(sentences, joiner, slots, earlier)
    del joiner

    read = list(assembly.read_layers(propositions, arguments))
    del propositions, arguments
    judgments, judged = assembly.judgments(records)
    stated = {
        each.layer.name for each in read if ratings.rating_columns(each.arguments) and not each.layer.pairing.pooled
    }
    read = ratings.rated(read, judgments, sorted(judged - stated))
    found = [*_standing_findings(earlier, read[unchanged:]), records.tables["findings"].frame()]
    built = {
        **assembly.tables,
        "judgments": tables.conform(judgments, "judgments"),
        "findings": tables.conform(findings.ordered(tables.stack(found)), "findings"),
        **{name: records.tables[name].frame() for name in schema.LEXICON},
    }
    graph = set_labels(Graph(built, provenance), [*read, *assembly.derived_layers()])
    if not comparing:
        graph = annotations.with_disagreements(graph)
    if earlier.derived:
        graph = annotations.with_outdated(graph, earlier.graphs[0], assembly.moved("arguments"))
    new = assembly.new["sentences"]
    return Aligned(graph, *({number: new[rows] for number, rows in each.items()} for each in compared))

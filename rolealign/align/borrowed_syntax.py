"""Syntax for a corpus that has no trees, borrowed from another annotation of the same text that has them."""

from dataclasses import replace

import numpy as np
import pandas as pd

from rolealign.align.layering import Slot
from rolealign.align.pairs import Joiner
from rolealign.graph import tables
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Annotation, Derivation, Layer
from rolealign.graph.shown_values import replace_layers
from rolealign.graph.statements import Statements

_LAYER = Layer("skeleton syntax", 0, "span-columns", derivation=Derivation("function", fallback=True))
_LENT = {"propositions": ["pos"], "arguments": ["function", "function_source"]}


def with_syntax(graph: Graph, lender: Graph) -> Graph:
    """`graph` with a layer of the functions and parts of speech of its partners in `lender`, and no new row."""
    both = (graph, lender)
    names = tables.stack([each.sentences[["document", "sentence"]].take(each.sentence_of) for each in both])
    propositions = tables.stack(
        [graph.propositions, lender.propositions.assign(sentence_id=lender.sentence_of + len(graph.sentences))]
    )
    arguments = tables.stack(
        [graph.arguments, lender.arguments.assign(proposition=lender.proposition_of + len(graph.propositions))]
    )
    joiner = Joiner(propositions, arguments, tables.groups(names, list(names.columns))[0], None)
    joiner.run(
        [Slot(_LAYER, [rows]) for rows in np.split(np.arange(len(propositions)), [len(graph.propositions)])], 0, {}
    )
    lent = {}
    for table, into in (("propositions", joiner.proposition_into), ("arguments", joiner.argument_into)):
        count = len(graph.tables[table])
        origins = Statements(lender, table).origins(_LENT[table][0])
        values = pd.concat([lender.tables[table][_LENT[table]], origins], axis=1).set_axis(into[count:])
        lent[table] = values[values.index < count].dropna(subset=_LENT[table][0]).sort_index()
    resources = (*graph.provenance.resources, *lender.provenance.resources)
    graph = replace(graph, provenance=replace(graph.provenance, resources=resources))
    return replace_layers(graph, [], [Annotation(_LAYER, lent)])

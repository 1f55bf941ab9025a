"""A corpus as a notebook shows it."""

from collections.abc import Sequence

import numpy as np

from rolealign.base.html import for_notebook
from rolealign.graph import annotations, tables
from rolealign.graph.coverage import coverage
from rolealign.graph.graph import Graph
from rolealign.graph.selection import whole_propositions
from rolealign.graph.views import Proposition

_DRAWN = 3


def _first_propositions(graph: Graph) -> list[dict[str, object]]:
    """Those with words come first. They are cut out, since a view of a large graph lists whole columns."""
    wordless = tables.missing(graph.sentences["words"])[graph.sentence_of]
    kept = np.zeros(len(wordless), dtype=bool)
    kept[np.argsort(wordless, kind="stable")[:_DRAWN]] = True
    few = whole_propositions(graph, kept, graph.provenance)
    return [Proposition(few, row)._stacked() for row in range(len(few.propositions))]


def sizes(graph: Graph, names: Sequence[str] = ("sentences", "propositions", "arguments")) -> str:
    return ", ".join(f"{len(graph.tables[name]):,} {name}" for name in names)


def html(graph: Graph) -> str:
    covered = [row for row in tables.rows(coverage(graph)) if row["arguments"]]
    layers = tables.rows(annotations.summary(graph))
    codes = graph.tables["findings"]["code"].value_counts()
    return for_notebook(
        "corpus",
        provenance=graph.provenance,
        size=sizes(graph),
        lexicon=sizes(graph, [name for name in ("rolesets", "classes", "links") if len(graph.tables[name])]),
        coverage=[(row["layer"], row["arguments"], f"{row['share']:.1%}") for row in covered],
        layers=[(row["name"], row.get("format"), row["propositions"], row["arguments"]) for row in layers],
        findings=[(code, count) for code, count in codes.items() if count],
        propositions=_first_propositions(graph),
    )

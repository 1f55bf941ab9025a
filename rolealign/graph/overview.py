"""A corpus as a notebook shows it."""

import numpy as np

from rolealign.graph import annotations, displays, tables
from rolealign.graph.coverage import coverage
from rolealign.graph.graph import Graph
from rolealign.graph.selection import whole_propositions
from rolealign.graph.views import Proposition

_DRAWN = 3


def _first_propositions(graph: Graph) -> list[str]:
    """Those with words come first. They are cut out, since a view of a large graph lists whole columns."""
    wordless = tables.missing(graph.sentences["words"])[graph.sentence_of]
    kept = np.zeros(len(wordless), dtype=bool)
    kept[np.argsort(wordless, kind="stable")[:_DRAWN]] = True
    few = whole_propositions(graph, kept, graph.provenance)
    return [f"{Proposition(few, row)._repr_html_()}<br>" for row in range(len(few.propositions))]


def html(graph: Graph) -> str:
    provenance, sizes = graph.provenance, {name: len(table) for name, table in graph.tables.items()}
    facts = {
        "size": ", ".join(f"{sizes[name]:,} {name}" for name in ("sentences", "propositions", "arguments")),
        "lexicon": ", ".join(f"{sizes[name]:,} {name}" for name in ("rolesets", "classes", "links") if sizes[name]),
        "steps": "; ".join(provenance.steps),
        "notice": " ".join(provenance.notices),
    }
    covered = [
        (row["layer"], f"{row['arguments']:,}", f"{row['share']:.1%}")
        for row in tables.rows(coverage(graph))
        if row["arguments"]
    ]
    layers = [
        (row["name"], row.get("format"), f"{row['propositions']:,}", f"{row['arguments']:,}")
        for row in tables.rows(annotations.summary(graph))
    ]
    found = [(code, f"{count:,}") for code, count in graph.tables["findings"]["code"].value_counts().items() if count]
    return displays.panel(
        f"Corpus {provenance.dataset or ''}".strip(),
        displays.facts(facts),
        displays.table(covered, ("column", "arguments", "share")),
        displays.folded(
            f"Layers ({len(layers)})", displays.table(layers, ("name", "format", "propositions", "arguments"))
        ),
        displays.folded(f"Findings ({sizes['findings']:,})", displays.table(found, ("code", "count"))),
        *_first_propositions(graph),
    )

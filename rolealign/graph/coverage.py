"""How much of a graph each kind of annotation covers."""

import pandas as pd

from rolealign.graph import rating_sources
from rolealign.graph.graph import Graph
from rolealign.graph.schemes import BUILT_IN, Source, scheme


def coverage(graph: Graph) -> pd.DataFrame:
    """For each scheme, for syntax, text and ratings, the number and the share of arguments that have it.

    Predicted ratings have a row of their own.
    """
    arguments = graph.arguments
    schemes = [name for name in dict.fromkeys([*BUILT_IN, *graph.schemes]) if not scheme(name).groups]
    counts = {name: int(arguments[name].notna().sum()) for name in (*schemes, "function", "deprel", "text")}
    rated = pd.Series(rating_sources.sources(arguments))
    counts[rating_sources.SPR] = int(rated.isin([Source.ANNOTATED]).sum())
    if predicted := int(rated.isin([Source.PREDICTED]).sum()):
        counts[f"{rating_sources.SPR} (predicted)"] = predicted
    table = pd.DataFrame({"layer": list(counts), "arguments": list(counts.values())})
    return table.assign(share=table["arguments"] / max(len(arguments), 1))

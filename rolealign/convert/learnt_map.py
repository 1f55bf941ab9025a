"""The map from PropBank to another scheme that a corpus's labels amount to."""

import pandas as pd

from rolealign import labels
from rolealign.base.errors import RoleAlignError
from rolealign.graph import tables
from rolealign.graph.graph import Graph, annotated
from rolealign.graph.schemes import PROPBANK, ROLESET
from rolealign.lexicon.spellings import with_lexicon_names


def role_map(graph: Graph, to: str) -> pd.DataFrame:
    """A row for each roleset, numbered label, frame and role that occur together, the commonest of a label first."""
    target = graph.present_scheme(to)
    if target == PROPBANK:
        raise RoleAlignError("a map leads from PropBank to another scheme, such as framenet; name that one")
    graph = graph.changed(graph.provenance, propositions=with_lexicon_names(graph.propositions))
    keys = list(dict.fromkeys(filter(None, [ROLESET, PROPBANK.name, target.within, target.name])))
    confidence = graph.arguments.reindex(columns=[target.explanation("confidence")]).iloc[:, 0]
    is_annotated = annotated(graph.arguments, target.name).notna()
    uses = graph.frame(keys).assign(annotated=is_annotated, confidence=confidence.astype(float).mask(is_annotated, 1.0))
    uses = uses[uses[PROPBANK.name].isin(labels.CORE_LABELS)].copy()
    uses["of_label"] = uses.groupby([ROLESET, PROPBANK.name], observed=True)["annotated"].transform("size")
    uses = uses.dropna(subset=keys)
    if uses.empty:
        raise RoleAlignError(f"no numbered argument has a roleset and a label of {to}; first convert the corpus to it")
    links = uses.groupby(keys, observed=True).agg(
        count=("annotated", "size"), annotated=("annotated", "sum"), confidence=("confidence", "mean")
    )
    links.insert(2, "share", links["count"] / uses.groupby(keys, observed=True)["of_label"].first())
    links = links.reset_index().sort_values([ROLESET, PROPBANK.name, "count"], ascending=[True, True, False])
    return tables.plain(links.reset_index(drop=True))

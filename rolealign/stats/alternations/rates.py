"""How often each verb is transitive, passive and causative."""

import numpy as np
import pandas as pd

from rolealign.corpus import Corpus
from rolealign.graph import tables
from rolealign.stats.alternations import uses
from rolealign.stats.alternations.variants import defined
from rolealign.stats.analysis import NoDataError, graph_of

#: The alternation that each rate comes from.
_RATES = {"transitivity": "transitivity", "passive": "passive", "causativity": "causative"}


def verb_rates(corpus: Corpus) -> pd.DataFrame:
    """Each English verb's rates of transitivity, passive and causativity, after Merlo & Stevenson (2001).

    Args:
        corpus: One with PropBank or VerbNet roles, and with syntax.

    Returns:
        A row for each lemma, the most frequent first. `transitivity` and `passive` are the share of the first variant
        in the alternations of those names. `causativity` says how far the theme is both an object and the subject of
        an intransitive: it is twice the share of the rarer variant of `causative`. Beside each rate, as in
        `passive_uses`, is the number of uses behind it. For each rate, `attrs["left_out"]` has how many propositions
        may be uses but have an unknown function or voice.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> stats.verb_rates(Corpus.load("sample")).loc[["arrive", "eat", "open"], "causativity"].tolist()
        [0.0, 0.0, 0.5]
    """
    graph = graph_of(corpus)
    columns: dict[str, pd.Series] = {}
    left_out = {}
    for rate, name in _RATES.items():
        found = uses.find(graph, defined(name, graph)._replace(verbs=None, other_senses=()))
        verbs = tables.values(graph.propositions["lemma"].array.take(found.propositions))
        is_first = pd.Series(found.variant == 0).groupby(pd.Series(verbs, dtype="string"))
        columns[rate] = is_first.mean()
        columns[f"{rate}_uses"] = is_first.size()
        left_out[rate] = len(found.left_out[uses.UNDECIDED])
    rates = pd.DataFrame(columns).rename_axis("lemma")
    if rates.empty:
        raise NoDataError("no verb has a lemma, a voice and a subject or an object; read trees or dependencies too")
    rates["causativity"] = 2 * np.minimum(rates["causativity"], 1 - rates["causativity"])
    counts = rates.filter(like="_uses").fillna(0).astype("int64")
    rates = rates.assign(**counts).sort_values("transitivity_uses", ascending=False, kind="stable")
    rates.attrs = {"left_out": left_out}
    return rates

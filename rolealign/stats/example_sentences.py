"""A sentence for each pair of labels."""

import pandas as pd

from rolealign.corpus import Corpus
from rolealign.stats.population import lacking
from rolealign.stats.subcorpus import Subcorpus

_MOST_PAIRS = 200
#: The example of a pair is chosen from its first few arguments, as the one whose sentence is nearest this length.
_CANDIDATES, _BEST_LENGTH = 12, 70


def examples(corpus: Corpus, subcorpus: Subcorpus) -> pd.DataFrame:
    """The `count` of each pair of labels, commonest first, with one `argument` and its `sentence`."""
    frame, schemes = subcorpus.frame, list(subcorpus.asked)
    counts = frame.groupby(schemes, observed=True)["proposition"].transform("size")
    candidates = frame[frame["text"].notna()].groupby(schemes, observed=True).head(_CANDIDATES)
    groups = sorted(candidates.groupby(schemes, observed=True), key=lambda group: -counts[group[1].index[0]])
    rows = {}
    for labels, group in groups[:_MOST_PAIRS]:
        contexts = {i: text for i in group.index.tolist() if (text := corpus.arguments[i].context())}
        if contexts:
            best = min((abs(len(text) - _BEST_LENGTH), i) for i, text in contexts.items())[1]
            rows[labels] = (counts[best], best, contexts[best])
    if not rows:
        raise lacking("a sentence", "text")
    index = pd.MultiIndex.from_tuples(
        list(rows), names=["a", "b", *(f"also_{i}" for i in range(1, len(schemes) - 1))][: len(schemes)]
    )
    return pd.DataFrame(list(rows.values()), index, ["count", "argument", "sentence"])

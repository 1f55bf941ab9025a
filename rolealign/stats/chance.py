"""What labels with no meaning would give: labels that are shuffled, and a placebo scheme."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from rolealign.methods.arrays import Floats, Ints
from rolealign.stats.counts import cells, codes_of, representatives


def expected_information(labels: Ints, context: Ints) -> float:
    """The mean of I(label; context) in bits over every permutation of the labels (Vinh, Epps & Bailey 2010).

    A cell's count is then hypergeometric, and cells with the same margins are alike, so each pair of distinct margins
    is summed once. scikit-learn sums every cell, and offers the sum only inside `adjusted_mutual_info_score`.
    """
    from scipy.special import gammaln

    total = len(labels)
    log_factorial = gammaln(np.arange(total + 1) + 1)

    def log_choose(n: int | Ints, k: int | Ints) -> Floats:
        return np.asarray(log_factorial[n] - log_factorial[k] - log_factorial[n - k])

    (rows, row_times), (columns, column_times) = (
        np.unique(np.unique(codes, return_counts=True)[1], return_counts=True) for codes in (labels, context)
    )
    expected = 0.0
    for row, times in zip(rows, row_times, strict=True):
        least = np.maximum(row + columns - total, 1)
        lengths = np.minimum(row, columns) - least + 1
        column = np.repeat(columns, lengths)
        count = np.arange(lengths.sum()) + np.repeat(least - (lengths.cumsum() - lengths), lengths)
        chance = np.exp(log_choose(row, count) + log_choose(total - row, column - count) - log_choose(total, column))
        information = count / total * np.log2(total * count / (row * column))
        expected += times * float(np.repeat(column_times, lengths) @ (chance * information))
    return max(float(expected), 0.0)


def placebos(frame: pd.DataFrame, first: str, scheme: str, draws: int, rng: np.random.Generator) -> Iterator[Ints]:
    """Labellings that give each pair of a roleset and a label of `first` one label of `scheme` at random.

    It is the label of a random argument with the same label of `first`. So a placebo goes with `first` as the real
    scheme does, and is as consistent within a roleset as a lexicon is, but knows nothing of what the verbs mean. The
    lemma stands in where there is no roleset.
    """
    if not draws:
        return
    base = codes_of(frame[first])
    entry = cells(codes_of(frame["roleset"]) + 1, codes_of(frame["lemma"]) + 1, base)
    pools, sizes = codes_of(frame[scheme])[np.argsort(base, kind="stable")], np.bincount(base)
    pool = base[representatives(entry)]
    for _ in range(draws):
        yield pools[(sizes.cumsum() - sizes)[pool] + rng.integers(sizes[pool])][entry]

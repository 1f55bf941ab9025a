"""The information in each inventory, alone and given the verb (Merlo & van der Plas 2009, section 3)."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Unpack

import pandas as pd

from rolealign.corpus import Corpus
from rolealign.stats import measures
from rolealign.stats.analysis import Analysis
from rolealign.stats.keyed_tables import row_per_scheme
from rolealign.stats.keywords import Options
from rolealign.stats.population import Population
from rolealign.stats.subcorpus import Subcorpus, select


@dataclass(frozen=True, eq=False, repr=False)
class Inventories(Analysis):
    """The result of `inventories`.

    Attributes:
        summary: By scheme, the number of labels, the majority baseline and the entropy, alone and given the verb.
        distributions: By scheme, each label's `count` and `share`, commonest first.
        verb_population: What the columns about the verb count.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> stats.inventories(Corpus.load("sample")).distributions["propbank"]["count"].head(2).to_dict()
        {'ARG1': 112, 'ARG0': 95}
    """

    summary: pd.DataFrame
    distributions: Mapping[str, pd.DataFrame]
    verb_population: Population


def inventories(corpus: Corpus, a: str | None = None, b: str | None = None, **options: Unpack[Options]) -> Inventories:
    """Each scheme's distribution, majority baseline and entropy, and what the verb's lemma tells of its labels.

    Args:
        corpus: The corpus whose arguments are counted.
        a, b: The schemes. With neither, the corpus's first two are compared. With one, it is described alone.
        options: Filters such as `split` and `annotated_only`, and the other keywords of `Options`.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> stats.inventories(Corpus.load("sample"), "propbank", "verbnet").summary["u_verb"].round(2).to_dict()
        {'propbank': 0.11, 'verbnet': 0.46, 'verbnet_group': 0.27}
    """
    return analyse(select(corpus, a, b, options))


def analyse(subcorpus: Subcorpus) -> Inventories:
    with_verb = subcorpus.having("lemma", "verb")
    distributions = {name: measures.distribution(subcorpus.frame[name]) for name in subcorpus.schemes}
    rows = {}
    for name, shares in distributions.items():
        labels, verbs = with_verb.frame[name], with_verb.frame["lemma"]
        by_verb = with_verb.frame.groupby(["lemma", name], observed=True).size().groupby(level=0, observed=True)
        accuracy = by_verb.max().sum() / len(labels) if len(labels) else math.nan
        rows[name] = {
            "labels": len(shares),
            "commonest": shares.index[0],
            "baseline": measures.majority_baseline(shares),
            "entropy": measures.entropy(shares),
            "verbs": verbs.nunique(),
            "entropy_given_verb": measures.conditional_entropy(labels, verbs),
            "information_verb": measures.mutual_information(labels, verbs),
            "u_verb": measures.symmetric_uncertainty(labels, verbs),
            "verb_baseline": accuracy,
            "error_rate_reduction": measures.error_rate_reduction(accuracy, measures.majority_baseline(labels)),
        }
    return Inventories(*subcorpus.analysis_fields, row_per_scheme(rows), distributions, with_verb.population)

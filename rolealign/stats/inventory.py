"""The information in each scheme, and in two together."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Unpack

import pandas as pd

from rolealign.corpus import Corpus
from rolealign.graph.schemes import PROPBANK, VERBNET, scheme
from rolealign.stats import measures
from rolealign.stats.analysis import Analysis, NoDataError, Options, Population
from rolealign.stats.counts import crosstab, row_per_scheme
from rolealign.stats.subcorpus import Subcorpus, select

# The information in each inventory, alone and given the verb (Merlo & van der Plas 2009, section 3).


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
    return inventories_of(select(corpus, a, b, options))


def inventories_of(subcorpus: Subcorpus) -> Inventories:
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


# The joint distribution of two schemes (Merlo & van der Plas 2009, section 4).


class _Tables(Mapping[tuple[str, str], pd.DataFrame]):
    """A table with a cell for every two labels can be far larger than the corpus, so none is kept."""

    def __init__(self, pairs: Mapping[tuple[str, str], pd.DataFrame]) -> None:
        self._pairs = pairs

    def __getitem__(self, schemes: tuple[str, str]) -> pd.DataFrame:
        pairs = self._pairs[schemes]
        rows, columns = (pd.Series(pairs.index.get_level_values(side)) for side in (0, 1))
        return crosstab(rows, columns, pairs["count"])

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return iter(self._pairs)

    def __len__(self) -> int:
        return len(self._pairs)


@dataclass(frozen=True, eq=False, repr=False)
class JointTables(Analysis):
    """The result of `joint_tables`.

    Attributes:
        summary: By pair of schemes, their joint and conditional entropies and the information that they share.
        tables: `tables[a, b]` counts each pair of labels, with a's as the rows. It is made when it is asked for.
        pairs: `pairs[a, b]` has the `count` of just the pairs that occur, commonest first. Use it where both schemes
            have thousands of labels.
        ungrouped: The VerbNet roles in no group, each of which stands as its own.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> stats.joint_tables(Corpus.load("sample")).summary["mutual_information"].round(2).to_dict()
        {('propbank', 'verbnet'): 1.17, ('propbank', 'verbnet_group'): 0.82}
    """

    summary: pd.DataFrame
    tables: Mapping[tuple[str, str], pd.DataFrame]
    ungrouped: tuple[str, ...]
    pairs: Mapping[tuple[str, str], pd.DataFrame]


def joint_tables(corpus: Corpus, a: str | None = None, b: str | None = None, **options: Unpack[Options]) -> JointTables:
    """Counts of each pair of labels, also by VerbNet group, with the information that the schemes share.

    Args:
        corpus: The corpus whose arguments are counted.
        a, b: The two schemes, by default the corpus's first two.
        options: Filters such as `split` and `annotated_only`, and the other keywords of `Options`.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> table = stats.joint_tables(Corpus.load("sample"), "propbank", "verbnet").tables["propbank", "verbnet_group"]
        >>> table.loc["ARG0"].nlargest(2).to_dict()
        {'Agent': 59, 'PredAttr': 23}
    """
    return joint_tables_of(select(corpus, a, b, options))


def joint_tables_of(subcorpus: Subcorpus) -> JointTables:
    if not subcorpus.pairs:
        other = VERBNET if subcorpus.asked[0] == PROPBANK.name else PROPBANK
        raise NoDataError(
            f"only {scheme(subcorpus.asked[0]).title} labels were counted, and this needs a second scheme;"
            f" {other.title} labels come from {other.label_files}"
        )
    frame = subcorpus.frame
    pairs = {
        (a, b): measures.distribution(frame[a], frame[b])[["count"]].rename_axis([a, b]) for a, b in subcorpus.pairs
    }
    rows = [
        {
            "joint_entropy": measures.joint_entropy(table),
            "a_given_b": measures.conditional_entropy(table),
            "b_given_a": measures.conditional_entropy(table.swaplevel()),
            "mutual_information": measures.mutual_information(table),
            "symmetric_uncertainty": measures.symmetric_uncertainty(table),
        }
        for table in pairs.values()
    ]
    summary = pd.DataFrame(rows, pd.MultiIndex.from_tuples(pairs, names=["a", "b"]))
    return JointTables(*subcorpus.analysis_fields, summary, _Tables(pairs), subcorpus.ungrouped, pairs)

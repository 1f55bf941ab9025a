"""The whole comparison of groups."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from numbers import Integral
from typing import Unpack

import numpy as np
import pandas as pd

from rolealign.corpus import Corpus
from rolealign.errors import RoleAlignError
from rolealign.methods.resampling import RandomState, Resampling
from rolealign.progress import track
from rolealign.stats import headline
from rolealign.stats.analysis import Analysis
from rolealign.stats.claims import Judge
from rolealign.stats.groups import distributions, keyness, shares
from rolealign.stats.groups.distributions import Decomposition, Distributions
from rolealign.stats.groups.partition import Partition, partition
from rolealign.stats.groups.rarefaction import Rarefied, rarefy
from rolealign.stats.keyed_tables import as_listed, keyed
from rolealign.stats.keywords import Options, resampling_of

#: The distances between two distributions of labels, which head `differences`.
DISTANCES = {
    "labels": "Distance between labels",
    "other_verbs": "Distance due to other verbs",
    "same_verbs": "Distance within the same verbs",
}
_Row = tuple[float, float, float, float]


@dataclass(frozen=True, eq=False, repr=False)
class GroupComparison(Analysis):
    """The result of `compare_groups`.

    Attributes:
        sizes: By group, the `arguments`, `propositions` and `verbs`, and the kind and number of `units` resampled.
        inferred: By scheme, how many of the labels counted were mapped or predicted.
        estimates: By measure, scheme and group, the `value` on samples of equal `size`, with `low`, `high` and
            `standard_error`. `whole` is the figure on all of the group's `count` observations.
        differences: By measure, scheme and groups a and b, the `value` of b less a, with `low`, `high`, `p`,
            `p_adjusted` and `differs`. The last two and the interval allow for every comparison in the table. The
            measures `labels`, `other_verbs` and `same_verbs` are distances between the distributions of labels.
        distributions: By scheme, the counts of its labels (rows) in each group.
        divergences: By scheme, a and b, the Jensen–Shannon `divergence` in bits, and what `chance` gives.
        decomposition: By scheme, a, b and label, the `difference` in its share, and the parts of that which are due to
            `other_verbs` and to the `same_verbs` used differently.
        labels, role_sets, verbs, uses: What sets each group apart, most first. Each item has its `share` in the group
            and `elsewhere`, the `excess` of its `count`, and a test. A use is a label among one verb's arguments.
        claims: With two schemes, the claims of `compare` by group and id, adjusted for the number of groups.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> groups = stats.compare_groups(Corpus.load("sample"), "propbank", by="voice", resamples=20)
        >>> groups.distributions["propbank"].columns.tolist()
        ['active', 'passive']
    """

    _page_maker = "rolealign.report.groups:page"

    sizes: pd.DataFrame
    inferred: Mapping[str, int]
    estimates: pd.DataFrame
    differences: pd.DataFrame
    distributions: Mapping[str, pd.DataFrame]
    divergences: pd.DataFrame
    decomposition: pd.DataFrame
    labels: pd.DataFrame
    role_sets: pd.DataFrame
    verbs: pd.DataFrame
    uses: pd.DataFrame
    claims: pd.DataFrame | None


def compare_groups(
    corpus: Corpus | Mapping[str, Corpus],
    a: str | None = None,
    b: str | None = None,
    *,
    by: str | None = None,
    size: int | None = None,
    resamples: int = 1000,
    confidence: float = 0.95,
    unit: str | None = None,
    random_state: RandomState = 0,
    progress: bool = False,
    **options: Unpack[Options],
) -> GroupComparison:
    """Compare how genres, languages, corpora or other groups of arguments use a scheme.

    Args:
        corpus: A corpus to divide by a column, or a mapping from names to corpora.
        a, b: The schemes; one is enough. By default they are the first two, or the first if a group lacks the second.
        by: The column whose values are the groups, such as `genre`, `pos`, `split` or `language`.
        size: The number of observations in a sample. By default it is half of the smallest group's. A group with
            less than twice as many gets no figure at that size.
        resamples: The number of samples from each group: at least 20, or 0 for no intervals on the measures.
        confidence: The level of the intervals, and of the tests of each table taken together.
        unit: What is resampled: `document`, `sentence` or `proposition`. By default it is the first of these of
            which the group has four.
        random_state: The seed of everything that is drawn at random.
        progress: Show a progress bar.
        options: `also` for more schemes, filters such as `pos` and `split`, and the other keywords of `Options`.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> sample = Corpus.load("sample")
        >>> parts = {"train": sample.select(split="train"), "rest": sample.select(split=["dev", "test"])}
        >>> groups = stats.compare_groups(parts, "propbank", resamples=100)
        >>> bool(groups.differences["differs"].any())
        False
    """
    resampling = resampling_of(resamples, confidence, unit, random_state)
    if size is not None and (not isinstance(size, Integral) or size < 2):
        raise RoleAlignError(f"size must be a whole number from 2, not {size!r}")
    groups = partition(corpus, a, b, by, unit, options)
    subcorpus = groups.subcorpus.resampled(resampling).recording({"size": size} if size else {})
    subcorpus = subcorpus.recording({"unit": ", ".join(dict.fromkeys(groups.units))})
    observed = headline.sources(subcorpus)
    rarefied = rarefy(groups, observed, resampling, size, show=progress)
    limits = {
        (name, scheme): headline.limits(name, observed[headline.MEASURES[name].source, scheme])
        for name, scheme in dict.fromkeys(key[:2] for key in rarefied)
    }
    labelled = {scheme: Distributions(groups, scheme) for scheme in subcorpus.schemes}
    pairs = {
        (scheme, groups.names[i], groups.names[j]): (labelled[scheme], i, j)
        for scheme in subcorpus.schemes
        for i, j in combinations(range(len(groups.names)), 2)
    }
    parts = {key: each.decompose(i, j) for key, (each, i, j) in pairs.items()}
    divergences = {key: each.divergence(i, j, resampling) for key, (each, i, j) in pairs.items()}
    by_label = {key: _by_label(each, labelled[key[0]].names) for key, each in parts.items()}
    return GroupComparison(
        subcorpus.schemes,
        subcorpus.population,
        groups.predicates,
        subcorpus.provenance,
        subcorpus.settings,
        _sizes(groups),
        {scheme: subcorpus.count_inferred(scheme) for scheme in subcorpus.asked},
        _estimates(rarefied, limits, resampling),
        _differences(parts, rarefied, limits, groups.names, resampling),
        {scheme: each.counts for scheme, each in labelled.items()},
        keyed(divergences, ["scheme", "a", "b"], ["divergence", "chance"]),
        as_listed(pd.concat(by_label, names=["scheme", "a", "b"])),
        keyness.labels(groups, resampling),
        keyness.role_sets(groups, resampling),
        keyness.verbs(groups, resampling),
        keyness.uses(groups, resampling),
        _claims(groups, resampling, progress) if len(subcorpus.asked) > 1 else None,
    )


def _sizes(groups: Partition) -> pd.DataFrame:
    by_group = groups.subcorpus.frame.groupby(groups.group)
    distinct = {"propositions": "proposition", "verbs": "lemma", "units": "_unit"}
    counts = {name: by_group[column].nunique() for name, column in distinct.items()}
    table = pd.DataFrame({"arguments": by_group.size(), **counts, "unit": groups.units})
    return table.set_axis(pd.Index(groups.names, name="group"))


def _by_label(parts: Decomposition, labels: list[str]) -> pd.DataFrame:
    values = [math.nan if part is None else part.value for part in parts]
    columns = dict(zip(["difference", "other_verbs", "same_verbs"], values, strict=True))
    return pd.DataFrame(columns, pd.Index(labels, name="label"))


def _estimates(
    rarefied: Mapping[tuple[str, str, str], Rarefied],
    limits: Mapping[tuple[str, str], tuple[float, float]],
    resampling: Resampling,
) -> pd.DataFrame:
    rows = {}
    for key, each in rarefied.items():
        margin = resampling.critical_t(each.freedom) * each.standard_error
        value, low, high = np.clip([each.value, each.value - margin, each.value + margin], *limits[key[:2]])
        rows[key] = value, low, high, each.standard_error, each.size, each.whole, each.observations
    columns = ["value", "low", "high", "standard_error", "size", "whole", "count"]
    return keyed(rows, ["measure", "scheme", "group"], columns)


def _differences(
    parts: Mapping[tuple[str, str, str], Decomposition],
    rarefied: Mapping[tuple[str, str, str], Rarefied],
    limits: Mapping[tuple[str, str], tuple[float, float]],
    names: Sequence[str],
    resampling: Resampling,
) -> pd.DataFrame:
    """Bonferroni's correction (Dunn 1961) gives intervals that agree with the tests, which Holm's would not."""
    distances = {
        (measure, *key): gap for measure in DISTANCES for key, each in parts.items() if (gap := getattr(each, measure))
    }
    gaps = {
        (measure, scheme, a, b): _gap(rarefied[measure, scheme, a], rarefied[measure, scheme, b])
        for measure, scheme in limits
        for a, b in combinations(names, 2)
        if (measure, scheme, a) in rarefied and (measure, scheme, b) in rarefied
    }
    tests = max(sum(not np.isnan(gap.p).any() for gap in (*distances.values(), *gaps.values())), 1)
    rows: dict[tuple[str, str, str, str], _Row] = {
        key: distributions.distance(gap, resampling, tests) for key, gap in distances.items()
    }
    for key, gap in gaps.items():
        margin, (least, most) = resampling.critical_t(gap.freedom, tests) * gap.standard_error, limits[key[:2]]
        low, high = np.clip([gap.value - margin, gap.value + margin], least - most, most - least).tolist()
        rows[key] = float(gap.value), low, high, float(gap.p)
    return shares.adjusted(keyed(rows, ["measure", "scheme", "a", "b"], ["value", "low", "high", "p"]), resampling)


def _gap(first: Rarefied, second: Rarefied) -> shares.Contrast:
    variances = first.standard_error**2, second.standard_error**2
    return shares.welch(second.value - first.value, variances, (first.freedom, second.freedom))


def _claims(groups: Partition, resampling: Resampling, show: bool) -> pd.DataFrame:
    resampling = replace(resampling, confidence=1 - (1 - resampling.confidence) / len(groups.names))
    tables = {}
    for number, name in enumerate(track(groups.names, "Claims", show=show)):
        member = groups.member(number)
        tables[name] = Judge(member, resampling).claims(member.asked[1])
    return pd.concat(tables, names=["group"])

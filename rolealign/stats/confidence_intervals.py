"""Intervals for the headline figures, and for the differences between schemes."""

from dataclasses import dataclass
from typing import Unpack

import numpy as np
import pandas as pd

from rolealign.corpus import Corpus
from rolealign.methods.resampling import RandomState, Resampling
from rolealign.stats import contexts, headline, held_out, measures, thematic_hierarchy
from rolealign.stats.analysis import Analysis
from rolealign.stats.bootstrap import Estimate
from rolealign.stats.keyed_tables import excludes_zero, keyed
from rolealign.stats.keywords import Options, resampling_of
from rolealign.stats.subcorpus import Subcorpus, select


@dataclass(frozen=True, eq=False, repr=False)
class Intervals(Analysis):
    """The result of `intervals`.

    Attributes:
        estimates: By measure and scheme, the `value`, the bias-`corrected` value, `low`, `high` and `standard_error`.
        differences: The same for b minus a, by measure, a and b. `differs` says that the interval excludes zero.
        unit: What was resampled.
        units: How many of those there are.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> result = stats.intervals(Corpus.load("sample"), "propbank", "verbnet", resamples=20)
        >>> result.unit, result.units
        ('document', 12)
    """

    estimates: pd.DataFrame
    differences: pd.DataFrame
    unit: str
    units: int


def intervals(
    corpus: Corpus,
    a: str | None = None,
    b: str | None = None,
    *,
    resamples: int = 1000,
    confidence: float = 0.95,
    unit: str | None = None,
    random_state: RandomState = 0,
    progress: bool = False,
    **options: Unpack[Options],
) -> Intervals:
    """Bootstrap intervals for the headline figures, and paired ones for the differences between the schemes.

    A figure counted on the data errs one way, and the same figure on held-out documents errs the other way. An interval
    spans both, with the sampling error added at each end, and stays within the measure's range.

    Args:
        corpus: The corpus whose arguments are counted.
        a, b: The schemes. With neither, the corpus's first two are compared. With one, it is described alone.
        resamples: The number of bootstrap resamples: at least 20, or 0 for no intervals.
        confidence: The level of the intervals.
        unit: What is resampled: `document`, `sentence`, `proposition` or `verb`. By default it is the first of
            these of which there are ten.
        random_state: The seed of the resamples.
        progress: Show a progress bar.
        options: Filters such as `split` and `annotated_only`, and the other keywords of `Options`.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> result = stats.intervals(Corpus.load("sample"), "propbank", "verbnet", resamples=100)
        >>> difference = result.differences.loc["u_verb", "propbank", "verbnet"]
        >>> print(round(difference["value"], 2), difference["differs"])
        0.35 True
    """
    resampling = resampling_of(resamples, confidence, unit, random_state)
    return analyse(select(corpus, a, b, options).in_units(unit), resampling, progress)


def analyse(subcorpus: Subcorpus, resampling: Resampling, show: bool) -> Intervals:
    observed = headline.sources(subcorpus)
    figures = headline.figures(observed, subcorpus.units, resampling, show=show)
    if subcorpus.settings["unit"] == "verb":  # such a figure gets no interval, as if no unit had data for it
        for name, scheme in figures:
            if headline.MEASURES[name].source in contexts.OF_THE_VERB:
                figures[name, scheme] = figures[name, scheme]._replace(informative=0)
    held_out_statistics = _held_out(subcorpus, observed, resampling) if resampling.resamples else {}
    estimates: dict[tuple[str, ...], Estimate] = {}
    extremes, limits, tests = {}, {}, {}
    for key, figure in figures.items():
        name, scheme = key
        measure = headline.MEASURES[name]
        variants = [figure.value, figure.corrected]
        if statistics := held_out_statistics.get((measure.source, scheme)):
            variants.append(float(measure.formula(*statistics)))
        extremes[key] = min(variants), max(variants)
        limits[key] = headline.limits(name, observed[measure.source, scheme])
        # The commonest label was picked from all the labels, so its interval must hold for each of them.
        tests[key] = int(observed["label", scheme].labels.max()) + 1 if measure.source == "commonest" else 1
        estimates[key] = figure.estimate(resampling, *extremes[key], tests=tests[key]).within(*limits[key])
    differences: dict[tuple[str, ...], Estimate] = {}
    for name in headline.MEASURES:
        for a, b in subcorpus.pairs:
            if (first := (name, a)) in figures and (second := (name, b)) in figures:
                difference, gap = figures[second].less(figures[first]), _gap(extremes[first], extremes[second])
                estimate = difference.estimate(resampling, *gap, tests=tests[first] * tests[second])
                differences[name, a, b] = estimate.within(*_gap(limits[first], limits[second]))
    paired = keyed(differences, ["measure", "a", "b"], Estimate._fields).astype(float)
    paired["differs"] = excludes_zero(paired)
    fields = subcorpus.resampled(resampling).analysis_fields
    units = int(subcorpus.units.max()) + 1
    table = keyed(estimates, ["measure", "scheme"], Estimate._fields)
    return Intervals(*fields, table, paired, subcorpus.settings["unit"], units)


def _gap(first: tuple[float, float], second: tuple[float, float]) -> tuple[float, float]:
    """The least and the most that a number in the second range can exceed one in the first."""
    return second[0] - first[1], second[1] - first[0]


def _held_out(
    subcorpus: Subcorpus, observed: headline.Sources, resampling: Resampling
) -> dict[tuple[str, str], tuple[float, ...]]:
    """By source and scheme, the statistics that the measures' formulas take, as held-out units give them."""
    found: dict[tuple[str, str], tuple[float, ...]] = {}
    ranked = any(source == "hierarchy" for source, _ in observed)
    coarguments = thematic_hierarchy.coarguments(subcorpus, "function") if ranked else None
    for (source, scheme), (rows, labels, context) in observed.items():
        unit = subcorpus.units[rows]
        if context is not None:
            first, second = (measures.bits(np.bincount(codes)) for codes in (labels, context))
            shared = held_out.HeldOut(labels, context, unit).information.bits
            found[source, scheme] = first, second, first + second - shared
        elif source == "hierarchy" and coarguments:
            consistency = thematic_hierarchy.held_out_consistency(coarguments, scheme, resampling.generator())
            found[source, scheme] = (consistency,)
    return found

"""The headline figures, each as a function of count tables kept by document."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from rolealign.methods.arrays import Floats, Ints
from rolealign.methods.resampling import Resampling
from rolealign.stats import measures
from rolealign.stats.bootstrap import Replicated, Tally, replicate, tally
from rolealign.stats.contexts import Observed, observations
from rolealign.stats.counts import cells
from rolealign.stats.subcorpus import Subcorpus


class Measure(NamedTuple):
    """`formula` takes the statistics of the tallies named `source`: H(X), H(Y) and H(X, Y), or just one."""

    title: str
    source: str
    formula: Callable[..., Floats]
    bits: bool = False


def _last(*statistics: Floats) -> Floats:
    return statistics[-1]


MEASURES = {
    "baseline": Measure("Majority baseline", "commonest", _last),
    "entropy": Measure("H(role)", "label", _last, bits=True),
    "entropy_given_verb": Measure("H(role | verb)", "verb", measures.remaining, bits=True),
    "information_verb": Measure("I(role; verb)", "verb", measures.shared, bits=True),
    "u_verb": Measure("U(role, verb)", "verb", measures.uncertainty),
    "u_schemes": Measure("U(role, other scheme)", "schemes", measures.uncertainty),
    "u_set_verb": Measure("U(role set, verb)", "set_verb", measures.uncertainty),
    "u_set_class": Measure("U(role set, class)", "set_class", measures.uncertainty),
    "joint_entropy_function": Measure("H(role, function)", "function", _last, bits=True),
    "u_function": Measure("U(role, function)", "function", measures.uncertainty),
    "joint_entropy_deprel": Measure("H(role, deprel)", "deprel", _last, bits=True),
    "u_deprel": Measure("U(role, deprel)", "deprel", measures.uncertainty),
    "u_animacy": Measure("U(role, animacy)", "animacy", measures.uncertainty),
    "consistency": Measure("Hierarchy consistency", "hierarchy", _last),
}


#: Observations by source and scheme.
Sources = Mapping[tuple[str, str], Observed]


def sources(subcorpus: Subcorpus) -> Sources:
    """What `MEASURES` count. The source `commonest` is the labels again, counted for the majority baseline."""
    found = {(source, scheme): observed for source, scheme, observed in observations(subcorpus)}
    return found | {("commonest", scheme): found["label", scheme] for scheme in subcorpus.schemes}


def figures(
    observed: Sources, unit: Ints, resampling: Resampling, *, show: bool = False
) -> dict[tuple[str, str], Replicated]:
    """Every figure, by measure and scheme. `unit` numbers each row's unit from 0."""
    units = int(unit.max()) + 1
    tallies = {key: _tallies(key[0], each, unit[each.rows], units) for key, each in observed.items()}
    arrays = iter(replicate([each for group in tallies.values() for each in group], resampling, show=show))
    statistics = {key: [next(arrays) for _ in group] for key, group in tallies.items()}
    return {
        (name, scheme): Replicated(
            measure.formula(*statistics[source, scheme]), units, int(np.count_nonzero(group[0].counts.sum(axis=0)))
        )
        for name, measure in MEASURES.items()
        for (source, scheme), group in tallies.items()
        if source == measure.source
    }


def values(subcorpus: Subcorpus) -> dict[tuple[str, str], float]:
    """The plug-in figures alone, by measure and scheme."""
    found = figures(sources(subcorpus), np.zeros(len(subcorpus.frame), dtype=np.int64), Resampling())
    return {key: each.value for key, each in found.items()}


def limits(name: str, observed: Observed) -> tuple[float, float]:
    """The least and the most that a measure can be, with as many labels as were seen."""
    measure = MEASURES[name]
    kinds = [np.count_nonzero(np.bincount(codes)) for codes in (observed.labels, observed.context) if codes is not None]
    if not measure.bits:
        least = 1 / int(kinds[0]) if measure.source == "commonest" else 0.0
        return least, 1.0
    most = np.log2(kinds)
    return 0.0, float(most.min() if measure.formula is measures.shared else measure.formula(*most, most.sum()))


def _tallies(source: str, observed: Observed, unit: Ints, units: int) -> list[Tally]:
    _, labels, context = observed
    if context is not None:
        return [tally(codes, unit, units) for codes in (labels, context, cells(labels, context))]
    if source == "commonest":
        labels = (labels == np.bincount(labels).argmax()).astype(np.int64)
    return [tally(labels, unit, units, share=source != "label")]

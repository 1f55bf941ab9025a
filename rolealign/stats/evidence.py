"""The figures behind a claim about information: as the paper counts them, by chance, in a placebo, and held out."""

import math
from typing import NamedTuple

import numpy as np

from rolealign.methods.arrays import Floats, Ints
from rolealign.methods.folds import deal
from rolealign.methods.resampling import Resampling
from rolealign.stats import chance, contexts, measures
from rolealign.stats.counts import codes_of
from rolealign.stats.held_out import HeldOut, Information
from rolealign.stats.subcorpus import Subcorpus

PLACEBOS = 20
#: The units are dealt at random into at most this many folds, and the jackknife leaves out each fold in turn.
_FOLDS = 30


class Figures(NamedTuple):
    """One scheme's figures on one scale. The first scheme has no placebo, as the placebos are made from it."""

    value: float
    chance: float
    adjusted: float
    held_out: float
    placebo: float = math.nan
    placebo_low: float = math.nan
    placebo_high: float = math.nan


class Difference(NamedTuple):
    """The second scheme's figure less the first's."""

    estimate: float
    low: float = math.nan
    high: float = math.nan


class Evidence:
    """What each scheme's labels share with one of `contexts.SOURCES`.

    `u` and `bits` hold each scheme's `Figures` on the two scales, and `count` is the number of observations.
    """

    def __init__(self, subcorpus: Subcorpus, source: str, resampling: Resampling) -> None:
        context = contexts.context(subcorpus, source)
        unit = subcorpus.units[context.rows]
        fold = deal(unit, _FOLDS, resampling.generator())
        self.count, self._resampling = len(unit), resampling
        self.u: dict[str, Figures] = {}
        self.bits: dict[str, Figures] = {}
        self._jackknife: dict[str, Floats] = {}
        for name in subcorpus.schemes:
            labels = context.observe(codes_of(subcorpus.frame[name]))
            held_out = HeldOut(labels, context.codes, unit)
            if resampling.resamples and fold.any():
                self._jackknife[name] = held_out.without_each(fold)[:, 0]
            draws = 0 if name == subcorpus.schemes[0] else PLACEBOS
            drawn = chance.placebos(subcorpus.frame, subcorpus.schemes[0], name, draws, resampling.generator())
            placebos = [Information.of(*_plug_in(context.observe(each), context.codes)) for each in drawn]
            self.u[name], self.bits[name] = _figures(labels, context.codes, held_out.information, placebos)

    def difference(self, a: str, b: str) -> Difference:
        """In held-out U, with the interval of a paired delete-a-group jackknife (Kott 2001).

        A unit bears on the figure twice, as it is predicted and as it helps to predict the others. Resampling the
        units' scores alone would miss the second part, so the whole figure is computed anew without each fold.
        """
        estimate = self.u[b].held_out - self.u[a].held_out
        if not self._jackknife:
            return Difference(estimate)
        gaps = self._jackknife[b] - self._jackknife[a]
        margin = float(self._resampling.critical_t(len(gaps) - 1)) * math.sqrt((len(gaps) - 1) * gaps.var())
        return Difference(estimate, max(estimate - margin, -1.0), min(estimate + margin, 1.0))


def _plug_in(labels: Ints, context: Ints) -> tuple[float, float]:
    """I(label; context), and the sum of the two entropies."""
    joint = np.unique(labels * (int(context.max()) + 1) + context, return_counts=True)[1]
    first, second = (measures.bits(np.bincount(codes)) for codes in (labels, context))
    return float(measures.shared(first, second, measures.bits(joint))), first + second


def _figures(
    labels: Ints, context: Ints, held_out: Information, placebos: list[Information]
) -> tuple[Figures, Figures]:
    """As U and in bits. The adjusted U is the adjusted mutual information of Vinh, Epps & Bailey (2010)."""
    (bits, entropies), expected = _plug_in(labels, context), chance.expected_information(labels, context)
    most_above_chance = entropies / 2 - expected
    adjusted = Information((bits - expected) / most_above_chance if most_above_chance > 1e-9 else 0.0, bits - expected)
    columns = [Information.of(bits, entropies), Information.of(expected, entropies), adjusted, held_out]
    if placebos:
        columns += [summary(placebos, axis=0) for summary in (np.mean, np.min, np.max)]
    u, in_bits = np.array(columns).T.tolist()
    return Figures(*u), Figures(*in_bits)

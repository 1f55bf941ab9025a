"""The headline figures of each group, on samples of one size (Hurlbert 1971; Gotelli & Colwell 2001).

A sample takes whole units in random order, and as much of the last one as it needs. The spread of the samples also
gives the standard error of their mean, as in the delete-d jackknife (Shao & Wu 1989).
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rolealign import progress
from rolealign.methods.arrays import Floats, Ints
from rolealign.methods.resampling import Resampling, effective_units
from rolealign.stats import headline
from rolealign.stats.bootstrap import entropies
from rolealign.stats.counts import cells, representatives
from rolealign.stats.groups.partition import Partition

#: A group with fewer observations does not set the size of the samples, and gets none.
FEWEST_OBSERVATIONS = 20
#: The samples drawn for the figures alone, when no intervals are wanted.
_PLAIN_DRAWS = 20
_BATCH_CELLS = 200_000


class Rarefied(NamedTuple):
    """One group's figure: on all its `observations`, and as the mean of samples of `size`."""

    observations: int
    whole: float
    size: int
    value: float = math.nan
    standard_error: float = math.nan
    freedom: float = math.nan


def rarefy(
    groups: Partition, observed: headline.Sources, resampling: Resampling, size: int | None, *, show: bool
) -> dict[tuple[str, str, str], Rarefied]:
    """By measure, scheme and group. A sample is at most half of a group, so that the samples differ."""
    found, rng = {}, resampling.generator()
    jobs = [key for key in observed if key[0] != "commonest"]  # those are the labels again
    for source, scheme in progress.track(jobs, "Resampling", show=show):
        rows, labels, context = observed[source, scheme]
        group, unit = groups.group[rows], groups.subcorpus.units[rows]
        counts = np.bincount(group, minlength=len(groups.names))
        sample_size = size or int(min(counts[counts >= FEWEST_OBSERVATIONS], default=FEWEST_OBSERVATIONS)) // 2
        for number in np.flatnonzero(counts):
            members = np.flatnonzero(group == number)
            members = members[np.argsort(unit[members], kind="stable")]
            table = _Table(source, labels[members], None if context is None else context[members])
            sizes = np.unique(unit[members], return_counts=True)[1]
            for name, figure in _figures(table, sizes, sample_size, resampling, rng).items():
                found[name, scheme, groups.names[number]] = figure
    order = list(headline.MEASURES)
    return dict(sorted(found.items(), key=lambda item: order.index(item[0][0])))


class _Table:
    """One group's observations, from which the measures of a source are computed for a batch of samples at once."""

    def __init__(self, source: str, labels: Ints, context: Ints | None) -> None:
        from scipy import sparse

        self._source = source
        self._cell = labels if context is None else cells(labels, context)
        self.width = max(int(self._cell.max()) + 1, 2)
        self._margins = []
        if context is not None:
            first = representatives(self._cell)
            for codes in (cells(labels[first]), cells(context[first])):
                entries = np.ones(len(first)), (codes, np.arange(len(first)))
                self._margins.append(sparse.csr_array(entries, shape=(int(codes.max()) + 1, self.width)))

    def measure(self, samples: Ints) -> dict[str, Floats]:
        """`samples` has a row of observations for each sample."""
        draws, size = samples.shape
        places = self._cell[samples] + self.width * np.arange(draws)[:, None]
        counts = np.bincount(places.ravel(), minlength=self.width * draws).reshape(draws, self.width).T
        if self._source == "hierarchy":
            statistics = {self._source: [counts[1] / size]}
        else:
            statistics = {self._source: [*(entropies(margin @ counts) for margin in self._margins), entropies(counts)]}
        if self._source == "label":
            statistics["commonest"] = [counts.max(axis=0) / size]
        return {
            name: measure.formula(*statistics[measure.source])
            for name, measure in headline.MEASURES.items()
            if measure.source in statistics
        }


def _figures(
    table: _Table, sizes: Ints, size: int, resampling: Resampling, rng: np.random.Generator
) -> dict[str, Rarefied]:
    count, draws = int(sizes.sum()), resampling.resamples or _PLAIN_DRAWS
    whole = {name: float(values[0]) for name, values in table.measure(np.arange(count)[None]).items()}
    if count < 2 * size:
        return {name: Rarefied(count, value, size) for name, value in whole.items()}
    batches, touched = [], 0
    batch_size = max(_BATCH_CELLS // max(size, table.width, len(sizes)), 1)
    for samples, reached in _samples(sizes, size, draws, batch_size, rng):
        batches.append(table.measure(samples))
        touched += reached
    # A sample knows something of every unit that it reaches into, so all of that unit counts as drawn.
    drawn = touched / (draws * count)
    freedom = min(float(effective_units(count, (sizes**2.0).sum())), draws) - 1
    tested = resampling.resamples and drawn < 1 and freedom >= 1
    found = {}
    for name, value in whole.items():
        values = np.concatenate([batch[name] for batch in batches])
        error = math.sqrt(values.var(ddof=1) * (drawn / (1 - drawn) + 1 / draws)) if tested else math.nan
        found[name] = Rarefied(count, value, size, float(values.mean()), error, freedom)
    return found


def _samples(sizes: Ints, size: int, draws: int, batch: int, rng: np.random.Generator) -> Iterator[tuple[Ints, int]]:
    """Batches of samples from units that lie end to end, each with the summed sizes of the units that it reaches."""
    starts = sizes.cumsum() - sizes
    for done in range(0, draws, batch):
        order = rng.permuted(np.tile(np.arange(len(sizes)), (min(batch, draws - done), 1)), axis=1)
        taken = np.minimum(size - (sizes[order].cumsum(axis=1) - sizes[order]), sizes[order])
        unit, taken = order[taken > 0], taken[taken > 0]
        first = starts[unit] + rng.integers(sizes[unit] - taken + 1)
        rows = np.arange(taken.sum()) + np.repeat(first - (taken.cumsum() - taken), taken)
        yield rows.reshape(-1, size), int(sizes[unit].sum())

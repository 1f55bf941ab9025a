"""What SPROLIM may see when its mixtures are to predict positions, and the fits that theories share.

`paper`: every position, the test folds' too, so the scores are too high.
`hidden`: all ratings, and the positions of the training folds only.
`properties`: all ratings, and no position.
`single`: the same roles, but each argument's mixture comes from its own ratings, not from its type's.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from rolealign.linking.positions import PositionedArguments
from rolealign.linking.sprolim import restarts
from rolealign.linking.sprolim.estimator import Sprolim, from_ratings, plan_of, record_of
from rolealign.linking.sprolim.likelihood import Parameters
from rolealign.linking.sprolim.model_file import Observations
from rolealign.methods import Floats, Mask

PROTOCOLS = ("hidden", "paper", "properties", "single")


class Mixtures:
    """Each argument's mixture under each protocol. A fit is made when it is first needed, unless one was assigned."""

    def __init__(self, arguments: PositionedArguments, sprolim: Sprolim) -> None:
        self._observed = Observations.of(arguments, sprolim.types)
        self._sprolim = sprolim
        self._by_folds: dict[bytes, list[Floats]] = {}

    def _fit(self, observed: Observations) -> Parameters:
        task = (observed.counts(), plan_of(self._sprolim))
        return restarts.best_of_each([task], self._sprolim.n_jobs, "Fitting SPROLIM")[0].parameters

    @cached_property
    def without_positions(self) -> Parameters:
        """The fit to no position at all. Every fold may start from it, so the search is made only once."""
        return self._fit(self._observed.without_positions())

    @cached_property
    def with_positions(self) -> Parameters:
        return self._fit(self._observed)

    @cached_property
    def _from_own_ratings(self) -> Floats:
        return from_ratings(self._observed.ratings, np.arange(len(self._observed.types)), self.without_positions)

    def _hidden(self, trained: Sequence[Mask]) -> list[Floats]:
        if (key := np.packbits(trained).tobytes()) not in self._by_folds:
            counts = np.array([self._observed.without_positions(~mask).counts() for mask in trained])
            fits = restarts.resume(counts, self.without_positions, plan_of(self._sprolim), self._sprolim.n_jobs)
            self._by_folds[key] = [fit.parameters.mixtures[self._observed.types] for fit in fits]
        return self._by_folds[key]

    def under(self, protocol: str, trained: Sequence[Mask]) -> list[Floats]:
        """`trained` marks the training arguments of each fold."""
        if protocol == "hidden":
            return self._hidden(trained)
        if protocol == "single":
            return [self._from_own_ratings]
        parameters = self.with_positions if protocol == "paper" else self.without_positions
        return [parameters.mixtures[self._observed.types]]


@dataclass(frozen=True, eq=False)
class RoleFits:
    """The settings of SPROLIM, and the fits that theories share."""

    sprolim: Sprolim
    _kept: dict[object, Mixtures] = field(default_factory=dict, repr=False)

    @classmethod
    def starting_with(cls, model: Sprolim, arguments: PositionedArguments, without_positions: Parameters) -> Self:
        """`model` is fitted to `arguments`, and `without_positions` is the same fit to their ratings alone."""
        mixtures = Mixtures(arguments, model)
        mixtures.with_positions = record_of(model).fit.parameters
        mixtures.without_positions = without_positions
        return cls(model, {_key(model, arguments): mixtures})

    def of(self, arguments: PositionedArguments) -> Mixtures:
        if (key := _key(self.sprolim, arguments)) not in self._kept:
            self._kept[key] = Mixtures(arguments, self.sprolim)
        return self._kept[key]


def _key(sprolim: Sprolim, arguments: PositionedArguments) -> object:
    return plan_of(sprolim), sprolim.types, arguments.properties, arguments.frame.index.to_numpy().tobytes()

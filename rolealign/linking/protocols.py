"""SPROLIM's mixtures as features, and what SPROLIM may see when they are to predict positions.

`paper`: every position, the test folds' too, so the scores are too high.
`hidden`: all ratings, and the positions of the training folds only.
`properties`: all ratings, and no position.
`single`: the same roles, but each argument's mixture comes from its own ratings, not from its type's.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from rolealign.errors import RoleAlignError
from rolealign.graph.schemes import PROPBANK
from rolealign.linking.arrays import Floats, Mask
from rolealign.linking.positions import Arguments, PositionedArguments
from rolealign.linking.predictors import Context, Design, Ratings
from rolealign.linking.sprolim import restarts
from rolealign.linking.sprolim.estimator import Sprolim, fit_to, from_ratings, plan_of, record_of, role_names, template
from rolealign.linking.sprolim.likelihood import Parameters
from rolealign.linking.sprolim.observations import Observations, rating_array

LEAK = "Under the paper's protocol SPROLIM has seen the positions that are tested, so the scores are too high."


class Mixtures:
    """Each argument's mixture under each protocol, once for each fold or once for all. Fits are made when first needed.

    `seen` is a model already fitted to these arguments with these settings, if there is one.
    """

    def __init__(self, arguments: PositionedArguments, sprolim: Sprolim, seen: Sprolim | None = None) -> None:
        self._observed, self._plan, self._seen = Observations.of(arguments, sprolim.types), plan_of(sprolim), seen
        self._n_jobs = sprolim.n_jobs
        self._by_folds: dict[bytes, list[Floats]] = {}

    def _fit(self, observed: Observations) -> Parameters:
        counts = observed.counts()
        (fits,) = restarts.run([(counts, self._plan)], self._n_jobs, "Fitting SPROLIM")
        return restarts.best_of(fits, counts).parameters

    @cached_property
    def _blind(self) -> Parameters:
        """The fit to no position at all. Every fold may start from it, so the search is made only once."""
        return self._fit(self._observed.without_positions())

    @cached_property
    def _sighted(self) -> Parameters:
        return record_of(self._seen).fit.parameters if self._seen else self._fit(self._observed)

    @cached_property
    def _alone(self) -> Floats:
        return from_ratings(self._observed.ratings, np.arange(len(self._observed.types)), self._blind)

    def hidden(self, trained: Sequence[Mask]) -> list[Floats]:
        if (key := np.packbits(trained).tobytes()) not in self._by_folds:
            counts = np.array([self._observed.without_positions(~mask).counts() for mask in trained])
            fits = restarts.resume(counts, self._blind, self._plan, self._n_jobs)
            self._by_folds[key] = [fit.parameters.mixtures[self._observed.types] for fit in fits]
        return self._by_folds[key]

    def paper(self, trained: Sequence[Mask]) -> list[Floats]:
        return [self._sighted.mixtures[self._observed.types]]

    def properties(self, trained: Sequence[Mask]) -> list[Floats]:
        return [self._blind.mixtures[self._observed.types]]

    def single(self, trained: Sequence[Mask]) -> list[Floats]:
        return [self._alone]


PROTOCOLS = {each.__name__: each for each in (Mixtures.hidden, Mixtures.paper, Mixtures.properties, Mixtures.single)}


@dataclass(frozen=True, eq=False)
class RoleFits:
    """The settings of SPROLIM, and the fits that theories share."""

    sprolim: Sprolim
    _kept: dict[object, Mixtures] = field(default_factory=dict, repr=False)

    @classmethod
    def starting_with(cls, model: Sprolim, arguments: PositionedArguments) -> Self:
        """`model` is fitted to `arguments`."""
        return cls(model, {_key(model, arguments): Mixtures(arguments, model, seen=model)})

    def of(self, arguments: PositionedArguments) -> Mixtures:
        if (key := _key(self.sprolim, arguments)) not in self._kept:
            self._kept[key] = Mixtures(arguments, self.sprolim)
        return self._kept[key]


def _key(sprolim: Sprolim, arguments: PositionedArguments) -> object:
    return plan_of(sprolim), sprolim.types, arguments.properties, arguments.frame.index.to_numpy().tobytes()


def simplex(mixtures: Floats) -> Floats:
    return mixtures


def discrete(mixtures: Floats) -> Floats:
    """The largest role, one-hot."""
    return np.asarray(np.eye(mixtures.shape[1])[mixtures.argmax(axis=1)])


def ball(mixtures: Floats) -> Floats:
    """Square roots, which lie on the surface of the unit ball."""
    return np.sqrt(mixtures)


@dataclass(frozen=True)
class NaturalRoles(Ratings):
    """SPROLIM's mixtures in some `shape`. `sprolim` has its own settings, if any, and after fitting is the model."""

    shape: Callable[[Floats], Floats] = simplex
    sprolim: Sprolim | None = None
    protocol: str = ""
    roles: RoleFits = field(default_factory=lambda: RoleFits(Sprolim()), repr=False)
    prefix = ""

    @property
    def names(self) -> Sequence[str]:
        return role_names(self.roles.sprolim.n_roles)

    @property
    def settings(self) -> dict[str, object]:
        return {"sprolim": self.roles.sprolim.get_params(), "protocol": self.protocol}

    def bound(self, context: Context) -> Self:
        roles, part = context.roles, self
        if self.sprolim is not None:
            roles = replace(roles, sprolim=template(self.sprolim, context.seed))
            if self.sprolim.properties is not None:
                part = replace(self, properties=context.arguments.chosen(self.sprolim.properties))
        return replace(Ratings.bound(part, context), roles=roles, protocol=context.protocol)

    def present(self, arguments: Arguments) -> Mask:
        return np.asarray(~np.isnan(arguments.ratings(self.properties)).all(axis=1))

    def narrowed(self, arguments: PositionedArguments) -> PositionedArguments:
        if not self.present(arguments).all():
            raise RoleAlignError("SPROLIM needs rated arguments; leave out rated=False")
        return arguments

    def caveats(self, arguments: Arguments) -> list[str | None]:
        # SPROLIM's argument types are made of PropBank labels.
        leak = LEAK if PROTOCOLS[self.protocol] is Mixtures.paper else None
        return [leak, arguments.inference_notice(PROPBANK), *super().caveats(arguments)]

    def fitted(self, arguments: PositionedArguments) -> Self:
        model = fit_to(replace(arguments, properties=self.properties), self.roles.sprolim)
        return replace(self, sprolim=model, roles=RoleFits(model))

    def values(self, arguments: Arguments) -> Floats:
        """From each argument's own ratings, as under the protocol `single`."""
        ratings, parameters = rating_array(arguments, self.properties), record_of(self.roles.sprolim).fit.parameters
        return self.shape(from_ratings(ratings, np.arange(len(ratings)), parameters))

    def by_fold(self, arguments: PositionedArguments, trained: Sequence[Mask]) -> list[Design]:
        same = self.properties == arguments.properties
        mixtures = self.roles.of(arguments if same else replace(arguments, properties=self.properties))
        found = PROTOCOLS[self.protocol](mixtures, trained)
        return [Design(self.names, sparse.csr_array(self.shape(each))) for each in found]

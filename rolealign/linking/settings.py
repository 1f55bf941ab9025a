"""Checks on what a user sets."""

from collections.abc import Collection
from numbers import Integral

import numpy as np

from rolealign.errors import RoleAlignError, unknown

#: As in scikit-learn: a seed, a generator to draw one from, or None for a new one each time.
RandomState = int | np.random.RandomState | None


def seed_of(random_state: RandomState) -> int:
    """A seed, which a result can record so that it can be repeated."""
    if random_state is None:
        return int(np.random.default_rng().integers(2**31))
    if isinstance(random_state, np.random.RandomState):
        return int(random_state.randint(2**31 - 1))
    return whole("random_state", random_state, 0)


def whole(name: str, value: object, least: int) -> int:
    """`value`, if it is a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise RoleAlignError(f"{name} must be a whole number of at least {least}, not {value!r}")
    return int(value)


def one_of(kind: str, value: object, known: Collection[str]) -> str:
    """`value`, if it is one of the `known` names."""
    if not isinstance(value, str) or value not in known:
        raise unknown(kind, value, known)
    return value

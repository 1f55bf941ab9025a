"""Arguments as the arrays that SPROLIM counts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign.errors import RoleAlignError
from rolealign.graph.schemes import PROPBANK
from rolealign.linking.positions import Arguments, PositionedArguments
from rolealign.linking.sprolim.likelihood import UNSEEN, count
from rolealign.methods.arrays import Floats, Ints, Mask
from rolealign.methods.resampling import numbered

TYPES = ("roleset", "lemma")


def argument_types(frame: pd.DataFrame, types: str) -> tuple[Ints, pd.MultiIndex]:
    """Each argument's type, and the types as (verb, label) in sorted order.

    A verb without a roleset counts as `lemma.XX`, as in PropBank. An argument without a verb or a label
    cannot be matched with any other, and is a type of its own.
    """
    verb = frame["lemma"].astype("string")
    label = frame[PROPBANK.name].astype("string")
    if types == "roleset":
        verb = frame["roleset"].astype("string").fillna(verb + ".XX")
    alone = "argument " + frame.index.to_series().astype("string")
    keys = pd.MultiIndex.from_arrays([verb.fillna(alone), label.fillna(alone)])
    codes, distinct = keys.factorize(sort=True)
    return codes, pd.MultiIndex.from_tuples(list(distinct), names=["verb", "label"])


def rating_array(arguments: Arguments, properties: Sequence[str]) -> Ints:
    """Arguments × properties: 0 for not applicable, 1 to 5, or `UNSEEN`."""
    values = arguments.ratings(properties)
    if not (np.isin(values, range(6)) | np.isnan(values)).all():
        raise RoleAlignError("SPROLIM needs whole ratings from 1 to 5, with 0 for not applicable")
    return np.asarray(np.nan_to_num(values, nan=UNSEEN), dtype=int)


class Observations(NamedTuple):
    """One row per argument, with the names of the types and of the properties. `verbs` numbers each type's lemma."""

    types: Ints
    ratings: Ints
    subject: Ints
    type_names: pd.MultiIndex
    properties: tuple[str, ...]
    verbs: Ints

    @classmethod
    def of(cls, arguments: PositionedArguments, types: str) -> "Observations":
        codes, names = argument_types(arguments.frame, types)
        ratings = rating_array(arguments, arguments.properties)
        lemmas = numbered(arguments.frame, "verb")[np.unique(codes, return_index=True)[1]]
        return cls(codes, ratings, arguments.subject.astype(int), names, arguments.properties, pd.factorize(lemmas)[0])

    def counts(self) -> Floats:
        return count(self.types, self.ratings, self.subject, len(self.type_names))

    def without_positions(self, hidden: Mask | bool = True) -> "Observations":
        """These observations with the positions of the `hidden` arguments, or of all, taken out."""
        return self._replace(subject=np.where(hidden, UNSEEN, self.subject))

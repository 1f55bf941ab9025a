"""A representation: several kinds of features side by side, and how a user names them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from rolealign.corpus import Corpus
from rolealign.errors import RoleAlignError, unknown
from rolealign.graph.rating_sources import property_columns
from rolealign.graph.schemes import FRAMENET, PROPBANK, VERBNET, VERBNET_GROUP, Scheme, scheme
from rolealign.linking.positions import ANSWERS, Arguments, PositionedArguments
from rolealign.linking.predictors import Design, Features, Labels, Number, Ratings
from rolealign.methods.arrays import Mask

_REMEDIES = {
    PROPBANK.name: "add PropBank or Universal Propositions",
    VERBNET.name: "add SemLink's tokens, or call corpus.convert(to='verbnet')",
    VERBNET_GROUP.name: "add SemLink's tokens, or call corpus.convert(to='verbnet')",
    FRAMENET.name: "add SemLink's tokens",
}
#: Marks a column as labels, even if it holds numbers or has the name of a built-in theory.
PREFIX = "scheme:"


def named_scheme(corpus: Corpus, name: str) -> Scheme:
    """The scheme `name`. If there is none, the error gives a remedy, or the nearest name."""
    if isinstance(name, str):
        try:
            return corpus.scheme(name)
        except RoleAlignError:
            if name in _REMEDIES:
                raise RoleAlignError(f"the corpus has no {name} labels; {_REMEDIES[name]}") from None
    raise unknown("scheme", name, corpus.schemes)


def column_features(
    arguments: PositionedArguments, name: str, *, numbers: bool, others: Collection[str] = ()
) -> Features:
    """The column `name` as ratings, as `numbers` if it holds them, or else as labels. `others` are names to suggest."""
    table = arguments.table
    column = name.removeprefix(PREFIX)
    if column in ANSWERS:
        raise RoleAlignError(f"{column} states the position that a theory is to predict; leave it out")
    if column in _REMEDIES:
        return Labels(named_scheme(arguments.corpus, column))
    if column not in table:
        raise unknown("representation", column, [*table.columns.difference(list(ANSWERS)), *others])
    if column == name and column in property_columns(table):
        arguments.need_ratings()
        return Ratings(arguments.chosen([column]))
    numeric = numbers and column == name and pd.api.types.is_numeric_dtype(table[column])
    return Number(column) if numeric else Labels(scheme(column))


@dataclass(frozen=True, eq=False)
class Representation:
    parts: tuple[Features, ...]

    @property
    def ingredients(self) -> list[str]:
        return list(dict.fromkeys(name for part in self.parts for name in part.ingredients))

    @property
    def settings(self) -> dict[str, object]:
        return {name: value for part in self.parts for name, value in part.settings.items()}

    def without(self, ingredient: str) -> Self:
        return type(self)(tuple(left for part in self.parts if (left := part.without(ingredient))))

    def narrowed(self, arguments: PositionedArguments) -> PositionedArguments:
        """The part of `arguments` that has this representation."""
        for part in self.parts:
            arguments = part.narrowed(arguments)
        return arguments

    def having(self, arguments: Arguments) -> Arguments:
        """The arguments that have this representation, whether or not their positions are known."""
        everything = np.ones(len(arguments.frame), dtype=bool)
        present = np.all([everything, *(part.present(arguments) for part in self.parts)], axis=0)
        if not present.any():
            if any(name.startswith("spr_") for name in self.ingredients):
                arguments.refuse_predictions()
            lacking = [name for name in self.ingredients if arguments.column(name).isna().all()] or self.ingredients
            raise RoleAlignError(
                f"no argument has all that the model needs; give {', '.join(lacking) or 'core arguments'}"
            )
        return arguments.where(present)

    def caveats(self, arguments: Arguments) -> list[str]:
        return list(dict.fromkeys(caveat for part in self.parts for caveat in part.caveats(arguments) if caveat))

    def fitted(self, arguments: PositionedArguments) -> Self:
        return type(self)(tuple(part.fitted(arguments) for part in self.parts))

    def design(self, arguments: Arguments) -> Design:
        """The features of any arguments, once it is fitted."""
        return self._joined(
            [Design(part.names, sparse.csr_array(part.values(arguments))) for part in self.parts], len(arguments.frame)
        )

    def by_fold(self, arguments: PositionedArguments, trained: Sequence[Mask]) -> list[Design]:
        """A design for each fold, or one for all."""
        parts = [part.by_fold(arguments, trained) for part in self.parts]
        folds = range(max(map(len, parts), default=1))
        return [
            self._joined([by_fold[fold % len(by_fold)] for by_fold in parts], len(arguments.frame)) for fold in folds
        ]

    def _joined(self, designs: Sequence[Design], n_arguments: int) -> Design:
        if not designs:
            return Design([], sparse.csr_array((n_arguments, 0)))
        if len(designs) == 1:
            return designs[0]
        names = [part.prefix + name for part, design in zip(self.parts, designs, strict=True) for name in design.names]
        return Design(names, sparse.hstack([design.values for design in designs], format="csr"))

"""Propositions that look alike to a conversion, gathered so that each kind is decided once."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign.graph import proposition_tables, tables
from rolealign.graph.graph import Graph, annotated, are_core
from rolealign.graph.schemes import PROPBANK, ROLESET, VERBNET, Scheme
from rolealign.lexicon.spellings import Names, with_lexicon_names

_ADJUNCT = "is an adjunct"


class Known(dict[str, str]):
    """The values that a row has, by column. It is never changed, and so can be a key."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def changed(self, column: str | None, value: str | None) -> "Known":
        """A copy with another value in one column, or with none."""
        changed = Known({name: cell for name, cell in self.items() if name != column})
        if column and value:
            changed[column] = value
        return changed


class Slot(NamedTuple):
    """What is known of an argument."""

    known: Known
    adjunct: bool = False


class Case(NamedTuple):
    """What is known of a proposition."""

    known: Known
    slots: tuple[Slot, ...] = ()

    @property
    def lemma(self) -> str | None:
        return self.known.get("lemma")

    @property
    def roleset(self) -> str | None:
        return self.known.get(ROLESET)

    def labels(self, scheme: Scheme) -> list[str | None]:
        """Each argument's label in `scheme`."""
        return [slot.known.get(scheme.name) for slot in self.slots]

    def group(self, scheme: Scheme) -> str | None:
        """The roleset, class or frame within which the labels of `scheme` hold."""
        return self.known.get(scheme.within or "")

    def with_roleset(self, roleset: str | None) -> "Case":
        return Case(self.known.changed(ROLESET, roleset), self.slots)

    def without(self, scheme: Scheme) -> "Case":
        """The case as it would be if nothing of `scheme` were annotated."""
        slots = (slot._replace(known=slot.known.changed(scheme.name, None)) for slot in self.slots)
        return Case(self.known.changed(scheme.within, None), tuple(slots))


def converts_adjuncts(source: Scheme, target: Scheme) -> bool:
    """SemLink links only core roles. Any other map may have a label for anything."""
    return not (source.in_semlink and target.in_semlink)


@dataclass(frozen=True)
class Cases:
    """The distinct cases of a graph. `slot_of` gives each argument's slot, counting through all cases."""

    distinct: list[Case]
    case_of: tables.Ids
    slot_of: tables.Ids

    @property
    def counts(self) -> list[int]:
        """How many propositions each case stands for."""
        return list(np.bincount(self.case_of, minlength=len(self.distinct)).tolist())


def _distinct(table: pd.DataFrame) -> tuple[tables.Ids, list[Known]]:
    group, first = tables.groups(table, list(table.columns))
    return group, [Known(row) for row in tables.rows(table.iloc[first])]


def gather(
    graph: Graph,
    names: Names,
    source: Scheme,
    target: Scheme,
    *,
    only_annotated: Collection[str],
    hidden: Collection[str],
) -> Cases:
    """The inferred values of the columns in `only_annotated` are ignored, and all values of those in `hidden`."""

    def view(table: pd.DataFrame, wanted: Sequence[str | None]) -> pd.DataFrame:
        columns = {}
        for name in sorted(set(table.columns).intersection(wanted).difference(hidden)):
            column = annotated(table, name) if name in only_annotated else table[name]
            columns[name] = tables.map_labels(column, names.respellings.get(name, str))
        return pd.DataFrame(columns, table.index)

    # The published maps lead through PropBank and VerbNet, so those are consulted on any way.
    schemes = (source, target, PROPBANK, VERBNET)
    arguments = view(graph.arguments, [*(each.name for each in schemes), "preposition", "tag", "function"])
    adjunct = ~are_core(arguments, [source, PROPBANK])
    if not converts_adjuncts(source, target):  # then all adjuncts are alike
        arguments = arguments.mask(pd.Series(adjunct), axis="index")
    kind_of, kinds = _distinct(tables.with_columns(arguments, {_ADJUNCT: tables.coded(["yes"], adjunct - 1)}))
    slots = [Slot(kind.changed(_ADJUNCT, None), _ADJUNCT in kind) for kind in kinds]

    frames = [each.within for each in schemes]
    propositions = view(with_lexicon_names(graph.propositions), ["lemma", "voice", *frames])
    for name, column in view(graph.arguments, frames).items():  # a user's frames stand beside the arguments
        propositions[name] = proposition_tables.of_propositions(graph, str(name), column.array)
    predicate_of, predicates = _distinct(propositions)

    bounds = np.searchsorted(graph.proposition_of, np.arange(len(predicate_of) + 1))
    slot_numbers = kind_of.tolist()
    numbers: dict[tuple[int, ...], int] = {}
    case_numbers = [
        numbers.setdefault((predicate, *slot_numbers[start:end]), len(numbers))
        for predicate, (start, end) in zip(predicate_of.tolist(), pairwise(bounds.tolist()), strict=True)
    ]
    case_of = np.array(case_numbers, dtype=np.int64)
    distinct = [Case(predicates[key[0]], tuple(slots[kind] for kind in key[1:])) for key in numbers]
    starts = np.cumsum([0, *(len(case.slots) for case in distinct)])
    owner = graph.proposition_of
    return Cases(distinct, case_of, starts[case_of[owner]] + np.arange(len(owner)) - bounds[owner])

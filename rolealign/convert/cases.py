"""Propositions that look alike to a conversion, gathered so that each kind is decided once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.graph import tables
from rolealign.graph.graph import Graph, annotated
from rolealign.graph.schemes import WITHIN
from rolealign.lexicon.spellings import Names, records, with_lexicon_names


class Slot(NamedTuple):
    """What is known of an argument."""

    propbank: str | None = None
    verbnet: str | None = None
    framenet: str | None = None
    preposition: str | None = None
    tag: str | None = None
    function: str | None = None

    @property
    def adjunct(self) -> bool:
        """Whether it has a PropBank label that is not a numbered one."""
        return self.propbank is not None and self.propbank not in labels.CORE_LABELS


class Case(NamedTuple):
    """What is known of a proposition."""

    lemma: str | None = None
    roleset: str | None = None
    verbnet_class: str | None = None
    framenet_frame: str | None = None
    voice: str | None = None
    slots: tuple[Slot, ...] = ()

    def labels(self, scheme: str) -> list[str | None]:
        """Each argument's label in `scheme`, with None for an adjunct."""
        return [None if slot.adjunct else getattr(slot, scheme) for slot in self.slots]

    def group(self, scheme: str) -> str | None:
        """The roleset, class or frame within which the labels of `scheme` hold."""
        name: str | None = getattr(self, WITHIN[scheme])
        return name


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


def _distinct(table: pd.DataFrame) -> tuple[tables.Ids, list[tuple[tables.Cell, ...]]]:
    group, first = tables.groups(table, list(table.columns))
    return group, list(records(table.iloc[first], *table.columns))


def gather(graph: Graph, names: Names, *, only_annotated: Sequence[str], hidden: Sequence[str] = ()) -> Cases:
    """The inferred values of the columns in `only_annotated` are ignored, and all values of those in `hidden`."""
    respell: dict[str, Callable[[str], str]] = {"verbnet": names.role, "roleset": names.roleset}

    def view(table: pd.DataFrame, fields: Sequence[str]) -> pd.DataFrame:
        columns = {}
        for name in fields:
            column = tables.array_of(annotated(table, name) if name in only_annotated else table[name])
            column = tables.label(None, len(table)) if name in hidden else column
            columns[name] = tables.map_labels(column, respell[name]) if name in respell else column
        return pd.DataFrame(columns)

    arguments = view(graph.arguments, Slot._fields)
    adjunct = ~np.asarray(graph.column("core"), dtype=bool)
    if "propbank" not in hidden:  # all adjuncts are alike
        arguments["propbank"] = tables.map_labels(
            arguments["propbank"], lambda label: label if label in labels.CORE_LABELS else "ARGM"
        )
        arguments = arguments.assign(**{name: arguments[name].mask(adjunct) for name in Slot._fields[1:]})
    kind_of, kinds = _distinct(arguments)
    predicate_of, predicates = _distinct(view(with_lexicon_names(graph.propositions), Case._fields[:-1]))
    slots = [Slot(*kind) for kind in kinds]
    bounds = np.searchsorted(graph.proposition_of, np.arange(len(predicate_of) + 1))
    kinds, numbers = kind_of.tolist(), dict[tuple[int, ...], int]()
    case_of = np.array(
        [
            numbers.setdefault((predicate, *kinds[start:end]), len(numbers))
            for predicate, (start, end) in zip(predicate_of.tolist(), pairwise(bounds.tolist()), strict=True)
        ],
        dtype=np.int64,
    )
    distinct = [Case._make((*predicates[key[0]], tuple(slots[kind] for kind in key[1:]))) for key in numbers]
    starts = np.cumsum([0, *(len(case.slots) for case in distinct)])
    owner = graph.proposition_of
    return Cases(distinct, case_of, starts[case_of[owner]] + np.arange(len(owner)) - bounds[owner])

"""The propositions that are uses of an alternation, and the table that has a row for each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rolealign.base.errors import RoleAlignError
from rolealign.graph import features, languages, schema, selection, spans, tables, user_tables, views
from rolealign.graph.graph import Graph
from rolealign.graph.selection import Where
from rolealign.graph.tables import Column, Ids, Mask
from rolealign.stats.alternations.variants import Definition, Variant

#: The columns whose missing values mean that the syntax could not decide.
_SYNTAX = ("function", "voice")
_OF_SLOTS = ("text", *features.COLUMNS)
UNDECIDED = "perhaps fitting a variant, but with an unknown function or voice"


@dataclass(frozen=True)
class Uses:
    """Each of `propositions` has a `variant`, which is a place in `variants`, and in `slots` the argument or -1.

    Attributes:
        left_out: For each reason, the propositions that are no uses although they fit a variant, or may fit one.
    """

    graph: Graph
    variants: Sequence[Variant]
    propositions: Ids
    variant: Ids
    slots: dict[str, Ids]
    left_out: dict[str, Ids]

    @property
    def shared_slots(self) -> list[str]:
        """Those that every variant has."""
        return [slot for slot in self.slots if all(slot in variant.slots for variant in self.variants)]

    def marked(
        self, uses: Ids | slice = slice(None)
    ) -> Iterator[tuple[list[str], int | None, list[tuple[list[int], str]]]]:
        """For each of `uses`, its sentence's words, the place of its verb, and each slot's words and name."""
        graph = self.graph
        sentences = tables.values(graph.sentences["words"].array.take(graph.sentence_of[self.propositions[uses]]))
        verbs = tables.values(graph.propositions["word"].array.take(self.propositions[uses]))
        span_of = {
            slot: tables.values(tables.take(graph.column("span"), rows[uses])) for slot, rows in self.slots.items()
        }
        for use, (words, verb) in enumerate(zip(sentences, verbs, strict=True)):
            slots = [(spans.decode(of_uses[use]), slot) for slot, of_uses in span_of.items() if of_uses[use]]
            yield words.split("\t") if words else [], verb, slots


def _meeting(graph: Graph, where: Where, *, surely: bool) -> Mask:
    """The arguments that meet a description, or unless `surely`, that might if all their syntax were known."""
    return selection.meeting_all(graph, where, unless_missing=() if surely else _SYNTAX)


def _fitting(graph: Graph, variant: Variant, *, surely: bool) -> Ids:
    """For each proposition the argument in each slot, or -1 throughout if it does not fit."""
    arguments = selection.assigned(graph, [_meeting(graph, where, surely=surely) for where in variant.slots.values()])
    for where in variant.without:
        arguments[selection.holding(graph, _meeting(graph, where, surely=not surely))] = -1
    return arguments


def _english_verbs(graph: Graph) -> Mask:
    """The propositions in which a shipped alternation is looked for."""
    is_english = np.zeros(len(graph.propositions), dtype=bool)
    for language, rows in languages.grouped(pd.Series(user_tables.proposition_column(graph, "language"))):
        is_english[rows] = language is languages.of("en")
    if len(is_english) and not is_english.any():
        raise RoleAlignError(
            "the shipped alternations and the rates that come from them are English, and the text is not"
        )
    pos = graph.propositions["pos"]
    return np.asarray(is_english & (tables.among(pos, ["verb"]) | tables.missing(pos)))


def find(graph: Graph, definition: Definition) -> Uses:
    """The propositions that fit exactly one variant."""
    variants = definition.variants
    studied = _english_verbs(graph) if definition.english else np.ones(len(graph.propositions), dtype=bool)
    if definition.verbs is not None:
        studied &= tables.among(graph.propositions["lemma"], definition.verbs)
    rolesets = graph.propositions["roleset"]
    in_other_sense = tables.among(
        rolesets, [name for name in tables.distinct(rolesets) if name in definition.other_senses]
    )
    fillers = [_fitting(graph, variant, surely=True) for variant in variants]
    fits = np.array([arguments[:, 0] >= 0 for arguments in fillers]) & studied
    may_fit = np.array([_fitting(graph, variant, surely=False)[:, 0] >= 0 for variant in variants]) & studied
    could_be_use = may_fit.any(axis=0)
    fits &= ~in_other_sense
    propositions = np.flatnonzero(fits.sum(axis=0) == 1)
    variant_of = fits[:, propositions].argmax(axis=0)
    slots = {slot: np.full(len(propositions), -1) for variant in variants for slot in variant.slots}
    for number, (variant, arguments) in enumerate(zip(variants, fillers, strict=True)):
        for place, slot in enumerate(variant.slots):
            slots[slot][variant_of == number] = arguments[propositions[variant_of == number], place]
    left_out = {
        "in a sense of the verb that does not alternate": np.flatnonzero(could_be_use & in_other_sense),
        "fitting more than one variant": np.flatnonzero(fits.sum(axis=0) > 1),
        UNDECIDED: np.flatnonzero(could_be_use & ~in_other_sense & ~fits.any(axis=0)),
    }
    return Uses(graph, variants, propositions, variant_of, slots, left_out)


def _of_slot(uses: Uses, slot: str, name: str) -> Column:
    """A user's own `animate` or `definite` may be written as yes and no."""
    return tables.take(features.retyped(name, uses.graph.shown(name)), uses.slots[slot])


def _further_column(uses: Uses, name: str) -> Column:
    """A column of `to_frame` for the whole proposition, or as in `theme_verbnet` for the argument in a slot."""
    for slot in sorted(uses.slots, key=len, reverse=True):
        if name.startswith(f"{slot}_") and name not in uses.graph.columns:
            return _of_slot(uses, slot, name.removeprefix(f"{slot}_"))
    if name in features.COLUMNS:
        raise RoleAlignError(
            f"{name} describes an argument, so say of which slot, as in {next(iter(uses.slots))}_{name}"
        )
    return user_tables.proposition_column(uses.graph, name).take(uses.propositions)


def table(uses: Uses, further: Sequence[str]) -> pd.DataFrame:
    """A row for each use, with the usual columns and those named in `further`."""
    graph = uses.graph
    contexts = [views.marked(words, verb, slots) or None for words, verb, slots in uses.marked()]
    sentences = graph.sentence_of[uses.propositions]
    columns: dict[str, Column | Ids] = {
        "variant": tables.coded([variant.name for variant in uses.variants], uses.variant),
        **{name: graph.propositions[name].array.take(uses.propositions) for name in ("lemma", "roleset", "voice")},
        **{name: graph.sentences[name].array.take(sentences) for name in ("document", "sentence")},
        "proposition": uses.propositions,
        "context": tables.typed(contexts, schema.TEXT),
        **{f"{slot}_{name}": _of_slot(uses, slot, name) for slot in uses.slots for name in _OF_SLOTS},
    }
    columns |= {name: _further_column(uses, name) for name in further if name not in columns}
    frame = pd.DataFrame(columns)
    return frame.assign(
        **{name: _for_regression(frame[name]) for name in frame.columns.drop(["sentence", "proposition"])}
    )


def _for_regression(column: pd.Series) -> pd.Series:
    """Text, or floats in which a flag is 1 or 0. The formulas of statsmodels refuse pandas' types that hold pd.NA."""
    if not pd.api.types.is_numeric_dtype(column):
        return column.astype("str")
    return column.astype(float)

"""A conversion scored against the annotations that were hidden from it."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rolealign import labels
from rolealign.convert import conversion, converted_labels, notices
from rolealign.errors import RoleAlignError
from rolealign.graph import tables
from rolealign.graph.graph import Graph, annotated
from rolealign.graph.provenance import Provenance
from rolealign.graph.schemes import WITHIN

_BINS = 10


def calibration_error(confidence: ArrayLike, correct: ArrayLike, weights: ArrayLike | None = None) -> float:
    """The mean gap between confidence and accuracy, over ten bins of equal width."""
    confidence, correct = np.asarray(confidence, dtype=float), np.asarray(correct, dtype=float)
    weights = np.ones(len(correct)) if weights is None else np.asarray(weights, dtype=float)
    bins = np.minimum((confidence * _BINS).astype(int), _BINS - 1)
    return float(np.abs(np.bincount(bins, weights * (confidence - correct))).sum() / weights.sum())


@dataclass(frozen=True, eq=False)
class Score:
    """`rows` has each annotated argument, by its number in the corpus, with what the conversion gave."""

    rows: pd.DataFrame = field(repr=False)
    provenance: Provenance = field(repr=False)
    arguments: int
    labelled: int
    correct: int

    @property
    def coverage(self) -> float:
        return self.labelled / self.arguments

    @property
    def accuracy(self) -> float | None:
        """The share of the labels given that are right; None if none was given."""
        return self.correct / self.labelled if self.labelled else None

    @property
    def calibration_error(self) -> float | None:
        """The mean gap between confidence and accuracy; None unless `predict` gave labels."""
        rows = self.rows.dropna(subset=["converted", "confidence"])
        return calibration_error(rows["confidence"], rows["annotated"] == rows["converted"]) if len(rows) else None

    @property
    def confusion(self) -> pd.DataFrame:
        """Annotated labels in rows, converted ones in columns, with `(none)` where none was given."""
        return pd.crosstab(self.rows["annotated"], self.rows["converted"].fillna("(none)"))


def _shared(graph: Graph, train: Graph) -> int:
    """How many propositions of `graph` are also in `train`."""
    keys = ["document", "sentence", "predicate", "lemma"]
    own, other = (tables.plain(each.frame([*keys, "proposition"]).dropna(subset=keys[:2])) for each in (graph, train))
    return int(own.merge(other[keys].drop_duplicates())["proposition"].nunique())


def score(graph: Graph, settings: conversion.Settings, *, hide_senses: bool = False) -> Score:
    target = settings.target
    truth = annotated(graph.arguments, target)
    if target == "propbank":  # only a VerbNet role leads back
        truth = truth.where(annotated(graph.arguments, "verbnet").notna())
    if truth.isna().all():
        both = " beside an annotated verbnet one" if target == "propbank" else ""
        raise RoleAlignError(f"nothing to score against: no argument has an annotated {target} label{both}")
    maps, route, cases, decisions = conversion.run(graph, settings, [target, WITHIN[target]], scoring=True)
    verdicts = [verdict for decision in decisions for verdict in decision.verdicts]
    pair = {"annotated": truth, "converted": converted_labels.spread([each.label for each in verdicts], cases.slot_of)}
    if target == "verbnet":
        respell = (
            maps.names.role
            if settings.to == target
            else lambda role: labels.VERBNET_GROUPS.get(maps.names.role(role), role)
        )
        pair = {name: pd.Series(tables.map_labels(column, respell)) for name, column in pair.items()}
    rows = graph.frame(["lemma", "roleset", route.source]).assign(
        **pair,
        map=converted_labels.spread([each.map.source if each.map else None for each in verdicts], cases.slot_of),
        reason=converted_labels.spread([each.reason for each in verdicts], cases.slot_of),
        confidence=converted_labels.confidences(verdicts, cases.slot_of),
    )
    rows = tables.plain(rows[truth.notna()])
    used = converted_labels.usage(verdicts, cases.slot_of[rows.index])
    told = list(notices.versions(graph, settings.train, maps, used))
    if settings.train and (shared := _shared(graph, settings.train)):
        told.append(f"the training corpus holds {shared:,} of these propositions, so the score is too high.")
    provenance = notices.telling(graph.provenance.then("score_conversion", **settings.described()), target, told)
    right = (rows["annotated"] == rows["converted"]).sum()
    return Score(rows, provenance, len(rows), int(rows["converted"].count()), int(right))

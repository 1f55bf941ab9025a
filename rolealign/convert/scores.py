"""A conversion scored against the annotations that were hidden from it."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rolealign.base.errors import RoleAlignError
from rolealign.convert import conversion, converted_labels, notices, proto_roles
from rolealign.convert.policies import THRESHOLD, ConversionSettings
from rolealign.graph import tables
from rolealign.graph.graph import Graph, annotated
from rolealign.graph.provenance import Provenance
from rolealign.graph.rating_sources import HIGH, SPR
from rolealign.graph.schemes import PROPBANK, ROLESET, VERBNET, WITHIN, source_column
from rolealign.methods.f1 import Counts
from rolealign.methods.result import Result

# How well a conversion did.


_BINS = 10
#: The columns by which a proposition is recognised in another corpus.
PROPOSITION_KEYS = ("document", "sentence", "predicate", "lemma")


def calibration_error(confidence: ArrayLike, correct: ArrayLike, weights: ArrayLike | None = None) -> float:
    """The mean gap between confidence and accuracy, over ten bins of equal width."""
    confidence = np.asarray(confidence, dtype=float)
    correct = np.asarray(correct, dtype=float)
    weights = np.ones(len(correct)) if weights is None else np.asarray(weights, dtype=float)
    bins = np.minimum((confidence * _BINS).astype(int), _BINS - 1)
    return float(np.abs(np.bincount(bins, weights * (confidence - correct))).sum() / weights.sum())


def also_in_training(scored: pd.DataFrame, training: pd.DataFrame) -> pd.DataFrame:
    """The rows of `scored` that equal a row of `training` in all its columns, with a known document and sentence."""
    scored, training = (tables.plain(each.dropna(subset=["document", "sentence"])) for each in (scored, training))
    return scored.merge(training.drop_duplicates())


@dataclass(frozen=True, eq=False)
class Score(Result):
    """A conversion compared with the annotations that were hidden from it, as `Corpus.score_conversion` gives it.

    Attributes:
        rows: A row for each annotated argument, by its number in the corpus: the `annotated` and the `converted`
            label, with the `map`, `confidence` and `caveat` of that label or the `reason` that there is none.
        provenance: How the score was made, with the conversion's notices.
        arguments: The number of annotated arguments.
        labelled: The number of those that the conversion gave a label.
        correct: The number of those whose label is the annotated one.

    Examples:
        >>> from rolealign import Corpus
        >>> score = Corpus.load("sample").score_conversion("verbnet", policy="unique")
        >>> score.arguments, score.accuracy
        (254, 1.0)
        >>> score.rows["reason"].dropna().unique().tolist()
        ['ambiguous']
    """

    _page_maker = "rolealign.report.short_pages:conversion_score"

    rows: pd.DataFrame = field(repr=False)
    provenance: Provenance = field(repr=False)
    arguments: int
    labelled: int
    correct: int

    @property
    def coverage(self) -> float:
        """The share of the annotated arguments that got a label."""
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

    @property
    def _figures(self) -> dict[str, float | None]:
        names = ("arguments", "labelled", "correct", "coverage", "accuracy", "calibration_error")
        return {name: getattr(self, name) for name in names}


# Predicted proto-role ratings scored against the annotated ones, as a yes or a no for each property.


def _f1(rows: pd.DataFrame, column: str) -> float:
    """NaN if neither side has a high rating. A high rating that gets no prediction counts as missed."""
    true, predicted = ((rows[name] >= HIGH).fillna(False) for name in ("annotated", column))
    counts = Counts((true & predicted).sum(), (predicted & ~true).sum(), (true & ~predicted).sum())
    return counts.f1 if any(counts) else float("nan")


@dataclass(frozen=True, eq=False)
class RatingScore(Score):
    """The score of a conversion to `spr`. A rating of 4 or 5 counts as a yes, and any other as a no.

    Attributes:
        rows: A row for each annotated rating, by its argument's number: `property`, `annotated`, `converted`,
            `confidence`, the `probability` of a yes, the `baseline`'s rating, and whether the lemma was `seen`.
        arguments: The number of rated arguments.
        labelled: The number of their ratings that were predicted.
        correct: The number of those with the right yes or no.

    Examples:
        >>> from rolealign import Corpus
        >>> corpus = Corpus.load("sample")
        >>> score = corpus.score_conversion("spr", policy="predict", train=corpus)
        >>> score.micro_f1 > float(score.overall.loc["baseline", "micro_f1"])
        True
    """

    @property
    def coverage(self) -> float:
        """The share of the annotated ratings that were predicted."""
        return self.labelled / len(self.rows)

    @property
    def calibration_error(self) -> float | None:
        """The mean gap between the probability of a yes and the share of yeses, over ten equal bins."""
        rows = self.rows.dropna(subset="converted")
        return calibration_error(rows["probability"], rows["annotated"] >= HIGH) if len(rows) else None

    @property
    def confusion(self) -> pd.DataFrame:
        """Annotated ratings in rows, predicted ones in columns, with `(none)` where none was given."""
        ratings = self.rows[["annotated", "converted"]].astype("string").reset_index(drop=True)
        return pd.crosstab(ratings["annotated"], ratings["converted"].fillna("(none)"))

    @property
    def by_property(self) -> pd.DataFrame:
        """For each property: its `ratings`, how many are `high`, `f1` and `baseline_f1`."""
        figures = {
            name: (
                len(ratings),
                int((ratings["annotated"] >= HIGH).sum()),
                _f1(ratings, "converted"),
                _f1(ratings, "baseline"),
            )
            for name, ratings in self.rows.groupby("property")
        }
        return pd.DataFrame.from_dict(figures, "index", columns=["ratings", "high", "f1", "baseline_f1"])

    @property
    def overall(self) -> pd.DataFrame:
        """`micro_f1` and `macro_f1` of what was `predicted`, and of a `baseline` that knows only how often each
        roleset's PropBank label has a yes in training.
        """
        micro = [_f1(self.rows, column) for column in ("converted", "baseline")]
        macro = self.by_property[["f1", "baseline_f1"]].mean().tolist()
        return pd.DataFrame({"micro_f1": micro, "macro_f1": macro}, index=["predicted", "baseline"])

    @property
    def micro_f1(self) -> float:
        """F1 over all ratings together, from 0 to 1."""
        return _f1(self.rows, "converted")

    @property
    def macro_f1(self) -> float:
        """The mean of the properties' F1, from 0 to 1."""
        return float(self.by_property["f1"].mean())


def _baseline(train: Graph, arguments: pd.DataFrame, known: list[str]) -> pd.DataFrame:
    """5 where enough training arguments that are alike in the `known` columns have a high rating, else 1.

    For a new roleset all with the label count, and for a new label all.
    """
    high = (proto_roles.annotations(train) >= HIGH).astype(float)
    taught = tables.plain(train.frame(["roleset", "propbank"]).loc[high.index])
    shares = pd.DataFrame(np.nan, arguments.index, high.columns)
    for keys in (known, ["propbank"]):
        means = high.groupby([taught[key] for key in keys]).mean()
        shares = shares.fillna(arguments[keys].join(means, on=keys))
    return 1 + 4 * (shares.fillna(high.mean()) >= THRESHOLD).astype("Int8")


def _rated_in_training(graph: Graph, train: Graph) -> int:
    keys = [*PROPOSITION_KEYS, "propbank", "position"]
    scored, training = (each.frame(keys).loc[proto_roles.annotations(each).index] for each in (graph, train))
    return len(also_in_training(scored, training))


def _score_ratings(graph: Graph, settings: ConversionSettings, *, hide_senses: bool) -> RatingScore:
    """Predict the ratings of the rated arguments of `graph`, with `hide_senses` without their rolesets."""
    train, truth = settings.train, proto_roles.annotations(graph)
    assert train is not None
    if truth.empty:
        raise RoleAlignError("nothing to score against: no argument has an annotated proto-role rating")
    guesses = proto_roles.guess(graph, settings, graph.arguments.index.isin(truth.index), hide_senses=hide_senses)
    if (properties := truth.columns.intersection(guesses.ratings.columns)).empty:
        raise RoleAlignError("nothing to score against: this corpus and the training corpus rate different properties")
    about = tables.plain(graph.frame(["lemma", "roleset", "propbank"]).loc[truth.index])
    about["seen"] = about["lemma"].isin(train.frame(["lemma"]).loc[proto_roles.annotations(train).index, "lemma"])
    parts = {
        "annotated": truth,
        "converted": guesses.ratings,
        "confidence": guesses.confidence,
        "probability": guesses.probability,
        "baseline": _baseline(train, about, ["propbank"] if hide_senses else ["roleset", "propbank"]),
    }
    each_property = (
        about.assign(property=name.removeprefix(f"{SPR}_"), **{key: part[name] for key, part in parts.items()})
        for name in properties
    )
    rows = pd.concat(each_property).dropna(subset="annotated").sort_index(kind="stable")
    messages = list(guesses.notices)
    if len(others := truth.columns.difference(properties)):
        messages.append(f"{', '.join(others)}: not scored, as they were not learnt from the training corpus.")
    if shared := _rated_in_training(graph, train):
        messages.append(
            f"the training corpus holds the ratings of {shared:,} of these arguments, so the score is too high."
        )
    asked = settings.described(hide_senses=hide_senses)
    provenance = notices.recorded(graph.provenance.then("score_conversion", **asked), SPR, messages)
    right = np.sum((rows["annotated"] >= HIGH) == (rows["converted"] >= HIGH))
    return RatingScore(rows, provenance, rows.index.nunique(), int(rows["converted"].count()), int(right))


# A conversion scored against the annotations that were hidden from it.


def _propositions_in_training(graph: Graph, train: Graph) -> int:
    shared = also_in_training(graph.frame([*PROPOSITION_KEYS, "proposition"]), train.frame(PROPOSITION_KEYS))
    return int(shared["proposition"].nunique())


def score(graph: Graph, settings: ConversionSettings, *, hide_senses: bool = False) -> Score:
    """Convert `graph` without its annotations of the target, and with `hide_senses` without its rolesets too."""
    graph = conversion.prepared(graph, settings)
    if settings.to == SPR:
        return _score_ratings(graph, settings, hide_senses=hide_senses)
    wanted = graph.scheme(settings.to)
    truth = annotated(graph.arguments, wanted.ungrouped.name)
    if truth.isna().all():
        problem = f"nothing to score against: no argument has an annotated {wanted.ungrouped.name} label"
        if graph.arguments[wanted.ungrouped.name].notna().any():
            problem += ". Those that it has were mapped or predicted, so a score against them would be circular"
        raise RoleAlignError(problem)
    run = conversion.Conversion(graph, settings)
    maps, source, target = run.maps, run.route.source, run.target
    if PROPBANK in (source, target) and target != VERBNET:  # two annotations do not mark all the same arguments
        truth = truth.where(annotated(graph.arguments, source.name).notna())
        if truth.isna().all():
            both = f"an annotated {target.name} label beside an annotated {source.name} one"
            raise RoleAlignError(f"nothing to score against: no argument has {both}")
    hidden = conversion.columns_of(target)
    if hide_senses:  # a class gives the sense away, and so do its roles, unless they are what is converted
        hidden += [*WITHIN.values(), source.within or "", *({*WITHIN} - {source.name, PROPBANK.name})]
    cases, decisions = run.run(hidden, scoring=True)
    verdicts = [verdict for decision in decisions for verdict in decision.verdicts]

    def compared(label: str) -> str:
        label = maps.names.respellings.get(target.name, str)(label)
        return wanted.group_of.get(label, label)

    pair = {"annotated": truth, "converted": converted_labels.spread([each.label for each in verdicts], cases.slot_of)}
    pair = {name: pd.Series(tables.map_labels(column, compared)) for name, column in pair.items()}
    if target.sense == target.within != ROLESET:  # as in a score, a label of another frame is wrong
        of_case = converted_labels.spread([each.group for each in decisions], cases.case_of[graph.proposition_of])
        chosen = of_case.astype("string")
        marks = [name for name in (target.sense, source_column(target.sense)) if name in graph.columns]
        wrong = (chosen != annotated(graph.frame(marks), target.sense).astype("string")).fillna(False)
        converted = pair["converted"].astype("string")
        pair["converted"] = converted.mask(wrong, chosen + "." + converted)
    rows = graph.frame(["lemma", "roleset", source.name]).assign(
        **pair,
        map=converted_labels.spread([each.map.source if each.map else None for each in verdicts], cases.slot_of),
        reason=converted_labels.spread([each.reason for each in verdicts], cases.slot_of),
        confidence=converted_labels.confidences(verdicts, cases.slot_of),
        caveat=converted_labels.spread([each.caveat for each in verdicts], cases.slot_of),
    )
    rows = tables.plain(rows[truth.notna()])
    used = converted_labels.usage(verdicts, cases.slot_of[rows.index])
    messages = [*run.messages, *notices.of_labels(graph, settings.train, maps, used, rows["caveat"])]
    if settings.train and not run.avoids_training_text and (shared := _propositions_in_training(graph, settings.train)):
        messages.append(f"the training corpus holds {shared:,} of these propositions, so the score is too high.")
    asked = settings.described(hide_senses=hide_senses)
    provenance = notices.recorded(graph.provenance.then("score_conversion", **asked), target.name, messages)
    right = (rows["annotated"] == rows["converted"]).sum()
    return Score(rows, provenance, len(rows), int(rows["converted"].count()), int(right))

"""Predicted proto-role ratings scored against the annotated ones, as a yes or a no for each property."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rolealign.convert import notices, proto_roles
from rolealign.convert.scores import PROPOSITION_KEYS, Score, also_in_training, calibration_error
from rolealign.convert.settings import THRESHOLD, Settings
from rolealign.errors import RoleAlignError
from rolealign.graph import tables
from rolealign.graph.graph import Graph
from rolealign.graph.rating_sources import HIGH, SPR
from rolealign.methods.f1 import Counts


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
        found = {
            name: (
                len(ratings),
                int((ratings["annotated"] >= HIGH).sum()),
                _f1(ratings, "converted"),
                _f1(ratings, "baseline"),
            )
            for name, ratings in self.rows.groupby("property")
        }
        return pd.DataFrame.from_dict(found, "index", columns=["ratings", "high", "f1", "baseline_f1"])

    @property
    def overall(self) -> pd.DataFrame:
        """`micro_f1` and `macro_f1` of what was `predicted`, and of a `baseline` that knows only how often each
        PropBank label has a yes in training.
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


def _baseline(train: Graph, labels: pd.Series) -> pd.DataFrame:
    """5 where enough training arguments with the label have a high rating, else 1. For a new label, all count."""
    high = (proto_roles.annotations(train) >= HIGH).astype(float)
    shares = high.groupby(train.arguments["propbank"].astype("string")).mean()
    shares = shares.reindex(labels.astype("string")).set_axis(labels.index).fillna(high.mean())
    return 1 + 4 * (shares >= THRESHOLD).astype("Int8")


def _rated_in_training(graph: Graph, train: Graph) -> int:
    keys = [*PROPOSITION_KEYS, "propbank", "position"]
    scored, training = (each.frame(keys).loc[proto_roles.annotations(each).index] for each in (graph, train))
    return len(also_in_training(scored, training))


def score(graph: Graph, settings: Settings, *, hide_senses: bool) -> RatingScore:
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
        "baseline": _baseline(train, about["propbank"]),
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

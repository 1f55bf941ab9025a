"""How well a conversion did."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rolealign.graph import tables
from rolealign.graph.provenance import Provenance
from rolealign.methods.result import Result

_BINS = 10
#: The columns by which a proposition is recognised in another corpus.
PROPOSITION_KEYS = ("document", "sentence", "predicate", "lemma")


def calibration_error(confidence: ArrayLike, correct: ArrayLike, weights: ArrayLike | None = None) -> float:
    """The mean gap between confidence and accuracy, over ten bins of equal width."""
    confidence, correct = np.asarray(confidence, dtype=float), np.asarray(correct, dtype=float)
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

"""A theory together with the settings of its fit."""

from collections.abc import Sequence
from typing import Self

from sklearn.base import BaseEstimator

from rolealign.corpus import Corpus
from rolealign.linking.learners import ALPHAS, Grid
from rolealign.linking.sprolim.estimator import Sprolim
from rolealign.linking.theory import Spec, Theory
from rolealign.methods.resampling import RandomState


class LinkingModel(Theory):
    """A `Theory` that keeps the settings of its fit, so that they are cloned with it.

    Args:
        representation, classifier, grid, alphas, random_state: As for `Theory`.
        scope, rated, properties, predicted, folds, group, sprolim: As for `Theory.fit`.

    Examples:
        >>> from rolealign import Corpus, linking
        >>> corpus = Corpus.load("sample")
        >>> linking.LinkingModel("propbank", "global").fit(corpus).predict(corpus).head(2).tolist()
        ['subject', 'non-subject']
    """

    def __init__(
        self,
        representation: Spec = "spr",
        scope: str = "local",
        *,
        rated: bool | None = None,
        properties: Sequence[str] | None = None,
        predicted: bool = False,
        folds: int = 10,
        group: str | None = None,
        classifier: BaseEstimator | None = None,
        grid: Grid | None = None,
        alphas: Sequence[float] = ALPHAS,
        sprolim: Sprolim | None = None,
        random_state: RandomState = 0,
    ) -> None:
        super().__init__(representation, classifier=classifier, grid=grid, alphas=alphas, random_state=random_state)
        self.scope = scope
        self.rated = rated
        self.properties = properties
        self.predicted = predicted
        self.folds = folds
        self.group = group
        self.sprolim = sprolim

    def fit(self, corpus: Corpus, y: None = None) -> Self:  # type: ignore[override]
        """`Theory.fit` with this model's settings.

        Args:
            corpus: Arguments with their positions.
            y: Not used.

        Examples:
            >>> from rolealign import Corpus, linking
            >>> linking.LinkingModel("propbank", alphas=[2]).fit(Corpus.load("sample")).chosen_
            {'alpha': 2.0}
        """
        names = ("scope", "rated", "properties", "predicted", "folds", "group", "sprolim")
        return super().fit(corpus, **{name: getattr(self, name) for name in names})

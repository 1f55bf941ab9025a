"""Computational linking theory: any number of theories on the same arguments and folds."""

import warnings
from collections.abc import Iterable, Sequence
from typing import TypedDict, Unpack

import pandas as pd
from sklearn.base import BaseEstimator

from rolealign.base import progress
from rolealign.base.errors import RoleAlignWarning
from rolealign.corpus import Corpus
from rolealign.linking import cross_validation
from rolealign.linking.cross_validation import CrossValidation
from rolealign.linking.evaluation import Evaluation
from rolealign.linking.learners import ALPHAS, Grid, learner_of
from rolealign.linking.protocols import RoleFits
from rolealign.linking.representations import column_features
from rolealign.linking.scopes import Folds
from rolealign.linking.sprolim.estimator import Sprolim, arguments_for, template
from rolealign.linking.theory import Bound, Spec, Theory
from rolealign.methods.resampling import RandomState, seed_of
from rolealign.stats import Population


class Experiment:
    """Arguments, folds and a classifier, on which any number of theories can be evaluated.

    Args:
        corpus: Arguments with their positions. Those that pass the paper's filters count.
        subset: Columns in which an argument must have a value.
        rated: Whether only arguments with proto-role ratings count. By default they do if the corpus has any.
        properties: The rated properties to use. By default, those judged at least half as often as the commonest.
        predicted: Also use ratings that `Corpus.convert` predicted. Position went into those.
        folds: The number of folds at both levels, or an outer fold for each argument id.
        group: `"clause"`, `"sentence"`, `"document"` or `"verb"` keeps each of those in one fold.
        classifier: A scikit-learn classifier in place of maximum entropy, for theories that have none of their own.
        grid: The values to try for each of that classifier's settings.
        alphas: The weights of the L2 penalty to try for maximum entropy.
        sprolim: The settings for the natural roles, whose fits the evaluations share.
        random_state: The seed of the folds, or None for a new one.
        n_jobs: The number of cores, or −1 for all. No result depends on it.

    Examples:
        >>> from rolealign import Corpus, linking
        >>> experiment = linking.Experiment(Corpus.load("sample"), folds=3, group="verb")
        >>> experiment.evaluate("propbank").macro_f1 > experiment.evaluate("majority").macro_f1
        True
    """

    def __init__(
        self,
        corpus: Corpus,
        *,
        subset: str | Sequence[str] = (),
        rated: bool | None = None,
        properties: Sequence[str] | None = None,
        predicted: bool = False,
        folds: Folds = 10,
        group: str | None = None,
        classifier: BaseEstimator | None = None,
        grid: Grid | None = None,
        alphas: Sequence[float] = ALPHAS,
        sprolim: Sprolim | None = None,
        random_state: RandomState = 0,
        n_jobs: int | None = None,
    ) -> None:
        seed = seed_of(random_state)
        sprolim = template(sprolim, seed, n_jobs)
        arguments = arguments_for(corpus, sprolim, rated=rated, properties=properties, predicted=predicted)
        for name in [subset] if isinstance(subset, str) else subset:
            arguments = column_features(arguments, str(name), numbers=True).narrowed(arguments)
        learner = learner_of(classifier, grid, alphas)
        self._validation = CrossValidation(arguments, folds, group, learner, RoleFits(sprolim), seed, n_jobs)

    @property
    def population(self) -> Population:
        """How many of the corpus's arguments pass the filters, and why the others are left out.

        Examples:
            >>> from rolealign.linking import Experiment
            >>> import pandas as pd
            >>> rows = pd.DataFrame({"proposition": [0, 0, 1], "function": ["subject", "object", "object"]})
            >>> print(Experiment(Corpus.from_frame(rows)).population)
            2 of 3 arguments. Left out: 1 in a clause without a subject.
        """
        return self._validation.arguments.population

    @property
    def filters(self) -> pd.DataFrame:
        """How many arguments each filter left.

        Examples:
            >>> from rolealign.linking import Experiment
            >>> Experiment(Corpus.load("sample")).filters["filter"].tolist()[:3]
            ['in the corpus', 'not a modifier', 'rated']
        """
        return pd.DataFrame(self._validation.arguments.filters, columns=["filter", "arguments"])

    @property
    def positions(self) -> pd.Series:
        """The paper's Table 1: arguments by position.

        Examples:
            >>> from rolealign.linking import Experiment
            >>> Experiment(Corpus.load("sample")).positions.idxmax()
            'subject'
        """
        return self._validation.arguments.position_counts()

    @property
    def clauses(self) -> pd.Series:
        """The paper's Table 2: clauses by type.

        Examples:
            >>> from rolealign.linking import Experiment
            >>> Experiment(Corpus.load("sample")).clauses.idxmax()
            'NP V NP'
        """
        return self._validation.arguments.clause_counts()

    def evaluate(self, representation: Theory | Spec, scope: str = "local", *, protocol: str = "hidden") -> Evaluation:
        """Cross-validate one theory on the arguments that have its representation.

        Args:
            representation: A `Theory`, or whatever it takes as one: a list of columns, a transformer, or a name
                such as `"verbnet"`, `"spr"`, `"type_mean"`, `"simplex"` or `"dowty"`.
            scope: What is classified: an argument (`"local"`), a pair (`"global"`) or a clause (`"sequence"`).
            protocol: The positions that SPROLIM sees: the training folds' (`"hidden"`), all (`"paper"`) or none
                (`"properties"`, and `"single"`, which infers each argument's mixture from its own ratings).

        Examples:
            >>> from rolealign.linking import Experiment
            >>> Experiment(Corpus.load("sample"), folds=3).evaluate(["verbnet", "spr_volition"], "global").classes
            ('reversed', 'true')
        """
        with progress.shown():
            result, shortfalls = self._validation.evaluate(self._validation.bind(representation, protocol), scope)
        for shortfall in shortfalls:
            warnings.warn(shortfall, RoleAlignWarning, stacklevel=2)
        return result

    def ablate(self, representation: Theory | Spec, scope: str = "local", *, protocol: str = "hidden") -> pd.DataFrame:
        """Evaluate a theory without each of its columns or properties in turn, on the same arguments and folds.

        Args:
            representation, scope, protocol: As for `evaluate`. Natural roles are fitted anew without each property.

        Returns:
            A row for each column, the greatest loss first: the `macro_f1` without it, and the paired test against
            the whole theory (`difference`, `low`, `high`, `p_value`). `q_value` is the p-value corrected for the
            number of columns (Benjamini & Hochberg 1995).

        Examples:
            >>> from rolealign.linking import Experiment
            >>> Experiment(Corpus.load("sample"), folds=3).ablate(["propbank", "spr_created"]).index.tolist()
            ['propbank', 'spr_created']
        """
        with progress.shown():
            return cross_validation.ablation(self._validation, self._bound(representation, protocol), scope)

    def learning_curve(
        self,
        representation: Theory | Spec,
        scope: str = "local",
        *,
        shares: Iterable[float] = cross_validation.SHARES,
        protocol: str = "hidden",
    ) -> pd.DataFrame:
        """Evaluate a theory with ever more of each training set, always on the same test folds.

        Args:
            representation, scope, protocol: As for `evaluate`. Only positions are withheld, so type means and
                natural roles still rest on all the ratings.
            shares: The shares of the training items to learn from; of the clauses or verbs if the folds have a `group`.

        Returns:
            A row for each share: the training `items` of a fold, the `macro_f1`, and its `sd` over the folds.

        Examples:
            >>> from rolealign.linking import Experiment
            >>> Experiment(Corpus.load("sample"), folds=3).learning_curve("spr", shares=[0.1, 1]).columns.tolist()
            ['items', 'macro_f1', 'sd']
        """
        with progress.shown():
            return cross_validation.learning_curve(
                self._validation, self._bound(representation, protocol), scope, shares
            )

    def _bound(self, representation: Theory | Spec, protocol: str) -> Bound:
        """Bind a theory and warn of its caveats, for the methods that return a plain table, which has no notices."""
        theory = self._validation.bind(representation, protocol)
        for caveat in theory.representation.caveats(theory.representation.narrowed(self._validation.arguments)):
            warnings.warn(caveat, RoleAlignWarning, stacklevel=3)
        return theory


class ExperimentSettings(TypedDict, total=False):
    """The keywords of `Experiment`."""

    subset: str | Sequence[str]
    rated: bool | None
    properties: Sequence[str] | None
    predicted: bool
    folds: Folds
    group: str | None
    classifier: BaseEstimator | None
    grid: Grid | None
    alphas: Sequence[float]
    sprolim: Sprolim | None
    random_state: RandomState
    n_jobs: int | None


def evaluate(
    corpus: Corpus,
    representation: Theory | Spec = "spr",
    scope: str = "local",
    *,
    protocol: str = "hidden",
    **settings: Unpack[ExperimentSettings],
) -> Evaluation:
    """Cross-validate one linking theory.

    Args:
        corpus, settings: As for `Experiment`.
        representation, scope, protocol: As for `Experiment.evaluate`.

    Examples:
        >>> from rolealign import Corpus, linking
        >>> linking.evaluate(Corpus.load("sample"), ["verbnet", "spr_volition"], folds=3).scores.index.tolist()
        ['subject', 'non-subject']
    """
    return Experiment(corpus, **settings).evaluate(representation, scope, protocol=protocol)

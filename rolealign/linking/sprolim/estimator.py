"""SPROLIM as a scikit-learn style estimator."""

import os
import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import Self, TypeVar

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.base import BaseEstimator, clone

from rolealign.base.errors import RoleAlignError, RoleAlignWarning, one_of
from rolealign.corpus import Corpus
from rolealign.graph.schemes import PROPBANK, Scheme, Source
from rolealign.linking.learners import NotFittedError
from rolealign.linking.positions import Arguments, PositionedArguments
from rolealign.linking.sprolim import likelihood, model_file, restarts
from rolealign.linking.sprolim.likelihood import UNSEEN, Fit, Parameters
from rolealign.linking.sprolim.model_file import TYPES, Observations, argument_types, rating_array
from rolealign.methods import Floats, Ints
from rolealign.methods.resampling import RandomState, seed_of

_Arguments = TypeVar("_Arguments", bound=Arguments)


def role_names(n_roles: int) -> list[str]:
    return [f"N{k}" for k in range(n_roles)]


class Sprolim(BaseEstimator):  # type: ignore[misc]
    """The Semantic Proto-Role Linking Model (White et al., section 5).

    Every argument type is a mixture of natural roles. A role has a distribution over each property's ratings, and a
    probability of being the subject.

    Args:
        n_roles: The number of natural roles.
        types: What makes an argument type together with the PropBank label: the `"roleset"` or the `"lemma"`.
        properties: The rated properties to use. By default, those judged at least half as often as the commonest.
        predicted: Also use ratings that `Corpus.convert` predicted. Position went into those.
        solver: `"em"`, or the paper's much slower `"adagrad"`.
        n_init: The number of random starts, of which the best is kept.
        max_iter: The most steps of one climb.
        tol: A climb has converged when a step gains fewer nats than this for each observation.
        random_state: The seed of the starts, or None for a new one each time.
        n_jobs: The number of cores for independent fits, or −1 for all. No result depends on it.
        progress: Show the progress of a long fit in a terminal or a notebook.

    Examples:
        >>> from rolealign import Corpus, linking
        >>> linking.Sprolim(2, n_init=1).fit(Corpus.load("sample")).subject_probability_.idxmax()
        'N0'
    """

    def __init__(
        self,
        n_roles: int = 6,
        *,
        types: str = "roleset",
        properties: Sequence[str] | None = None,
        predicted: bool = False,
        solver: str = "em",
        n_init: int = 10,
        max_iter: int = 5000,
        tol: float = 1e-7,
        random_state: RandomState = 0,
        n_jobs: int | None = None,
        progress: bool = False,
    ) -> None:
        self.n_roles = n_roles
        self.types = types
        self.properties = properties
        self.predicted = predicted
        self.solver = solver
        self.n_init = n_init
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.progress = progress

    def fit(self, corpus: Corpus, y: None = None) -> Self:
        """Fit to the ratings and positions of the rated arguments that pass the paper's filters.

        Args:
            corpus: Arguments with ratings and positions.
            y: Not used.

        Examples:
            >>> from rolealign import Corpus, linking
            >>> linking.Sprolim(2, n_init=1).fit(Corpus.load("sample")).ratings_.shape
            (18, 2)
        """
        return self._restore(record_of(fit_to(rated_arguments(corpus, self), self)))

    def _restore(self, record: model_file.SavedModel) -> Self:
        parameters, self.log_likelihood_, self.n_iter_, self.converged_ = record.fit
        roles = pd.Index(role_names(len(parameters.linking)), name="role")
        properties = pd.Index(record.properties, name="property")
        self._record = record
        self.properties_ = record.properties
        self.mixtures_ = pd.DataFrame(parameters.mixtures, record.types, roles)
        self.weights_ = pd.Series(record.sizes @ parameters.mixtures / record.sizes.sum(), roles)
        self.ratings_ = pd.DataFrame(parameters.ratings.T, properties, roles)
        self.applicability_ = pd.DataFrame(parameters.applicability.T, properties, roles)
        self.cutpoints_ = parameters.cutpoints.copy()
        self.subject_probability_ = pd.Series(expit(parameters.linking), roles)
        self.n_parameters_ = likelihood.n_parameters(len(record.types), len(roles), len(properties))
        self.aic_ = 2 * self.n_parameters_ - 2 * self.log_likelihood_
        self.bic_ = float(np.log(record.n_observations)) * self.n_parameters_ - 2 * self.log_likelihood_
        self.restarts_ = np.array(record.restarts)
        self.provenance_ = record.provenance
        return self

    def transform(self, corpus: Corpus, *, pool: bool = False) -> pd.DataFrame:
        """The mixture of each rated argument, from its own ratings alone, indexed by argument id.

        Positions and the mixtures found in training are never used, so the verb may be new.

        Args:
            corpus: Arguments with ratings.
            pool: Give the arguments of a type in `corpus` the mixture of all their ratings.

        Examples:
            >>> from rolealign import Corpus, linking
            >>> corpus = Corpus.load("sample")
            >>> list(linking.Sprolim(2, n_init=1).fit(corpus).transform(corpus))
            ['N0', 'N1']
        """
        record = record_of(self)
        arguments = Arguments.core(corpus, predicted=self.predicted)
        rated = ~np.isnan(arguments.ratings(record.properties)).all(axis=1)
        if not rated.any():
            arguments.refuse_predictions()
            raise RoleAlignError(f"no argument is rated for the model's properties, such as {record.properties[0]}")
        arguments = _with_warning(arguments.where(np.asarray(rated)))
        types = (
            argument_types(arguments.frame, record.settings["types"])[0] if pool else np.arange(len(arguments.frame))
        )
        mixtures = from_ratings(rating_array(arguments, record.properties), types, record.fit.parameters)
        return pd.DataFrame(mixtures, arguments.frame.index, self.mixtures_.columns)

    def fit_transform(self, corpus: Corpus, y: None = None) -> pd.DataFrame:
        """`fit`, and then `transform` the same corpus.

        Args:
            corpus, y: As for `fit`.

        Examples:
            >>> from rolealign import Corpus, linking
            >>> list(linking.Sprolim(2, n_init=1).fit_transform(Corpus.load("sample")))
            ['N0', 'N1']
        """
        return self.fit(corpus).transform(corpus)

    def predict(self, corpus: Corpus, *, pool: bool = False) -> pd.Series:
        """The largest role in each mixture of `transform`.

        Args:
            corpus, pool: As for `transform`.

        Examples:
            >>> from rolealign import Corpus, linking
            >>> corpus = Corpus.load("sample")
            >>> linking.Sprolim(2, n_init=1).fit(corpus).predict(corpus)[0]
            'N0'
        """
        return self.transform(corpus, pool=pool).idxmax(axis=1).astype("string").rename("role")

    def annotate(self, corpus: Corpus, name: str = "natural", *, pool: bool = False) -> Corpus:
        """`corpus` with the roles of `predict` as one more scheme, marked as predicted in `<name>_source`.

        Args:
            corpus, pool: As for `transform`.
            name: The new scheme's name.

        Examples:
            >>> from rolealign import Corpus, linking
            >>> corpus = Corpus.load("sample")
            >>> linking.Sprolim(2, n_init=1).fit(corpus).annotate(corpus).schemes[-1]
            'natural'
        """
        roles = self.predict(corpus, pool=pool).reindex(range(len(corpus)))
        return corpus.add_scheme(name, roles, label_source=Source.PREDICTED)

    def profiles(self) -> pd.DataFrame:
        """The paper's Figure 3, by role and property.

        Returns:
            The probability that the property is `applicable`, the mean `rating` where it is, the paper's `weight`,
            and the probability that it `holds`, which is that it applies and is rated 4 or 5.

        Examples:
            >>> from rolealign import Corpus, linking
            >>> profiles = linking.Sprolim(2, n_init=1).fit(Corpus.load("sample")).profiles()
            >>> profiles["holds"].xs("volition", level="property").idxmax()
            'N0'
        """
        parameters = record_of(self).fit.parameters
        levels = likelihood.rating_probabilities(parameters.ratings, parameters.cutpoints)
        columns = {
            "applicable": expit(parameters.applicability),
            "rating": np.tensordot(np.arange(1, 6), levels, 1),
            "weight": parameters.ratings,
            "holds": expit(parameters.applicability) * levels[3:].sum(axis=0),
        }
        index = pd.MultiIndex.from_product([self.ratings_.columns, self.ratings_.index])
        return pd.DataFrame({name: values.ravel() for name, values in columns.items()}, index)

    def correlations(self, corpus: Corpus, scheme: str = PROPBANK.name) -> pd.DataFrame:
        """The paper's Table 5: over arguments, Spearman's ρ between having a label and a role's weight.

        Args:
            corpus: Arguments with labels. The weights are those of `mixtures_`, so only the fitted types count.
            scheme: The scheme whose labels are the rows.

        Examples:
            >>> from rolealign import Corpus, linking
            >>> corpus = Corpus.load("sample")
            >>> linking.Sprolim(2, n_init=1).fit(corpus).correlations(corpus)["N0"].idxmax()
            'ARG0'
        """
        record_of(self)  # an unfitted model is the first thing to report
        arguments = PositionedArguments.of(corpus, rated=True, predicted=self.predicted)
        return label_correlations(self, arguments, corpus.scheme(scheme))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the fitted model as JSON with a format version. It names the corpus's files, but not their folders.

        Args:
            path: The file to write. One that exists is replaced.

        Examples:
            >>> from rolealign import Corpus, linking
            >>> linking.Sprolim(2, n_init=1).fit(Corpus.load("sample")).save("roles.json")
        """
        model_file.write(record_of(self), path)

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Self:
        """The model that `save` wrote, in this version or an earlier one.

        Args:
            path: The file to read.

        Examples:
            >>> from rolealign import Corpus, linking
            >>> linking.Sprolim(2, n_init=1).fit(Corpus.load("sample")).save("roles.json")
            >>> linking.Sprolim.open("roles.json").n_roles
            2
        """
        record = model_file.read(path)
        return cls(**record.settings)._restore(record)


def record_of(model: Sprolim) -> model_file.SavedModel:
    """All that a fitted model knows."""
    if not hasattr(model, "_record"):
        raise NotFittedError("this Sprolim has not been fitted; call fit(corpus) or Sprolim.open(path)")
    return model._record


def plan_of(sprolim: Sprolim) -> restarts.FitPlan:
    """The solver's settings, checked. Without a seed of its own, each plan has a new one."""
    one_of("kind of type", sprolim.types, TYPES)
    seed = seed_of(sprolim.random_state)
    return restarts.FitPlan(
        sprolim.n_roles, sprolim.solver, sprolim.n_init, sprolim.max_iter, sprolim.tol, seed
    ).checked()


def _with_warning(arguments: _Arguments) -> _Arguments:
    if arguments.prediction_notice:
        warnings.warn(arguments.prediction_notice, RoleAlignWarning, stacklevel=3)
    return arguments


def arguments_for(
    corpus: Corpus, sprolim: Sprolim, *, rated: bool | None, properties: Sequence[str] | None, predicted: bool
) -> PositionedArguments:
    """The arguments that a theory is fitted to. Where the other settings leave the ratings open, `sprolim` decides."""
    if properties is None:
        properties = sprolim.properties
    return PositionedArguments.of(corpus, rated=rated, properties=properties, predicted=predicted or sprolim.predicted)


def rated_arguments(corpus: Corpus, sprolim: Sprolim) -> PositionedArguments:
    """The arguments that `sprolim` is fitted to."""
    return _with_warning(arguments_for(corpus, sprolim, rated=True, properties=None, predicted=False))


def fit_to(arguments: PositionedArguments, sprolim: Sprolim) -> Sprolim:
    """A new model with the settings of `sprolim`."""
    plan = plan_of(sprolim)
    observed = Observations.of(arguments, sprolim.types)
    (fits,) = restarts.run([(observed.counts(), plan)], sprolim.n_jobs, "Fitting SPROLIM", progress=sprolim.progress)
    return model_of(fits, plan, sprolim, observed, arguments)


def model_of(
    fits: Sequence[Fit], plan: restarts.FitPlan, sprolim: Sprolim, observed: Observations, arguments: Arguments
) -> Sprolim:
    """The best of the `fits` as a new model, with the settings of `sprolim` and the size and the seed of `plan`."""
    model: Sprolim = clone(sprolim).set_params(n_roles=plan.n_roles, random_state=plan.seed)
    counts = observed.counts()
    provenance = arguments.corpus.provenance
    if arguments.prediction_notice:
        provenance = replace(provenance, notices=(*provenance.notices, arguments.prediction_notice))
        model.set_params(predicted=True)
    record = model_file.SavedModel(
        fit=restarts.best_of(fits, counts),
        types=observed.type_names,
        sizes=np.bincount(observed.types),
        properties=observed.properties,
        n_observations=int(counts.sum()),
        restarts=tuple(fit.log_likelihood for fit in fits),
        provenance=provenance,
        settings={k: v for k, v in model.get_params().items() if k not in ("n_jobs", "progress")},
    )
    return model._restore(record)


def labelled_mixtures(model: Sprolim, arguments: Arguments, scheme: Scheme) -> tuple[pd.Series, pd.DataFrame]:
    """The label and the type's mixture of each argument that has both."""
    labels = arguments.labels(scheme.name)
    codes, types = argument_types(arguments.frame, record_of(model).settings["types"])
    weights = model.mixtures_.reindex(types).iloc[codes].set_axis(labels.index)[labels.notna()].dropna()
    if weights.empty:
        raise RoleAlignError(f"no argument of a fitted type has a {scheme.name} label")
    return labels.loc[weights.index], weights


def label_correlations(model: Sprolim, arguments: Arguments, scheme: Scheme) -> pd.DataFrame:
    """See `Sprolim.correlations`."""
    labels, weights = labelled_mixtures(model, arguments, scheme)
    indicators = pd.get_dummies(labels, dtype=float)
    # Weights on their way to zero differ only by where the solver stopped, and must rank as ties.
    rho = pd.concat([indicators, weights.round(4)], axis=1).corr(method="spearman").to_numpy()
    n_labels = indicators.shape[1]
    return pd.DataFrame(rho[:n_labels, n_labels:], indicators.columns.rename(scheme.name), weights.columns)


def from_ratings(ratings: Ints, types: Ints, parameters: Parameters) -> Floats:
    """Each argument's mixture under fixed roles, from the ratings of all arguments of its type."""
    counts = likelihood.count(types, ratings, np.full(len(types), UNSEEN), types.max() + 1)
    return np.asarray(likelihood.infer_mixtures(counts, likelihood.emissions(parameters))[types])


def template(sprolim: object, seed: int, n_jobs: int | None = None) -> Sprolim:
    """The settings of the user's estimator or of the default one, with `seed` if it has none of its own."""
    if sprolim is None:
        sprolim = Sprolim(random_state=None)
    if not isinstance(sprolim, Sprolim):
        raise RoleAlignError(f"`sprolim` must be an estimator such as Sprolim(n_roles=4), not {sprolim!r}")
    model: Sprolim = clone(sprolim).set_params(random_state=plan_of(sprolim).seed)
    if sprolim.random_state is None:
        model.random_state = seed
    if n_jobs is not None:
        model.n_jobs = n_jobs
    return model

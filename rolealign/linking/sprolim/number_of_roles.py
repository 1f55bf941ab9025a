"""How many natural roles: the paper's Experiment 3."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from rolealign.corpus import Corpus
from rolealign.errors import RoleAlignError
from rolealign.linking.arrays import Floats
from rolealign.linking.parallel import Workers
from rolealign.linking.positions import PositionedArguments
from rolealign.linking.settings import seed_of, whole
from rolealign.linking.sprolim import restarts
from rolealign.linking.sprolim.estimator import Sprolim, model_of, plan_of, rated_arguments, template, workers_for
from rolealign.linking.sprolim.likelihood import LEVELS, UNSEEN, Fit, Parameters, emissions
from rolealign.linking.sprolim.local_search import height
from rolealign.linking.sprolim.observations import Observations

_HELD_OUT = 0.1


@dataclass(frozen=True, eq=False)
class RoleSelection:
    """What `select_roles` found: the paper's Figure 2.

    Attributes:
        table: For each number of roles, the `log_likelihood`, `parameters`, `aic` and `bic`; the `held_out` nats for
            each judgment, with the standard error over verbs of their distance from the best (`held_out_se`); how far
            apart the starts ended (`restart_range`); and whether the best one `converged`.
        models: The fitted `Sprolim` for each number of roles.

    Examples:
        >>> from rolealign import Corpus, linking
        >>> list(linking.select_roles(Corpus.load("sample"), [1, 2]).models)
        [1, 2]
    """

    table: pd.DataFrame
    models: Mapping[int, Sprolim] = field(repr=False)

    @property
    def n_roles(self) -> int:
        """The number with the lowest AIC, which is the paper's criterion. The other criteria may differ.

        Examples:
            >>> from rolealign import Corpus, linking
            >>> linking.select_roles(Corpus.load("sample"), [1, 2]).n_roles
            2
        """
        return lowest_aic(self.models)

    @property
    def best(self) -> Sprolim:
        """The model with `n_roles` roles.

        Examples:
            >>> from rolealign import Corpus, linking
            >>> linking.select_roles(Corpus.load("sample"), [1, 2]).best.n_roles
            2
        """
        return self.models[self.n_roles]


def lowest_aic(models: Mapping[int, Sprolim]) -> int:
    return min(models, key=lambda n_roles: models[n_roles].aic_)


def held_out_likelihood(training: Floats, test: Floats, parameters: Parameters) -> Floats:
    """The log-likelihood of each type's held-out judgments.

    The maximum gives many outcomes no chance at all, so every type gets one more observation that is
    spread as in the whole training set.
    """
    sizes = training.sum(axis=1, keepdims=True)
    overall = training[:, :-2].sum(axis=0).reshape(-1, LEVELS) + 0.5
    overall = (overall / overall.sum(axis=1, keepdims=True)).ravel()
    fitted = parameters.mixtures @ emissions(parameters)[:, :-2]
    return np.asarray((test[:, :-2] * np.log((sizes * fitted + overall) / (sizes + 1))).sum(axis=1))


def select_roles(
    corpus: Corpus, n_roles: Iterable[int] = range(1, 11), *, sprolim: Sprolim | None = None
) -> RoleSelection:
    """Fit SPROLIM with several numbers of roles, and give AIC, BIC and held-out likelihood.

    For the last, separate models with a third of the starts are fitted without a tenth of the judgments.

    Args:
        corpus: Arguments with ratings and positions.
        n_roles: The numbers of roles to try.
        sprolim: The other settings of the model.

    Examples:
        >>> from rolealign import Corpus, linking
        >>> int(linking.select_roles(Corpus.load("sample"), [1, 2]).table["held_out"].idxmax())
        2
    """
    settings = template(sprolim, 0 if sprolim is None else seed_of(None))
    arguments, sizes = rated_arguments(corpus, settings), candidates(n_roles)
    with workers_for(arguments, settings) as workers:
        models = start_models(workers, arguments, sizes, settings)
        return start_held_out(workers, arguments, sizes, settings)(models())


def candidates(n_roles: Iterable[int]) -> list[int]:
    """The numbers of roles to try, checked and in order."""
    sizes = sorted({whole("n_roles", k, 1) for k in n_roles}) if isinstance(n_roles, Iterable) else []
    if not sizes:
        raise RoleAlignError("n_roles must list the numbers of roles to try, such as range(1, 11)")
    return sizes


def start_models(
    workers: Workers, arguments: PositionedArguments, sizes: Sequence[int], sprolim: Sprolim
) -> Callable[[], dict[int, Sprolim]]:
    """Start to fit a model with each of these numbers of roles, which are in rising order."""
    observed = Observations.of(arguments, sprolim.types)
    # The largest go first, so that no core is left with a long job at the end.
    counts, plans = observed.counts(), [plan_of(sprolim)._replace(n_roles=k) for k in reversed(sizes)]
    wait = restarts.start(workers, [(counts, plan) for plan in plans], "Fitting each number of roles")
    return lambda: {
        plan.n_roles: model_of(fits, plan, sprolim, observed, arguments)
        for plan, fits in zip(reversed(plans), reversed(wait()), strict=True)
    }


def start_held_out(
    workers: Workers, arguments: PositionedArguments, sizes: Sequence[int], sprolim: Sprolim
) -> Callable[[Mapping[int, Sprolim]], RoleSelection]:
    """Start the fits without a tenth of the judgments. The result takes the models of `start_models`."""
    plan, observed = plan_of(sprolim), Observations.of(arguments, sprolim.types)
    judged = np.flatnonzero(observed.ratings != UNSEEN)
    held = np.random.default_rng(plan.seed).permutation(judged)[: int(np.ceil(_HELD_OUT * len(judged)))]
    kept = observed.ratings.copy()
    kept.flat[held] = UNSEEN
    training = observed._replace(ratings=kept).counts()
    tasks = [(training, plan._replace(n_roles=k, n_init=max(1, plan.n_init // 3))) for k in reversed(sizes)]
    wait = restarts.start(workers, tasks, "Predicting held-out judgments")
    return lambda models: _selection(models, [max(fits, key=height) for fits in reversed(wait())], observed, training)


def _selection(
    models: Mapping[int, Sprolim], trained: Sequence[Fit], observed: Observations, training: Floats
) -> RoleSelection:
    """`trained` has a fit to the `training` counts for each of the `models`."""
    test, rows, by_type = observed.counts() - training, [], {}
    for (n_roles, model), fit in zip(models.items(), trained, strict=True):
        restarts.warn_unless_converged([fit])
        by_type[n_roles] = held_out_likelihood(training, test, fit.parameters) / test.sum()
        rows.append(
            {
                "log_likelihood": model.log_likelihood_,
                "parameters": model.n_parameters_,
                "aic": model.aic_,
                "bic": model.bic_,
                "held_out": by_type[n_roles].sum(),
                "restart_range": float(np.ptp(model.restarts_)),
                "converged": model.converged_,
            }
        )
    table = pd.DataFrame(rows, pd.Index(list(models), name="n_roles"))
    by_verb = pd.DataFrame(by_type).groupby(observed.verbs).sum()
    behind = by_verb.sub(by_verb[table["held_out"].idxmax()], axis=0)
    # The standard error of a ratio of two sums over verbs: of nats to judgments.
    shares = np.bincount(observed.verbs, test.sum(axis=1)) / test.sum()
    table["held_out_se"] = (behind - np.outer(shares, behind.sum())).std() * np.sqrt(len(behind))
    return RoleSelection(table, models)

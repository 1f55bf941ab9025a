"""Restarts of either solver, and the order of the roles that they find."""

import warnings
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from numbers import Real
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from rolealign.errors import RoleAlignError, RoleAlignWarning
from rolealign.linking import parallel
from rolealign.linking.arrays import Floats, Ints
from rolealign.linking.settings import one_of, whole
from rolealign.linking.sprolim.adagrad import adagrad
from rolealign.linking.sprolim.em import Table, climb
from rolealign.linking.sprolim.likelihood import Fit, Parameters, log_likelihood, random_parameters
from rolealign.linking.sprolim.local_search import height, search, soften

SOLVERS = ("em", "adagrad")
#: About this many counts make one job of `resume`.
_JOB = 1_000_000


class Plan(NamedTuple):
    """How to fit."""

    n_roles: int
    solver: str
    n_init: int
    max_iter: int
    tol: float
    seed: int

    def checked(self) -> "Plan":
        if not isinstance(self.tol, Real) or not 0 <= self.tol < np.inf:
            raise RoleAlignError(f"tol must be a number of at least 0, not {self.tol!r}")
        return Plan(
            whole("n_roles", self.n_roles, 1),
            one_of("solver", self.solver, SOLVERS),
            whole("n_init", self.n_init, 1),
            whole("max_iter", self.max_iter, 1),
            float(self.tol),
            whole("random_state", self.seed, 0),
        )


def merge_equal(counts: Floats) -> tuple[Floats, Ints, Ints]:
    """Types with equal counts have one best mixture, so sum them: the sums, a member of each, the inverse."""
    rows = np.ascontiguousarray(counts, dtype=np.float32)
    keys = rows.view(f"V{rows.strides[0]}").ravel()
    _, first, inverse, number = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    return counts[first] * number[:, None], first, inverse


def _finished(fit: Fit, merged: Floats, inverse: Ints) -> Fit:
    """A mixture for every type again, and the likelihood in double precision."""
    parameters = fit.parameters._replace(mixtures=fit.parameters.mixtures.astype(float))
    parameters = parameters.roles(np.arange(len(parameters.linking)))
    score = log_likelihood(merged, parameters)
    return Fit(parameters._replace(mixtures=parameters.mixtures[inverse]), score, fit.steps, fit.converged)


def _solve(merged: Floats, inverse: Ints, plan: Plan, number: int) -> list[Fit]:
    rng = np.random.default_rng([plan.seed, plan.n_roles, number])
    if plan.solver == "em":
        fits = deque(search(merged, plan.n_roles, plan.n_init, rng, max_iter=plan.max_iter, tol=plan.tol), 1)[0]
    else:
        fits = list(deque(adagrad(merged, plan.n_roles, rng, max_iter=plan.max_iter, tol=plan.tol), 1))
    return [_finished(fit, merged, inverse) for fit in fits]


def _jobs(counts: Floats, plan: Plan) -> list[Callable[[], list[Fit]]]:
    """EM's starts compete, and so are one job. Each of AdaGrad's is a job, with a random stream of its own."""
    merged, _, inverse = merge_equal(counts)
    return [partial(_solve, merged, inverse, plan, i) for i in range(1 if plan.solver == "em" else plan.n_init)]


def start(
    workers: parallel.Workers, tasks: Sequence[tuple[Floats, Plan]], description: str
) -> Callable[[], list[list[Fit]]]:
    """Start a fit for each table of counts and its plan. The result gives, for each, where its starts end."""
    jobs = [_jobs(*task) for task in tasks]
    wait = workers.start([job for of_task in jobs for job in of_task], description)

    def collect() -> list[list[Fit]]:
        done = iter(wait())
        return [[fit for _ in of_task for fit in next(done)] for of_task in jobs]

    return collect


def run(counts: Floats, plan: Plan, n_cores: int, *, progress: bool = False) -> list[Fit]:
    """Where the starts of one fit end."""
    done = parallel.run(_jobs(counts, plan), n_cores, "Fitting SPROLIM", progress=progress)
    return [fit for of_job in done for fit in of_job]


def best_of(fits: Sequence[Fit], counts: Floats) -> Fit:
    """The best fit, its roles from the most to the least subject-like; the commoner first among equals."""
    best = max(fits, key=height)
    parameters = best.parameters
    warn_unless_converged([best])
    order = np.lexsort([-(counts.sum(axis=1) @ parameters.mixtures), -expit(parameters.linking).round(2)])
    return best._replace(parameters=parameters.roles(order))


def _climb(counts: Floats, starts: Sequence[Parameters], plan: Plan) -> list[Fit]:
    return climb(Table(counts), Parameters.stack(starts), max_iter=plan.max_iter, tol=plan.tol)


def resume(counts: Floats, fitted: Parameters, plan: Plan, n_cores: int) -> list[Fit]:
    """Carry a fit over to each of a stack of tables about the same types by EM, keeping the order of its roles."""
    parts = np.array_split(counts, min(len(counts), 1 + counts.size // _JOB))
    jobs = [partial(_climb, tables, [soften(fitted)] * len(tables), plan) for tables in parts]
    fits = [fit for of_job in parallel.run(jobs, n_cores, "Fitting SPROLIM to each fold") for fit in of_job]
    warn_unless_converged(fits)
    return [_finished(fit, table, np.arange(len(table))) for fit, table in zip(fits, counts, strict=True)]


def plain_climbs(counts: Floats, plan: Plan, number: int) -> list[Fit]:
    """Where EM ends from a `number` of random starts, without the search that leads it out of poor optima."""
    merged, rng = merge_equal(counts)[0], np.random.default_rng([plan.seed, plan.n_roles])
    starts = [random_parameters(merged, plan.n_roles, rng) for _ in range(number)]
    return _climb(merged, starts, plan)


def warn_unless_converged(fits: Sequence[Fit]) -> None:
    for fit in fits:
        if not fit.converged:
            message = f"SPROLIM with {len(fit.parameters.linking)} roles did not converge in {fit.steps:,} steps"
            warnings.warn(f"{message}; raise max_iter or tol", RoleAlignWarning, stacklevel=4)
            return

"""Restarts of either solver, and the order of the roles that they find."""

import warnings
from collections import deque
from collections.abc import Sequence
from functools import partial
from itertools import chain, islice
from numbers import Real
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from rolealign.errors import RoleAlignError, RoleAlignWarning, one_of, whole
from rolealign.linking import parallel
from rolealign.linking.sprolim.adagrad import adagrad
from rolealign.linking.sprolim.em import Table, climb
from rolealign.linking.sprolim.likelihood import Fit, Parameters, log_likelihood, random_parameters
from rolealign.linking.sprolim.local_search import height, search, soften
from rolealign.methods.arrays import Floats, Ints

SOLVERS = ("em", "adagrad")
#: About this many counts make one job of `resume`.
_JOB = 1_000_000


class Plan(NamedTuple):
    """The settings of one fit."""

    n_roles: int
    solver: str
    n_init: int
    max_iter: int
    tol: float
    seed: int

    @property
    def n_parts(self) -> int:
        """How many jobs the fit is. EM's starts compete, and so are one job; AdaGrad's are independent."""
        return 1 if self.solver == "em" else self.n_init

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


#: A table of counts, and the settings of its fit.
Task = tuple[Floats, Plan]


def merge_equal(counts: Floats) -> tuple[Floats, Ints]:
    """Types with equal counts have one best mixture, so their rows are summed. Also gives each type's new row."""
    rows = np.ascontiguousarray(counts, dtype=np.float32)
    keys = rows.view(f"V{rows.strides[0]}").ravel()
    _, first, inverse, number = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    return counts[first] * number[:, None], inverse


def _finished(fit: Fit, merged: Floats, inverse: Ints) -> Fit:
    """A mixture for every type again, and the likelihood in double precision."""
    parameters = fit.parameters._replace(mixtures=fit.parameters.mixtures.astype(float))
    parameters = parameters.roles(np.arange(len(parameters.linking)))
    score = log_likelihood(merged, parameters)
    return Fit(parameters._replace(mixtures=parameters.mixtures[inverse]), score, fit.steps, fit.converged)


def _solve(counts: Floats, plan: Plan, number: int) -> list[Fit]:
    """All of EM's starts, or the start of AdaGrad's that has this `number`."""
    merged, inverse = merge_equal(counts)
    rng = np.random.default_rng([plan.seed, plan.n_roles, number])
    if plan.solver == "em":
        *_, fits = search(merged, plan.n_roles, plan.n_init, rng, max_iter=plan.max_iter, tol=plan.tol)
    else:
        fits = list(deque(adagrad(merged, plan.n_roles, rng, max_iter=plan.max_iter, tol=plan.tol), maxlen=1))
    return [_finished(fit, merged, inverse) for fit in fits]


def run(tasks: Sequence[Task], n_jobs: int | None, description: str, *, progress: bool = False) -> list[list[Fit]]:
    """For each task, the fits at which its starts end."""
    jobs = [partial(_solve, counts, plan, number) for counts, plan in tasks for number in range(plan.n_parts)]
    results = iter(parallel.run(jobs, n_jobs, description, progress=progress))
    return [list(chain.from_iterable(islice(results, plan.n_parts))) for _, plan in tasks]


def best_of(fits: Sequence[Fit], counts: Floats) -> Fit:
    """The best fit, its roles from the most to the least subject-like; the commoner first among equals."""
    best = max(fits, key=height)
    warn_unless_converged([best])
    order = np.lexsort([-(counts.sum(axis=1) @ best.parameters.mixtures), -expit(best.parameters.linking).round(2)])
    return best._replace(parameters=best.parameters.roles(order))


def best_of_each(tasks: Sequence[Task], n_jobs: int | None, description: str, *, progress: bool = False) -> list[Fit]:
    """`run`, keeping only the best fit of each task."""
    ends = run(tasks, n_jobs, description, progress=progress)
    return [best_of(fits, counts) for fits, (counts, _) in zip(ends, tasks, strict=True)]


def _climb(counts: Floats, starts: Sequence[Parameters], plan: Plan) -> list[Fit]:
    return climb(Table(counts), Parameters.stack(starts), max_iter=plan.max_iter, tol=plan.tol)


def resume(counts: Floats, fitted: Parameters, plan: Plan, n_jobs: int | None) -> list[Fit]:
    """Carry a fit over to each of a stack of tables about the same types by EM, keeping the order of its roles."""
    parts = np.array_split(counts, min(len(counts), 1 + counts.size // _JOB))
    jobs = [partial(_climb, tables, [soften(fitted)] * len(tables), plan) for tables in parts]
    fits = [fit for of_job in parallel.run(jobs, n_jobs, "Fitting SPROLIM to each fold") for fit in of_job]
    warn_unless_converged(fits)
    return [_finished(fit, table, np.arange(len(table))) for fit, table in zip(fits, counts, strict=True)]


def plain_climbs(counts: Floats, plan: Plan, number: int) -> list[Fit]:
    """Where EM ends from a `number` of random starts, without the search that leads it out of poor optima."""
    merged = merge_equal(counts)[0]
    rng = np.random.default_rng([plan.seed, plan.n_roles])
    return _climb(merged, [random_parameters(merged, plan.n_roles, rng) for _ in range(number)], plan)


def warn_unless_converged(fits: Sequence[Fit]) -> None:
    for fit in fits:
        if not fit.converged:
            message = f"SPROLIM with {len(fit.parameters.linking)} roles did not converge in {fit.steps:,} steps"
            warnings.warn(f"{message}; raise max_iter or tol", RoleAlignWarning, stacklevel=4)
            return

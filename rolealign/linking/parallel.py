"""Independent jobs, with the same results on any number of cores."""

import signal
import threading
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from numbers import Integral
from typing import Any, Self, TypeVar

from joblib import Parallel, delayed
from threadpoolctl import ThreadpoolController

from rolealign.errors import RoleAlignError
from rolealign.progress import track

T = TypeVar("T")
#: With fewer arguments than this, a single fit is over before new processes would have started.
_WORTH_WORKERS = 2000


@cache
def _libraries() -> Any:
    return ThreadpoolController()


def _on_one_thread(job: Callable[[], T]) -> T:
    # Linear algebra sums in another order on more threads, and a search magnifies the last digit.
    # joblib can limit the threads of its workers only, and with one core the jobs run in this process.
    with _libraries().limit(limits=1):
        return job()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Workers that start meanwhile inherit this, so they print no traceback; the interrupted parent ends them."""
    if (
        threading.current_thread() is not threading.main_thread()
        or (handler := signal.getsignal(signal.SIGINT)) is None
    ):
        yield
        return
    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _checked(n_jobs: int | None) -> int:
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
        raise RoleAlignError(f"n_jobs must be a number of cores, or -1 for all, not {n_jobs!r}")
    return n_jobs or 1


def cores(n_jobs: int | None, n_arguments: int) -> int:
    """How many cores to ask joblib for. −1 means all, unless the arguments are too few to gain by that."""
    return 1 if _checked(n_jobs) == -1 and n_arguments < _WORTH_WORKERS else n_jobs or 1


class Workers:
    """Processes that run jobs while this one goes on. Leaving the `with` block cancels whatever was not collected.

    Workers are new processes, so a job must carry all that it needs. With one core, jobs run as they are collected.
    """

    def __init__(self, n_jobs: int | None, *, progress: bool = False) -> None:
        self._cores, self._progress = _checked(n_jobs), progress
        self._started: list[Generator[Any, None, None]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with warnings.catch_warnings(action="ignore"):  # joblib warns of results that nobody asked for
            for results in self._started:
                results.close()

    def start(self, jobs: Sequence[Callable[[], T]], description: str) -> Callable[[], list[T]]:
        """Start the jobs. The function that is returned waits for them, and gives their results in order."""
        results = (_on_one_thread(job) for job in jobs)
        if self._cores != 1 and jobs:
            # Few jobs are handed over at a time, since joblib prints a traceback if it must cancel a long queue.
            pool = Parallel(self._cores, return_as="generator", pre_dispatch="n_jobs", batch_size=1, max_nbytes=None)
            with _deaf_to_ctrl_c():
                results = pool(map(delayed(_on_one_thread), jobs))
                self._started.append(results)
        return lambda: list(track(results, description, show=self._progress, total=len(jobs)))


def run(jobs: Sequence[Callable[[], T]], n_cores: int, description: str, *, progress: bool = False) -> list[T]:
    """The result of each job, in order."""
    with Workers(n_cores if len(jobs) > 1 else 1, progress=progress) as workers:
        return workers.start(jobs, description)()

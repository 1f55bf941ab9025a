"""Independent jobs, with the same results on any number of cores."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from numbers import Integral
from typing import Any, TypeVar

from joblib import Parallel, delayed
from threadpoolctl import ThreadpoolController

from rolealign.errors import RoleAlignError
from rolealign.progress import track

T = TypeVar("T")
#: With fewer arguments than this, the work is over before new processes would have started.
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


def cores(n_jobs: int | None, n_arguments: int) -> int:
    """How many cores to ask joblib for. −1 means all, unless the arguments are too few to gain by that."""
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
        raise RoleAlignError(f"n_jobs must be a number of cores, or -1 for all, not {n_jobs!r}")
    return 1 if n_jobs is None or (n_jobs == -1 and n_arguments < _WORTH_WORKERS) else n_jobs


def run(jobs: Sequence[Callable[[], T]], n_cores: int, description: str, *, progress: bool = False) -> list[T]:
    """The result of each job, in order. Workers are new processes, so a job must carry all that it needs."""
    results: Iterable[T] = map(_on_one_thread, jobs)
    if n_cores != 1 and len(jobs) > 1:
        with _deaf_to_ctrl_c():
            results = Parallel(n_cores, return_as="generator", max_nbytes=None)(map(delayed(_on_one_thread), jobs))
    return list(track(results, description, show=progress, total=len(jobs)))

"""Independent jobs, with the same results on any number of cores.

This process counts as one of the cores: while it waits for a result, it runs the jobs that no worker has taken.
joblib's `Parallel` would leave it idle then, and have it compete with a full set of workers the rest of the time.
"""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from numbers import Integral
from typing import Any, Self, TypeVar

from joblib.externals import loky
from threadpoolctl import ThreadpoolController

from rolealign.errors import RoleAlignError
from rolealign.progress import track

T = TypeVar("T")
#: With fewer arguments than this, a single fit is over before new processes would have started.
_WORTH_WORKERS = 2000
_IDLE_SECONDS = 300
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


@cache
def _libraries() -> Any:
    return ThreadpoolController()


def on_one_thread(job: Callable[[], T]) -> T:
    """Linear algebra sums in another order on more threads, and a search magnifies the last digit."""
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


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass that on
    for solver in ("rolealign.linking.maxent", "rolealign.linking.sprolim.restarts"):
        import_module(solver)
    gc.freeze()  # or the libraries' objects are searched for garbage every second, and once more at exit


class _Pool:
    """Worker processes, and a thread for each, which takes up a job only when its worker is free."""

    def __init__(self, size: int) -> None:
        self.threads = ThreadPoolExecutor(size)
        self._processes = loky.ProcessPoolExecutor(
            size, timeout=_IDLE_SECONDS, initializer=_prepare_worker, env=_ONE_THREAD
        )
        with _deaf_to_ctrl_c():
            self._processes.submit(int)  # the first job starts them all

    def run(self, job: Callable[[], T]) -> T:
        result: T = self._processes.submit(on_one_thread, job).result()
        return result

    def kill(self) -> None:
        _pool.cache_clear()
        self._processes.shutdown(kill_workers=True)


@cache
def _pool(size: int, process_id: int) -> _Pool:
    """Workers are kept for later jobs, but a forked process cannot use its parent's."""
    return _Pool(size)


def _checked(n_jobs: int | None) -> int:
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
        raise RoleAlignError(f"n_jobs must be a number of cores, or -1 for all, not {n_jobs!r}")
    return int(n_jobs or 1)


def cores(n_jobs: int | None, n_arguments: int) -> int:
    """How many cores to ask for. −1 means all, unless the arguments are too few to start workers for."""
    too_few = n_arguments < _WORTH_WORKERS and not _pool.cache_info().currsize
    return 1 if _checked(n_jobs) == -1 and too_few else n_jobs or 1


class Workers:
    """Processes that run jobs while this one goes on. Leaving the `with` block cancels whatever was not collected.

    A job may run in a new process, so it must carry all that it needs, and it may be pickled while another runs here,
    so it must not change what they share. With one core, jobs run as they are collected.
    """

    def __init__(self, n_jobs: int | None, *, progress: bool = False) -> None:
        asked, self._progress = _checked(n_jobs), progress
        self._size = asked - 1 if asked > 0 else loky.cpu_count() + asked
        self._pool: _Pool | None = None
        self._waiting: deque[tuple[Callable[[], Any], Future[Any]]] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self._waiting.clear()
        if self._pool and failure:
            self._pool.kill()

    def wake(self) -> None:
        """Start the processes, if there are to be any. They take a second to import their libraries."""
        if self._size > 0 and not multiprocessing.current_process().daemon:  # a daemon may have no children
            self._pool = _pool(self._size, os.getpid())

    def _run_next(self, run: Callable[[Callable[[], Any]], Any]) -> bool:
        """Run the job that has waited longest, and say whether there was one."""
        try:
            job, outcome = self._waiting.popleft()
        except IndexError:
            return False
        try:
            outcome.set_result(run(job))
        except BaseException as error:
            outcome.set_exception(error)
            raise
        return True

    def _result(self, outcome: Future[T]) -> T:
        while not outcome.done():
            if not self._run_next(on_one_thread):
                wait([outcome], 0.1)  # on Windows, Ctrl-C does not end a wait
        return outcome.result()

    def start(self, jobs: Sequence[Callable[[], T]], description: str) -> Callable[[], list[T]]:
        """Start the jobs. The function that is returned waits for them, and gives their results in order."""
        outcomes = [Future[T]() for _ in jobs]
        self._waiting.extend(zip(jobs, outcomes, strict=True))
        self.wake()
        if self._pool:
            for _ in jobs:
                self._pool.threads.submit(self._run_next, self._pool.run)
        return lambda: list(track(map(self._result, outcomes), description, show=self._progress, total=len(outcomes)))


def run(jobs: Sequence[Callable[[], T]], n_cores: int, description: str, *, progress: bool = False) -> list[T]:
    """The result of each job, in order."""
    with Workers(n_cores if len(jobs) > 1 else 1, progress=progress) as workers:
        return workers.start(jobs, description)()

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from rolealign import progress
from rolealign.linking import Sprolim, parallel, replicate

SCRIPT = """
import multiprocessing
from sklearn.preprocessing import FunctionTransformer
from rolealign import Corpus, linking

multiprocessing.set_start_method("spawn")
print("started")
corpus = Corpus.load("sample")
mine = {"mine": FunctionTransformer(lambda table: table[["spr_volition"]])}
first, second = (
    linking.replicate(corpus, schemes=[], theories=mine, n_roles=[2, 3], repeats=2, folds=2, n_jobs=n).to_json()
    for n in (1, 2)
)
print(first == second)
"""


@pytest.mark.slow
def test_a_script_without_a_main_guard_gets_the_same_study_from_spawned_workers(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True, timeout=300)
    assert done.stdout.split() == ["started", "True"], done.stderr


def on_both(ask, folder):
    """What `ask` gives in this process and in a worker. Neither job ends until the other has begun."""

    def job(mine, other):
        (folder / mine).touch()
        deadline = time.monotonic() + 120
        while not (folder / other).exists() and time.monotonic() < deadline:
            time.sleep(0.01)
        return os.getpid(), ask()

    answers = dict(parallel.run([partial(job, "a", "b"), partial(job, "b", "a")], 2, ""))
    return answers.pop(os.getpid()), *answers.values()


@pytest.mark.slow
def test_two_cores_are_this_process_and_one_worker_that_leaves_ctrl_c_to_it(tmp_path):
    before = signal.getsignal(signal.SIGINT)
    assert on_both(partial(signal.getsignal, signal.SIGINT), tmp_path) == (before, signal.SIG_IGN)


@pytest.mark.slow
def test_results_come_in_order_from_jobs_that_share_the_workers():
    with parallel.Workers(3) as workers:
        first = workers.start([partial(pow, 2, n) for n in range(50)], "")
        second = workers.start([partial(pow, 3, n) for n in range(50)], "")
        assert parallel.run([partial(abs, -n) for n in range(50)], 3, "") == list(range(50))
        assert (second(), first()) == ([3**n for n in range(50)], [2**n for n in range(50)])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fail", "message"),
    [(partial(int, "x"), "invalid literal"), (partial(os._exit, 1), "unexpectedly terminated")],
    ids=["error", "killed"],
)
def test_a_workers_failure_is_raised_here_and_later_jobs_get_a_new_worker(fail, message, tmp_path_factory):
    here = os.getpid()
    with pytest.raises((ValueError, RuntimeError), match=message):
        on_both(lambda: os.getpid() == here or fail(), tmp_path_factory.mktemp("first"))
    assert on_both(lambda: "done", tmp_path_factory.mktemp("second")) == ("done", "done")


@pytest.mark.slow
def test_a_daemon_runs_the_jobs_itself():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(parallel.run, ([os.getpid] * 20, 2, "")) == [pool.apply(os.getpid)] * 20


@pytest.mark.slow
def test_a_worker_needs_neither_pandas_nor_scikit_learn_for_the_solvers():
    script = "import sys, rolealign.linking.maxent, rolealign.linking.sprolim.restarts; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"pandas", "sklearn", "scipy.stats"} & set(done.stdout.split())


@pytest.mark.slow
def test_ctrl_c_cancels_the_waiting_jobs_in_silence(tmp_path):
    script = """import pathlib, time
from rolealign.linking.parallel import Workers
begun = pathlib.Path("begun")
try:
    with Workers(2) as workers:
        for _ in range(2):
            workers.start([lambda: begun.touch() or time.sleep(600)] * 20, "")
        while not begun.exists():
            time.sleep(0.05)
        raise KeyboardInterrupt
except KeyboardInterrupt:
    print("interrupted")"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("interrupted\n", "")


@pytest.mark.slow
def test_each_long_stage_reports_its_progress(small, monkeypatch):
    named, step = set(), progress.step
    monkeypatch.setattr(progress, "step", lambda text, total=None: named.add(text) or step(text, total))
    replicate(small, n_roles=[2], sprolim=Sprolim(n_init=1), repeats=2, folds=2, progress=True)
    assert {"Traditional linking models", "Fitting each number of roles", "Predicting held-out judgments"} <= named
    assert {"Natural roles as a linking theory", "Looking for the roles again"} <= named

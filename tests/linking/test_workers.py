import subprocess
import sys

import joblib
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

from rolealign import RoleAlignError
from rolealign.base import progress
from rolealign.linking import Experiment, Sprolim, evaluate, replicate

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


@pytest.mark.slow
def test_a_worker_needs_neither_pandas_nor_scikit_learn_for_the_solvers():
    script = "import sys, rolealign.linking.maxent, rolealign.linking.sprolim.restarts; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"pandas", "sklearn", "scipy.stats"} & set(done.stdout.split())


def results_of_an_experiment(corpus, **settings):
    """AdaGrad's starts and the folds of a scikit-learn classifier are a job each, even on a small corpus."""
    sprolim = Sprolim(2, solver="adagrad", n_init=2, tol=1e-4)
    experiment = Experiment(corpus, folds=3, classifier=LogisticRegression(), sprolim=sprolim, **settings)
    return pd.concat([experiment.evaluate(theory).predictions for theory in ("spr", "simplex")])


@pytest.mark.slow
def test_a_dask_cluster_runs_the_jobs_and_gives_the_result_of_one_core(small):
    from distributed import Client, LocalCluster

    cluster = LocalCluster(host="127.0.0.1", dashboard_address=None, n_workers=2, threads_per_worker=1)
    with cluster, Client(cluster) as client:
        with joblib.parallel_config(backend="dask"):
            on_cluster = results_of_an_experiment(small)
        tasks_by_worker = client.run(lambda dask_worker: dask_worker.state.executed_count)
    # Two starts of SPROLIM, one job that carries it over to the folds, and three folds for each of two theories.
    assert sum(tasks_by_worker.values()) == 2 + 1 + 3 * 2
    pd.testing.assert_frame_equal(on_cluster, results_of_an_experiment(small, n_jobs=1), check_exact=True)


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["loky", "threading"])
def test_two_cores_give_the_result_of_one(small, backend):
    with joblib.parallel_config(backend=backend, n_jobs=2):
        on_two = results_of_an_experiment(small)
    pd.testing.assert_frame_equal(on_two, results_of_an_experiment(small, n_jobs=1), check_exact=True)


@pytest.mark.slow
def test_a_mistake_that_a_worker_meets_is_raised_as_on_one_core(small):
    with pytest.raises(RoleAlignError, match="could not be fitted"):
        evaluate(small, folds=3, classifier=LogisticRegression(C=-1), n_jobs=2)


@pytest.mark.slow
def test_each_long_stage_reports_its_progress(small, monkeypatch):
    named, step = set(), progress.step
    monkeypatch.setattr(progress, "step", lambda text, total=None: named.add(text) or step(text, total))
    replicate(small, n_roles=[2], sprolim=Sprolim(n_init=1), repeats=2, folds=2, progress=True)
    assert {"Traditional linking models", "Fitting each number of roles", "Predicting held-out judgments"} <= named
    assert {"Natural roles as a linking theory", "Looking for the roles again"} <= named

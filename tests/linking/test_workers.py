import subprocess
import sys

import pytest

from rolealign import progress
from rolealign.linking import Sprolim, replicate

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
def test_each_long_stage_reports_its_progress(small, monkeypatch):
    named, step = set(), progress.step
    monkeypatch.setattr(progress, "step", lambda text, total=None: named.add(text) or step(text, total))
    replicate(small, n_roles=[2], sprolim=Sprolim(n_init=1), repeats=2, folds=2, progress=True)
    assert {"Traditional linking models", "Fitting each number of roles", "Predicting held-out judgments"} <= named
    assert {"Natural roles as a linking theory", "Looking for the roles again"} <= named

import pickle
import subprocess
import sys

import pytest

from rolealign import stats


def printed(code, *arguments):
    return subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, check=True, text=True).stdout


@pytest.mark.slow
def test_importing_loads_no_scipy_and_computing_no_drawing_code():
    code = """
import sys, rolealign.cli
late = {"scipy", "sklearn", "matplotlib", "jinja2", "rolealign.report", "rolealign.linking"}
print(sorted(late & set(sys.modules)))
rolealign.stats.compare(rolealign.Corpus.load("sample"), resamples=20, examples=False)
print(sorted(late & set(sys.modules)))
"""
    assert printed(code).splitlines() == ["[]", "['scipy']"]


@pytest.mark.slow
def test_an_unpickled_result_finds_its_page_in_a_new_process(sample, tmp_path):
    result = stats.inventories(sample)
    (tmp_path / "result").write_bytes(pickle.dumps(result))
    code = "import pickle, sys; print(ascii(pickle.load(open(sys.argv[1], 'rb')).to_json()))"
    assert printed(code, tmp_path / "result").strip() == ascii(result.to_json())

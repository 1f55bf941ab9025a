import os
from pathlib import Path

import pytest
from hypothesis import settings

from rolealign import Corpus

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """No test reads or fills the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROLEALIGN_CACHE", str(tmp_path_factory.mktemp("cache")))
        if os.environ.get("ROLEALIGN_DATA"):
            patch.setenv("ROLEALIGN_DATA", str(Path(os.environ["ROLEALIGN_DATA"]).resolve()))
        yield


@pytest.fixture(scope="session")
def data(private_cache):
    folder = os.environ.get("ROLEALIGN_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs the real resources: set ROLEALIGN_DATA to their folder (see docs/datasets.md)")
    return Path(folder)


@pytest.fixture(scope="session")
def wsj(data):
    return Corpus.load("wsj")


@pytest.fixture(scope="session")
def ewt(data):
    return Corpus.load("ewt")


@pytest.fixture(scope="session")
def semlink(data):
    return Corpus.read(data / "semlink-1.2.2c" / "1.2.2c.okay")


@pytest.fixture(scope="session")
def sample(private_cache):
    return Corpus.load("sample")

import pytest
from linking.simulated import draw

from rolealign import Corpus
from rolealign.linking import Sprolim


@pytest.fixture(scope="session")
def planted():
    return draw()


@pytest.fixture(scope="session")
def simulated(planted):
    return Corpus.from_frame(planted[0])


@pytest.fixture(scope="session")
def small_frame():
    return draw(n_verbs=12, clauses_per_verb=8, seed=1)[0]


@pytest.fixture(scope="session")
def small(small_frame):
    return Corpus.from_frame(small_frame)


@pytest.fixture(scope="session")
def fitted(simulated):
    return Sprolim(3, n_init=2).fit(simulated)

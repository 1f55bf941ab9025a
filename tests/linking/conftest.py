import pytest
from linking.simulated import draw
from threadpoolctl import threadpool_limits

from rolealign import Corpus
from rolealign.linking import Sprolim


@pytest.fixture(scope="module")
def one_thread():
    """On small matrices, further threads of linear algebra only wait, and use the processor to do so."""
    with threadpool_limits(1):
        yield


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
def unrated(small_frame):
    """No ratings, and several kinds of column that a theory can name."""
    frame = small_frame.filter(regex="^(?!spr_)")
    return Corpus.from_frame(
        frame.assign(
            ball=frame["propbank"].str.lower(),
            rank=frame["propbank"].map({"ARG0": 1.0, "ARG1": 10.0}),
            notes="seen as the " + frame["function"] + " of its clause",
            by_verb=frame["lemma"] + (frame["function"] == "subject").astype(str),
        )
    )


@pytest.fixture(scope="session")
def fitted(simulated):
    return Sprolim(3, n_init=2).fit(simulated)

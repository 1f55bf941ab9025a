import io
import re
import sys
import threading

import pandas as pd
import pytest
from helpers import FORMATS

from rolealign import Corpus
from rolealign.align import pipeline
from rolealign.base import progress
from rolealign.graph import tables


class Stream(io.StringIO):
    """Standard error, for which a job can wait until something is drawn on it."""

    def __init__(self):
        super().__init__()
        self.drawn = threading.Event()

    def write(self, text):
        super().write(text)
        self.drawn.set()

    def await_drawing(self):
        for _ in range(3):
            self.drawn.clear()
            assert self.drawn.wait(10)

    def last_line(self):
        """What is left to see where, as in a notebook, only a carriage return moves the cursor."""
        line = ""
        for drawn in re.sub(r"\x1b\[[?0-9]*[A-Za-z]|\n", "", self.getvalue()).split("\r"):
            line = drawn + line[len(drawn) :]
        return line


Terminal = type("Terminal", (Stream,), {"isatty": lambda _: True})
Notebook = type("OutStream", (Stream,), {"__module__": "ipykernel.iostream"})


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr(progress, "_DELAY", 0)
    monkeypatch.setattr(progress, "_REFRESHES", 200)
    monkeypatch.setenv("TERM", "xterm")


@pytest.mark.parametrize("kind", [Terminal, Notebook])
@pytest.mark.parametrize("job", [Corpus.read, Corpus.read(FORMATS / "story.mrg").join], ids=["read", "join"])
def test_a_long_read_shows_a_line_and_wipes_it(kind, job, at_once, monkeypatch):
    monkeypatch.setattr(sys, "stderr", stream := kind())
    build = pipeline.build
    monkeypatch.setattr(pipeline, "build", lambda *given: stream.await_drawing() or build(*given))
    job(FORMATS / "prop.txt")
    assert "Aligning" in stream.getvalue()
    assert stream.last_line().isspace()


@pytest.mark.parametrize("kind", [Terminal, Notebook])
@pytest.mark.parametrize(
    ("job", "expected"),
    [
        (lambda: Corpus.open(FORMATS.parent / "stored" / "corpus-v2.rolealign"), "Opening"),
        (lambda: Corpus.load("sample"), "Loading sample: Opening"),
        (lambda: Corpus.read(FORMATS / "prop.txt"), "Reading: propbank"),
        (lambda: Corpus.from_frame(pd.DataFrame({"lemma": ["go"], "propbank": ["ARG0"]})), "Reading"),
    ],
    ids=["open", "load", "read", "from_frame"],
)
def test_every_way_of_getting_a_corpus_names_its_step(kind, job, expected, sample, at_once, monkeypatch):
    monkeypatch.setattr(sys, "stderr", stream := kind())
    as_labels = tables.as_labels

    def slowly(*given, **options):
        if expected not in stream.getvalue():
            stream.await_drawing()
        return as_labels(*given, **options)

    monkeypatch.setattr(tables, "as_labels", slowly)
    job()
    assert expected in stream.getvalue()


def test_the_share_is_shown_and_an_error_wipes_it(at_once, monkeypatch):
    monkeypatch.setattr(sys, "stderr", stream := Terminal())
    with pytest.raises(ZeroDivisionError):
        for number in progress.track([3, 2, 1, 0], "Dividing", show=True):
            stream.await_drawing()
            assert 6 / number
    assert "Dividing 75%" in stream.getvalue()
    assert stream.last_line().isspace()


def test_redirected_output_gets_nothing(at_once, monkeypatch):
    monkeypatch.setattr(sys, "stderr", stream := Stream())
    for _ in progress.track([1], "Waiting", show=True):
        assert not stream.drawn.wait(0.05)
    Corpus.read(FORMATS / "prop.txt")
    assert stream.getvalue() == ""


def test_a_quick_job_shows_nothing(monkeypatch):
    monkeypatch.setattr(sys, "stderr", stream := Terminal())
    assert list(progress.track([1], "Quick", show=True)) == [1]
    assert stream.getvalue() == ""

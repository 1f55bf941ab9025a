"""Plain files are read in bulk, and give what reading them line by line gives."""

import pytest
from annotating import drawn, head_text, span_text, spoilt
from helpers import assert_same_graph, cells, written

from rolealign import Corpus
from rolealign.formats import cell_grid


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 4))])
@pytest.mark.parametrize("name", ["a_props", "a_conll09"])
def test_the_quick_reader_gives_what_the_careful_one_gives(tmp_path, monkeypatch, name, seed):
    sentences = spoilt(drawn(80, seed), seed)
    text = span_text(sentences, words=False) if name == "a_props" else head_text(sentences)
    paths = written(tmp_path, **{name: text})
    left, read = [], cell_grid.read
    monkeypatch.setattr(cell_grid, "read", lambda *given: left.append(read(*given)) or left[-1])
    quick = Corpus.read(*paths)
    monkeypatch.setattr(cell_grid, "read", lambda files, *rest: files)
    careful = Corpus.read(*paths)
    assert left[-1] == []
    assert_same_graph(quick, careful, ignore=())
    assert cells(quick.findings, "code", "line", "message") == cells(careful.findings, "code", "line", "message")

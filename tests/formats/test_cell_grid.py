"""Plain files are read in bulk, and give what reading them line by line gives."""

from unittest.mock import patch

import numpy as np
import pytest
from annotating import drawn, head_text, span_text, spoilt
from helpers import assert_same_graph, cells, written
from hypothesis import given
from hypothesis import strategies as st

from rolealign import Corpus
from rolealign.formats import cell_grid
from rolealign.formats.files import File


@given(st.lists(st.text("ab é\t\n\n\xa0", max_size=30), min_size=1, max_size=4), st.integers(1, 40))
def test_cells_and_line_numbers_are_those_of_a_plain_split_however_the_files_are_grouped(texts, size):
    files = [File(f"file{number}", text.encode()) for number, text in enumerate(texts)]
    expected = [
        (file.name, number, [cell.decode() for cell in line.split()], line.strip().decode())
        for file in files
        for number, line in enumerate(file.text.encode().split(b"\n"), 1)
        if line.split()
    ]
    lines = []
    with patch.object(cell_grid, "_CHUNK", size):
        for grid in map(cell_grid.Grid, cell_grid.chunks(files)):
            for row, number in enumerate(grid.line):
                codes, distinct = grid.distinct(grid.offsets[row] + np.arange(grid.width[row]))
                lines.append(
                    (grid.files[grid.file[row]].name, number, distinct.take(codes).to_pylist(), grid.text(row))
                )
    assert lines == expected


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 4))])
@pytest.mark.parametrize("name", ["a_props", "a_conll09"])
def test_the_quick_reader_gives_what_the_careful_one_gives(tmp_path, monkeypatch, name, seed):
    sentences = spoilt(drawn(80, seed), seed)
    text = span_text(sentences, words=False) if name == "a_props" else head_text(sentences)
    paths = written(tmp_path, **{name: text})
    left, read = [], cell_grid.read
    monkeypatch.setattr(cell_grid, "read", lambda *arguments: left.append(read(*arguments)) or left[-1])
    quick = Corpus.read(*paths)
    monkeypatch.setattr(cell_grid, "read", lambda files, *rest: files)
    careful = Corpus.read(*paths)
    assert left[-1] == []
    assert_same_graph(quick, careful, ignore=())
    assert cells(quick.findings, "code", "line", "message") == cells(careful.findings, "code", "line", "message")

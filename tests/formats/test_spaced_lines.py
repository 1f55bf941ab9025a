from unittest.mock import patch

import numpy as np
from helpers import FORMATS, assert_same_graph, fixture
from hypothesis import given
from hypothesis import strategies as st

from rolealign import Corpus
from rolealign.formats import spaced_lines
from rolealign.formats.files import File


@given(st.lists(st.text("ab é\t\n\n\xa0", max_size=30), min_size=1, max_size=4), st.integers(1, 40))
def test_cells_and_line_numbers_are_those_of_a_plain_split_wherever_the_text_is_cut(texts, size):
    files = [File(f"file{number}", text.encode()) for number, text in enumerate(texts)]
    expected = [
        (file.name, number, [cell.decode() for cell in line.split()], line.strip().decode())
        for file in files
        for number, line in enumerate(file.text.encode().split(b"\n"), 1)
        if line.split()
    ]
    found = []
    with patch.object(spaced_lines, "_CHUNK", size):
        for lines in map(spaced_lines.SpacedLines, spaced_lines.chunks(files)):
            for row, (name, number) in enumerate(lines.origin.itertuples(index=False)):
                codes, cells = lines.distinct(lines.first[row] + np.arange(lines.length[row]))
                found.append((name, number, cells.take(codes).to_pylist(), lines.text(row)))
    assert found == expected


def test_a_file_that_is_read_in_parts_gives_the_same_graph(monkeypatch):
    whole = fixture("prop.txt", "semlink.okay")
    monkeypatch.setattr(spaced_lines, "_CHUNK", 100)
    assert_same_graph(Corpus.read(FORMATS / "prop.txt", FORMATS / "semlink.okay"), whole, ignore=())

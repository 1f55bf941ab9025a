"""Penn Treebank brackets: `.mrg`, and OntoNotes `.parse`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rolealign import progress
from rolealign.formats.codec import Reader
from rolealign.formats.files import File
from rolealign.formats.paths import ONTONOTES, PENN, document_name, treebank_of
from rolealign.formats.records import Records, quoted
from rolealign.graph import trees
from rolealign.graph.spans import MAX_WORDS

_TAGGED_WORD = re.compile(r"\([^\s()]+\s+[^\s()]+\s*\)")
_OUTDENTED = re.compile(r"\n(?= ?\S|[ \t]*\((?: ?\(|TOP\b))")
#: The Chinese Treebank sets its trees between lines such as `<S ID=1>` and `<DATE>1996-01-01</DATE>`.
_MARKUP = re.compile(r"^[ \t]*</?[A-Za-z][^\n]*>[ \t]*$", re.MULTILINE)
_WRAPPER = re.compile(r"\(( ?\(|TOP\b)")
#: What follows an opening bracket: the label of a phrase, or a tag with its word and the brackets that then close.
_PIECE = r"^ ?(?:[^ ()]*|(?P<tag>[^ ()]+) (?P<form>[^ ()]+)(?P<closing>\)+)) ?$"
_COLUMNS = ("document", "sentence", "treebank", "file", "line", "tree")
_BATCH = 5000


def _recognise(file: File) -> bool:
    """Brackets in which the words have tags: the treebank's `.prd` files have none, and no pointer fits them."""
    head = [line for line in file.head if not _MARKUP.match(line)]
    start = next((row for row, line in enumerate(head[:30]) if re.match(r"\(\s*($|[(A-Z])", line)), None)
    if start is None:
        return False
    rest, tagged = _TAGGED_WORD.subn("", " ".join(head[start : start + 40]))
    return tagged > 5 * len(re.findall(r"(?<=[\s)])[^\s()]+", rest)) - 5 and tagged > 0


def _chunks(file: File) -> Iterator[tuple[int, str]]:
    """Each tree with its line. If the brackets do not balance, a bracket in the first column starts a tree."""
    text = _MARKUP.sub("", file.checked_text()) if file.text.lstrip().startswith("<") else file.checked_text()
    balanced = text.count("(") == text.count(")")
    lines: list[str] = []
    start = depth = 0
    following = 1
    for line in _OUTDENTED.split(text):  # with the indented lines after it
        number, following = following + len(line) - len(line.lstrip("\n")), following + line.count("\n") + 1
        line = line.lstrip("\n")
        if not line or line.isspace() or (line.startswith("*x*") and "(" not in line.partition("\n")[2]):  # a header
            continue
        restarts = line[0] == "(" and (not balanced or _WRAPPER.match(line))
        if not lines or restarts or (balanced and depth <= 0):
            if lines:
                yield start, " ".join(lines)
            lines, start, depth = [], number, 0
        lines.append(line)
        depth += line.count("(") - line.count(")")
    if lines:
        yield start, " ".join(lines)


def _trees(files: Iterable[File], records: Records) -> Iterator[tuple[str, int, str, str, int, str]]:
    """Each tree with the cells of `_COLUMNS`."""
    for file in files:
        document = document_name(file.name)
        treebank = treebank_of(file.name) or (ONTONOTES if re.search(r"^\(TOP\b", file.text, re.M) else PENN)
        number = 0
        for line, chunk in _chunks(file):
            if chunk.lstrip().startswith("("):
                yield document, number, treebank, file.name, line, " ".join(chunk.split()).replace(" )", ")")
                number += 1
            else:
                records.report("bad-record", file.name, line, f"{quoted(chunk)} is outside any tree; remove it")


def _sound_words(brackets: list[str]) -> list[str | None]:
    """The words of each tree, between tabs. None for a tree that may be damaged, which `checked_words` must judge."""
    split = pc.split_pattern(pa.array(brackets, pa.large_string()), "(")
    encoded, offsets = split.flatten().dictionary_encode(), split.offsets.to_numpy()
    piece, bounds = np.delete(encoded.indices.to_numpy(), offsets[:-1]), offsets - np.arange(len(offsets))
    parsed = pc.extract_regex(encoded.dictionary, _PIECE)
    change = 1 - pc.binary_length(parsed.field("closing")).to_numpy()[piece]
    depth, starts = np.cumsum(change), bounds[:-1]
    depth -= np.repeat((depth - change)[starts], np.diff(bounds))
    is_last = np.zeros(len(piece), dtype=bool)
    is_last[bounds[1:] - 1] = True
    fits = np.asarray(parsed.is_valid())[piece] & ((depth == 0) == is_last) & (depth >= 0) & (depth < trees.MAX_DEPTH)
    sound = np.logical_and.reduceat(fits, starts) & (np.diff(bounds) <= MAX_WORDS)
    is_word = (change < 1) & np.asarray(pc.not_equal(parsed.field("tag"), trees.TRACE))[piece]
    words = pa.LargeListArray.from_arrays(
        np.append(0, np.cumsum(is_word))[bounds], parsed.field("form").take(piece[is_word]), mask=pa.array(~sound)
    )
    return list(pc.binary_join(words, pa.scalar("\t", pa.large_string())).to_pylist())


def _read(files: Sequence[File], records: Records) -> None:
    found = _trees(progress.counted(files, "files"), records)
    while batch := list(islice(found, _BATCH)):
        kept = []
        for row, words in zip(batch, _sound_words([row[-1] for row in batch]), strict=True):
            _, number, _, file, line, brackets = row
            try:
                kept.append((*row, words or "\t".join(trees.checked_words(brackets)) or None))
            except ValueError as error:
                records.report("bad-record", file, line, f"tree {number} was left out: {error}")
        records.sentences.extend(pd.DataFrame(kept, columns=[*_COLUMNS, "words"], dtype=object))


READERS = [Reader("penn", _recognise, _read, turn=60, endings=(".mrg", ".parse"))]

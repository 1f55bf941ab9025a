"""The position, text and head of each argument, from its word indexes and its sentence's words."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rolealign import labels
from rolealign.align.batches import Batch, Found
from rolealign.graph import schema, spans, tables
from rolealign.graph.tables import Column, Ids

#: The Penn Treebank writes a slash as `\/`.
_DIVIDER = re.compile(r"(-|\\?/)")


def _cut(words: list[str], span: Sequence[int], tag: str, predicate: int | None) -> list[str]:
    """`words` with a hyphenated word of `span` cut down to the parts that NomBank's tags `H0`, `H1` and so on pick."""
    picked = labels.segments(tag)
    fitting = [word for word in span if picked and len(_DIVIDER.findall(words[word])) >= max(*picked, 1)]
    if not fitting:
        return words
    word = predicate if predicate in fitting else fitting[-1 if 0 in picked else 0]
    pieces = _DIVIDER.split(words[word])
    return [*words[:word], "".join(pieces[2 * min(picked) : 2 * max(picked) + 1]), *words[word + 1 :]]


def _stretches(span: Column, head: Ids) -> tuple[Ids, Ids, Ids]:
    """The first and last word of every stretch of each span, and its row. Without a span the head is the stretch."""
    spanless = np.flatnonzero(tables.missing(span))
    of_heads = (head[spanless], head[spanless], spanless)
    first, last, row = (np.append(*both) for both in zip(spans.stretches_of(span), of_heads, strict=True))
    order = np.argsort(row, kind="stable")
    return first[order], last[order], row[order]


def wording(batch: Batch) -> Iterator[Found]:
    head, sentence_of = tables.ids(batch.arguments["head_word"]), batch.sentence_of[batch.owner]
    first, last, row = _stretches(batch.arguments["span"].array, head)
    position = first[np.diff(row, prepend=-1) > 0]
    placed = np.flatnonzero(position >= 0)
    yield "arguments", "position", placed, tables.typed(position[placed], schema.INDEX)

    sentences = pc.split_pattern(tables.to_arrow(batch.sentences["words"]), "\t")
    offsets, words = sentences.offsets.to_numpy(), sentences.flatten()
    start, end = offsets[sentence_of], offsets[sentence_of + 1]
    worded = (position >= 0) & (start < end)
    rows = np.flatnonzero(worded)
    first, last, row = (each[worded[row]] for each in (first, last, row))
    places, stretch = tables.ranges(*(np.minimum(start[row] + edge, end[row]) for edge in (first, last + 1)))
    bounds = np.append(np.searchsorted(row[stretch], rows), len(places))
    texts = pc.binary_join(pa.LargeListArray.from_arrays(bounds, words.take(places)), pa.scalar(" ", words.type))
    heads = words.take(pa.array(start[rows] + head[rows], mask=(head[rows] < 0) | (head >= end - start)[rows]))
    text: Column = tables.from_arrow(texts)
    head_text: Column = tables.from_arrow(heads)

    tags = tables.take(batch.arguments["tag"].array, rows)
    cut = np.flatnonzero(~tables.map_labels(tags, lambda tag: tag if labels.segments(tag) else None).isna())
    if len(cut):
        predicate, changed = tables.ids(batch.propositions["word"])[batch.owner], []
        for place, at, tag in zip(cut.tolist(), rows[cut].tolist(), tables.values(tags[cut]), strict=True):
            span = (places[bounds[place] : bounds[place + 1]] - start[at]).tolist()
            forms = _cut(sentences[sentence_of[at]].as_py(), span, tag, predicate[at])
            changed.append((" ".join(forms[word] for word in span), forms[head[at]] if head[at] >= 0 else None))
        text = tables.assign(text, cut, [phrase for phrase, _ in changed])
        head_text = tables.assign(head_text, cut, [word for _, word in changed])
    yield "arguments", "text", rows, text
    yield "arguments", "head", rows, head_text

"""What their trees say of predicates and arguments that are given as words and spans, not as pointers."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.align import constituents, word_classes
from rolealign.align.batches import Batch, Found
from rolealign.align.clauses import VOICES, Clauses, Functions, Spans
from rolealign.align.languages import Language
from rolealign.graph import schema, spans, tables
from rolealign.graph.forest import Forest
from rolealign.graph.schemes import PROPBANK
from rolealign.graph.tables import Column, Ids, Mask

_HAS_HEADS = r"(?m)^\d+(?:\t[^\t\n]*){5}\t\d"


def _first_stretch(span: pd.Series) -> tuple[Ids, Ids, Ids]:
    """The first and the last word of each span's first stretch, and its last word of all; -1 without a span."""
    labelled = tables.as_labels(span)
    runs = [spans.stretches(text) for text in labelled.categories.tolist()]
    found = np.array([*((*each[0], each[-1][1]) for each in runs), (-1, -1, -1)], dtype=np.int64)[labelled.codes]
    return found[:, 0], found[:, 1], found[:, 2]


def _is_continued(parts: pd.Series) -> Mask:
    return parts.str.contains("C:").to_numpy(dtype=bool, na_value=False)


def syntax(language: Language, batch: Batch) -> Iterator[Found]:
    """Voices and parts of speech, and each argument's function, position, head and marker."""
    sentences, propositions, arguments, tree, owner = batch
    forest = Forest(sentences["tree"])
    offset, length = forest.first_word[tree], np.diff(forest.first_word)[tree]
    word, (first, last, final) = tables.ids(propositions["word"]), _first_stretch(arguments["span"])
    fits = np.flatnonzero(word < length)
    clauses = Clauses(forest, forest.leaf[(offset + word)[fits]], propositions["lemma"].iloc[fits], language)
    tag, tags = forest.categories(clauses.predicate)
    parsed = sentences["conllu"].str.contains(_HAS_HEADS).to_numpy(dtype=bool, na_value=False)[tree]
    bare = ~parsed[fits]
    yield "propositions", "voice", fits[bare], tables.coded(VOICES, clauses.voices[bare])
    pos = tables.as_labels([word_classes.of_tag(name, language) for name in tags])
    yield "propositions", "pos", fits[bare], tables.take(pos, tag[bare])

    rows = np.flatnonzero((first >= 0) & (final < length[owner]) & (word < length)[owner])
    offset, owner = offset[owner[rows]], owner[rows]
    nodes = forest.spanning(offset + first[rows], offset + last[rows])
    label, parts = (arguments[name].iloc[rows] for name in ("propbank", "parts"))
    adjunct = tables.among(label, list(filter(PROPBANK.is_adjunct, tables.distinct(label))))
    place = tables.renumbering(fits, len(word))[owner]
    functions = Functions(clauses, Spans(place, nodes, adjunct, _is_continued(parts) | (final > last)[rows])).codes()
    wordless = tables.missing(sentences["words"])[tree[owner]]
    yield "arguments", "function", rows, tables.coded(labels.FUNCTIONS, functions)
    source = np.where(functions < 0, -1, wordless)
    yield "arguments", "function_source", rows, tables.coded(("tree", "skeleton"), source)
    yield "arguments", "position", rows, tables.typed(first[rows], schema.INDEX)
    bare = ~parsed[owner]
    heads = constituents.heads(forest, nodes[bare], language) - offset[bare]
    yield "arguments", "head_word", rows[bare], tables.typed(heads, schema.INDEX)
    adpositions = constituents.adpositions(forest, nodes[~wordless], language)
    yield "arguments", schema.MARKER, rows[~wordless], forest.forms(adpositions)


def with_continuations(arguments: pd.DataFrame, rows: Ids) -> Column:
    """The spans, with the words of their `C-` parts."""
    rows = rows[_is_continued(arguments["parts"].iloc[rows])]
    whole = [
        spans.encode(
            [*spans.decode(span), *(word for kind, words in spans.decode_parts(parts) if kind == "C" for word in words)]
        )
        for span, parts in zip(*(tables.values(arguments[name].iloc[rows]) for name in ("span", "parts")), strict=True)
    ]
    return tables.assign(arguments["span"], rows, whole)

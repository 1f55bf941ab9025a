"""The table of words that users see and that writers draw on."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pandas as pd

from rolealign.graph import schema, tables
from rolealign.graph.dependencies import Dependencies
from rolealign.graph.graph import Graph
from rolealign.graph.tables import Column


def lemmas(graph: Graph) -> Column:
    """A sentence without CoNLL-U lines has the lemmas of its predicates, other than those like `give_up`."""
    tokens = graph.tokens
    words = tokens.numbers(graph.sentence_of, tables.ids(graph.propositions["word"]))
    rows = np.flatnonzero((words >= 0) & tables.missing(graph.sentences["conllu"])[graph.sentence_of])
    proposition_of = np.full(len(tokens), -1)
    proposition_of[words[rows]] = rows
    single = tables.map_labels(graph.propositions["lemma"], lambda lemma: None if "_" in lemma else lemma)
    return tables.filled(tokens.column("lemma"), tables.take(single, proposition_of))


def lemmas_and_tags(graph: Graph) -> Iterator[tuple[list[str | None], list[str | None]]]:
    """For each sentence, the lemma and the `xpos` of each word."""
    of_lemmas = tables.values(lemmas(graph))
    of_tags = tables.values(graph.tokens.column("xpos"))
    return ((of_lemmas[start:end], of_tags[start:end]) for start, end in pairwise(graph.tokens.first.tolist()))


def frame(graph: Graph) -> pd.DataFrame:
    """A row for each word. Its `head` is a number like `word`, and is missing for the root."""
    tokens = graph.tokens
    governor = Dependencies(tokens).governor[:-1]
    start, end = tokens.offsets()
    columns = {
        **{name: graph.sentences[name].array.take(tokens.sentence) for name in schema.SENTENCE_COLUMNS},
        "word": tables.typed(tokens.word, schema.INDEX),
        "form": tokens.column("form"),
        "lemma": lemmas(graph),
        **{name: tokens.column(name) for name in ("upos", "xpos", "feats")},
        "head": tables.take(tables.typed(tokens.word, schema.INDEX), governor),
        "deprel": tokens.column("deprel"),
        "start": start,
        "end": end,
    }
    return tables.plain(pd.DataFrame(columns))

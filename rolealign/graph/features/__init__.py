"""What each argument is like: its head, its kind of phrase, its length, and whether it is a pronoun, definite, animate.

They follow from the words, the syntax and the language's file. Nothing here looks at a role or a rating.
"""

from collections.abc import Container, Iterator, Mapping

import numpy as np
import pandas as pd

from rolealign.graph import languages, schema, spans, tables
from rolealign.graph.features.arguments import ArgumentWords
from rolealign.graph.features.description import Description
from rolealign.graph.tables import Column, Ids
from rolealign.graph.tokens import BATCH
from rolealign.graph.wordnet import WordNet

#: The columns, with their types.
COLUMNS = {
    "head_lemma": schema.LABEL,
    "head_pos": schema.LABEL,
    "phrase": schema.LABEL,
    "length": schema.INDEX,
    "pronoun": schema.FLAG,
    "definite": schema.FLAG,
    "animate": schema.FLAG,
}
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_OF_SENTENCES = ["words", "conllu", "tree"]


def are_among(names: Container[str]) -> bool:
    """Whether a table has all of `COLUMNS`, as one that we wrote does."""
    return all(name in names for name in COLUMNS)


def truth_values(column: Column) -> Column | None:
    """A column of true and false or of yes and no, in any letter case, as flags. Any other column gives None."""
    texts = tables.map_labels(column, str.lower)
    return tables.map_values(texts, _TRUTHS.get, schema.FLAG) if _TRUTHS.keys() >= {*tables.distinct(texts)} else None


def retyped(name: str, column: Column) -> Column:
    """A feature's column from a table in the type that we give it, unless it has values that do not fit that."""
    if COLUMNS.get(name) == schema.FLAG:
        flags = truth_values(column)
        return column if flags is None else flags
    is_whole = name == "length" and not tables.is_label(column) and (pd.Series(column).dropna() % 1 == 0).all()
    return tables.typed(column, schema.INDEX) if is_whole else column


def _as_sentences(arguments: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A sentence made of each argument's `text`, or else its `head`, and the argument as the whole of it."""
    phrases = tables.filled(arguments["text"].array, arguments["head"].array)
    words = [phrase.split() for phrase in tables.values(phrases)]
    heads = tables.values(arguments["head"])
    sentences = {"words": ["\t".join(each) for each in words]}
    lasts = np.array([min(len(each), spans.MAX_WORDS) - 1 for each in words], dtype=np.int64)
    has_text = ~tables.missing(arguments["text"]) & (lasts >= 0)
    placed = {
        "sentence": np.arange(len(words)),
        "span": tables.where(
            has_text, spans.of_stretches(np.zeros_like(lasts), lasts.clip(0)), tables.blank(len(words))
        ),
        "head_word": [each.index(head) if head in each else -1 for each, head in zip(words, heads, strict=True)],
        "predicate_word": -1,
        "language": arguments["language"].array,
    }
    return tables.table_of(sentences, "sentences")[_OF_SENTENCES], pd.DataFrame(placed, arguments.index)


def _described(sentences: pd.DataFrame, arguments: pd.DataFrame, nouns: WordNet) -> Iterator[tuple[Ids, Description]]:
    """For a batch of sentences at a time, the index values of their `arguments` and what those are like."""
    sentence_of = tables.ids(arguments["sentence"])
    for language, in_language in languages.grouped(arguments["language"]):
        used = np.unique(sentence_of[in_language])
        for start in range(0, len(used), BATCH):
            batch = used[start : start + BATCH]
            place = tables.renumbering(batch, len(sentences))
            here = arguments.assign(sentence=place[sentence_of])[in_language & (place[sentence_of] >= 0)]
            words = ArgumentWords(tables.rows_at(sentences, batch), here, language)
            yield here.index.to_numpy(), Description(words, nouns)


def of_arguments(of_graph: Mapping[str, pd.DataFrame], language: Column) -> dict[str, Column]:
    """Each of `COLUMNS`, from a graph's tables and each argument's language.

    An argument that has no place among words is described by its text.
    """
    sentences = of_graph["sentences"][_OF_SENTENCES]
    propositions = of_graph["propositions"]
    owner = tables.ids(of_graph["arguments"]["proposition"])
    sentence_of = tables.ids(propositions["sentence_id"])[owner]
    arguments = of_graph["arguments"][["span", "head_word", "text", "head"]].assign(
        sentence=sentence_of,
        predicate_word=propositions["word"].array.take(owner),
        language=language,
    )
    has_tokens = sentences.notna().any(axis=1).to_numpy()[sentence_of]
    is_placed = has_tokens & arguments[["span", "head_word"]].notna().any(axis=1).to_numpy()
    has_text = arguments[["text", "head"]].notna().any(axis=1).to_numpy()
    nouns = WordNet(of_graph, "n")
    rows = [tables.NO_ROWS]
    parts = {name: [tables.blank(0, dtype)] for name, dtype in COLUMNS.items()}
    for source in ((sentences, arguments[is_placed]), _as_sentences(arguments[has_text & ~is_placed])):
        for described, description in _described(*source, nouns):
            rows.append(described)
            for name, values in parts.items():
                values.append(getattr(description, name))
    place = tables.renumbering(np.concatenate(rows), len(arguments))
    return {name: tables.take(tables.concatenate(values), place) for name, values in parts.items()}

"""What the analyses of syntax share: batches of sentences, and a predicate's part of speech."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign.base import progress, threads
from rolealign.graph import tables
from rolealign.graph.languages import Language, Lists
from rolealign.graph.schemes import PROPBANK
from rolealign.graph.tables import Column, Ids, Mask
from rolealign.graph.tokens import BATCH, Tokens

# Work on the trees of many sentences, a batch of sentences at a time, so that memory does not grow with the corpus.


#: New values: the table, the column, the places in the batch's table, and a value for each.
Found = tuple[str, str, Ids, Column]


class Batch(NamedTuple):
    """Some rows of the three tables. `sentence_of` and `owner` give the parents, as places among these rows."""

    sentences: pd.DataFrame
    propositions: pd.DataFrame
    arguments: pd.DataFrame
    sentence_of: Ids
    owner: Ids

    @property
    def adjuncts(self) -> Mask:
        """Which arguments PropBank calls adjuncts. The analyses of syntax ask nothing else of a label."""
        labels = self.arguments[PROPBANK.name]
        return tables.among(labels, list(filter(PROPBANK.is_adjunct, tables.distinct(labels))))


def _by_batch(batch_of: Ids, count: int) -> list[Ids]:
    """The rows of each of `count` batches, in their order. A row of the batch -1 is in none."""
    rows = np.argsort(batch_of, kind="stable")
    return np.split(rows, np.cumsum(np.bincount(batch_of + 1, minlength=count + 1)))[1:-1]


def columns(
    sentences: pd.DataFrame,
    frames: Mapping[str, pd.DataFrame],
    chosen: Mask,
    find: Callable[[Batch], Iterable[Found]],
    description: str,
) -> Iterator[tuple[str, str, Column]]:
    """What `find` gives for the `chosen` propositions, as whole columns that are blank elsewhere."""
    if not chosen.any():
        return
    propositions = frames["propositions"]
    arguments = frames["arguments"]
    sentence_of = tables.ids(propositions["sentence_id"])
    owner = tables.ids(arguments["proposition"])
    is_wanted = np.zeros(len(sentences), dtype=bool)
    is_wanted[sentence_of[chosen]] = True
    wanted = np.flatnonzero(is_wanted)
    batch_of = np.where(chosen, (np.cumsum(is_wanted, dtype=np.int32) - 1)[sentence_of] // BATCH, -1)
    count = int(batch_of.max()) + 1
    members = {"propositions": _by_batch(batch_of, count), "arguments": _by_batch(batch_of[owner], count)}
    del batch_of

    def in_batch(number: int) -> list[Found]:
        batch = wanted[number * BATCH : (number + 1) * BATCH]
        above = members["propositions"][number]
        below = members["arguments"][number]
        parts = tables.rows_at(sentences, batch), propositions.iloc[above], arguments.iloc[below]
        analysed = find(Batch(*parts, np.searchsorted(batch, sentence_of[above]), np.searchsorted(above, owner[below])))
        return [(table, column, members[table][number][places], values) for table, column, places, values in analysed]

    changes: dict[tuple[str, str], list[tuple[Ids, Column]]] = defaultdict(list)
    for results in progress.counted(threads.ahead(in_batch, range(count)), description, count):
        for table, column, rows, values in results:
            changes[table, column].append((rows, values))
    for table, column in list(changes):
        parts = changes.pop((table, column))
        filled = np.concatenate([at for at, _ in parts])
        analysed = tables.concatenate([values for _, values in parts])
        yield table, column, tables.take(analysed, tables.renumbering(filled, len(frames[table])))


# A predicate's part of speech, from the tags of its word.


def _word_class(tag: str, tags: Lists) -> str:
    return next((name for name in ("verb", "noun", "adjective") if tag in tags[name]), "other")


def word_class_of_tag(tag: str, language: Language) -> str | None:
    """From a treebank's own tag."""
    if not tag or tag in language.tags["unknown"]:
        return None
    return _word_class(tag.upper(), language.tags)


def word_classes_of(tokens: Tokens, words: Ids, language: Language) -> Column:
    """From each word's universal tag, by which a copula is `other`, or else from its treebank's own."""
    upos = tokens.column("upos").take(words)
    xpos = tokens.column("xpos").take(words)
    universal = tables.map_labels(upos, lambda tag: _word_class(tag, language.universal_tags))
    return tables.filled(universal, tables.map_labels(xpos, lambda tag: word_class_of_tag(tag, language)))

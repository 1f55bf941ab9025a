"""Giving every proposition its sentence."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from rolealign.align import spr2
from rolealign.align.sentences import Merger, Row
from rolealign.formats.documents import ONTONOTES, PENN
from rolealign.formats.records import Records
from rolealign.graph import schema, spans, tables

Frames = tuple[pd.DataFrame, pd.DataFrame]


def _retokenise(propositions: pd.DataFrame, arguments: pd.DataFrame, maps: dict[int, list[range]]) -> Frames:
    """Move word indexes onto the tokens of the sentence that is kept."""
    sentence_of = tables.ids(propositions["sentence_id"])
    moved = []
    for frame, own in ((propositions, sentence_of), (arguments, sentence_of[tables.ids(arguments["proposition"])])):
        rows = np.flatnonzero(np.isin(own, list(maps))).tolist()
        changes: dict[str, dict[int, Any]] = defaultdict(dict)
        for row, values in zip(rows, tables.rows(frame.iloc[rows]), strict=True):

            def onto(words: list[int], word_map: list[range] = maps[own[row]]) -> list[int]:
                return [new for word in words if word < len(word_map) for new in word_map[word]]

            one, many, *_ = schema.WORD_INDEXES["propositions" if frame is propositions else "arguments"]
            if one in values:
                changes[one][row] = next(iter(onto([values[one]])), None)
            if many in values:
                changes[many][row] = spans.encode(onto(spans.decode(values[many])))
            if "parts" in values:
                parts = spans.decode_parts(values["parts"])
                changes["parts"][row] = spans.encode_parts((kind, onto(words)) for kind, words in parts)
        if "word" in changes:
            changes["predicate"] = {row: word for row, word in changes["word"].items() if word is not None}
        moved.append(tables.put(frame, changes))
    return moved[0], moved[1]


def _is_bare(sentence: Row) -> bool:
    return not sentence.keys() & {"tree", "words", "conllu"}


def _by_name(propositions: pd.DataFrame, merger: Merger) -> tuple[tables.Ids, pd.DataFrame]:
    """The sentence of each of `propositions` by its document and number, and the new sentences that this needs.

    Among several rows for one sentence, pointers go to a tree of their own treebank.
    """
    keys = propositions.reindex(columns=["document", "sentence", "treebank"])
    keys["alone"] = np.where(keys["document"].isna() | keys["sentence"].isna(), np.arange(len(keys)), -1)
    group, first = tables.groups(keys, list(keys.columns))
    known: dict[tuple[Any, ...], int] = {}
    for row, sentence in sorted(
        enumerate(merger.sentences), key=lambda pair: ("tree" not in pair[1], _is_bare(pair[1]))
    ):
        place: tuple[Any, ...] = (sentence.get("document"), sentence.get("sentence"))
        if "tree" in sentence:
            known.setdefault((*place, sentence.get("treebank")), merger.into[row])
        known.setdefault(place, merger.into[row])
    found = []
    new: list[int] = []
    columns = (tables.values(keys[name].iloc[first]) for name in keys.columns)
    for row, document, number, treebank, alone in zip(first, *columns, strict=True):
        place = (document, number) if alone < 0 else (alone,)
        if place not in known:
            known[place] = len(merger.sentences) + len(new)
            new.append(row)
        found.append(known.get((*place, treebank), known[place]))
    return np.array(found, dtype=np.int64)[group], keys.iloc[new][["document", "sentence"]]


def report_missing_trees(sentences: pd.DataFrame, propositions: pd.DataFrame, records: Records) -> None:
    """Pointers without trees are normal, unless the trees that were read should have been theirs."""
    trees = sentences.loc[sentences["treebank"].isin([PENN, ONTONOTES]), ["document", "sentence", "treebank"]]
    pointing = propositions.loc[propositions["treebank"].isin([PENN, ONTONOTES]) & (len(trees) > 0)]
    if pointing.empty:
        return
    places = sentences[["document", "sentence"]].iloc[tables.ids(pointing["sentence_id"])].set_axis(pointing.index)
    places = places.assign(**pointing[["treebank", "file", "line"]])
    known = places[places["document"].isin(trees["document"].unique())]
    expected = known.merge(trees[["document", "treebank"]].drop_duplicates()).merge(trees, how="left", indicator=True)
    for row in tables.rows(expected[expected["_merge"] == "left_only"]):
        message = f"{row['document']} has trees, but none for sentence {row.get('sentence')}; check that it is whole"
        records.report("bad-pointer", row.get("file"), row.get("line"), message)
    if expected.empty:
        row, tree = next(tables.rows(places.iloc[:1])), next(tables.rows(trees.iloc[:1]))
        both = [f"{place.get('document')} ({place['treebank']})" for place in (row, tree)]
        message = f"no pointer fits a tree: they go to documents like {both[0]}, and the trees are like {both[1]}"
        records.report("bad-pointer", row.get("file"), row.get("line"), message)


def place(records: Records) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """Sentences, propositions that all have a `sentence_id`, and arguments."""
    propositions, arguments = records.propositions.frame(), records.arguments.frame()
    sentences = list(tables.rows(records.sentences.frame()))
    merger = Merger(sentences, set(propositions["sentence_id"].dropna().unique().tolist()), records)
    merger.run()
    if merger.word_maps:
        propositions, arguments = _retokenise(propositions, arguments, merger.word_maps)
    propositions, arguments = spr2.place(propositions, arguments, merger, records)

    given = tables.ids(propositions["sentence_id"])
    empty = np.array([*map(_is_bare, sentences), False])
    named = propositions.reindex(columns=["document", "sentence"]).notna().all(axis=1).to_numpy()
    given = np.where(empty[given] & named, -1, given)  # a sentence that was only a name gives way to one with text
    sentence_id = np.array([*merger.into, -1], dtype=np.int64)[given]
    unplaced = np.flatnonzero(sentence_id < 0)
    sentence_id[unplaced], new = _by_name(propositions.iloc[unplaced], merger)
    table = tables.stack([tables.conform(frame, "sentences") for frame in (pd.DataFrame(sentences, dtype=object), new)])

    used = np.append((np.array(merger.into) == np.arange(len(sentences))) & ~empty[:-1], np.zeros(len(new), bool))
    used[sentence_id] = True
    kept = np.flatnonzero(used)
    propositions = propositions.assign(sentence_id=tables.renumbering(kept, len(table))[sentence_id])
    return (
        table.iloc[kept].drop(columns="ordinal", errors="ignore").reset_index(drop=True),
        propositions.drop(columns=["document", "sentence"], errors="ignore"),
        arguments,
    )

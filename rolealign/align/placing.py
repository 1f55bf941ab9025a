"""Giving every proposition its sentence."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from rolealign.align import tokens
from rolealign.align.sentences import Merger, Row
from rolealign.formats.conll_roles import WORDS
from rolealign.formats.records import Records
from rolealign.graph import spans, tables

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

            for name in values.keys() & {"word", "head_word"}:
                changes[name][row] = next(iter(onto([values[name]])), None)
            for name in values.keys() & {"span", "predicate_span"}:
                changes[name][row] = spans.encode(onto(spans.decode(values[name])))
            if "parts" in values:
                parts = spans.decode_parts(values["parts"])
                changes["parts"][row] = spans.encode_parts((kind, onto(words)) for kind, words in parts)
        if "word" in changes:
            changes["predicate"] = {row: word for row, word in changes["word"].items() if word is not None}
        moved.append(tables.put(frame, changes))
    return moved[0], moved[1]


def _has_phrase(sentence: Row | None, argument: Row) -> bool:
    words, span = (sentence or {}).get("words", "").split("\t"), spans.decode(argument["span"])
    if sentence is None or span[-1] >= len(words):
        return False
    found = tokens.spelling([words[word] for word in span])
    return "text" not in argument or "".join(found) == "".join(tokens.spelling(argument["text"].split()))


def _place_spr2(propositions: pd.DataFrame, arguments: pd.DataFrame, merger: Merger, records: Records) -> Frames:
    """SPR2 gives a position in a UD file. The file is the one in which most phrases are where they should be."""
    files: dict[str, dict[int, int]] = defaultdict(dict)
    for row, sentence in enumerate(merger.sentences):
        if "ordinal" in sentence:
            files[sentence["file"]][int(sentence["ordinal"])] = merger.into[row]
    rows = np.flatnonzero(arguments["layers"].isin(["spr2"]) & arguments["span"].notna() & bool(files)).tolist()
    owners = propositions.iloc[tables.ids(arguments["proposition"])[rows]]
    splits: dict[str, list[tuple[int, Row, Row]]] = defaultdict(list)
    for entry in zip(rows, tables.rows(arguments.iloc[rows]), tables.rows(owners), strict=True):
        if "sentence_id" not in entry[2]:
            splits[entry[2]["document"]].append(entry)
    above: dict[str, dict[int, Any]] = defaultdict(dict)
    below: dict[str, dict[int, Any]] = defaultdict(dict)
    for entries in splits.values():
        verdicts = {
            name: [
                _has_phrase(merger.sentences[at[n]] if (n := int(p["sentence"])) in at else None, a)
                for _, a, p in entries
            ]
            for name, at in files.items()
        }
        name = max(verdicts, key=lambda name: sum(verdicts[name]))
        if 2 * sum(verdicts[name]) <= sum(int(p["sentence"]) <= max(files[name]) for _, _, p in entries):
            continue
        for (row, argument, proposition), good in zip(entries, verdicts[name], strict=True):
            if good:
                above["sentence_id"][argument["proposition"]] = files[name][int(proposition["sentence"])]
                above["word"][argument["proposition"]] = proposition["predicate"]
                above["treebank"][argument["proposition"]] = WORDS
                below["text"][row] = below["deprel"][row] = None
            else:
                message = f"{argument.get('text')!r} is not at tokens {argument['span']} of its sentence in {name}"
                records.report("phrase-mismatch", argument["file"], argument["line"], message)
                below["span"][row] = None
    return tables.put(propositions, above), tables.put(arguments, below)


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


def place(records: Records) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """Sentences, propositions that all have a `sentence_id`, and arguments."""
    propositions, arguments = records.propositions.frame(), records.arguments.frame()
    sentences = list(tables.rows(records.sentences.frame()))
    merger = Merger(sentences, set(propositions["sentence_id"].dropna().unique().tolist()), records)
    merger.run()
    if merger.word_maps:
        propositions, arguments = _retokenise(propositions, arguments, merger.word_maps)
    propositions, arguments = _place_spr2(propositions, arguments, merger, records)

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

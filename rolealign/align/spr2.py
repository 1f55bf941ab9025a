"""Finding the sentences that SPR2 names by their position in a UD file."""

from collections import defaultdict

import numpy as np
import pandas as pd

from rolealign.align.sentences import Merger
from rolealign.formats.conll_roles import WORDS
from rolealign.formats.records import Records
from rolealign.graph import letters, schema, spans, tables
from rolealign.graph.tables import Cell, Row


def _has_phrase(sentence: Row | None, argument: Row) -> bool:
    words, span = (sentence or {}).get("words", "").split("\t"), spans.decode(argument["span"])
    if sentence is None or span[-1] >= len(words):
        return False
    spelled = "".join(letters.spellings(words[word] for word in span))
    return "text" not in argument or spelled == "".join(letters.spellings(argument["text"].split()))


def place(
    propositions: pd.DataFrame, arguments: pd.DataFrame, merger: Merger, records: Records
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The file is the one in which most phrases are where they should be."""
    files = {name: {n: merger.into[row] for n, row in at.items()} for name, at in merger.ordinals.items()}
    by_ordinal = np.zeros(len(propositions), dtype=bool)
    for part in records.parts:
        by_ordinal[part.ids] = part.layer.pairing.by_ordinal and bool(files)
    rows = np.flatnonzero(by_ordinal[tables.ids(arguments["proposition"])] & arguments["span"].notna()).tolist()
    owners = propositions.iloc[tables.ids(arguments["proposition"])[rows]]
    splits: dict[str, list[tuple[int, Row, Row]]] = defaultdict(list)
    for entry in zip(rows, tables.rows(arguments.iloc[rows]), tables.rows(owners), strict=True):
        if "sentence_id" not in entry[2] and {"document", "sentence", "predicate"} <= entry[2].keys():
            splits[entry[2]["document"]].append(entry)
    above: dict[str, dict[int, Cell]] = defaultdict(dict)
    below: dict[str, dict[int, Cell]] = defaultdict(dict)
    for entries in splits.values():
        ordinals = [int(proposition["sentence"]) for _, _, proposition in entries]
        verdicts = {
            name: [
                _has_phrase(merger.sentences[at[ordinal]] if ordinal in at else None, argument)
                for ordinal, (_, argument, _) in zip(ordinals, entries, strict=True)
            ]
            for name, at in files.items()
        }
        name = max(verdicts, key=lambda name: sum(verdicts[name]))
        if 2 * sum(verdicts[name]) <= np.count_nonzero(np.array(ordinals) <= max(files[name])):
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
                below[schema.LOST_PLACE][row] = f"span {argument['span']}"
    return tables.put(propositions, above), tables.put(arguments, below)

"""Where gold is damaged, nothing says whether the system is right, so both sides leave that part out."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign.errors import RoleAlignError
from rolealign.graph import schema, tables
from rolealign.graph.graph import Graph
from rolealign.graph.tables import Ids, Mask
from rolealign.scoring.sides import Side, Sides

#: The findings that mean that some of the roles may be lost.
_LOSSES = ("bad-record", "bad-label", "bad-pointer")


class Damaged(NamedTuple):
    """Masks over the sentences and the propositions of the graph in which gold and the system stand side by side."""

    sentences: Mask
    propositions: Mask


def _in_file(table: pd.DataFrame, file: str) -> pd.DataFrame:
    """The rows of a table that come from one file, in the order of their lines."""
    if "file" not in table or "line" not in table:
        return pd.DataFrame({"line": tables.NO_ROWS})
    return table[table["file"].isin([file]) & table["line"].notna()].sort_values("line", kind="stable")


def _lines_with_losses(gold: Graph) -> dict[str, Ids]:
    """By file. A label that we do not know loses nothing: its argument is kept, and only that one is left out."""
    findings = gold.tables["findings"]
    findings = findings.loc[findings["code"].isin(_LOSSES), ["file", "line", "code"]].dropna()
    if findings.empty:
        return {}
    unknown = gold.arguments[gold.arguments["propbank"].isna() & gold.arguments[schema.SPELLING].notna()]
    kept = set(zip(tables.values(unknown["file"]), tables.values(unknown["line"]), strict=True))
    losses = (row for row in tables.rows(findings) if (row["file"], row["line"]) not in kept)
    by_file = tables.by_key(losses, lambda row: row["file"])
    return {file: np.unique([row["line"] for row in rows]) for file, rows in by_file.items()}


def _around(sentences: pd.DataFrame, lines: Ids) -> tuple[Ids, Mask]:
    """The sentences of one file that have some of `lines`, and which of the lines those are."""
    if sentences.empty:
        return tables.NO_ROWS, np.zeros(len(lines), dtype=bool)
    last_lines = tables.ids(sentences["last_line"].fillna(sentences["line"]))
    place = np.searchsorted(tables.ids(sentences["line"]), lines, "right") - 1
    inside = (place >= 0) & (lines <= last_lines[place])
    return sentences.index.to_numpy()[place[inside]], inside


def _propositions_at(sides: Sides, file: str, lines: Ids) -> tuple[Ids, Mask]:
    """The propositions of gold that stand on some of `lines`, as in a file of pointers, and which of the lines."""
    gold = sides.sides[0]
    propositions, arguments = (_in_file(gold.table(name), file) for name in ("propositions", "arguments"))
    owners = np.append(propositions.index, sides.graph.proposition_of[arguments.index]).astype(np.int64)
    their_lines = np.append(tables.ids(propositions["line"]), tables.ids(arguments["line"]))
    return owners[np.isin(their_lines, lines)], np.isin(lines, their_lines)


def _in_order_of_reading(side: Side) -> Ids:
    keys = [tables.ids(side.column("propositions", name)) for name in ("line", "file")]
    return side.propositions.index.to_numpy(np.int64)[np.lexsort(keys)]


def _in_gaps(sides: Sides, file: str, lines: Ids) -> Ids:
    """The propositions that only the system has, where gold has lost whatever stood on `lines`.

    They lie, in the system's own order, just after the last shared proposition before such a line.
    """
    gold, system = sides.sides
    in_gold = _in_file(gold.propositions, file)
    in_gold = in_gold[sides.shared[in_gold.index]]
    if in_gold.empty:
        return tables.NO_ROWS
    after = np.searchsorted(tables.ids(in_gold["line"]), lines)
    order = _in_order_of_reading(system)
    gap = np.cumsum(sides.shared[order])  # how many shared propositions there are up to each
    gap_after = np.zeros(len(sides.shared), dtype=np.int64)
    gap_after[order] = gap
    rows = in_gold.index.to_numpy()
    gaps = np.where(after > 0, gap_after[rows[after - 1]], gap_after[rows[0]] - 1)
    alone = order[~sides.shared[order] & np.isin(gap, gaps)]
    is_whole = gold.sentences & sides.graph.sentences["file"].isin([file]).to_numpy()
    return alone[~is_whole[sides.graph.sentence_of[alone]]]


def of_gold(sides: Sides, gold: Graph) -> Damaged:
    """What is to be left out, given the graph that gold was read into."""
    graph = sides.graph
    sentences = np.zeros(len(graph.sentences), dtype=bool)
    propositions = np.zeros(len(graph.propositions), dtype=bool)
    for file, lines in _lines_with_losses(gold).items():
        damaged_sentences, in_sentence = _around(_in_file(graph.sentences[sides.sides[0].sentences], file), lines)
        damaged_propositions, on_proposition = _propositions_at(sides, file, lines)
        in_gaps = _in_gaps(sides, file, lines[~in_sentence & ~on_proposition])
        sentences[damaged_sentences] = True
        sentences[np.setdiff1d(graph.sentence_of[in_gaps], np.flatnonzero(sides.sides[0].sentences))] = True
        propositions[np.append(damaged_propositions, in_gaps)] = True
    return Damaged(sentences, propositions | sentences[graph.sentence_of])


def check_no_sentence_is_lost(system: Graph) -> None:
    """A sentence that could not be read would pass for one that was not in the sample, and so raise the score."""
    findings = system.tables["findings"]
    losses = findings.loc[findings["code"].isin(["bad-record"]), ["file", "line", "message"]].dropna()
    for file, rows in tables.by_key(tables.rows(losses), lambda row: row["file"]).items():
        sentences = _in_file(system.sentences.dropna(subset="conllu"), file)
        outside = np.flatnonzero(~_around(sentences, np.array([row["line"] for row in rows]))[1])
        if len(sentences) and len(outside):
            first = rows[outside[0]]
            message = f"{first['message']}. Mend it, since among the shared sentences it would not count as missed"
            raise RoleAlignError(message, file=file, line=first["line"])

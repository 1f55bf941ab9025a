"""A ledger by the values of a column, and its errors as a table for a reader."""

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.graph import displays, schema, spans, tables
from rolealign.graph.graph import Graph
from rolealign.graph.tables import Column, Ids
from rolealign.scoring.ledger import Part
from rolealign.scoring.sides import Side, Sides


def summed(tallies: pd.DataFrame, gold: pd.Series, system: pd.Series, name: str) -> pd.DataFrame:
    """The counts for each value. What is correct or missed goes by gold's value, and what is excess by the system's."""
    own, theirs = tallies.assign(excess=0), tallies.assign(correct=0, missed=0)
    both = pd.concat([own.assign(value=gold), theirs.assign(value=system)])
    found = both[both[tallies.columns].any(axis=1)].groupby("value", dropna=False).sum()
    return found.rename_axis(name)


def _of_propositions(graph: Graph, name: str, shown: Column) -> Column:
    """A column's value for each proposition, if it is one that does not vary among a proposition's arguments."""
    count, owner = len(graph.propositions), graph.proposition_of
    if name not in graph.arguments or not graph.arguments[name].notna().any():
        if name in graph.propositions:
            return tables.array_of(graph.propositions[name])
        if name in graph.sentences:
            return tables.array_of(graph.sentences[name]).take(graph.sentence_of)
    given = np.flatnonzero(~tables.missing(shown))
    holder = np.full(count, -1)
    holder[owner[given]] = given
    constant = tables.equal(shown.take(given), shown.take(holder[owner[given]])).all()
    return tables.take(shown, holder if constant else np.full(count, -1))


def values(sides: Sides, rows: pd.DataFrame, name: str) -> tuple[pd.Series, pd.Series]:
    """A column's value for the gold item and for the system's item of each row. Gold describes the predicate."""
    graph, found = sides.graph, []
    shown = graph.column(name)
    above = tables.take(_of_propositions(graph, name, shown), rows["proposition"].to_numpy())
    for side, key in zip(sides.sides, ("gold_row", "system_row"), strict=True):
        own = rows[key].to_numpy()
        column = tables.take(shown, own)
        if name == "core":
            column = _core(side, own)
        elif name in side.arguments and name not in (*schema.SHARED_NAMES, "split"):
            column = tables.filled(side.at("arguments", name, own), column)
        series = pd.Series(tables.filled(column, above) if name != "core" else column, rows.index)
        found.append(series.astype("string") if tables.is_label(series) else series)
    return found[0], found[1]


def _core(side: Side, rows: Ids) -> Column:
    label = pd.Series(side.at("arguments", "propbank", rows))
    return (label.isin(labels.CORE_LABELS) | label.isna()).astype("boolean").mask(rows < 0).array


def seen(sides: Sides, rows: pd.DataFrame, train: Graph) -> pd.Series:
    """Whether the lemma of each row's predicate is that of some predicate in `train`."""
    lemmas = sides.graph.propositions["lemma"].iloc[rows["proposition"]].set_axis(rows.index)
    known = lemmas.isin(tables.distinct(train.propositions["lemma"]))
    return known.map({True: "seen", False: "unseen"}).astype("string").mask(lemmas.isna())


def contexts(graph: Graph, propositions: Ids, words: list[list[int]]) -> list[str | None]:
    """Each sentence with these `words` in [brackets] and the predicate in *stars*, or None if it has no words."""
    texts = tables.values(graph.sentences["words"].array.take(graph.sentence_of[propositions]))
    predicates = tables.values(graph.propositions["word"].array.take(propositions))
    return [
        text and displays.marked(text.split("\t"), predicate, [(own, None)])
        for text, predicate, own in zip(texts, predicates, words, strict=True)
    ]


def origins(side: Side, propositions: Ids, arguments: Ids) -> dict[str, Column]:
    """The file and line of each argument or, where the side has no such argument, of its proposition."""
    return {
        name: tables.filled(side.at("arguments", name, arguments), side.at("propositions", name, propositions))
        for name in ("file", "line")
    }


def _joined(rows: pd.DataFrame, column: str, separator: str) -> list[str | None]:
    """For each error, the values of all its rows."""
    found: dict[int, list[str]] = {}
    for error, value in zip(rows["error"].tolist(), tables.values(rows[column]), strict=True):
        found.setdefault(error, []).extend([] if value is None else [value])
    return [separator.join(own) or None for own in found.values()]


def errors(sides: Sides, rows: pd.DataFrame) -> pd.DataFrame:
    """The wrong rows of a ledger, with one row for each error, in the order of the text."""
    rows = rows.sort_values(["proposition", "error"], kind="stable")
    first = rows.drop_duplicates("error")
    propositions, sense = first["proposition"].to_numpy(), (first["part"] == Part.SENSE).to_numpy()
    columns: dict[str, Column] = {"kind": first["kind"].array, **sides.places(propositions)}
    columns["paired"] = pd.array(sides.shared[propositions], dtype="boolean")
    later: dict[str, Column] = {}
    for side, name in zip(sides.sides, ("gold", "system"), strict=True):
        own = first[f"{name}_row"].to_numpy()
        label = tables.as_labels(_joined(rows, name, " + "))
        columns[name] = tables.where(sense, side.at("propositions", "roleset", propositions), label)
        words = _joined(rows, f"{name}_words", " + ")
        marked = [[word for piece in (text or "").split(" + ") for word in spans.decode(piece)] for text in words]
        later[f"{name}_words"] = tables.as_labels(words)
        later[f"{name}_pointer"] = side.at("arguments", "pointer", own)
        later[f"{name}_context"] = tables.as_labels(contexts(sides.graph, propositions, marked))
        later |= {f"{name}_{key}": cells for key, cells in origins(side, propositions, own).items()}
    return tables.plain(pd.DataFrame(columns | later))

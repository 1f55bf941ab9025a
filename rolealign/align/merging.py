"""Making one row out of two that describe the same proposition or argument, and reporting where they differ."""

import numpy as np
import numpy.typing as npt
import pandas as pd

from rolealign.formats.records import Records
from rolealign.graph import schema, tables
from rolealign.graph.tables import Ids

_KEPT = {
    "propositions": ("sentence_id", "predicate", "settled", *schema.ORIGIN_COLUMNS),
    "arguments": ("proposition", "position", *schema.ORIGIN_COLUMNS),
}
#: Columns that are filled only if the two rows agree on another.
_DEPENDENT = {
    "propositions": dict.fromkeys(("predicate_pointer", "links", "path"), "treebank"),
    "arguments": dict.fromkeys(("preposition", "tag"), "propbank"),
}
_LABELS = ("propbank", "verbnet", "framenet", "verbnet_class", "framenet_frame")


def _disagreement(name: str, column_is_standard: bool) -> str | None:
    if name in ("roleset", "pointer"):
        return f"{name}-disagreement"
    own = not column_is_standard and not name.endswith(schema.COMPANIONS)
    return "label-disagreement" if name in _LABELS or own else None


def _report(table: pd.DataFrame, name: str, code: str, hosts: Ids, guests: Ids, records: Records) -> None:
    kept, given = (table[[name, "file", "line"]].iloc[rows] for rows in (hosts, guests))
    for host, guest in zip(tables.rows(kept), tables.rows(given), strict=True):
        there = f"{host.get(name, 'not chosen')} at {host.get('file')}:{host.get('line')}"
        records.report(code, guest.get("file"), guest.get("line"), f"{name} is {guest[name]} here; kept: {there}")


def merge(
    table: pd.DataFrame, hosts: Ids, guests: Ids, same_tokens: npt.NDArray[np.bool_], layer: str, records: Records
) -> pd.DataFrame:
    """`table` with the blanks of each host row filled from its guest row."""

    def same(name: str) -> npt.NDArray[np.bool_]:
        codes = tables.ids(table[name].iloc[np.concatenate([hosts, guests])]).reshape(2, -1)
        return np.asarray((codes[0] == codes[1]) | (codes < 0).any(axis=0))

    kind = "arguments" if "proposition" in table else "propositions"
    filled = {}
    for name in table.columns.difference(_KEPT[kind]):
        column = table[name].array
        own, given = column.take(hosts), column.take(guests)
        fill = own.isna() & ~given.isna()
        differ = np.asarray(pd.array(own != given, dtype="boolean").fillna(False)) & ~own.isna() & ~given.isna()
        if name in schema.WORD_INDEXES[kind]:
            fill &= same_tokens
        elif name in _DEPENDENT[kind]:
            fill &= same(_DEPENDENT[kind][name])
        elif name == "pointer":
            differ &= same("treebank")
        elif name == "roleset":  # ids change between releases of the frames, so one layer's is not put in another's
            unchosen = fill & table["lemma"].notna().to_numpy()[hosts]
            fill, differ = fill & ~unchosen, differ | unchosen
        if code := _disagreement(name, name in schema.TABLES[kind]):
            _report(table, name, code, hosts[differ], guests[differ], records)
        if fill.any():
            filled[name] = tables.assign(column, hosts[fill], given[fill])
    layers = tables.map_labels(
        table["layers"].iloc[hosts], lambda own: "+".join(dict.fromkeys([*own.split("+"), layer]))
    )
    return table.assign(**filled, layers=tables.assign(table["layers"], hosts, layers))


def report_alone(rows: pd.DataFrame, kind: str, records: Records) -> None:
    """A finding for each predicate or argument that found no partner."""
    names = ["lemma", "predicate"] if kind == "predicate" else ["propbank", "pointer", "text"]
    for row in tables.rows(rows[[*names, "file", "line"]]):
        what = " ".join(str(row[name]) for name in names if name in row)
        message = f"the {kind} {what} has no partner in the other layers, and stands on its own"
        records.report(f"{kind}-unmatched", row.get("file"), row.get("line"), " ".join(message.split()))

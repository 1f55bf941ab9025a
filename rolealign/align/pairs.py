"""Joining the layers one by one: which records of different layers are one proposition, and one argument.

Of a pair, the `incoming` record belongs to the layer that is being joined, and the `kept` one to those joined before.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Literal

import numpy as np
import pandas as pd

from rolealign import progress
from rolealign.align import arguments as argument_rules
from rolealign.align import predicates
from rolealign.align.arguments import Argument, Evidence
from rolealign.align.layering import Slot
from rolealign.formats.records import Records
from rolealign.graph import schema, tables
from rolealign.graph.layers import Pairing
from rolealign.graph.tables import Ids, Mask

_BATCH = 50_000
_EDGES: tuple[Literal["left", "right"], ...] = ("left", "right")
#: What a record that has found a partner adds to it, for the layers that are joined later.
_EVIDENCE = {
    "propositions": ("lemma", "roleset", "word", "treebank", "pos"),
    "arguments": ("propbank", "pointer", "treebank", "span", "head_word", "parts", "text", "head"),
}
#: The columns in which two arguments on words are equal, from the surest to the least sure. A label only decides
#: among arguments that are in the very same place.
_SAME_WORDS = (("span", "head_word", "propbank"), ("span",), ("head_word",))


def _completed(table: pd.DataFrame, kind: str, pairs: pd.DataFrame, same_tokens: Mask) -> pd.DataFrame:
    """`table` with the blanks of each `kept` row filled from its `incoming` row."""
    kept_rows, incoming_rows = pairs["kept"].to_numpy(), pairs["incoming"].to_numpy()
    columns = {}
    for name in _EVIDENCE[kind]:
        blank = tables.missing(table[name])
        fill = blank[kept_rows] & ~blank[incoming_rows]
        if name in schema.WORD_INDEXES[kind]:
            fill &= same_tokens
        elif name == "roleset":
            fill &= tables.missing(table["lemma"])[kept_rows]
        if fill.any():
            rows = np.arange(len(table))
            rows[kept_rows[fill]] = incoming_rows[fill]
            columns[name] = tables.take(table[name].array, rows)
    return tables.with_columns(table, columns)


def _known_pairs(shown: Ids, base: Ids, rows: Ids) -> pd.DataFrame:
    """Pairs of `kept` and `incoming` that a finished graph has shown as one row."""
    kept_of = np.full(shown.max(initial=0) + 1, -1)
    kept_of[shown[base]] = base
    kept_rows = kept_of[shown[rows]]
    return pd.DataFrame({"kept": kept_rows[kept_rows >= 0], "incoming": rows[kept_rows >= 0]})


def _first_with_first(kept: Ids, incoming: Ids) -> tuple[Ids, Ids]:
    """Places in the two arrays that have the same key, paired in order, for the keys that both have equally often."""
    kept_order, incoming_order = np.argsort(kept, kind="stable"), np.argsort(incoming, kind="stable")
    kept, incoming = kept[kept_order], incoming[incoming_order]
    (start, end), (kept_start, kept_end) = (
        [np.searchsorted(side, incoming, edge) for edge in _EDGES] for side in (incoming, kept)
    )
    even = np.flatnonzero(end - start == kept_end - kept_start)
    return kept_order[kept_start[even] + even - start[even]], incoming_order[even]


class Joiner:
    """After `run`, `proposition_into` and `argument_into` give the record that stands for each record.

    `propositions` and `arguments` are working copies with only what pairing needs. Unless `by_label`, no label counts
    as evidence.
    """

    def __init__(
        self,
        propositions: pd.DataFrame,
        arguments: pd.DataFrame,
        place: Ids,
        records: Records | None,
        *,
        by_label: bool = True,
    ) -> None:
        self.propositions = tables.select(
            propositions, ["sentence_id", "predicate", *_EVIDENCE["propositions"], "file", "line"]
        )
        self.arguments = tables.select(
            arguments, ["position", *_EVIDENCE["arguments"], schema.LOST_PLACE, "file", "line"]
        )
        self._by_label = by_label
        self.proposition_into, self.argument_into = np.arange(len(propositions)), np.arange(len(arguments))
        self.owner = tables.ids(arguments["proposition"]).copy()
        #: False for the arguments that an enriching layer loses; its slot loses the propositions.
        self.retained = np.ones(len(arguments), dtype=bool)
        self._place, self._records = place, records
        self._nombank = ~tables.missing(propositions["inventory"])
        self._propbank = tables.among(propositions["pos"], ["verb"]) | ~tables.missing(propositions["frame_file"])

    def run(self, slots: Sequence[Slot], unchanged: int, shown: dict[str, Ids]) -> None:
        """The first `unchanged` layers pair as they did in a finished graph, where they filled the rows `shown`."""
        base = tables.NO_ROWS
        for number, slot in enumerate(progress.counted(slots, "Joining layers")):
            if len(base) and number < unchanged:
                arguments = (self._arguments_of(side) for side in (base, slot.rows))
                self._merge(
                    _known_pairs(shown["propositions"], base, slot.rows), _known_pairs(shown["arguments"], *arguments)
                )
            elif len(base) and len(slot.rows):
                self._join(slot, base)
            self.owner = self.proposition_into[self.owner]
            base = np.concatenate([base, slot.rows[self.proposition_into[slot.rows] == slot.rows]])

    def _comparable(self, base: Ids, rows: Ids) -> list[tuple[Ids, Ids]]:
        """Which propositions may pair with which. NomBank's are never PropBank's, though their ids look alike."""
        if not self._nombank.any():
            return [(base, rows)]
        nombank, propbank = self._nombank, self._propbank & ~self._nombank
        sides = [
            (base[~propbank[base]], rows[nombank[rows]]),
            (base[~nombank[base]], rows[propbank[rows]]),
            (base, rows[~nombank[rows] & ~propbank[rows]]),
        ]
        return [
            (kept_rows, incoming_rows) for kept_rows, incoming_rows in sides if len(kept_rows) and len(incoming_rows)
        ]

    def _described(self, rows: Ids) -> dict[int, list[Argument]]:
        """The arguments `rows`, by their proposition."""
        arguments = self.arguments.iloc[rows]
        above = self.propositions.iloc[self.owner[rows]]
        names = ("propbank", "pointer", "treebank", "position", "span", "head_word", "parts", "text", "head")
        columns = [*(arguments[name] for name in (*names, schema.LOST_PLACE)), above["predicate"], above["sentence_id"]]
        found = defaultdict(list)
        for owner, *values in zip(self.owner[rows].tolist(), rows.tolist(), *map(tables.values, columns), strict=True):
            found[owner].append(Argument(*values))
        return found

    def _arguments_of(self, propositions: Ids) -> Ids:
        wanted = np.zeros(len(self.propositions), dtype=bool)
        wanted[propositions] = True
        return np.flatnonzero(wanted[self.owner] & self.retained & (self.argument_into == np.arange(len(self.owner))))

    def _pair_propositions(
        self, rules: Pairing, evidence: Evidence, base: Ids, rows: Ids
    ) -> tuple[pd.DataFrame, dict[int, list[int]]]:
        """Pairs of `kept` and `incoming`, and for each kept one of a gapped predicate all its propositions."""
        described = predicates.describe(self.propositions, self._place)
        base = base[np.isin(self._place[base], self._place[rows])]
        (kept_rows, kept_site), (incoming_rows, incoming_site) = (
            predicates.sites(described.iloc[side]) for side in (base, rows)
        )
        partner = incoming_site.map(predicates.match(kept_rows, incoming_rows, rules)).dropna().astype(int)
        pairs = pd.merge(
            partner.rename("site").rename_axis("incoming").reset_index(),
            kept_site.rename("site").rename_axis("kept").reset_index(),
        )
        gapped = pairs["site"].duplicated(keep=False)
        if not gapped.any():
            return pairs[["kept", "incoming"]], {}
        arguments = self._described(self._arguments_of(pairs.loc[gapped, ["kept", "incoming"]].to_numpy().ravel()))
        chosen, siblings = [], {}
        for _, group in pairs[gapped].groupby("site"):
            options = list(zip(group["kept"].tolist(), group["incoming"].tolist(), strict=True))
            options.sort(key=lambda pair: -argument_rules.overlap(arguments[pair[0]], arguments[pair[1]], evidence))
            while options:
                chosen.append(best := options[0])
                siblings[best[0]] = [kept for kept in group["kept"].unique().tolist() if kept != best[0]]
                options = [pair for pair in options if pair[0] != best[0] and pair[1] != best[1]]
        simple = pairs.loc[~gapped, ["kept", "incoming"]]
        return pd.concat([simple, pd.DataFrame(chosen, columns=simple.columns, dtype=int)]), siblings

    def _equal_in(
        self, columns: Sequence[str], kept_rows: pd.DataFrame, incoming_rows: pd.DataFrame, *, pointers: bool
    ) -> pd.DataFrame:
        """The pairs that alone in their propositions have the same words, and perhaps label, in one sentence.

        They are either those in which both have `pointers`, or all the others.
        """
        sentence = tables.ids(self.propositions["sentence_id"])[self.owner]
        values = {name: tables.ids(self.arguments[name]) for name in columns}
        has_words = np.logical_or.reduce([codes >= 0 for name, codes in values.items() if name != "propbank"])
        sides = []
        for name, side in (("kept", kept_rows), ("incoming", incoming_rows)):
            side = side[has_words[side[name]]]
            rows = side[name].to_numpy()
            keys = {"owner": side["owner"].to_numpy(), "sentence": sentence[rows]}
            keys |= {column: codes[rows] for column, codes in values.items()}
            sides.append(pd.DataFrame(keys).assign(**{name: rows}))
        key, _ = tables.groups(pd.concat([side[list(keys)] for side in sides]), list(keys))
        kept_key, incoming_key = np.split(key, [len(sides[0])])
        is_single = [np.bincount(each, minlength=len(key)) == 1 for each in (kept_key, incoming_key)]
        paired = np.flatnonzero((is_single[0] & is_single[1])[incoming_key])
        kept = sides[0]["kept"].to_numpy()[tables.renumbering(kept_key, len(key))[incoming_key[paired]]]
        incoming = sides[1]["incoming"].to_numpy()[paired]
        has_pointer = ~tables.missing(self.arguments["pointer"])
        wanted = (has_pointer[kept] & has_pointer[incoming]) == pointers
        return pd.DataFrame({"kept": kept[wanted], "incoming": incoming[wanted]})

    def _same_order(self, kept_rows: pd.DataFrame, incoming_rows: pd.DataFrame) -> pd.DataFrame:
        """Bare pointers and bare spans have only their labels in common, so those pair, first with first."""
        pointing = ~tables.missing(self.arguments["pointer"])
        worded = ~tables.missing(self.arguments["span"]) | ~tables.missing(self.arguments["head_word"])
        position, count = tables.ids(self.arguments["position"]), len(self.propositions)
        sides, kinds = [], []
        for name, side in (("kept", kept_rows), ("incoming", incoming_rows)):
            rows, owner = side[name].to_numpy(), side["owner"].to_numpy()
            kinds.append([np.bincount(owner[has[rows]], minlength=count) > 0 for has in (pointing, worded)])
            sides.append(side[[name, "owner", "propbank"]].iloc[np.argsort(position[rows], kind="stable")])
        (kept_pointers, kept_words), (incoming_pointers, incoming_words) = kinds
        apart = (kept_pointers != incoming_pointers) & (kept_words != incoming_words) & (kept_pointers != kept_words)
        kept_rows, incoming_rows = (side[apart[side["owner"]] & (side["propbank"] >= 0)] for side in sides)
        labels = len(self.arguments["propbank"].cat.categories)
        kept_places, incoming_places = _first_with_first(
            *((side["owner"] * labels + side["propbank"]).to_numpy() for side in (kept_rows, incoming_rows))
        )
        return pd.DataFrame(
            {
                "kept": kept_rows["kept"].to_numpy()[kept_places],
                "incoming": incoming_rows["incoming"].to_numpy()[incoming_places],
            }
        )

    def _pair_arguments(self, pairs: pd.DataFrame, siblings: dict[int, list[int]], evidence: Evidence) -> pd.DataFrame:
        """Pairs of `kept` and `incoming` arguments: those equal in pointer and label at once, then the rest."""
        kept_of = np.arange(len(self.propositions))
        kept_of[pairs["incoming"]] = pairs["kept"]
        keys = {name: tables.ids(self.arguments[name]).astype(np.int32) for name in ("pointer", "propbank")}
        kept_rows, incoming_rows = (
            pd.DataFrame({side: rows, "owner": kept_of[self.owner[rows]], **{n: key[rows] for n, key in keys.items()}})
            for side in ("kept", "incoming")
            for rows in [self._arguments_of(pairs[side].to_numpy())]
        )
        pointing = [side[side["pointer"] >= 0].drop_duplicates(["owner", *keys]) for side in (kept_rows, incoming_rows)]
        found = [pointing[0].merge(pointing[1])]
        incoming_rows = incoming_rows[~incoming_rows["incoming"].isin(found[0]["incoming"])]
        if siblings:  # what is left may be an argument of another proposition of the same predicate
            others = pd.DataFrame(
                [(owner, each) for owner, group in siblings.items() for each in group], columns=["owner", "sibling"]
            )
            rows = self._arguments_of(others["sibling"].to_numpy(dtype=int))
            elsewhere = pd.DataFrame(
                {"kept": rows, "sibling": self.owner[rows], **{n: k[rows] for n, k in keys.items()}}
            )
            found.append(
                pd.merge(pd.merge(others, elsewhere), incoming_rows).drop_duplicates("incoming").drop_duplicates("kept")
            )
            incoming_rows = incoming_rows[~incoming_rows["incoming"].isin(found[1]["incoming"])]
        kept_rows = kept_rows[~kept_rows["kept"].isin(found[0]["kept"])]
        steps = [partial(self._equal_in, columns, pointers=False) for columns in _SAME_WORDS]
        if evidence.labels:
            steps += [partial(self._equal_in, ("head_word", "propbank"), pointers=True), partial(self._same_order)]
        for step in steps:
            if len(kept_rows) and len(incoming_rows):
                found.append(step(kept_rows, incoming_rows))
                kept_rows, incoming_rows = (
                    kept_rows[~kept_rows["kept"].isin(found[-1]["kept"])],
                    incoming_rows[~incoming_rows["incoming"].isin(found[-1]["incoming"])],
                )
        incoming_rows = incoming_rows[incoming_rows["owner"].isin(kept_rows["owner"])]
        owners = incoming_rows["owner"].unique()
        for start in range(0, len(owners), _BATCH):
            batch = owners[start : start + _BATCH]
            free = self._described(kept_rows.loc[kept_rows["owner"].isin(batch), "kept"].to_numpy())
            waiting = self._described(incoming_rows.loc[incoming_rows["owner"].isin(batch), "incoming"].to_numpy())
            matched = [
                pair
                for owner, group in waiting.items()
                for pair in argument_rules.match(free[kept_of[owner]], group, evidence)
            ]
            found.append(pd.DataFrame(matched, columns=["kept", "incoming"], dtype=int))
        return pd.concat([part[["kept", "incoming"]] for part in found]).astype(int)

    def _merge(self, propositions: pd.DataFrame, arguments: pd.DataFrame) -> None:
        kept_rows, incoming_rows = propositions["kept"].to_numpy(), propositions["incoming"].to_numpy()
        kept_arguments, incoming_arguments = arguments["kept"].to_numpy(), arguments["incoming"].to_numpy()
        sentence_of = tables.ids(self.propositions["sentence_id"])
        same_tokens = sentence_of[self.owner[kept_arguments]] == sentence_of[self.owner[incoming_arguments]]
        self.arguments = _completed(self.arguments, "arguments", arguments, same_tokens)
        same_tokens = sentence_of[kept_rows] == sentence_of[incoming_rows]
        self.propositions = _completed(self.propositions, "propositions", propositions, same_tokens)
        self.argument_into[incoming_arguments], self.proposition_into[incoming_rows] = kept_arguments, kept_rows
        moved = self._arguments_of(incoming_rows[~same_tokens])  # their word indexes count another sentence's tokens
        blanks = {name: dict.fromkeys(moved.tolist()) for name in schema.WORD_INDEXES["arguments"]}
        self.arguments = tables.put(self.arguments, blanks)

    def _report_alone(self, kind: str, rows: Ids, rules: Pairing) -> None:
        if self._records is None or not len(rows):
            return
        table, names = (
            (self.propositions, ["lemma", "predicate"])
            if kind == "predicate"
            else (self.arguments, ["propbank", "pointer", "text"])
        )
        fate = "was left out" if rules.enriching else "stands on its own"
        for row in tables.rows(table[[*names, "file", "line"]].iloc[rows]):
            what = " ".join(str(row[name]) for name in names if name in row)
            message = f"the {kind} {what} has no partner in the other layers, and {fate}"
            self._records.report(f"{kind}-unmatched", row.get("file"), row.get("line"), " ".join(message.split()))

    def _join(self, slot: Slot, base: Ids) -> None:
        rules, rows = slot.layer.pairing, slot.rows
        evidence = Evidence(self._by_label, heads_only=not (slot.layer.spans or rules.standoff))
        expected = np.full(len(self.propositions), rules.standoff or rules.enriching)
        for kept_rows, incoming_rows in self._comparable(base, rows):
            pairs, siblings = self._pair_propositions(rules, evidence, kept_rows, incoming_rows)
            self._merge(pairs, self._pair_arguments(pairs, siblings if rules.across_gaps else {}, evidence))
            expected[incoming_rows] |= np.isin(self._place[incoming_rows], self._place[kept_rows])
        paired = self.proposition_into[rows] != rows
        alone, partnered = rows[~paired & expected[rows]], rows[paired]
        self._report_alone("predicate", alone, rules)
        self._report_alone(
            "argument", self._arguments_of(np.concatenate([partnered, alone]) if rules.itemised else partnered), rules
        )
        if rules.enriching:
            self.retained[self._arguments_of(rows)] = False
            slot.pieces = [np.setdiff1d(rows, alone)]

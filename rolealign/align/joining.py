"""Joining the layers one by one. The earlier layer's value is kept, and a different one is a finding."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

from rolealign.align import arguments as argument_rules
from rolealign.align import merging, predicates
from rolealign.align.arguments import Argument
from rolealign.formats.documents import ONTONOTES, PENN
from rolealign.formats.records import Records
from rolealign.graph import schema, tables
from rolealign.graph.tables import Ids

ORDER = ("jsonl", "propbank", "spans", "conllup", "up", "conll2009", "conll2008", "semlink", "spr1", "spr2", "table")
#: Layers that annotate another's propositions, so that being alone is worth a finding.
_DEPENDENT = ("semlink", "spr1", "spr2", "table")
_BATCH = 50_000


def _layers(propositions: pd.DataFrame, place: Ids) -> Iterator[tuple[str, Ids]]:
    """The rows of each layer. Files of one kind are one layer unless they annotate the same sentences."""
    settled = propositions["settled"].notna().to_numpy() if "settled" in propositions else np.zeros(len(place), bool)
    yield "", np.flatnonzero(settled)
    file_of = tables.ids(propositions["file"])
    for name in sorted(set(ORDER).intersection(propositions["layers"].cat.categories), key=ORDER.index):
        rows = np.flatnonzero(propositions["layers"].isin([name]).to_numpy() & ~settled)
        places = pd.DataFrame({"file": file_of[rows], "place": place[rows]}).drop_duplicates()
        shared = places[places["place"].duplicated(keep=False)]
        taken: list[set[int]] = []
        rank = np.zeros(file_of.max(initial=0) + 1, dtype=int)
        for file, own in shared.groupby("file")["place"]:
            rank[file] = next((number for number, used in enumerate(taken) if used.isdisjoint(own)), len(taken))
            if rank[file] == len(taken):
                taken.append(set())
            taken[rank[file]].update(own)
        for number in range(max(len(taken), 1)):
            yield name, rows[rank[file_of[rows]] == number]


class Joiner:
    """After `run`, `proposition_into` and `argument_into` give the row that stands for each row."""

    def __init__(
        self, sentences: pd.DataFrame, propositions: pd.DataFrame, arguments: pd.DataFrame, records: Records
    ) -> None:
        self.propositions, self.arguments, self._records = propositions, arguments, records
        self.proposition_into, self.argument_into = np.arange(len(propositions)), np.arange(len(arguments))
        self.owner = tables.ids(arguments["proposition"]).copy()
        # The trees of two treebanks are one place; otherwise each sentence is its own.
        alone = np.where(sentences["treebank"].isin([PENN, ONTONOTES]), -1, sentences.index)
        place, _ = tables.groups(sentences.assign(alone=alone), ["document", "sentence", "alone"])
        self._place = place[tables.ids(propositions["sentence_id"])]

    def run(self) -> None:
        base = np.empty(0, dtype=np.int64)
        for name, rows in _layers(self.propositions, self._place):
            if len(base) and len(rows):
                self._join(name, base, rows)
            base = np.concatenate([base, rows[self.proposition_into[rows] == rows]])

    def _described(self, rows: Ids) -> dict[int, list[Argument]]:
        """The arguments `rows`, by their proposition."""
        own = self.arguments.iloc[rows]
        above = self.propositions.iloc[self.owner[rows]]
        names = ("propbank", "pointer", "treebank", "position", "span", "head_word", "parts", "text", "head")
        columns = [*(own[name] for name in names), above["predicate"], above["sentence_id"]]
        found = defaultdict(list)
        for owner, *values in zip(self.owner[rows].tolist(), rows.tolist(), *map(tables.values, columns), strict=True):
            found[owner].append(Argument(*values))
        return found

    def _arguments_of(self, propositions: Ids) -> Ids:
        wanted = np.zeros(len(self.propositions), dtype=bool)
        wanted[propositions] = True
        return np.flatnonzero(wanted[self.owner] & (self.argument_into == np.arange(len(self.owner))))

    def _pair_propositions(self, name: str, base: Ids, rows: Ids) -> tuple[pd.DataFrame, dict[int, list[int]]]:
        """Pairs of `host` and `guest`, and for each host of a gapped predicate all its propositions."""
        described = predicates.describe(self.propositions, self._place)
        base = base[np.isin(self._place[base], self._place[rows])]
        (hosts, host_site), (guests, guest_site) = (predicates.sites(described.iloc[side]) for side in (base, rows))
        partner = guest_site.map(predicates.match(hosts, guests, check_lemma=name != "spr2")).dropna().astype(int)
        pairs = pd.merge(
            partner.rename("site").rename_axis("guest").reset_index(),
            host_site.rename("site").rename_axis("host").reset_index(),
        )
        gapped = pairs["site"].duplicated(keep=False)
        own = self._described(self._arguments_of(pairs.loc[gapped, ["host", "guest"]].to_numpy().ravel()))
        chosen, siblings = [], {}
        for _, group in pairs[gapped].groupby("site"):
            options = list(zip(group["host"].tolist(), group["guest"].tolist(), strict=True))
            options.sort(key=lambda pair: -argument_rules.overlap(own[pair[0]], own[pair[1]]))
            while options:
                chosen.append(best := options[0])
                siblings[best[0]] = [host for host in group["host"].unique().tolist() if host != best[0]]
                options = [pair for pair in options if pair[0] != best[0] and pair[1] != best[1]]
        simple = pairs.loc[~gapped, ["host", "guest"]]
        return pd.concat([simple, pd.DataFrame(chosen, columns=simple.columns, dtype=int)]), siblings

    def _pair_arguments(self, pairs: pd.DataFrame, siblings: dict[int, list[int]]) -> pd.DataFrame:
        """Pairs of `host` and `guest` arguments: those equal in pointer and label at once, then the rest."""
        host_of = np.arange(len(self.propositions))
        host_of[pairs["guest"]] = pairs["host"]
        keys = {name: tables.ids(self.arguments[name]).astype(np.int32) for name in ("pointer", "propbank")}
        hosts, guests = (
            pd.DataFrame({side: rows, "owner": host_of[self.owner[rows]], **{n: key[rows] for n, key in keys.items()}})
            for side in ("host", "guest")
            for rows in [self._arguments_of(pairs[side].to_numpy())]
        )
        found = [pd.merge(*(side[side["pointer"] >= 0].drop_duplicates(["owner", *keys]) for side in (hosts, guests)))]
        guests = guests[~guests["guest"].isin(found[0]["guest"])]
        if siblings:  # what is left may be an argument of another proposition of the same predicate
            others = pd.DataFrame([(h, s) for h, own in siblings.items() for s in own], columns=["owner", "sibling"])
            rows = self._arguments_of(others["sibling"].to_numpy(dtype=int))
            theirs = pd.DataFrame({"host": rows, "sibling": self.owner[rows], **{n: k[rows] for n, k in keys.items()}})
            found.append(pd.merge(pd.merge(others, theirs), guests).drop_duplicates("guest").drop_duplicates("host"))
            guests = guests[~guests["guest"].isin(found[1]["guest"])]
        hosts = hosts[~hosts["host"].isin(found[0]["host"])]
        owners = guests["owner"].unique()
        for start in range(0, len(owners), _BATCH):
            batch = owners[start : start + _BATCH]
            free = self._described(hosts.loc[hosts["owner"].isin(batch), "host"].to_numpy())
            waiting = self._described(guests.loc[guests["owner"].isin(batch), "guest"].to_numpy())
            matched = [
                pair for owner, own in waiting.items() for pair in argument_rules.match(free[host_of[owner]], own)
            ]
            found.append(pd.DataFrame(matched, columns=["host", "guest"], dtype=int))
        return pd.concat([part[["host", "guest"]] for part in found]).astype(int)

    def _join(self, name: str, base: Ids, rows: Ids) -> None:
        pairs, siblings = self._pair_propositions(name, base, rows)
        # SPR1.0 has one record for all the propositions of a gapped predicate.
        joined = self._pair_arguments(pairs, siblings if name == "spr1" else {})
        hosts, guests = pairs["host"].to_numpy(), pairs["guest"].to_numpy()
        own, theirs = joined["host"].to_numpy(), joined["guest"].to_numpy()
        sentence_of = tables.ids(self.propositions["sentence_id"])
        same_tokens = sentence_of[self.owner[own]] == sentence_of[self.owner[theirs]]
        self.arguments = merging.merge(self.arguments, own, theirs, same_tokens, name, self._records)
        same_tokens = sentence_of[hosts] == sentence_of[guests]
        self.propositions = merging.merge(self.propositions, hosts, guests, same_tokens, name, self._records)
        self.argument_into[theirs], self.proposition_into[guests] = own, hosts

        alone = rows[self.proposition_into[rows] == rows]
        if name not in _DEPENDENT:
            alone = alone[np.isin(self._place[alone], self._place[base])]
        merging.report_alone(self.propositions.iloc[alone], "predicate", self._records)
        lone_arguments = self._arguments_of(guests if name == "semlink" else np.concatenate([guests, alone]))
        merging.report_alone(self.arguments.iloc[lone_arguments], "argument", self._records)
        moved = self._arguments_of(guests[~same_tokens])  # their word indexes count another sentence's tokens
        self.arguments = tables.put(
            self.arguments, {n: dict.fromkeys(moved.tolist()) for n in schema.WORD_INDEXES["arguments"]}
        )
        self.owner = self.proposition_into[self.owner]

"""Which predicate of one layer is which predicate of another.

Two layers that mark the same word mark the same predicate. A layer that only points at the text of others may point
amiss, so it must have the same lemma too.
"""

from itertools import combinations

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.formats.conll_roles import WORDS
from rolealign.graph import tables
from rolealign.graph.layers import Pairing

#: With more tokens of one lemma in a sentence, and unequal numbers in the two layers, none is paired.
_MOST_CHOICES = 12


def describe(propositions: pd.DataFrame, place: tables.Ids) -> pd.DataFrame:
    """The integers by which predicates are compared, with -1 for what is unknown."""
    count = len(propositions)

    def stem(name: str) -> str:
        return name.lower().partition("_")[0]

    stems = tables.map_labels(propositions["roleset"], lambda roleset: stem(labels.roleset_lemma(roleset)))
    both = tables.stack(
        [pd.DataFrame({"name": stems}), pd.DataFrame({"name": tables.map_labels(propositions["lemma"], stem)})]
    )
    codes = tables.ids(both["name"])
    columns = {name: tables.ids(propositions[name]) for name in ("sentence_id", "predicate", "word", "treebank")}
    return pd.DataFrame(
        {
            **columns,
            "place": place,
            "stem": np.where(codes[:count] < 0, codes[count:], codes[:count]),
            "lemma": codes[count:],
            "verbal": propositions["pos"].isin(["verb"]).to_numpy(),
            "nominal": propositions["pos"].isin(["noun", "adjective"]).to_numpy(),
            "in_words": propositions["treebank"].isin([WORDS]).to_numpy(),
        }
    ).astype(dict.fromkeys([*columns, "place", "stem", "lemma"], np.int32))


def sites(rows: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    """One row for each predicate token, and each row's token: gapped propositions share theirs."""
    keys = rows.assign(alone=np.where(rows["predicate"] < 0, rows.index, -1))
    group, first = tables.groups(keys, ["place", "treebank", "predicate", "stem", "alone"])
    return rows.iloc[first].rename_axis("id").reset_index(), pd.Series(rows.index[first][group], index=rows.index)


def _candidates(kept: pd.DataFrame, incoming: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    kept, incoming = (
        side[np.logical_and.reduce([side[key].to_numpy() >= 0 for key in keys])] for side in (kept, incoming)
    )
    return kept.merge(incoming, on=keys, suffixes=("", "_incoming"))


def _same_verb(pairs: pd.DataFrame) -> pd.Series:
    unknown = (pairs["stem"] < 0) | (pairs["stem_incoming"] < 0)
    return (
        unknown
        | (pairs["stem"] == pairs["stem_incoming"])
        | ((pairs["lemma"] == pairs["lemma_incoming"]) & (pairs["lemma"] >= 0))
    )


def _nearest(kept: list[int], incoming: list[int]) -> list[tuple[int, int]]:
    """The pairing, in order, that moves the tokens least."""
    count = min(len(kept), len(incoming))
    if max(len(kept), len(incoming)) > _MOST_CHOICES or min(*kept, *incoming) < 0:
        return []
    options = (
        list(zip(left, right, strict=True))
        for left in combinations(range(len(kept)), count)
        for right in combinations(range(len(incoming)), count)
    )
    return min(options, key=lambda pairs: sum(abs(kept[i] - incoming[j]) for i, j in pairs))


def _in_order(kept: pd.DataFrame, incoming: pd.DataFrame) -> pd.DataFrame:
    """Tokens of one lemma in one sentence, first with first and second with second."""
    keys = ["place", "stem"]
    for kind, other in (("verbal", "nominal"), ("nominal", "verbal")):  # a layer of verbs has no *offer* as a noun
        kept, incoming = (
            kept[~(kept[other] & bool(incoming[kind].all()))],
            incoming[~(incoming[other] & bool(kept[kind].all()))],
        )
    kept, incoming = (side.sort_values([*keys, "predicate"], kind="stable") for side in (kept, incoming))
    kept, incoming = (
        side.assign(rank=(grouped := side.groupby(keys)["id"]).cumcount(), count=grouped.transform("size"))
        for side in (kept, incoming)
    )
    pairs = _candidates(kept, incoming, keys)
    even = pairs["count"] == pairs["count_incoming"]
    chosen = (even & (pairs["rank"] == pairs["rank_incoming"])).to_numpy().copy()
    for _, group in pairs[~even].groupby(keys):
        left, right = (sorted(group.drop_duplicates(f"id{side}")[f"predicate{side}"]) for side in ("", "_incoming"))
        for i, j in _nearest(left, right):
            chosen[group.index[(group["rank"] == i) & (group["rank_incoming"] == j)]] = True
    pairs = pairs[chosen]
    here, there = pairs["predicate"], pairs["predicate_incoming"]
    # Traces and split hyphens move a token by a few places; further than this, it is another token of the lemma.
    near = (here - there).abs() <= 5 + np.maximum(here, there) / 2
    same_count = (pairs["treebank"] == pairs["treebank_incoming"]) | (pairs["treebank_incoming"] < 0)
    same_words = (pairs["sentence_id"] == pairs["sentence_id_incoming"]) & (pairs[["word", "word_incoming"]] >= 0).all(
        axis=1
    )
    # A skeleton is its tree without the traces, however many they are.
    traces = np.where(pairs["in_words_incoming"], here - there, there - here) >= 0
    near |= (
        even[pairs.index]
        & (pairs["in_words"] != pairs["in_words_incoming"])
        & (pairs["sentence_id"] == pairs["sentence_id_incoming"])
        & traces
    )
    return pairs[(there < 0) | (near & ~same_count & ~same_words)]


def match(kept: pd.DataFrame, incoming: pd.DataFrame, rules: Pairing) -> pd.Series:
    """For each predicate token of the `incoming` layer that has a partner among the `kept`, its id; one to one."""
    found = []
    for step in ("word", "position", "order"):
        if step == "word":
            pairs = _candidates(kept, incoming, ["sentence_id", "word"])
            has_own_words = pairs["in_words_incoming"] & (not rules.standoff)
            pairs = pairs[_same_verb(pairs) | has_own_words | (not rules.by_lemma)]
        elif step == "position":
            pairs = _candidates(kept, incoming, ["place", "predicate"])
            same = (pairs["treebank"] == pairs["treebank_incoming"]) & ~pairs["in_words"]
            pairs = pairs[_same_verb(pairs) & (same | (pairs["treebank_incoming"] < 0))]
        else:
            pairs = _in_order(kept, incoming)
        pairs = pairs[["id", "id_incoming"]].drop_duplicates("id").drop_duplicates("id_incoming")
        kept, incoming = kept[~kept["id"].isin(pairs["id"])], incoming[~incoming["id"].isin(pairs["id_incoming"])]
        found.append(pairs)
        if kept.empty or incoming.empty:
            break
    return pd.concat(found).set_index("id_incoming")["id"]

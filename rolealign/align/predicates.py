"""Which predicate of one layer is which predicate of another.

Two layers that mark the same word mark the same predicate. A layer that only points at the text of others may point
amiss, so it must have the same lemma too.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.formats.conll_roles import WORDS
from rolealign.graph import tables
from rolealign.graph.layers import Pairing
from rolealign.graph.tables import Ids, Mask

#: With more tokens of one lemma in a sentence, and unequal numbers in the two layers, none is paired.
_MOST_CHOICES = 12


class Pairs(NamedTuple):
    """Records of the layers that are joined already, and beside each its partner in the layer that comes in."""

    kept: Ids
    incoming: Ids

    @classmethod
    def of(cls, pairs: Sequence[tuple[int, int]]) -> "Pairs":
        return cls(*np.array(pairs, dtype=np.int64).reshape(-1, 2).T)

    @classmethod
    def together(cls, parts: Iterable["Pairs"]) -> "Pairs":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def only(self, chosen: Mask | Ids) -> "Pairs":
        return Pairs(self.kept[chosen], self.incoming[chosen])

    def without_repeats(self, side: Ids) -> "Pairs":
        """The first pair of each record on one `side`."""
        return self.only(tables.groups_of([side])[1])


def shared_keys(columns: Iterable[Ids], kept: Ids, incoming: Ids) -> tuple[Ids, Ids]:
    """A number for each record of the two sides, which is the same for those that are equal in all `columns`."""
    both = np.append(kept, incoming)
    key, _ = tables.groups_of([column[both] for column in columns])
    return key[: len(kept)], key[len(kept) :]


def first_with_first(kept: Ids, incoming: Ids, kept_key: Ids, incoming_key: Ids) -> Pairs:
    """The records that have the same key, paired in order, for the keys that both sides have equally often."""
    size = len(kept) + len(incoming)
    is_even = np.bincount(kept_key, minlength=size) == np.bincount(incoming_key, minlength=size)

    def by_key(rows: Ids, key: Ids) -> Ids:
        order = np.argsort(key, kind="stable")
        return np.asarray(rows[order[is_even[key[order]]]])

    return Pairs(by_key(kept, kept_key), by_key(incoming, incoming_key))


def _stem(name: str) -> str:
    return name.lower().partition("_")[0]


class Predicates:
    """The integers by which the predicates of all records are compared, with -1 for what is unknown."""

    def __init__(self, propositions: pd.DataFrame, place: Ids) -> None:
        self.place = place
        self.sentence = tables.ids(propositions["sentence_id"])
        self.position = tables.ids(propositions["predicate"])
        self.word = tables.ids(propositions["word"])
        self.treebank = tables.ids(propositions["treebank"])
        self.in_words = tables.among(propositions["treebank"], [WORDS])
        self.verbal = tables.among(propositions["pos"], ["verb"])
        self.nominal = tables.among(propositions["pos"], ["noun", "adjective"])
        of_rolesets = tables.map_labels(propositions["roleset"], lambda roleset: _stem(labels.roleset_lemma(roleset)))
        of_lemmas = tables.map_labels(propositions["lemma"], _stem)
        stem, self.lemma = tables.ids(tables.concatenate([of_rolesets, of_lemmas])).reshape(2, -1)
        self.stem = np.where(stem < 0, self.lemma, stem)

    def sites(self, rows: Ids) -> Ids:
        """For each of `rows`, the first of them on the same predicate token: gapped propositions share theirs."""
        alone = np.where(self.position[rows] < 0, rows, -1)
        keys = [column[rows] for column in (self.place, self.treebank, self.position, self.stem)]
        group, first = tables.groups_of([*keys, alone])
        return rows[first][group]

    def same_verb(self, pairs: Pairs) -> Mask:
        kept, incoming = pairs
        unknown = (self.stem[kept] < 0) | (self.stem[incoming] < 0)
        same_lemma = (self.lemma[kept] == self.lemma[incoming]) & (self.lemma[kept] >= 0)
        return np.asarray(unknown | (self.stem[kept] == self.stem[incoming]) | same_lemma)


def _candidates(where: Ids, number: Ids, kept: Ids, incoming: Ids) -> Pairs:
    """All pairs that have the same known `number` in the same sentence or place."""
    kept = kept[number[kept] >= 0]
    kept_places, incoming_places = tables.matches(*shared_keys([where, number], kept, incoming))
    return Pairs(kept[kept_places], incoming[incoming_places])


def _by_word(predicates: Predicates, kept: Ids, incoming: Ids, rules: Pairing) -> Pairs:
    pairs = _candidates(predicates.sentence, predicates.word, kept, incoming)
    has_own_words = predicates.in_words[pairs.incoming] & (not rules.standoff)
    return pairs.only(predicates.same_verb(pairs) | has_own_words | (not rules.by_lemma))


def _by_position(predicates: Predicates, kept: Ids, incoming: Ids, _: Pairing) -> Pairs:
    pairs = _candidates(predicates.place, predicates.position, kept, incoming)
    treebank = predicates.treebank[pairs.incoming]
    same_tree = (predicates.treebank[pairs.kept] == treebank) & ~predicates.in_words[pairs.kept]
    return pairs.only(predicates.same_verb(pairs) & (same_tree | (treebank < 0)))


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


def _from_left_to_right(predicates: Predicates, rows: Ids) -> Ids:
    """Those of `rows` that have a lemma, in the order of their tokens."""
    rows = rows[predicates.stem[rows] >= 0]
    return np.asarray(rows[np.argsort(predicates.position[rows], kind="stable")])


def _nearest_pairs(position: Ids, kept: Ids, incoming: Ids, kept_key: Ids, incoming_key: Ids) -> Pairs:
    """The pairs by `_nearest`, for the keys that both sides have, and one more often than the other."""
    size = len(kept) + len(incoming)
    kept_count = np.bincount(kept_key, minlength=size)
    incoming_count = np.bincount(incoming_key, minlength=size)
    is_uneven = (kept_count != incoming_count) & (kept_count > 0) & (incoming_count > 0)
    kept_places = tables.by_key(np.flatnonzero(is_uneven[kept_key]), kept_key.item)
    pairs = []
    for key, places in tables.by_key(np.flatnonzero(is_uneven[incoming_key]), incoming_key.item).items():
        left = kept[kept_places[key]]
        right = incoming[places]
        pairs += [(left[i], right[j]) for i, j in _nearest(position[left].tolist(), position[right].tolist())]
    return Pairs.of(pairs)


def _in_order(predicates: Predicates, kept: Ids, incoming: Ids, _: Pairing) -> Pairs:
    """Tokens of one lemma in one sentence, first with first and second with second."""
    # A layer of verbs has no *offer* as a noun.
    for kind, other in ((predicates.verbal, predicates.nominal), (predicates.nominal, predicates.verbal)):
        all_kept_of_kind = kind[kept].all()
        kept = kept[~(other[kept] & kind[incoming].all())]
        incoming = incoming[~(other[incoming] & all_kept_of_kind)]
    kept = _from_left_to_right(predicates, kept)
    incoming = _from_left_to_right(predicates, incoming)
    keys = shared_keys([predicates.place, predicates.stem], kept, incoming)
    even = first_with_first(kept, incoming, *keys)
    pairs = Pairs.together([even, _nearest_pairs(predicates.position, kept, incoming, *keys)])
    kept, incoming = pairs

    here = predicates.position[kept]
    there = predicates.position[incoming]
    # Traces and split hyphens move a token by a few places; further than this, it is another token of the lemma.
    near = abs(here - there) <= 5 + np.maximum(here, there) / 2
    same_count = (predicates.treebank[kept] == predicates.treebank[incoming]) | (predicates.treebank[incoming] < 0)
    same_sentence = predicates.sentence[kept] == predicates.sentence[incoming]
    same_words = same_sentence & (predicates.word[kept] >= 0) & (predicates.word[incoming] >= 0)
    # A skeleton is its tree without the traces, however many they are.
    is_even = np.arange(len(kept)) < len(even.kept)
    traces = np.where(predicates.in_words[incoming], here - there, there - here) >= 0
    near |= is_even & (predicates.in_words[kept] != predicates.in_words[incoming]) & same_sentence & traces
    return pairs.only((there < 0) | (near & ~same_count & ~same_words))


def match(predicates: Predicates, kept: Ids, incoming: Ids, rules: Pairing) -> Pairs:
    """Each predicate token of the `incoming` layer that has a partner among the `kept`, with it; one to one."""
    matched = []
    for step in (_by_word, _by_position, _in_order):
        pairs = step(predicates, kept, incoming, rules)
        pairs = pairs.without_repeats(pairs.kept)
        pairs = pairs.without_repeats(pairs.incoming)
        kept = kept[~np.isin(kept, pairs.kept)]
        incoming = incoming[~np.isin(incoming, pairs.incoming)]
        matched.append(pairs)
        if not (len(kept) and len(incoming)):
            break
    return Pairs.together(matched)

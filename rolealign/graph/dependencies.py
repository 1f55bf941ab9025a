"""Many dependency trees as arrays with an entry for each word, so that a question is put to all of them at once."""

from collections.abc import Collection
from functools import cached_property

import numpy as np

from rolealign.graph import schema, tables
from rolealign.graph.languages import Language
from rolealign.graph.spans import MAX_WORDS
from rolealign.graph.tables import Ids, Mask
from rolealign.graph.tokens import Tokens


def _head_id(cell: str) -> int:
    """What is no number lies outside every sentence."""
    return int(cell) if cell.isdecimal() and len(cell) < 9 else MAX_WORDS + 1


class Dependencies:
    """The trees of `tokens`. The last entry of each array belongs to no word, so -1 can stand for "none".

    Attributes:
        attached: Whether the file gives each word a head, which may be the root.
        broken: The sentences whose heads form a cycle or point outside the sentence.
        parsed: The sentences that have heads, and are not `broken`.
        governor: The word above each. It is -1 for a root, and throughout a sentence that is not `parsed`.
    """

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        sentence = tokens.sentence
        head_id = tables.ids(tables.map_values(tokens.column("head"), _head_id, schema.INDEX))
        self.attached: Mask = np.append(head_id >= 0, False)
        governor = np.append(tokens.numbers(sentence, head_id - 1), -1)
        ancestor = governor
        for _ in range(MAX_WORDS.bit_length()):  # each round doubles the distance, so only a cycle never ends
            if (ancestor >= 0).any():
                ancestor = ancestor[ancestor]
        self.broken = self._sentences_with((head_id > tokens.lengths[sentence]) | (ancestor[:-1] >= 0))
        self.parsed = self._sentences_with(head_id >= 0) & ~self.broken
        self.governor: Ids = np.where(np.append(self.parsed[sentence], False), governor, -1)

    def _sentences_with(self, words: Mask) -> Mask:
        return np.bincount(self.tokens.sentence[words], minlength=len(self.tokens.lengths)) > 0

    def related_as(self, *lists: Collection[str]) -> Mask:
        """The words whose relation is in one of the lists, whatever its subtype."""
        return self.tokens.where("deprel", lambda deprel: any(deprel.partition(":")[0] in listed for listed in lists))

    @cached_property
    def _by_governor(self) -> tuple[Ids, Ids]:
        """All dependents with sisters side by side, and where those of each word start among them."""
        dependents = np.flatnonzero(self.governor >= 0)
        dependents = dependents[np.argsort(self.governor[dependents], kind="stable")]
        counts = np.bincount(self.governor[dependents], minlength=len(self.governor))
        return dependents, np.append(0, np.cumsum(counts))

    def children(self, words: Ids) -> tuple[Ids, Ids]:
        """The dependents of all `words`, and for each the place of its governor in `words`."""
        dependents, starts = self._by_governor
        places, owner = tables.ranges(starts[:-1][words], starts[1:][words])
        return dependents[places], owner

    def child(self, chosen: Mask, *, last: bool = False) -> Ids:
        """For each word, its first or last dependent among the `chosen`, or -1."""
        dependents = np.flatnonzero(chosen & (self.governor >= 0))
        if not last:
            dependents = dependents[::-1]
        child = np.full(len(self.governor), -1)
        child[self.governor[dependents]] = dependents  # of several, the one that is assigned last stays
        return child

    def has_child(self, chosen: Mask) -> Mask:
        return self.child(chosen) >= 0

    def summed_upward(self, values: Ids | Mask) -> Ids:
        """For each word, the sum of its value and those of all the words above it."""
        sums = values.astype(np.int64)
        sums[-1] = 0
        ancestor = self.governor
        while (ancestor >= 0).any():
            sums = sums + sums[ancestor]
            ancestor = ancestor[ancestor]
        return sums

    @cached_property
    def depth(self) -> Ids:
        """How many words there are above each."""
        return self.summed_upward(self.governor >= 0)

    @cached_property
    def _size(self) -> Ids:
        """How many words there are in each word's branch."""
        size = np.ones(len(self.governor), dtype=np.int64)
        by_depth = np.argsort(self.depth.astype(np.int16), kind="stable")
        levels = np.split(by_depth, np.cumsum(np.bincount(self.depth))[:-1])
        for level in reversed(levels[1:]):
            np.add.at(size, self.governor[level], size[level])
        return size

    @cached_property
    def _preorder(self) -> Ids:
        """Each word's place in a walk that finishes one branch before it enters the next."""
        dependents, starts = self._by_governor
        roots = np.flatnonzero(self.governor < 0)
        before = np.cumsum(self._size[dependents]) - self._size[dependents]
        after_governor = np.zeros(len(self.governor), dtype=np.int64)
        after_governor[dependents] = 1 + before - before[starts[self.governor[dependents]]]
        after_governor[roots] = np.cumsum(self._size[roots]) - self._size[roots]
        places = self.summed_upward(after_governor)
        places[-1] = len(self.tokens)
        return places

    def dominates(self, words: Ids, others: Ids) -> Mask:
        """Whether each of `others` is its counterpart in `words`, or somewhere below it."""
        distance = self._preorder[others] - self._preorder[words]
        return np.asarray((words >= 0) & (distance >= 0) & (distance < self._size[words]))

    def heads_of(self, words: Ids, phrase: Ids, count: int, preferred: Mask | None = None) -> Ids:
        """The head of each of `count` phrases, whose `words` are given in order. It is -1 for one without words.

        Of the words that are attached outside the phrase, the head is one that is `preferred`, or else the one that
        governs most of it. Punctuation is the head only if nothing else can be.
        """
        width = len(self.governor)
        members = np.sort(phrase * width + self._preorder[words])
        above = phrase * width + self._preorder[self.governor[words]]
        is_top = np.append(members, -1)[np.searchsorted(members, above)] != above
        tops = words[is_top]
        phrase = phrase[is_top]
        branch_start = phrase * width + self._preorder[tops]
        governed = np.searchsorted(members, branch_start + self._size[tops]) - np.searchsorted(members, branch_start)
        criteria = [-tops, self.attached[tops], governed, ~self._punctuation[tops]]
        best_last = np.lexsort(criteria if preferred is None else [*criteria, preferred[is_top]])
        heads = np.full(count, -1)
        heads[phrase[best_last]] = tops[best_last]
        return heads

    @cached_property
    def _punctuation(self) -> Mask:
        return self.related_as(["punct"])


class Relations(Dependencies):
    """Dependency trees, with the language that says what their relations and tags mean."""

    def __init__(self, tokens: Tokens, language: Language) -> None:
        super().__init__(tokens)
        self.language = language

    def attached_as(self, *kinds: str) -> Mask:
        """The words whose relation is of one of these kinds, which are keys of the language's `relations`."""
        return self.related_as(*(self.language.relations[kind] for kind in kinds))

    def tagged(self, kind: str) -> Mask:
        return self.tokens.among("xpos", self.language.tags[kind])

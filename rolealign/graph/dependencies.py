"""The dependency tree of a sentence, as the graph keeps it: CoNLL-U lines."""

from bisect import bisect_left
from collections.abc import Container, Iterable
from functools import cached_property

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)


class Dependencies:
    """The words of a CoNLL-U sentence, indexed from 0. The head of a root, or of a word without one, is -1."""

    def __init__(self, conllu: str) -> None:
        lines = (line.split("\t") for line in conllu.split("\n") if not line.startswith("#"))
        self.tokens = [cells for cells in lines if cells[ID].isdecimal()]

    @cached_property
    def heads(self) -> list[int] | None:
        """None if no word has a head, or if the heads form a cycle or point outside the sentence."""
        count = len(self.tokens)
        given = [token[HEAD] for token in self.tokens if token[HEAD] != "_"]
        if not given or not all(head.isdecimal() and len(head) < 9 for head in given):
            return None
        heads = [-1 if token[HEAD] == "_" else int(token[HEAD]) - 1 for token in self.tokens]
        rooted = {-1}
        for word in range(count):
            path = set()
            while word not in rooted:
                if word in path or word >= count:
                    return None
                path.add(word)
                word = heads[word]
            rooted |= path
        return heads

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.tokens]
        for word, head in enumerate(self.heads or ()):
            if head >= 0:
                children[head].append(word)
        return children

    @cached_property
    def _preorder(self) -> tuple[list[int], list[int]]:
        """Each word's place in a walk that finishes one branch before the next, and the size of its branch."""
        order, waiting = [], [word for word in range(len(self.tokens)) if self.governor(word) < 0]
        while waiting:
            order.append(word := waiting.pop())
            waiting += self.children[word]
        place, size = [0] * len(order), [1] * (len(order) + 1)
        for number, word in reversed(list(enumerate(order))):
            place[word] = number
            size[self.governor(word)] += size[word]
        return place, size

    def is_attached(self, word: int) -> bool:
        """Whether the file gives the word a head, which may be the root."""
        return self.tokens[word][HEAD] != "_"

    def governor(self, word: int) -> int:
        return self.heads[word] if self.heads else -1

    def relation(self, word: int) -> str:
        """The word's relation without its subtype."""
        return self.tokens[word][DEPREL].partition(":")[0]

    def dominates(self, word: int, other: int) -> bool:
        """Whether `other` is `word` or somewhere below it."""
        place, size = self._preorder
        return place[word] <= place[other] < place[word] + size[word]

    def subtree(self, word: int, without: Container[int] = ()) -> set[int]:
        """`word` and the words below it, less the branches that start at a word of `without`."""
        words, children = [word], self.children
        for member in words:
            for child in children[member]:
                if child not in without:
                    words.append(child)
        return set(words)

    def head_of(self, span: Iterable[int]) -> int:
        """The word that governs most of `span`, among those attached outside it."""
        words = set(span)
        tops = sorted(word for word in words if self.governor(word) not in words)
        if len(tops) == 1:
            return tops[0]
        place, size = self._preorder
        places = sorted(place[word] for word in words)

        def weight(top: int) -> tuple[bool, int, bool]:
            governed = bisect_left(places, place[top] + size[top]) - bisect_left(places, place[top])
            return self.relation(top) != "punct", governed, self.is_attached(top)

        return max(tops, key=weight)

"""The constituency tree of a sentence, as the graph keeps it: Penn Treebank brackets. Users get `nltk.Tree`s."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from rolealign.graph.spans import MAX_WORDS

MAX_DEPTH = 200
_LEAF = re.compile(r"\(\s*([^\s()]+)\s+([^\s()]+)\s*\)")
#: An opening bracket with its label; for a terminal also its form, and all the brackets that close after it.
_OPENING = re.compile(r"\(\s*([^\s()]*)\s*([^\s()]*)([\s)]*)")
_INNER = re.compile(r"\( *[^\s()]*")
_DEPTH_CHANGE = {"(": 1, ")": -1, "\n": 0}
WRAPPERS = ("", "TOP", "ROOT", "S1")
TRACE = "-NONE-"


def checked_words(brackets: str) -> list[str]:
    """The words of a tree, without traces. Raises ValueError for brackets that are no tree, or past the limits."""
    pieces = _LEAF.split(brackets.replace("\n", " "))
    leaves = list(zip(pieces[1::3], pieces[2::3], strict=True))
    shape = _INNER.sub("(", "\n".join(pieces[::3])).replace(" ", "").replace("\t", "")
    if shape.count("(") != shape.count(")"):
        raise ValueError("its brackets do not balance; add or remove one")
    if not leaves or "()" in shape or not set(shape) <= _DEPTH_CHANGE.keys():
        raise ValueError("every word needs a tag and every tag a word, as in (NN board)")
    depths = list(accumulate(map(_DEPTH_CHANGE.__getitem__, shape)))
    if min(depths[:-1], default=1) < 1:
        raise ValueError("its brackets close too early; start each tree on a new line")
    if max(depths) > MAX_DEPTH or len(leaves) > MAX_WORDS:
        raise ValueError(f"it is past the limit of {MAX_DEPTH} levels or {MAX_WORDS:,} words")
    return [form for tag, form in leaves if tag != TRACE]


def tags(brackets: str) -> tuple[str, ...]:
    """The tag of each word of a checked tree."""
    return tuple(tag for tag, _ in _LEAF.findall(brackets) if tag != TRACE)


@lru_cache(maxsize=4096)
def split_label(label: str) -> tuple[str, tuple[str, ...]]:
    """`NP-SBJ-1=2` is the category `NP` with the tags `SBJ` and `1`."""
    category, *tags = re.sub(r"=\d+", "", label).split("-")
    return category, tuple(tags)


@dataclass(eq=False, slots=True)
class Node:
    category: str
    parent: "Node | None"
    words: range


class Constituents:
    """One checked tree, as the node of each word with links upward. For many trees there is `forest.Forest`."""

    def __init__(self, brackets: str) -> None:
        self.word_nodes: list[Node] = []
        current: Node | None = None
        for label, form, closes in _OPENING.findall(brackets):
            word = len(self.word_nodes)
            current = Node(label if form else split_label(label)[0], current, range(word, word))
            if form and label != TRACE:
                self.word_nodes.append(current)
            for _ in range(closes.count(")")):
                if current:
                    current.words, current = range(current.words.start, len(self.word_nodes)), current.parent

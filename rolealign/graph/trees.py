"""The constituency tree of a sentence, as the graph keeps it: Penn Treebank brackets."""

import re
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from rolealign.graph.spans import MAX_WORDS

MAX_DEPTH = 200
_BRACKET = re.compile(r"[()]")
_WRAPPERS = ("", "TOP", "ROOT", "S1")


@dataclass(eq=False, slots=True)
class Node:
    """A constituent over the terminals `start` to `end - 1` and the words `words`. A terminal has a `form`."""

    category: str
    tags: list[str]
    parent: "Node | None"
    start: int
    end: int = 0
    words: range = range(0)
    form: str | None = None
    children: list["Node"] = field(default_factory=list)

    def covers(self, other: "Node") -> bool:
        return self.start <= other.start and other.end <= self.end


class Constituents:
    """A tree with parent links, terminals counted with traces, and words counted without.

    Raises ValueError for brackets that are no tree, or are past the limits.
    """

    def __init__(self, brackets: str) -> None:
        from nltk import Tree

        if brackets.count("(") != brackets.count(")"):
            raise ValueError("its brackets do not balance; add or remove one")
        if brackets.count("(") > MAX_DEPTH:
            depths = accumulate(1 if bracket == "(" else -1 for bracket in _BRACKET.findall(brackets))
            if any(depth > MAX_DEPTH for depth in depths):
                raise ValueError(f"it is more than {MAX_DEPTH} deep, the limit")
        try:
            tree = Tree.fromstring(brackets)
        except ValueError:
            raise ValueError("its brackets close too early; start each tree on a new line") from None
        self.terminals: list[Node] = []
        self.words: list[str] = []
        self.word_nodes: list[Node] = []
        self.indexed: dict[str, Node] = {}
        self.has_function_tags = False
        for top in tree if tree.label() in _WRAPPERS else [tree]:
            self._add(top, None)
        if not self.terminals or len(self.terminals) > MAX_WORDS:
            raise ValueError(f"it must have between 1 and {MAX_WORDS:,} words")

    def _add(self, tree: Any, parent: Node | None) -> Node:
        if isinstance(tree, str) or not len(tree):
            raise ValueError("every word needs a tag and every tag a word, as in (NN board)")
        label, first_word = tree.label(), len(self.words)
        if len(tree) == 1 and isinstance(tree[0], str):
            node = Node(label, [], parent, len(self.terminals), form=tree[0])
            self.terminals.append(node)
            if label != "-NONE-":
                self.words.append(tree[0])
                self.word_nodes.append(node)
        else:
            category, *tags = re.sub(r"=\d+", "", label).split("-") if "=" in label else label.split("-")
            node = Node(category, tags, parent, len(self.terminals))
            if tags:
                self.has_function_tags = True
                if tags[-1].isdigit():
                    self.indexed.setdefault(tags[-1], node)
            node.children = [self._add(child, node) for child in tree]
        node.end, node.words = len(self.terminals), range(first_word, len(self.words))
        return node

    def node(self, terminal: int, height: int) -> Node | None:
        """The node that PropBank calls `terminal:height`, or None if there is none."""
        node = self.terminals[terminal] if terminal < len(self.terminals) else None
        while node and height:
            node, height = node.parent, height - 1
        return node

    def spanning(self, first: int, last: int) -> Node:
        """The highest node that starts at the word `first` and ends by the word `last`."""
        node = self.word_nodes[first]
        while node.parent and node.parent.words[0] == first and node.parent.words[-1] <= last:
            node = node.parent
        return node

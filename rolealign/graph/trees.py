"""The constituency tree of a sentence, as the graph keeps it: Penn Treebank brackets. Users get `nltk.Tree`s.

A tree is parsed by cutting it at its opening brackets, which leaves one piece of text for each node.
"""

import re
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from rolealign.graph.spans import MAX_WORDS

MAX_DEPTH = 200
WRAPPERS = ("", "TOP", "ROOT", "S1")
TRACE = "-NONE-"


class Bracket(NamedTuple):
    """An opening bracket, with the text up to the next one.

    Attributes:
        label: A phrase's label, or a terminal's tag.
        form: A terminal's word or trace. A phrase has none.
        closes: How many brackets close here. The first is a terminal's own.
        is_sound: Whether it is either a phrase or a whole terminal, with nothing left over.
    """

    label: str
    form: str
    closes: int
    is_sound: bool


@lru_cache(maxsize=100_000)
def bracket(piece: str) -> Bracket:
    """What follows an opening bracket, such as `NP-SBJ ` or `NN board)) `."""
    inside, _, after = piece.partition(")")
    names = inside.split()
    closes = piece.count(")")
    if closes and len(names) == 2:
        return Bracket(names[0], names[1], closes, is_sound=not after.replace(")", "").strip())
    return Bracket("".join(names), "", closes, is_sound=not closes and len(names) < 2)


def parse(tree: str) -> list[Bracket]:
    """The nodes of one tree, in the order of their brackets. For many trees there is `forest.Forest`."""
    return list(map(bracket, tree.split("(")[1:]))


def checked_words(tree: str) -> list[str]:
    """The words of a tree, without traces. Raises ValueError for brackets that are no tree, or past the limits."""
    if tree.count("(") != tree.count(")"):
        raise ValueError("its brackets do not balance; add or remove one")
    brackets = parse(tree)
    if not tree.lstrip().startswith("(") or not all(each.is_sound for each in brackets):
        raise ValueError("every word needs a tag and every tag a word, as in (NN board)")
    depths = list(accumulate([1 - each.closes for each in brackets]))
    if min(depths[:-1], default=1) < 1:
        raise ValueError("its brackets close too early; start each tree on a new line")
    terminals = [each for each in brackets if each.form]
    if max(depths) > MAX_DEPTH or len(terminals) > MAX_WORDS:
        raise ValueError(f"it is past the limit of {MAX_DEPTH} levels or {MAX_WORDS:,} words")
    return [each.form for each in terminals if each.label != TRACE]


def tags(tree: str) -> tuple[str, ...]:
    """The tag of each word of a checked tree."""
    return tuple(each.label for each in parse(tree) if each.form and each.label != TRACE)


@lru_cache(maxsize=4096)
def split_label(label: str) -> tuple[str, tuple[str, ...]]:
    """`NP-SBJ-1=2` is the category `NP` with the tags `SBJ` and `1`."""
    category, *tags = re.sub(r"=\d+", "", label).split("-")
    return category, tuple(tags)

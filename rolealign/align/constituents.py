"""The head and the adposition of a constituent, and the categories that the treebanks have in common."""

import re
from functools import lru_cache

import numpy as np
import pandas as pd

from rolealign.graph import tables
from rolealign.graph.forest import Forest
from rolealign.graph.tables import Ids

ADVERBIAL = {"TMP", "EXT", "ADV", "LOC", "MNR", "DIR", "PRD", "VOC"}
ADPOSITIONAL, ADPOSITIONS = ("PP", "WHPP"), ("IN", "TO", "P", "PREP")
#: `IP` is the Chinese Treebank's clause, and its compound verbs are phrases of their own.
CLAUSES = ("S", "SQ", "SINV", "IP")
VERB_PHRASES = ("VP", "UCP", "VCD", "VCP", "VNV", "VPT", "VRD", "VSB")
_NOUN = re.compile(r"NN|NX|NML|PRP$|WP$|EX|NR$|NT$|PN$")
#: For each category: where to look for the head, in turn, and whether from the right. Heads are content words.
_HEAD_RULES: dict[str, list[tuple[re.Pattern[str], bool]]] = {
    category: [(re.compile(pattern), from_right) for pattern, from_right in rules]
    for categories, rules in {
        "NP WHNP NX NML NAC": [(_NOUN.pattern, True), ("NP|WHNP", False), (r"\$|QP|CD", True), ("ADJP|JJ|VB", True)],
        "PP WHPP": [("NP|WHNP", False), ("S|PP|ADJP|ADVP|QP", False), ("IN|TO", True)],
        "S SQ SINV SBARQ RRC IP": [("VP", False), ("SQ|S$", False), ("ADJP|NP|PP|VB", True)],
        "SBAR CP": [("S|IP", False)],
        "VP": [("VP", False), ("V|[PI]V|NN|JJ", False)],
        "ADJP WHADJP": [("JJ|ADJP|VB", False)],
        "ADVP WHADVP": [("RB|WRB|ADVP", True)],
        "QP": [(r"\$", False), ("CD", True)],
    }.items()
    for category in categories.split()
}


@lru_cache(maxsize=100_000)
def _head_child(category: str, children: tuple[str, ...]) -> int:
    """Which of a phrase's children, given by their categories, is its head."""
    if category == "NP":  # the first conjunct, and nothing after an apposition's comma
        first = children[: next((n for n, child in enumerate(children) if n and child in (",", "CC")), None)]
        children = first if any(_NOUN.match(child) or child == "NP" for child in first) else children
    for pattern, from_right in _HEAD_RULES.get(category, ()):
        if fitting := [number for number, child in enumerate(children) if pattern.match(child)]:
            return fitting[-1 if from_right else 0]
    lettered = [number for number, child in enumerate(children) if child[:1].isalpha()] or [0]
    return lettered[-1 if category == "NP" else 0]


def _head_children(forest: Forest, phrases: Ids, children: Ids, starts: Ids) -> Ids:
    """The head of each phrase, whose `children` begin at `starts`. Each distinct phrase is looked at once."""
    ends = np.append(starts[1:], len(children))
    (below, names), (above, _) = forest.categories(children), forest.categories(phrases)
    place = np.arange(len(children)) - np.repeat(starts, ends - starts)
    mixed = pd.util.hash_array(place * len(names) + below)
    shape, distinct = tables.factorize(np.add.reduceat(mixed, starts) + pd.util.hash_array(-1 - above))
    example = np.zeros(len(distinct), dtype=np.int64)
    example[shape] = np.arange(len(shape))
    categories = np.array(names, dtype=object)[below]
    chosen = [
        _head_child(names[category], tuple(categories[start:end]))
        for category, start, end in zip(*(each[example].tolist() for each in (above, starts, ends)), strict=True)
    ]
    return np.asarray(children[starts + np.array(chosen, dtype=np.int64)[shape]])


def heads(forest: Forest, nodes: Ids, without: Ids | None = None) -> Ids:
    """The content word that heads each of `nodes`, looking past the node that it is to be `without`, if any."""
    nodes = nodes.copy()
    moving = np.flatnonzero(~forest.is_terminal[nodes])
    while len(moving):
        children, owner = forest.children(nodes[moving])
        spoken = forest.end[children] > forest.start[children]
        if without is not None:
            spoken &= ~forest.is_inside(children, without[moving[owner]])
        starts = np.flatnonzero(np.diff(owner[spoken], prepend=-1))
        moving = moving[owner[spoken][starts]]
        nodes[moving] = _head_children(forest, nodes[moving], children[spoken], starts)
        moving = moving[~forest.is_terminal[nodes[moving]]]
    return forest.start[nodes]


def adpositions(forest: Forest, nodes: Ids) -> Ids:
    """The terminal that is the adposition of each node, if it is a prepositional phrase or the object of one."""
    phrase = forest.labelled(*ADPOSITIONAL)
    inner = forest.child(phrase | (forest.labelled(*ADPOSITIONS) & forest.is_word))
    found = np.where(forest.labelled("NP")[nodes], forest.parent[nodes], nodes)
    found = np.where(phrase[found], found, -1)
    while phrase[found].any():
        found = np.where(phrase[found], inner[found], found)
    return found

"""The head and the adposition of a constituent."""

from functools import lru_cache

import numpy as np
import pandas as pd

from rolealign.align.languages import Language
from rolealign.graph import tables
from rolealign.graph.forest import Forest
from rolealign.graph.tables import Ids, Mask


def _first_conjunct(children: tuple[str, ...], language: Language) -> tuple[str, ...]:
    """The children of a noun phrase up to a conjunction or an apposition's comma, if a noun is among them."""
    separators = (place for place, child in enumerate(children) if place and child in language.tags["separator"])
    first = children[: next(separators, None)]
    return first if any(child in language.phrases["conjunct"] for child in first) else children


@lru_cache(maxsize=100_000)
def _head_child(category: str, children: tuple[str, ...], language: Language) -> int:
    """Which of a phrase's children, given by their categories, is its head."""
    is_noun_phrase = category in language.phrases["noun"]
    if is_noun_phrase:
        children = _first_conjunct(children, language)
    for rule in (rule for rule in language.heads if category in rule["of"]):
        for side, choose in (("first", min), ("last", max)):
            if fitting := [place for place, child in enumerate(children) if child in rule[side]]:
                return choose(fitting)
    lettered = [place for place, child in enumerate(children) if child[:1].isalpha()] or [0]
    return lettered[-1 if is_noun_phrase else 0]


def _head_children(forest: Forest, phrases: Ids, children: Ids, starts: Ids, language: Language) -> Ids:
    """The head of each phrase, whose `children` begin at `starts`. Each distinct phrase is looked at once."""
    ends = np.append(starts[1:], len(children))
    below, names = forest.categories(children)
    above, _ = forest.categories(phrases)
    place = np.arange(len(children)) - np.repeat(starts, ends - starts)
    mixed = pd.util.hash_array(place * len(names) + below)
    shape, distinct = tables.factorize(np.add.reduceat(mixed, starts) + pd.util.hash_array(-1 - above))
    example = np.zeros(len(distinct), dtype=np.int64)
    example[shape] = np.arange(len(shape))
    categories = np.array(names, dtype=object)[below]
    chosen = [
        _head_child(names[category], tuple(categories[start:end]), language)
        for category, start, end in zip(*(each[example].tolist() for each in (above, starts, ends)), strict=True)
    ]
    return np.asarray(children[starts + np.array(chosen, dtype=np.int64)[shape]])


def heads(forest: Forest, nodes: Ids, language: Language, without: Ids | None = None) -> Ids:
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
        nodes[moving] = _head_children(forest, nodes[moving], children[spoken], starts, language)
        moving = moving[~forest.is_terminal[nodes[moving]]]
    return forest.start[nodes]


def adpositional_phrases(forest: Forest, language: Language) -> Mask:
    return forest.labelled(language.phrases["adpositional"], language.phrases["wh_adpositional"])


def verb_phrases(forest: Forest, language: Language) -> Mask:
    """The nodes that may lie between a verb and its clause."""
    return forest.labelled(language.phrases["verb"], language.phrases["verb_group"])


def adpositions(forest: Forest, nodes: Ids, language: Language) -> Ids:
    """The terminal that is the adposition of each node, if it is a prepositional phrase or the object of one."""
    is_phrase = adpositional_phrases(forest, language)
    inner = forest.child(is_phrase | (forest.labelled(language.tags["adposition"]) & forest.is_word))
    nodes = np.where(forest.labelled(language.phrases["noun"])[nodes], forest.parent[nodes], nodes)
    nodes = np.where(is_phrase[nodes], nodes, -1)
    while is_phrase[nodes].any():
        nodes = np.where(is_phrase[nodes], inner[nodes], nodes)
    return nodes

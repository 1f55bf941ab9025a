"""What a constituency tree says of a phrase: its head, its adposition, and whether its place shows its function."""

from functools import lru_cache

import numpy as np
import pandas as pd

from rolealign.graph import tables
from rolealign.graph.languages import Language
from rolealign.graph.tables import Ids, Mask
from rolealign.graph.tokens import MASK
from rolealign.graph.trees import Forest

#: In place of a function or a voice that the tree does not show.
UNKNOWN = -1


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


def is_undecidable(forest: Forest, nodes: Ids, language: Language) -> Mask:
    """The nodes whose place in the tree says nothing of their function.

    These are the nodes in or below a phrase whose category we do not know, and the noun phrases without a function tag
    in a language whose word order we do not know.
    """
    is_known = forest.labelled(*language.phrases.values()) | forest.is_terminal
    for level in forest.downward():
        is_known[level] &= is_known[forest.parent[level]]
    is_foreign = ~is_known[nodes] & (nodes >= 0)
    if language.rigid_word_order:
        return np.asarray(is_foreign)
    has_tag = forest.tagged([tag for tags in language.function_tags.values() for tag in tags])
    can_be_subject = forest.labelled(language.phrases["nominal"], language.phrases["clausal_subject"])
    has_adposition = adpositional_phrases(forest, language)[forest.parent[nodes]]
    return np.asarray(is_foreign | ((can_be_subject & ~has_tag)[nodes] & ~has_adposition))


def has_function_tags(forest: Forest, nodes: Ids) -> Mask:
    """Whether the tree of each node has any."""
    return np.asarray(
        np.logical_or.reduceat(forest.where(lambda _, tags: tags), forest.root[:-1])[forest.tree_of(nodes)]
    )


def may_be_measure(forest: Forest, nodes: Ids, language: Language) -> Mask:
    """The noun phrases that are a number, or end in a number and a unit, in a tree without function tags.

    After a verb, nothing then tells the measure of *rose 5 %* from the object of *bought 5 %*. Where the words are
    masked, any noun may be a unit.
    """
    is_noun_phrase = forest.labelled(language.phrases["noun"]) & ~forest.is_terminal
    bases = nodes.copy()
    while (is_nested := is_noun_phrase[bases] & is_noun_phrase[np.where(is_noun_phrase[bases], bases + 1, -1)]).any():
        bases[is_nested] += 1
    is_number = forest.labelled(language.tags["numeral"], language.phrases["number"])
    number = forest.child(is_number, last=True)[bases]
    words_after = forest.end[bases] - forest.end[number]
    is_unit = forest.spelt([*language.words["units"], MASK.lower()])
    last_word = np.append(forest.leaf, -1)[forest.end[bases] - 1]
    is_amount = (number >= 0) & ((words_after == 0) | ((words_after == 1) & is_unit[last_word]))
    return np.asarray((is_amount | is_number[nodes]) & ~has_function_tags(forest, nodes))


def modifies(forest: Forest, verb: Ids, nodes: Ids, language: Language) -> Mask:
    """Whether each verb stands in the noun phrase of its node as an adjective would, as in *rising prices*."""
    within = forest.labelled(language.phrases["adjective"], language.phrases["verb"], language.phrases["verb_group"])
    noun_phrase = forest.parent[forest.climbed(verb, lambda up, _: within[up])]
    is_near = forest.is_inside(forest.leaf[np.minimum(forest.start[nodes], len(forest.leaf) - 1)], noun_phrase)
    return np.asarray(forest.labelled(language.phrases["nominal"])[noun_phrase] & is_near)

"""What a constituency tree says of a phrase: its head, its adposition, its antecedent and its function."""

import re
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

from rolealign.align.languages import Language
from rolealign.graph import tables
from rolealign.graph.tables import Ids, Mask
from rolealign.graph.trees import WRAPPERS, Forest
from rolealign.labels import INDIRECT_OBJECT, OBJECT, OBLIQUE, OTHER, SUBJECT

# The head and the adposition of a constituent.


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


# Trees as PropBank sees them: with their traces counted, and with each trace tied to what it stands for.


_PASSIVE_TRACE = re.compile(r"\*(-\d+)?")


class TracedForest(Forest):
    """Terminals are words and traces, numbered through all the trees.

    Attributes:
        terminal: For each terminal, its node.
        first: A node's first terminal; `after` is the one after its last.
        above: As `parent`, but the unlabelled or `TOP` bracket around a tree is no node.
        spoken: Whether a node has any word.
    """

    def __init__(self, trees: pd.Series) -> None:
        super().__init__(trees)
        self.terminal: Ids = np.append(np.flatnonzero(self.is_terminal), -1)
        self.first: Ids = np.cumsum(self.is_terminal) - self.is_terminal
        self.after: Ids = self.at_last_terminal(np.cumsum(self.is_terminal))
        self.spoken: Mask = self.end > self.start
        self.above: Ids = self.parent.copy()
        is_wrapper = self.where(lambda category, tags: category in WRAPPERS and not tags) & ~self.is_terminal
        outermost = self.root[:-1]
        while len(wrappers := outermost[is_wrapper[outermost]]):
            self.above[self.children(wrappers)[0]] = -1
            outermost = wrappers + 1

    def node(self, tree: Ids, terminal: Ids, height: Ids) -> Ids:
        """The nodes that PropBank calls `terminal:height`, or -1 where a tree has none."""
        place = self.first[self.root[tree]] + terminal
        nodes = self.terminal[np.where(place < self.first[self.root[tree + 1]], place, -1)]
        moving, step = np.arange(len(nodes)), 0
        while len(moving := moving[(height[moving] > step) & (nodes[moving] >= 0)]):
            nodes[moving], step = self.above[nodes[moving]], step + 1
        return nodes

    def is_passive_trace(self, nodes: Ids) -> Mask:
        forms = self.forms(
            self.terminal[self.first[nodes]], lambda form: form if _PASSIVE_TRACE.fullmatch(form) else ""
        )
        return np.asarray(~self.spoken[nodes] & ~forms.isna())

    @cached_property
    def _ties(self) -> tuple[Ids, Ids]:
        """The traces that have the index of a constituent, as terminals, and the first constituent with that index."""
        indexed = np.flatnonzero(self.where(lambda _, tags: tags and tags[-1].isdigit()))[::-1]
        keys = zip(self.tree_of(indexed).tolist(), self.last_tags(indexed), strict=True)
        known = dict(zip(keys, indexed.tolist(), strict=True))
        traces = np.flatnonzero(self.is_terminal & ~self.is_word)
        indexes = tables.values(self.forms(traces, lambda form: form.rpartition("-")[2]))
        keys = zip(self.tree_of(traces).tolist(), indexes, strict=True)
        found = np.array([known.get(key, -1) for key in keys], dtype=np.int64)
        return np.append(self.first[traces[found >= 0]], len(self.terminal)), np.append(found[found >= 0], -1)

    def _followed(self, nodes: Ids, arrived: Mask, reach: Ids) -> Ids:
        """Each of `nodes` followed along its traces before the terminal `reach` until it has `arrived`, or else -1."""
        traces, antecedents = self._ties
        nodes, moving = nodes.copy(), np.arange(len(nodes))
        # A path that is longer than a tree has traces goes round in a circle.
        for _ in range(np.diff(np.searchsorted(traces, self.first[self.root])).max(initial=0) + 1):
            if not len(moving := moving[~arrived[nodes[moving]] & (nodes[moving] >= 0)]):
                break
            tie = np.searchsorted(traces, self.first[nodes[moving]])
            nodes[moving] = np.where(traces[tie] < reach[nodes[moving]], antecedents[tie], -1)
        return np.where(arrived[nodes], nodes, -1)

    def antecedents(self, nodes: Ids) -> Ids:
        """Each of `nodes` if it has words, or else the first constituent with words that its first trace leads to."""
        return self._followed(nodes, self.spoken, self.first + 1)

    def referents(self, nodes: Ids, language: Language) -> Ids:
        """As `antecedents`, by any trace, and with the noun phrase that a relative pronoun stands for in its place."""
        is_phrase = self.labelled(language.phrases["wh_noun"])
        is_pronoun = is_phrase | self.labelled(language.tags["relative_pronoun"])
        pronouns = np.flatnonzero(is_pronoun & (self.end - self.start <= 1))
        clause = self.above[np.where(is_phrase[pronouns], pronouns, self.above[pronouns])]
        noun = self.above[clause] + 1
        modifies = self.labelled(language.phrases["subordinate"])[clause]
        modifies &= self.labelled(language.phrases["noun"])[self.above[clause]]
        modifies &= (noun != clause) & self.spoken[noun]
        referent = np.where(self.spoken, np.arange(len(self.spoken)), -1)
        referent[pronouns[modifies]] = noun[modifies]
        return referent[self._followed(nodes, referent >= 0, self.after)]


# The surface function of a constituent toward a verb, from trees with traces and, mostly, function tags.


_ELSEWHERE = -1


def _is_subject(forest: TracedForest, nodes: Ids, language: Language) -> Mask:
    """By its tag, or in a tree without function tags by standing last before the verb phrase."""
    phrases = language.phrases
    has_tags = np.logical_or.reduceat(forest.where(lambda _, tags: tags), forest.root[:-1])[forest.tree_of(nodes)]
    following = forest.next_sister(nodes, forest.labelled(phrases["noun"], phrases["verb"]))
    by_place = forest.labelled(phrases["noun"], phrases["declarative"], phrases["subordinate"])[nodes]
    by_place &= forest.labelled(phrases["verb"])[following]
    return np.where(has_tags, forest.tagged(language.function_tags["subject"])[nodes], by_place)


def _of_nodes(forest: TracedForest, nodes: Ids, verb: Ids, language: Language) -> Ids:
    """Each node's place in `FUNCTIONS`, or `_ELSEWHERE` if it is not in the clause of its verb."""
    above = forest.above
    size = forest.after - forest.first
    phrase = verb_phrases(forest, language)
    adpositional = forest.labelled(language.phrases["adpositional"])
    subject = forest.tagged(language.function_tags["subject"])
    top = forest.climbed(verb, lambda up, at: phrase[up] | (adpositional[up] & (up == above[verb[at]])))

    def is_verbs(others: Ids) -> Mask:
        """Whether each is one of the verb phrases above its verb."""
        return np.asarray((top <= others) & (others < verb) & (forest.after[others] > forest.first[verb]))

    highest = forest.climbed(nodes, lambda up, at: (size[up] == size[nodes[at]]) & (above[up + 1] >= 0))
    parent = above[highest]
    grandparent = above[parent]
    beside = (parent == above[top]) & forest.labelled(language.phrases["clause"])[parent]
    inside = is_verbs(parent)
    in_small_clause = forest.labelled(language.phrases["declarative"])[parent] & is_verbs(grandparent)
    in_small_clause &= subject[highest]
    nominal = forest.labelled(language.phrases["noun"]) & ~forest.tagged(language.function_tags["adverbial"])
    rules = [
        (beside & _is_subject(forest, highest, language), SUBJECT),
        ((beside | inside) & adpositional[highest], OBLIQUE),
        (beside, _ELSEWHERE),
        (~inside & adpositional[parent] & (is_verbs(grandparent) | adpositional[grandparent]), OBLIQUE),
        (~inside & ~in_small_clause, _ELSEWHERE),
        (inside & subject[highest] & (forest.child(subject)[above[top]] < 0), SUBJECT),  # as in Arabic
        (inside & forest.tagged(language.function_tags["indirect_object"])[highest], INDIRECT_OBJECT),
        (~nominal[highest], OTHER),
        (forest.is_passive_trace(highest), SUBJECT),
        (inside & (forest.next_sister(highest, nominal & ~subject) >= 0), INDIRECT_OBJECT),
    ]
    return np.select([holds for holds, _ in rules], [function for _, function in rules], OBJECT)


def functions_of_chains(forest: TracedForest, nodes: Ids, owner: Ids, verb: Ids, language: Language) -> Ids:
    """For each argument's `verb`, the function of whichever of the argument's `nodes` is in that verb's clause."""
    of_nodes = _of_nodes(forest, nodes, verb[owner], language)
    placed = np.flatnonzero(of_nodes != _ELSEWHERE)[::-1]
    functions = np.full(len(verb), OTHER)
    functions[owner[placed]] = of_nodes[placed]
    functions[owner[of_nodes == SUBJECT]] = SUBJECT
    return functions

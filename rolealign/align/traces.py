"""Trees as PropBank sees them: with their traces counted, and with each trace tied to what it stands for."""

import re
from functools import cached_property

import numpy as np
import pandas as pd

from rolealign.align.constituents import (
    UNKNOWN,
    adpositional_phrases,
    has_function_tags,
    is_undecidable,
    may_be_measure,
    modifies,
    verb_phrases,
)
from rolealign.graph import tables
from rolealign.graph.languages import Language
from rolealign.graph.tables import Ids, Mask
from rolealign.graph.trees import WRAPPERS, Forest
from rolealign.labels import INDIRECT_OBJECT, OBJECT, OBLIQUE, OTHER, SUBJECT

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


#: In place of a function, for a node that is not in its verb's clause.
_ELSEWHERE = -2


def _is_subject(forest: TracedForest, nodes: Ids, language: Language) -> Mask:
    """By its tag, or in a tree without function tags by standing last before the verb phrase."""
    phrases = language.phrases
    following = forest.next_sister(nodes, forest.labelled(phrases["noun"], phrases["verb"]))
    by_place = forest.labelled(phrases["noun"], phrases["declarative"], phrases["subordinate"])[nodes]
    by_place &= forest.labelled(phrases["verb"])[following]
    return np.where(has_function_tags(forest, nodes), forest.tagged(language.function_tags["subject"])[nodes], by_place)


def _of_nodes(forest: TracedForest, nodes: Ids, verb: Ids, language: Language) -> Ids:
    """Each node's place in `FUNCTIONS`, or else `UNKNOWN` or `_ELSEWHERE`."""
    above = forest.above
    size = forest.after - forest.first
    phrases = language.phrases
    phrase = verb_phrases(forest, language)
    adjectival = forest.labelled(phrases["adjective"])
    adpositional = forest.labelled(phrases["adpositional"])
    subject = forest.tagged(language.function_tags["subject"])
    # The participle of "is still concerned" heads an adjective phrase, which lies in the verb phrase.
    own = forest.climbed(verb, lambda up, at: adjectival[up] | (adpositional[up] & (up == above[verb[at]])))
    top = forest.climbed(own, lambda up, _: phrase[up])

    def is_verbs(others: Ids) -> Mask:
        """Whether each is one of the verb phrases above its verb."""
        return np.asarray((top <= others) & (others < verb) & (forest.after[others] > forest.first[verb]))

    highest = forest.climbed(nodes, lambda up, at: (size[up] == size[nodes[at]]) & (above[up + 1] >= 0))
    parent = above[highest]
    grandparent = above[parent]
    beside = (parent == above[top]) & forest.labelled(phrases["clause"], phrases["parenthesis"])[parent]
    inside = is_verbs(parent)
    in_small_clause = forest.labelled(phrases["declarative"])[parent] & is_verbs(grandparent)
    in_small_clause &= subject[highest]
    nominal = forest.labelled(phrases["noun"]) & ~forest.tagged(language.function_tags["adverbial"])
    modifier = np.where(forest.labelled(phrases["reduced_relative"])[above[top]], above[top], top)
    is_modified = forest.labelled(phrases["noun"])[parent] & (parent == above[modifier]) & (top != verb)
    is_modified &= nominal[highest] & (highest < modifier)
    rules = [
        (is_undecidable(forest, highest, language) & (beside | inside), UNKNOWN),
        (beside & _is_subject(forest, highest, language), SUBJECT),
        (is_modified, SUBJECT),  # by a reduced relative, as in "students seeking work"
        ((beside | inside) & adpositional[highest], OBLIQUE),
        (beside, _ELSEWHERE),
        (~inside & adpositional[parent] & (is_verbs(grandparent) | adpositional[grandparent]), OBLIQUE),
        (~inside & ~in_small_clause, _ELSEWHERE),
        (inside & subject[highest] & (forest.child(subject)[above[top]] < 0), SUBJECT),  # as in Arabic
        (inside & forest.tagged(language.function_tags["indirect_object"])[highest], INDIRECT_OBJECT),
        (~nominal[highest], OTHER),
        (forest.is_passive_trace(highest), SUBJECT),
        (may_be_measure(forest, highest, language), UNKNOWN),
        (inside & (forest.next_sister(highest, nominal & ~subject) >= 0), INDIRECT_OBJECT),
    ]
    return np.select([holds for holds, _ in rules], [function for _, function in rules], OBJECT)


def functions_of_chains(forest: TracedForest, nodes: Ids, owner: Ids, verb: Ids, language: Language) -> Ids:
    """For each argument's `verb`, the function of whichever of the argument's `nodes` is in that verb's clause.

    If none is, a noun phrase or a prepositional phrase has no known function, unless the verb only modifies it.
    """
    of_nodes = _of_nodes(forest, nodes, verb[owner], language)
    adpositional = adpositional_phrases(forest, language)
    could_have_one = forest.labelled(language.phrases["nominal"]) & ~forest.tagged(language.function_tags["adverbial"])
    is_open = (could_have_one | adpositional)[nodes] & ~modifies(forest, verb[owner], nodes, language)
    is_open |= is_undecidable(forest, nodes, language)
    placed = np.flatnonzero(of_nodes != _ELSEWHERE)[::-1]
    functions = np.full(len(verb), OTHER)
    functions[owner[is_open]] = UNKNOWN
    functions[owner[placed]] = of_nodes[placed]
    functions[owner[of_nodes == SUBJECT]] = SUBJECT
    return functions

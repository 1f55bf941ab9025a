"""The surface function of a constituent toward a verb, from trees with traces and, mostly, function tags."""

import numpy as np

from rolealign.align import constituents
from rolealign.align.languages import Language
from rolealign.align.traces import TracedForest
from rolealign.graph.tables import Ids, Mask
from rolealign.labels import FUNCTIONS

_SUBJECT, _OBJECT, _INDIRECT, _OBLIQUE, _OTHER = range(len(FUNCTIONS))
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
    phrase = constituents.verb_phrases(forest, language)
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
        (beside & _is_subject(forest, highest, language), _SUBJECT),
        ((beside | inside) & adpositional[highest], _OBLIQUE),
        (beside, _ELSEWHERE),
        (~inside & adpositional[parent] & (is_verbs(grandparent) | adpositional[grandparent]), _OBLIQUE),
        (~inside & ~in_small_clause, _ELSEWHERE),
        (inside & subject[highest] & (forest.child(subject)[above[top]] < 0), _SUBJECT),  # as in Arabic
        (inside & forest.tagged(language.function_tags["indirect_object"])[highest], _INDIRECT),
        (~nominal[highest], _OTHER),
        (forest.is_passive_trace(highest), _SUBJECT),
        (inside & (forest.next_sister(highest, nominal & ~subject) >= 0), _INDIRECT),
    ]
    return np.select([holds for holds, _ in rules], [function for _, function in rules], _OBJECT)


def of_chains(forest: TracedForest, nodes: Ids, owner: Ids, verb: Ids, language: Language) -> Ids:
    """For each argument's `verb`, the function of whichever of the argument's `nodes` is in that verb's clause."""
    of_nodes = _of_nodes(forest, nodes, verb[owner], language)
    placed = np.flatnonzero(of_nodes != _ELSEWHERE)[::-1]
    functions = np.full(len(verb), _OTHER)
    functions[owner[placed]] = of_nodes[placed]
    functions[owner[of_nodes == _SUBJECT]] = _SUBJECT
    return functions

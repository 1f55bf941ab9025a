"""The surface function of a constituent toward a verb, from trees with traces and, mostly, function tags."""

import numpy as np

from rolealign.align.constituents import ADVERBIAL, CLAUSES, VERB_PHRASES
from rolealign.align.traces import TracedForest
from rolealign.graph.tables import Ids, Mask
from rolealign.labels import FUNCTIONS

_SUBJECT, _OBJECT, _INDIRECT, _OBLIQUE, _OTHER = range(len(FUNCTIONS))
_ELSEWHERE = -1


def _is_subject(forest: TracedForest, nodes: Ids) -> Mask:
    """By its tag, or in a tree without function tags by standing last before the verb phrase."""
    has_tags = np.logical_or.reduceat(forest.where(lambda _, tags: tags), forest.root[:-1])[forest.tree_of(nodes)]
    before_verb = forest.labelled("VP")[forest.next_sister(nodes, forest.labelled("NP|VP"))]
    return np.where(has_tags, forest.tagged(["SBJ"])[nodes], forest.labelled("NP|S|SBAR")[nodes] & before_verb)


def _of_nodes(forest: TracedForest, nodes: Ids, verb: Ids) -> Ids:
    """Each node's place in `FUNCTIONS`, or `_ELSEWHERE` if it is not in the clause of its verb."""
    above, size = forest.above, forest.after - forest.first
    phrase, adpositional, subject = forest.labelled(*VERB_PHRASES), forest.labelled("PP"), forest.tagged(["SBJ"])
    top = forest.climbed(verb, lambda up, at: phrase[up] | (adpositional[up] & (up == above[verb[at]])))

    def is_verbs(others: Ids) -> Mask:
        """Whether each is one of the verb phrases above its verb."""
        return np.asarray((top <= others) & (others < verb) & (forest.after[others] > forest.first[verb]))

    highest = forest.climbed(nodes, lambda up, at: (size[up] == size[nodes[at]]) & (above[up + 1] >= 0))
    parent, grandparent = above[highest], above[above[highest]]
    beside, inside = (parent == above[top]) & forest.labelled(*CLAUSES)[parent], is_verbs(parent)
    in_small_clause = forest.labelled("S")[parent] & is_verbs(grandparent) & subject[highest]
    nominal = forest.labelled("NP") & ~forest.tagged(ADVERBIAL)
    rules = [
        (beside & _is_subject(forest, highest), _SUBJECT),
        ((beside | inside) & adpositional[highest], _OBLIQUE),
        (beside, _ELSEWHERE),
        (~inside & adpositional[parent] & (is_verbs(grandparent) | adpositional[grandparent]), _OBLIQUE),
        (~inside & ~in_small_clause, _ELSEWHERE),
        (inside & subject[highest] & (forest.child(subject)[above[top]] < 0), _SUBJECT),  # as in Arabic
        (inside & forest.tagged(["IO"])[highest], _INDIRECT),
        (~nominal[highest], _OTHER),
        (forest.is_passive_trace(highest), _SUBJECT),
        (inside & (forest.next_sister(highest, nominal & ~subject) >= 0), _INDIRECT),
    ]
    return np.select([holds for holds, _ in rules], [function for _, function in rules], _OBJECT)


def of_chains(forest: TracedForest, nodes: Ids, owner: Ids, verb: Ids) -> Ids:
    """For each argument's `verb`, the function of whichever of the argument's `nodes` is in that verb's clause."""
    found, functions = _of_nodes(forest, nodes, verb[owner]), np.full(len(verb), _OTHER)
    placed = np.flatnonzero(found != _ELSEWHERE)[::-1]
    functions[owner[placed]] = found[placed]
    functions[owner[found == _SUBJECT]] = _SUBJECT
    return functions

"""The function of a span and the voice of a predicate, from trees that need have no traces and no function tags.

Of an argument's label, only whether it is an adjunct is used. A core label never is, since roles are compared with
these functions.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rolealign.align.constituents import ADPOSITIONAL, ADVERBIAL, CLAUSES, VERB_PHRASES
from rolealign.graph.forest import Forest
from rolealign.graph.tables import Ids, Mask
from rolealign.labels import FUNCTIONS

VOICES = ("active", "passive")
_SUBJECT, _OBJECT, _INDIRECT, _OBLIQUE, _OTHER = range(len(FUNCTIONS))
_UNKNOWN = -1
#: A noun phrase after one of these verbs is a predicate, and no object.
COPULAS = ("be", "become", "remain", "seem")
_PERFECT = ("have", "has", "had", "having", "'ve", "'d")
_PASSIVE = (
    "be",
    "am",
    "is",
    "are",
    "was",
    "were",
    "been",
    "being",
    "'re",
    "'m",
    "get",
    "gets",
    "got",
    "gotten",
    "getting",
)


@dataclass(frozen=True)
class Predicates:
    """Predicates by their terminal node. `have` and `be` mark those annotated as a form of that auxiliary."""

    node: Ids
    copula: Mask
    have: Mask
    be: Mask


@dataclass(frozen=True)
class Spans:
    """Arguments by their predicate's place in `Predicates`, and the node of their first stretch of words."""

    predicate: Ids
    node: Ids
    adjunct: Mask
    continued: Mask


class Clauses:
    """The clause of each predicate: the verb phrases above it, and the node above those.

    Attributes:
        anchor: Each predicate's terminal; for an adjective after a verb, that verb's phrase.
        clause: Each predicate's clause, or -1 if it has none, as in a reduced relative.
    """

    def __init__(self, forest: Forest, predicates: Predicates) -> None:
        self.forest, self.predicates = forest, predicates
        self.phrase, self.is_clause = forest.labelled(*VERB_PHRASES), forest.labelled(*CLAUSES)
        self._verb = forest.labelled(r"V.*|[PIC]V.*|MD|AUX.*") & forest.is_word
        #: For each node, the top of the run of verb phrases that it is in or directly under.
        self.top = np.arange(len(forest.parent))
        for level in forest.downward():
            inside = level[self.phrase[forest.parent[level]] & (self.phrase[level] | forest.is_word[level])]
            self.top[inside] = self.top[forest.parent[inside]]
        node = predicates.node
        complement = forest.labelled("ADJP")[forest.parent[node]] & self.phrase[forest.parent[forest.parent[node]]]
        self.anchor = np.where(complement, forest.parent[forest.parent[node]], node)
        above = forest.parent[self.top[self.anchor]]
        self.clause: Ids = np.where(self.is_clause[above], above, -1)

    @cached_property
    def voices(self) -> Ids:
        """A participle is passive unless its auxiliary is *have*. Only English tags are understood."""
        forest, predicates = self.forest, self.predicates
        have, be = forest.spelt(_PERFECT), forest.spelt(_PASSIVE)
        have[predicates.node[predicates.have]] = be[predicates.node[predicates.be]] = True
        verbs, node = forest.child(self._verb), predicates.node

        def governs(above: Ids, at: Ids) -> Mask:
            has_auxiliary = (verbs[above] >= 0) & (verbs[above] < node[at]) & (above != forest.parent[node[at]])
            return np.asarray((self.phrase[above] | self.is_clause[above]) & has_auxiliary)

        below = forest.climbed(node, lambda above, at: self.phrase[above] & ~governs(above, at))
        auxiliary = np.where(governs(forest.parent[below], np.arange(len(node))), verbs[forest.parent[below]], -1)
        participle, past = forest.labelled("VBN")[node], forest.labelled("VBD")[node]
        has_object = forest.child(forest.labelled("NP"))[forest.parent[node]] > node
        unsure = participle & (auxiliary >= 0) & ~have[auxiliary] & ~be[auxiliary] & has_object
        passive = (participle & ~have[auxiliary]) | (past & be[auxiliary])
        return np.where(unsure | ~forest.labelled("VB.?")[node], _UNKNOWN, passive.astype(np.int64))


class Functions:
    """Where each argument stands in its predicate's clause. Every attribute has an entry for each argument."""

    def __init__(self, clauses: Clauses, spans: Spans) -> None:
        self._clauses, self._spans, self._forest = clauses, spans, clauses.forest
        forest, node, owner = clauses.forest, spans.node, spans.predicate
        self._verb, self._clause, self._top = (
            clauses.anchor[owner],
            clauses.clause[owner],
            clauses.top[clauses.anchor[owner]],
        )
        self._core = ~spans.adjunct & ~forest.tagged(ADVERBIAL)[node]
        self._nominal = forest.labelled(r"NP|WHNP|NML|NX|QP|NN.*|PRP|WP|WDT|EX")[node] & self._core
        self._before = forest.start[node] < forest.start[clauses.predicates.node[owner]]
        self._inside = self._is_predicates_phrase(forest.parent[node])
        self._beside = (forest.parent[node] == self._clause) & (self._clause >= 0)
        self._can_be_object = ~clauses.predicates.copula[owner]
        noun_phrases = forest.labelled("NP") & (forest.end > forest.start)
        #: The first and the last noun phrase directly under the clause, whether or not they are arguments.
        self._first_noun, self._last_noun = (
            forest.child(noun_phrases, last=last)[self._clause] for last in (False, True)
        )

    def _is_predicates_phrase(self, nodes: Ids) -> Mask:
        """Whether each node is one of the verb phrases above the argument's predicate."""
        forest, clauses, word = self._forest, self._clauses, self._forest.start[self._verb]
        covers = (forest.start[nodes] <= word) & (word < forest.end[nodes])
        return np.asarray(clauses.phrase[nodes] & (clauses.top[nodes] == self._top) & covers)

    def _count(self, chosen: Mask) -> Ids:
        """How many arguments of the same predicate are among the `chosen`."""
        owner = self._spans.predicate
        return np.bincount(owner[chosen], minlength=len(self._clauses.clause))[owner]

    def _last(self, chosen: Mask) -> Mask:
        """Of each predicate's `chosen` arguments, the one that comes last."""
        owner, node, last = self._spans.predicate, self._spans.node, np.full(len(self._clauses.clause), -1)
        np.maximum.at(last, owner[chosen], node[chosen])
        return np.asarray(chosen & (last[owner] == node))

    def _subjects(self) -> Mask:
        """The last noun phrase, or else clause, before the verb phrase; in an inverted clause the one after it."""
        forest, node = self._forest, self._spans.node
        inverted = forest.labelled("SINV|SQ")[self._clause] & (self._last_noun > self._top)
        nominal = self._last(self._beside & self._nominal & (self._before ^ inverted))
        clausal = forest.labelled("S|SBAR|IP|CP")[node] & self._core & self._beside & self._before & ~inverted
        clausal = self._last(clausal) & (self._count(nominal) == 0) & (self._last_noun < node)
        quoted = forest.labelled("SINV")[self._clause]
        return np.asarray(nominal | (clausal & ~quoted) | (self._inside & forest.tagged(["SBJ"])[node]))

    def _objects(self, subjects: Mask) -> tuple[Mask, Mask]:
        """The noun phrases after the verb, or at the start of a small clause there; and the first of two objects."""
        forest, node = self._forest, self._spans.node
        parent, possible = forest.parent[node], self._nominal & ~self._before & self._can_be_object
        complement = possible & ~subjects & (self._inside | (self._beside & (self._top == self._verb)))
        small = self._clauses.is_clause[parent] & self._is_predicates_phrase(forest.parent[parent])
        small &= forest.start[parent] == forest.start[node]
        return complement | (possible & small), complement & ~self._last(complement) & (self._count(complement) == 2)

    def _gaps(self, subjects: Mask, has_object: Mask) -> tuple[Mask, Mask]:
        """The noun phrases from elsewhere that fill the gap of the subject, and those that fill a complement's."""
        forest, node, top, clause = self._forest, self._spans.node, self._top, self._clause
        outside = (forest.end[node] <= forest.start[top]) | (forest.start[node] >= forest.end[top])
        outside &= self._clauses.phrase[top] | (clause >= 0)
        displaced = (outside | self._beside) & self._nominal & ~subjects
        alone = self._count(displaced) == 1
        nearest = self._last(displaced & self._before) | (displaced & alone)
        has_subject = (self._count(subjects) > 0) | ((self._first_noun >= 0) & (self._first_noun < top))
        infinitive = forest.child(forest.labelled("TO"))[top] >= 0
        relative = infinitive & forest.labelled("SBAR")[forest.parent[clause]]  # plums to send
        active = self._clauses.voices[self._spans.predicate] != VOICES.index("passive")
        missing = nearest & ~has_subject & ~(relative & active & alone & ~has_object)
        return missing, displaced & ~missing & ~self._spans.continued & self._can_be_object

    def found(self) -> Ids:
        """Each argument's place in `labels.FUNCTIONS`, or -1 where the tree cannot tell."""
        forest, node = self._forest, self._spans.node
        subjects = self._subjects()
        objects, first_of_two = self._objects(subjects)
        has_object = self._count(objects) > 0
        understood, extracted = self._gaps(subjects, has_object)
        subjects = subjects | understood
        adpositional = forest.labelled(*ADPOSITIONAL)
        holder = forest.climbed(node, lambda above, _: adpositional[above])
        stranded = forest.child(adpositional & (forest.end - forest.start == 1))[forest.parent[self._verb]] >= 0
        # Arabic puts its subject after the verb, or leaves it out, so a single noun phrase there could be either.
        verb_first = forest.labelled("[PI]V.*")[self._verb] & objects & (self._count(subjects) == 0)
        rules = [
            (verb_first & first_of_two, _SUBJECT),
            (verb_first & (self._count(objects) == 1) & ~forest.tagged(["OBJ"])[node], _UNKNOWN),
            (subjects, _SUBJECT),
            (adpositional[node] | ((holder != node) & self._is_predicates_phrase(forest.parent[holder])), _OBLIQUE),
            (first_of_two, _INDIRECT),
            (objects, _OBJECT),
            (extracted & stranded, _OBLIQUE),
            (extracted & ~has_object, _OBJECT),
        ]
        return np.select([holds for holds, _ in rules], [function for _, function in rules], _OTHER)

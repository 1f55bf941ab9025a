"""What kind of phrase an argument is, by its constituency tree or by its dependencies."""

from typing import NamedTuple

import numpy as np

from rolealign.graph import spans, tables
from rolealign.graph.features.arguments import ArgumentWords
from rolealign.graph.languages import Language
from rolealign.graph.tables import Ids, Mask
from rolealign.graph.trees import Forest

KINDS = ("NP", "PP", "ADJP", "ADVP", "that-clause", "wh-clause", "infinitive", "gerund", "clause", "other")
NP, PP, ADJP, ADVP, THAT_CLAUSE, WH_CLAUSE, INFINITIVE, GERUND, CLAUSE, OTHER = range(len(KINDS))
UNKNOWN = -1


class Outline(NamedTuple):
    """What the syntax says of some phrases.

    Attributes:
        kind: The place of each in `KINDS`, where every clause is still `CLAUSE`.
        first_verb: The first of a clause's own auxiliaries and verbs, or the marker of its infinitive.
    """

    kind: Ids
    first_verb: Ids


def _first_that_holds(rules: list[tuple[Mask, int]], otherwise: int) -> Ids:
    return np.select([holds for holds, _ in rules], [kind for _, kind in rules], otherwise)


def _in_dependencies(arguments: ArgumentWords) -> Outline:
    """Without dependencies this tells only the kind of a single word, by its part of speech."""
    words = arguments.words
    head = arguments.head
    pos = tables.take(arguments.pos, head)
    below_head = (arguments.syntax.governor[words] == head[arguments.owner]) & (head >= 0)[arguments.owner]

    def has_dependent(chosen: Mask) -> Mask:
        return arguments.number_of(below_head & chosen[words]) > 0

    is_verb = tables.among(arguments.pos, ["VERB", "AUX"])
    is_marker = arguments.syntax.tagged("infinitive_marker") | (
        arguments.listed("infinitive_markers") & arguments.syntax.attached_as("subordinator")
    )
    is_own_verb = (
        below_head
        & (arguments.syntax.attached_as("auxiliary") | (is_marker & ~arguments.syntax.attached_as("case")))[words]
    )
    is_own_verb |= (words == head[arguments.owner]) & (is_verb | is_marker)[words]
    first_verb = arguments.first(is_own_verb)
    is_clause = tables.among(pos, ["VERB"]) | has_dependent(arguments.syntax.attached_as("subject", "auxiliary"))
    is_clause |= tables.among(pos, ["ADP"]) & has_dependent(is_verb)  # CoNLL-2009 makes "that" and "to" the heads
    has_adposition = has_dependent(arguments.syntax.attached_as("case") & ~tables.among(arguments.pos, ["PART"]))
    # UD attaches the "about" of "about leaving" as it does "that".
    opens_gerund = arguments.syntax.attached_as("subordinator") & arguments.listed("prepositions")
    has_adposition |= has_dependent(opens_gerund) & arguments.syntax.tagged("present_participle")[first_verb]
    is_told = arguments.syntax.parsed[arguments.sentence] | (arguments.number_of(arguments.spoken) == 1)
    rules = [
        (tables.missing(pos), UNKNOWN),
        (head != arguments.given_head, PP),
        (~is_told, UNKNOWN),
        (has_adposition & ~has_dependent(arguments.syntax.attached_as("subject")), PP),
        (is_clause, CLAUSE),
        (tables.among(pos, arguments.language.universal_tags["nominal"]), NP),
        (tables.among(pos, ["ADJ"]) & has_dependent(tables.among(arguments.pos, ["DET"])), NP),  # the rich
        (tables.among(pos, ["ADJ"]), ADJP),
        (tables.among(pos, ["ADV"]), ADVP),
    ]
    return Outline(_first_that_holds(rules, OTHER), first_verb)


def _first_verbs(forest: Forest, nodes: Ids, heads: Ids, is_clause: Mask, language: Language) -> Ids:
    """The first verb of the highest phrase that has one, on the way from each head up to its node."""
    tags = language.tags
    is_verb = forest.labelled(tags["verb"], tags["auxiliary"], tags["infinitive_marker"]) & forest.is_word
    verb_below = np.where(is_clause, forest.child(is_verb), -1)
    first_verbs = np.full(len(nodes), -1)
    above = forest.leaf[heads]
    while (above >= nodes).any():
        verbs = np.where(above >= nodes, verb_below[above], -1)
        first_verbs = np.where(verbs >= 0, forest.start[verbs], first_verbs)
        above = forest.parent[above]
    return first_verbs


def _in_trees(arguments: ArgumentWords) -> tuple[Ids, Outline]:
    """The arguments that have a constituency tree, and what that says of the stretch of words with their head."""
    first, last, rows = spans.stretches_of(arguments.span)
    start = arguments.tokens.first[arguments.sentence[rows]]
    head = arguments.given_head[rows] - start
    has_tree = ~tables.missing(arguments.sentences["tree"])
    chosen = has_tree[arguments.sentence[rows]] & (first <= head) & (head <= last)
    rows, first, last, head, start = (each[chosen] for each in (rows, first, last, head, start))
    if not len(rows):
        return rows, Outline(rows, rows)
    forest = Forest(arguments.sentences["tree"][has_tree])
    offset = forest.first_word[(np.cumsum(has_tree) - 1)[arguments.sentence[rows]]]
    nodes = forest.spanning(offset + first, offset + last)
    phrases = arguments.language.phrases
    is_adpositional = forest.labelled(phrases["adpositional"], phrases["wh_adpositional"])
    # PropBank I often points at the noun phrase within a prepositional phrase.
    parent = forest.parent[nodes]
    predicate = arguments.predicate[rows] - start + offset
    holds_predicate = (forest.start[parent] <= predicate) & (predicate < forest.end[parent])
    is_clause = forest.labelled(*(phrases[kind] for kind in ("clause", "clausal_subject", "question", "verb")))
    rules = [
        (is_adpositional[parent] & ~holds_predicate, PP),
        (forest.is_terminal[nodes] | (forest.end[nodes] <= offset + head), UNKNOWN),
        (is_adpositional[nodes], PP),
        (is_clause[nodes], CLAUSE),
        (forest.labelled(phrases["nominal"])[nodes], NP),
        (forest.labelled(phrases["adjective"])[nodes], ADJP),
        (forest.labelled(phrases["adverb"])[nodes], ADVP),
    ]
    verbs = _first_verbs(forest, nodes, offset + head, is_clause, arguments.language)
    return rows, Outline(_first_that_holds(rules, UNKNOWN), np.where(verbs < 0, -1, verbs - offset + start))


def _kinds_of_clauses(arguments: ArgumentWords, first_verb: Ids) -> Ids:
    opening = arguments.first(arguments.spoken)
    is_subordinator = tables.among(arguments.pos, ["ADP", "SCONJ"])
    is_infinitive = arguments.syntax.tagged("infinitive_marker") | arguments.listed("infinitive_markers")
    if not arguments.language.words["infinitive_markers"]:
        is_infinitive |= arguments.with_feature("infinitive")
    rules = [
        ((arguments.listed("complementisers") & is_subordinator)[opening], THAT_CLAUSE),
        ((arguments.syntax.tagged("interrogative") | arguments.listed("interrogatives"))[opening], WH_CLAUSE),
        (is_infinitive[first_verb], INFINITIVE),
        (arguments.syntax.tagged("present_participle")[first_verb], GERUND),
        ((is_subordinator & ~arguments.has_form)[opening], UNKNOWN),  # a masked word may be "that" or "because"
    ]
    return _first_that_holds(rules, CLAUSE)


def kinds_of(arguments: ArgumentWords) -> Ids:
    """Each argument's place in `KINDS`, or `UNKNOWN`. A constituency tree goes before the dependencies."""
    kind, first_verb = _in_dependencies(arguments)
    rows, in_trees = _in_trees(arguments)
    is_told = in_trees.kind != UNKNOWN
    kind[rows[is_told]] = in_trees.kind[is_told]
    first_verb[rows[is_told]] = in_trees.first_verb[is_told]
    return np.where(kind == CLAUSE, _kinds_of_clauses(arguments, first_verb), kind)

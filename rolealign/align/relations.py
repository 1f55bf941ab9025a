"""What dependency trees say of arguments: their spans, functions and markers, and their predicates' voices.

Words are numbered as in `Tokens`.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign.align.clauses import VOICES
from rolealign.graph import languages, tables
from rolealign.graph.dependencies import Dependencies, Relations
from rolealign.graph.features.words import parts_of_speech
from rolealign.graph.languages import Language, Lists
from rolealign.graph.tables import Column, Ids, Mask
from rolealign.labels import FUNCTIONS, INDIRECT_OBJECT, OBJECT, OBLIQUE, OTHER, SUBJECT


class _Edges(NamedTuple):
    """Dependencies from a `word` to one `above` it. `owner` is the word's place in the list that was asked about."""

    owner: Ids
    word: Ids
    above: Ids
    relation: Column


def _is_adposition(trees: Relations) -> Mask:
    rules = trees.language.head_adpositions
    kinds = [trees.related_as(rule["relations"]) & trees.tokens.among("xpos", rule["tags"]) for rule in rules]
    return np.asarray(np.logical_or.reduce(kinds))


def _prepositions_above(trees: Relations, words: Ids) -> Ids:
    """In Czech the noun has the role, and hangs on its preposition."""
    above = trees.governor[words]
    return np.where(trees.attached_as("adposition_above")[above], above, -1)


def _among(relations: Column, listed: Collection[str]) -> Mask:
    """Whether each relation is listed, with its subtype or without."""
    fitting = [name for name in tables.distinct(relations) if name in listed or name.partition(":")[0] in listed]
    return tables.among(relations, set(fitting))


def _holds(rule: Lists, trees: Relations, words: Ids, relations: Column) -> Mask:
    """Whether one of the language's rules for functions holds for each word under a relation."""
    holds = _among(relations, rule["relations"])
    if rule["tags"]:
        holds &= trees.tokens.among("xpos", rule["tags"])[words]
    if rule["features"]:
        holds &= trees.tokens.with_feature(rule["features"])[words]
    if rule["dependents"]:
        holds &= trees.has_child(trees.related_as(rule["dependents"]))[words]
    return holds


def _by_relation(trees: Relations, words: Ids, relations: Column) -> Ids:
    """The function of each word under a relation, which need not be the one that it has in the basic tree."""
    language = trees.language
    last_object = trees.child(trees.attached_as("either_object"), last=True)[trees.governor[words]]
    first_that_holds = [
        *(
            (_holds(rule, trees, words, relations), FUNCTIONS.index(function))
            for function, rules in language.functions.items()
            for rule in rules
        ),
        (_among(relations, language.relations["either_object"]) & (last_object > words), INDIRECT_OBJECT),
        (_among(relations, language.relations["subject"]), SUBJECT),
        (_among(relations, language.relations["object"]), OBJECT),
        (_among(relations, language.relations["indirect_object"]), INDIRECT_OBJECT),
        (_among(relations, language.relations["oblique"]) | _is_adposition(trees)[words], OBLIQUE),
    ]
    conditions, functions = zip(*first_that_holds, strict=True)
    return np.asarray(np.select(conditions, functions, OTHER))


def _enhanced_edges(trees: Relations, words: Ids) -> _Edges:
    """The dependencies of `words` in the column DEPS."""
    tokens = trees.tokens
    cells = tables.as_labels(tokens.column("deps").take(words))
    listed = [re.findall(r"(?:^|\|)([0-9]{1,8}):([^|]*)", cell) for cell in cells.categories.tolist()]
    places, owner = tables.members(listed, tables.ids(cells))
    head_ids = np.array([int(head) for edges in listed for head, _ in edges], dtype=np.int64)
    relations = tables.coded([relation for edges in listed for _, relation in edges], places)
    above = tokens.numbers(tokens.sentence[words[owner]], head_ids[places] - 1)
    return _Edges(owner, words[owner], above, relations)


def _edges(trees: Relations, words: Ids) -> _Edges:
    """Each word that `words` depend on, in the basic tree or the enhanced graph."""
    every = np.arange(len(words))
    basic = _Edges(every, words, trees.governor[words], trees.tokens.column("deprel").take(words))
    # A noun under its preposition is attached to the word above that, as UD would have it.
    across_preposition = _Edges(
        every, words, trees.governor[_prepositions_above(trees, words)], tables.label("obl", len(words))
    )
    kinds = (basic, across_preposition, _enhanced_edges(trees, words))
    return _Edges(
        np.concatenate([edges.owner for edges in kinds]),
        np.concatenate([edges.word for edges in kinds]),
        np.concatenate([edges.above for edges in kinds]),
        tables.concatenate([edges.relation for edges in kinds]),
    )


def _is_past_participle(trees: Relations) -> Mask:
    """By its tag, or else by its features."""
    features = trees.language.features
    by_features = trees.tokens.with_feature(features["participle"]) & ~trees.tokens.with_feature(features["present"])
    return trees.tagged("past_participle") | (by_features & ~trees.tagged("present_participle"))


def _is_reduced_relative(trees: Relations) -> Mask:
    """The participles whose subject is the noun that they modify, as in *windows broken by boys*."""
    is_participle = _is_past_participle(trees) | trees.tagged("present_participle")
    is_participle |= trees.tokens.with_feature(trees.language.features["participle"])
    is_introduced = trees.has_child(trees.attached_as("subordinator", "case"))
    has_subject = trees.has_child(trees.attached_as("subject"))
    return trees.attached_as("relative_clause") & is_participle & ~has_subject & ~is_introduced


def functions_of(
    trees: Relations, heads: Ids, predicates: Ids, adjuncts: Mask, pronouns: Ids, pronoun_of: Ids
) -> pd.Categorical:
    """The function of each argument, by its head or by a relative pronoun. It is blank if the tree does not show it.

    `pronouns` are the heads of the arguments' `R-` parts, and `pronoun_of` gives the argument of each.
    """
    verbs = np.where(trees.attached_as("auxiliary")[predicates], trees.governor[predicates], predicates)
    relativised = np.flatnonzero(trees.attached_as("relative_clause")[verbs] & (trees.governor[verbs] == heads))
    dependents, owner = trees.children(verbs[relativised])
    is_pronoun = trees.tagged("relative_pronoun")[dependents]
    words = np.concatenate([heads, pronouns, dependents[is_pronoun]])
    argument_of = np.concatenate([np.arange(len(heads)), pronoun_of, relativised[owner[is_pronoun]]])

    # A verb's arguments may hang on the verbs above it, for as long as it shares theirs or they control its subject.
    edges = _edges(trees, words)
    argument = argument_of[edges.owner]
    verb = verbs[argument]
    has_subject = trees.has_child(trees.attached_as("subject"))
    clauses_above = trees.summed_upward(~trees.attached_as("sharing", "controlled") | has_subject)
    in_clause = trees.dominates(edges.above, verb) & (clauses_above[verb] == clauses_above[edges.above])
    usable = np.flatnonzero(in_clause)
    distance = trees.depth[verb] - trees.depth[edges.above]
    nearest_last = usable[np.lexsort((-usable, -edges.owner[usable], -distance[usable]))]
    chosen = np.full(len(heads), -1)
    chosen[argument[nearest_last]] = nearest_last
    chosen = chosen[chosen >= 0]

    shown = _by_relation(trees, edges.word[chosen], edges.relation.take(chosen))
    controls_above = trees.summed_upward(trees.attached_as("controlled"))
    controlled = controls_above[verb[chosen]] > controls_above[edges.above[chosen]]
    under_control = np.where(np.isin(shown, [OBLIQUE, OTHER]), -1, SUBJECT)
    codes = np.full(len(heads), -1)
    codes[argument[chosen]] = np.where(controlled, under_control, shown)
    is_modified = _is_reduced_relative(trees)[verbs] & (trees.governor[verbs] == heads)
    codes[(codes < 0) & is_modified & ~adjuncts] = SUBJECT
    codes[(verbs < 0) | (verbs == heads)] = OTHER
    codes[pronoun_of[verbs[pronoun_of] == pronouns]] = OTHER
    return tables.coded(FUNCTIONS, codes)


def can_only_be_other(trees: Relations, heads: Ids, predicates: Ids) -> Mask:
    """The arguments that are `other` wherever they are attached: clauses, adverbs, and the noun of *rising prices*."""
    pos = parts_of_speech(trees.tokens, trees.language)
    is_nominal = tables.among(pos, trees.language.universal_tags["nominal"])
    is_nominal &= ~trees.has_child(trees.attached_as("subject"))
    is_prepositional = trees.has_child(trees.attached_as("case", "object_of_adposition"))
    is_modified = trees.attached_as("attribute")[predicates] & (trees.governor[predicates] == heads)
    return np.asarray((~tables.missing(pos) & ~is_nominal & ~is_prepositional)[heads] | is_modified)


def _belong_to_phrase(trees: Dependencies, dependents: Ids, heads: Ids, predicates: Ids, language: Language) -> Mask:
    """Whether each dependent of an argument's head is part of the argument, and not of the clause around it."""
    kinds = language.relations
    is_copular = (trees.governor[predicates] == heads) & trees.related_as(kinds["auxiliary"])[predicates]
    is_modified = trees.dominates(heads, predicates) & ~is_copular
    is_verb = trees.tokens.among("upos", language.universal_tags["verb"])
    is_clause = is_verb | trees.has_child(trees.related_as(kinds["subject"]))
    is_conjoined_clause = trees.related_as(kinds["conjunct"]) & is_clause
    outside = (heads == predicates) | trees.dominates(dependents, predicates)
    outside |= is_copular & (trees.related_as(kinds["clausal"]) | is_conjoined_clause)[dependents]
    outside |= is_modified & trees.related_as(kinds["clausal"], kinds["case"], kinds["conjunct"])[dependents]
    return np.asarray(~outside)


def phrases(
    trees: Dependencies, heads: Ids, predicates: Ids, propositions: Ids, taken: Ids, language: Language | None = None
) -> tuple[Ids, Ids]:
    """The words below each of `heads`, and for each word the place of its head there.

    A phrase leaves out its predicate's branch, the punctuation at its edges, and the branches of the other arguments.
    `taken` has the heads of those, each as `word_in_proposition` numbers it.
    """
    language = language or languages.of(None)
    taken = np.append(np.sort(taken), -1)
    words = [heads]
    owners = [np.arange(len(heads))]
    while len(words[-1]):
        dependents, place = trees.children(words[-1])
        owner = owners[-1][place]
        keys = word_in_proposition(trees, dependents, propositions[owner])
        kept = taken[np.searchsorted(taken[:-1], keys)] != keys
        if len(words) == 1:
            kept &= _belong_to_phrase(trees, dependents, heads[owner], predicates[owner], language)
        words.append(dependents[kept])
        owners.append(owner[kept])
    word = np.concatenate(words)
    owner = np.concatenate(owners)
    spoken = ~trees.related_as(language.relations["punctuation"])[word]
    first = heads.copy()
    last = heads.copy()
    np.minimum.at(first, owner[spoken], word[spoken])
    np.maximum.at(last, owner[spoken], word[spoken])
    inside = (first[owner] <= word) & (word <= last[owner])
    return word[inside], owner[inside]


def word_in_proposition(trees: Dependencies, words: Ids, propositions: Ids) -> Ids:
    """One number for each pair of a word and a proposition."""
    return propositions * len(trees.governor) + words


def _forms(trees: Relations, words: Ids) -> pd.Categorical:
    return tables.map_labels(tables.take(trees.tokens.column("form"), words), str.lower)


def _case_markers(trees: Relations, heads: Ids) -> Column:
    """The adposition that depends on each head, with the other words of one like *because of*."""
    case = trees.child(trees.attached_as("case"))[heads]
    case[trees.tokens.among("upos", trees.language.universal_tags["particle"])[case]] = -1
    markers = _forms(trees, case)
    dependents, owner = trees.children(case)
    fixed = trees.attached_as("fixed")[dependents]
    longer: dict[int, str] = {}
    for row, form in zip(owner[fixed].tolist(), tables.values(_forms(trees, dependents[fixed])), strict=True):
        if form is not None:
            longer[row] = f"{longer.get(row, markers[row])} {form}"
    return tables.assign(markers, list(longer), list(longer.values()))


def markers(trees: Relations, heads: Ids, predicates: Ids) -> Column:
    """The adposition of the argument that each of `heads` heads, or else its case."""
    features = trees.tokens.column("feats").take(heads)
    names = "|".join(map(re.escape, trees.language.features["case"]))
    feature = re.compile(rf"(?:^|\|)(?:{names})([^|]+)", re.IGNORECASE)
    cases = tables.map_labels(features, lambda text: (case := feature.search(text)) and case[1])
    marker = tables.filled(_forms(trees, _prepositions_above(trees, heads)), _case_markers(trees, heads))
    marker = tables.filled(marker, cases)
    # The adposition of a noun that the predicate modifies belongs to the clause above.
    is_modified = trees.dominates(heads, predicates) & ~trees.attached_as("auxiliary")[predicates]
    marker = tables.where(is_modified, tables.blank(len(heads)), marker)
    is_head = _is_adposition(trees) | trees.has_child(trees.attached_as("object_of_adposition"))
    return tables.where(is_head[heads], _forms(trees, heads), marker)


def _is_passive_without_auxiliary(trees: Relations) -> Mask:
    """Where a past participle needs no auxiliary to be passive: as a modifier, after a copula, or with an agent."""
    if not trees.language.words["passive_auxiliaries"]:
        return np.zeros(len(trees.governor), dtype=bool)
    is_marker = trees.tokens.where("form", lambda form: form.lower() in trees.language.words["agent_markers"])
    is_agent = trees.attached_as("oblique") & (is_marker | trees.has_child(is_marker & trees.attached_as("case")))
    is_modifier = trees.attached_as("relative_clause", "attribute", "controlled")
    is_modifier &= ~trees.has_child(trees.attached_as("subject"))
    return is_modifier | trees.has_child(is_agent | trees.attached_as("auxiliary"))


def voices(trees: Relations, predicates: Ids) -> pd.Categorical:
    """The voice of each predicate that is a verb. A participle such as that of *Never seen it* has none."""
    features = trees.language.features
    passive = trees.tokens.with_feature(features["passive"])
    passive |= trees.has_child(trees.tokens.among("deprel", trees.language.relations["passive"]))
    active = trees.tokens.with_feature(features["active"]) | trees.has_child(trees.attached_as("active_auxiliary"))
    is_participle = _is_past_participle(trees)
    is_verb = trees.tokens.among("upos", trees.language.universal_tags["verb"])
    rules = [
        (~is_verb, -1),
        (passive, VOICES.index("passive")),
        (active | ~is_participle, VOICES.index("active")),
        (_is_passive_without_auxiliary(trees), VOICES.index("passive")),
    ]
    codes = np.select([holds for holds, _ in rules], [voice for _, voice in rules], -1)
    # In "has come and gone", the second participle shares the auxiliary of the first.
    shares = is_verb & (codes < 0) & trees.attached_as("conjunct") & is_participle[trees.governor]
    shares &= ~trees.has_child(trees.attached_as("subject"))
    return tables.coded(VOICES, np.where(shares, codes[trees.governor], codes)[predicates])

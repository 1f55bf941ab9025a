"""What dependency trees say of arguments: their spans, functions and markers, and their predicates' voices.

Relations are those of UD 1, UD 2 and, in capitals, the CoNLL-2008 and 2009 shared tasks, with the
relations of the latter's Czech, Spanish, Catalan, German and Chinese treebanks. Words are numbered as in `Tokens`.
"""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign.graph import tables
from rolealign.graph.dependencies import Dependencies
from rolealign.graph.tables import Column, Ids, Mask
from rolealign.labels import FUNCTIONS

SUBJECT, OBJECT, INDIRECT_OBJECT, OBLIQUE, OTHER = range(len(FUNCTIONS))
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "SBJ", "Sb", "suj", "SB")
_FUNCTIONS = {
    **dict.fromkeys(_SUBJECTS, SUBJECT),
    **dict.fromkeys(("obj", "dobj", "OBJ", "Obj", "cd", "OA", "OA2"), OBJECT),
    **dict.fromkeys(("iobj", "ci", "DA"), INDIRECT_OBJECT),
    **dict.fromkeys(("prep", "creg", "cag", "OP", "SBP"), OBLIQUE),
}
#: Relations and tags that mark an adposition which heads its phrase, in Spanish or Catalan, German and Chinese.
_ADPOSITIONS = (
    (("cc", "cd", "ci", "creg", "cag"), ("s",)),
    (("MO", "OP", "SBP"), ("APPR", "APPRART", "APPO")),
    (("ADV", "BNF", "DIR", "LOC", "MNR", "PRP", "TMP"), ("P",)),
)
_BARE_NOMINALS = ("tmod", "npmod", "poss", "unmarked")
_AUXILIARY = ("cop", "aux", "auxpass")
#: Relations across which a verb shares the arguments of the word above it, or has its subject controlled from there.
_SHARING = ("conj", "VC", "IM", "COORD", "CONJ")
_CONTROLLED = ("xcomp", "advcl", "OPRD")
#: What hangs on a copula's predicate word but belongs to the clause.
_CLAUSAL = (
    *_AUXILIARY, "nsubj", "nsubjpass", "csubj", "mark", "punct", "cc", "parataxis", "advcl", "discourse", "vocative",
    "expl", "dislocated",
)  # fmt: skip
_PUNCTUATION = ("punct", "P")
_CASE = re.compile(r"(?:^|\|)(?:Case=|CASE_|cas=)([^|]+)", re.IGNORECASE)


class _Edges(NamedTuple):
    """Dependencies from a `word` to one `above` it. `owner` is the word's place in the list that was asked about."""

    owner: Ids
    word: Ids
    above: Ids
    relation: Column


def _is_adposition(trees: Dependencies) -> Mask:
    kinds = [trees.related_as(relations) & trees.tokens.among("xpos", tags) for relations, tags in _ADPOSITIONS]
    return np.asarray(np.logical_or.reduce(kinds))


def _has_subject(trees: Dependencies) -> Mask:
    return trees.has_child(trees.related_as(_SUBJECTS))


def _prepositions_above(trees: Dependencies, words: Ids) -> Ids:
    """In Czech the noun has the role, and hangs on its preposition."""
    above = trees.governor[words]
    return np.where(trees.related_as(["AuxP"])[above], above, -1)


def _by_relation(trees: Dependencies, words: Ids, relations: Column) -> Ids:
    """The function of each word under a relation, which need not be the one that it has in the basic tree."""
    tokens = trees.tokens
    main = tables.map_labels(relations, lambda relation: relation.partition(":")[0])
    subtype = tables.map_labels(relations, lambda relation: relation.partition(":")[2])
    usual = tables.ids(tables.map_values(main, _FUNCTIONS.get, "Int32"))
    is_nominal_modifier = main.isin(["obl", "nmod"])
    in_capitals = main.isin([name for name in main.categories if name.isupper()])
    is_dative = tokens.where("feats", lambda features: "Cas=3" in features.split("|"))
    is_preposition = tokens.among("xpos", ["IN", "TO"]) & trees.has_child(trees.related_as(["PMOD"]))
    starts_clause = tokens.where("xpos", lambda tag: tag.startswith(("V", "IN", "TO", "MD")))
    last_object = trees.child(trees.related_as(["OBJ"]), last=True)[trees.governor[words]]
    first_that_holds = [
        (is_nominal_modifier & subtype.isin(_BARE_NOMINALS), OTHER),
        (is_nominal_modifier, OBLIQUE),
        ((usual < 0) & _is_adposition(trees)[words], OBLIQUE),
        (main.isin(["COMP"]) & tokens.among("xpos", ["NN", "NR", "NT", "PN"])[words], OBJECT),
        (main.isin(["Obj"]) & is_dative[words], INDIRECT_OBJECT),
        (in_capitals & is_preposition[words], OBLIQUE),
        (main.isin(["OBJ"]) & starts_clause[words], OTHER),
        (main.isin(["OBJ"]) & (last_object > words), INDIRECT_OBJECT),
        (usual < 0, OTHER),
    ]
    conditions, functions = zip(*first_that_holds, strict=True)
    return np.asarray(np.select(conditions, functions, usual))


def _enhanced_edges(trees: Dependencies, words: Ids) -> _Edges:
    """The dependencies of `words` in the column DEPS."""
    tokens = trees.tokens
    cells = tables.as_labels(tokens.column("deps").take(words))
    listed = [re.findall(r"(?:^|\|)([0-9]{1,8}):([^|]*)", cell) for cell in cells.categories.tolist()]
    places, owner = tables.members(listed, tables.ids(cells))
    head_ids = np.array([int(head) for edges in listed for head, _ in edges], dtype=np.int64)
    relations = tables.coded([relation for edges in listed for _, relation in edges], places)
    above = tokens.numbers(tokens.sentence[words[owner]], head_ids[places] - 1)
    return _Edges(owner, words[owner], above, relations)


def _edges(trees: Dependencies, words: Ids) -> _Edges:
    """Each word that `words` depend on, in the basic tree or the enhanced graph."""
    every = np.arange(len(words))
    basic = _Edges(every, words, trees.governor[words], trees.tokens.column("deprel").take(words))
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


def functions(trees: Dependencies, heads: Ids, predicates: Ids, pronouns: Ids, pronoun_of: Ids) -> pd.Categorical:
    """The function of each argument, by its head or by a relative pronoun. It is blank if the tree does not show it.

    `pronouns` are the heads of the arguments' `R-` parts, and `pronoun_of` gives the argument of each.
    """
    verbs = np.where(trees.related_as(_AUXILIARY)[predicates], trees.governor[predicates], predicates)
    relativised = np.flatnonzero(trees.related_as(["acl"])[verbs] & (trees.governor[verbs] == heads))
    dependents, owner = trees.children(verbs[relativised])
    is_pronoun = trees.tokens.among("xpos", ["WDT", "WP"])[dependents]
    words = np.concatenate([heads, pronouns, dependents[is_pronoun]])
    argument_of = np.concatenate([np.arange(len(heads)), pronoun_of, relativised[owner[is_pronoun]]])

    # A verb's arguments may hang on the verbs above it, for as long as it shares theirs or they control its subject.
    edges = _edges(trees, words)
    argument = argument_of[edges.owner]
    verb = verbs[argument]
    clauses_above = trees.summed_upward(~trees.related_as([*_SHARING, *_CONTROLLED]) | _has_subject(trees))
    in_clause = trees.dominates(edges.above, verb) & (clauses_above[verb] == clauses_above[edges.above])
    usable = np.flatnonzero(in_clause)
    distance = trees.depth[verb] - trees.depth[edges.above]
    nearest_last = usable[np.lexsort((-usable, -edges.owner[usable], -distance[usable]))]
    chosen = np.full(len(heads), -1)
    chosen[argument[nearest_last]] = nearest_last
    chosen = chosen[chosen >= 0]

    shown = _by_relation(trees, edges.word[chosen], edges.relation.take(chosen))
    controls_above = trees.summed_upward(trees.related_as(_CONTROLLED))
    controlled = controls_above[verb[chosen]] > controls_above[edges.above[chosen]]
    under_control = np.where(np.isin(shown, [OBLIQUE, OTHER]), -1, SUBJECT)
    codes = np.full(len(heads), -1)
    codes[argument[chosen]] = np.where(controlled, under_control, shown)
    codes[(verbs < 0) | (verbs == heads)] = OTHER
    codes[pronoun_of[verbs[pronoun_of] == pronouns]] = OTHER
    return tables.coded(FUNCTIONS, codes)


def _belong_to_phrase(trees: Dependencies, dependents: Ids, heads: Ids, predicates: Ids) -> Mask:
    """Whether each dependent of an argument's head is part of the argument, and not of the clause around it."""
    is_copular = (trees.governor[predicates] == heads) & trees.related_as(_AUXILIARY)[predicates]
    is_modified = trees.dominates(heads, predicates) & ~is_copular
    is_conjoined_clause = trees.related_as(["conj"]) & (_has_subject(trees) | trees.tokens.among("upos", ["VERB"]))
    outside = (heads == predicates) | trees.dominates(dependents, predicates)
    outside |= is_copular & (trees.related_as(_CLAUSAL) | is_conjoined_clause)[dependents]
    outside |= is_modified & trees.related_as([*_CLAUSAL, "case", "conj"])[dependents]
    return np.asarray(~outside)


def phrases(trees: Dependencies, heads: Ids, predicates: Ids, propositions: Ids, taken: Ids) -> tuple[Ids, Ids]:
    """The words below each of `heads`, and for each word the place of its head there.

    A phrase leaves out its predicate's branch, the punctuation at its edges, and the branches of the other arguments.
    `taken` has the heads of those, each as `word_in_proposition` numbers it.
    """
    taken = np.append(np.sort(taken), -1)
    words = [heads]
    owners = [np.arange(len(heads))]
    while len(words[-1]):
        dependents, place = trees.children(words[-1])
        owner = owners[-1][place]
        keys = word_in_proposition(trees, dependents, propositions[owner])
        kept = taken[np.searchsorted(taken[:-1], keys)] != keys
        if len(words) == 1:
            kept &= _belong_to_phrase(trees, dependents, heads[owner], predicates[owner])
        words.append(dependents[kept])
        owners.append(owner[kept])
    word = np.concatenate(words)
    owner = np.concatenate(owners)
    spoken = ~trees.related_as(_PUNCTUATION)[word]
    first = heads.copy()
    last = heads.copy()
    np.minimum.at(first, owner[spoken], word[spoken])
    np.maximum.at(last, owner[spoken], word[spoken])
    inside = (first[owner] <= word) & (word <= last[owner])
    return word[inside], owner[inside]


def word_in_proposition(trees: Dependencies, words: Ids, propositions: Ids) -> Ids:
    """One number for each pair of a word and a proposition."""
    return propositions * len(trees.governor) + words


def _forms(trees: Dependencies, words: Ids) -> pd.Categorical:
    return tables.map_labels(tables.take(trees.tokens.column("form"), words), str.lower)


def _case_markers(trees: Dependencies, heads: Ids) -> Column:
    """The adposition that depends on each head, with the other words of one like *because of*."""
    case = trees.child(trees.related_as(["case"]))[heads]
    case[trees.tokens.among("upos", ["PART"])[case]] = -1
    markers = _forms(trees, case)
    dependents, owner = trees.children(case)
    fixed = trees.related_as(["fixed", "mwe"])[dependents]
    longer: dict[int, str] = {}
    for row, form in zip(owner[fixed].tolist(), tables.values(_forms(trees, dependents[fixed])), strict=True):
        if form is not None:
            longer[row] = f"{longer.get(row, markers[row])} {form}"
    return tables.assign(markers, list(longer), list(longer.values()))


def markers(trees: Dependencies, heads: Ids, predicates: Ids) -> Column:
    """The adposition of the argument that each of `heads` heads, or else its case."""
    features = trees.tokens.column("feats").take(heads)
    cases = tables.map_labels(features, lambda text: (case := _CASE.search(text)) and case[1])
    marker = tables.filled(_forms(trees, _prepositions_above(trees, heads)), _case_markers(trees, heads))
    marker = tables.filled(marker, cases)
    # The adposition of a noun that the predicate modifies belongs to the clause above.
    is_modified = trees.dominates(heads, predicates) & ~trees.related_as(_AUXILIARY)[predicates]
    marker = tables.where(is_modified, tables.blank(len(heads)), marker)
    is_head = _is_adposition(trees) | trees.has_child(trees.related_as(["PMOD", "pobj"]))
    return tables.where(is_head[heads], _forms(trees, heads), marker)


def voices(trees: Dependencies, predicates: Ids) -> pd.Categorical:
    """The voice of each predicate that is a verb. A past participle without an auxiliary has none."""
    tokens = trees.tokens
    passive = tokens.where("feats", lambda features: "Voice=Pass" in features)
    passive |= trees.has_child(tokens.where("deprel", lambda relation: relation.endswith(("pass", ":agent"))))
    bare_participle = tokens.among("xpos", ["VBN"]) & ~trees.has_child(trees.related_as(["aux"]))
    codes = np.select([~tokens.among("upos", ["VERB"]), passive, bare_participle], [-1, 1, -1], 0)
    return tables.coded(["active", "passive"], codes[predicates])

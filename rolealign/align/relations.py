"""What dependency trees say of predicates and arguments."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign.align import batches, languages
from rolealign.align.batches import Batch, Found
from rolealign.align.languages import Language, Lists
from rolealign.graph import schema, spans, tables
from rolealign.graph.dependencies import Dependencies
from rolealign.graph.tables import Column, Ids, Mask
from rolealign.graph.tokens import Tokens
from rolealign.labels import FUNCTIONS, INDIRECT_OBJECT, OBJECT, OBLIQUE, OTHER, SUBJECT

# What dependency trees say of arguments: their spans, functions and markers, and their predicates' voices.
#
# Words are numbered as in `Tokens`.


class Relations(Dependencies):
    """Dependency trees, with the language that says what their relations and tags mean."""

    def __init__(self, tokens: Tokens, language: Language) -> None:
        super().__init__(tokens)
        self.language = language

    def attached_as(self, *kinds: str) -> Mask:
        """The words whose relation is of one of these kinds, which are keys of the language's `relations`."""
        return self.related_as(*(self.language.relations[kind] for kind in kinds))

    def tagged(self, kind: str) -> Mask:
        return self.tokens.among("xpos", self.language.tags[kind])

    def with_feature(self, features: Collection[str]) -> Mask:
        return self.tokens.where("feats", lambda cell: any(feature in features for feature in cell.split("|")))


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
        holds &= trees.with_feature(rule["features"])[words]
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


def functions_of(trees: Relations, heads: Ids, predicates: Ids, pronouns: Ids, pronoun_of: Ids) -> pd.Categorical:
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
    codes[(verbs < 0) | (verbs == heads)] = OTHER
    codes[pronoun_of[verbs[pronoun_of] == pronouns]] = OTHER
    return tables.coded(FUNCTIONS, codes)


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


def voices(trees: Relations, predicates: Ids) -> pd.Categorical:
    """The voice of each predicate that is a verb. A past participle without an auxiliary has none."""
    passive = trees.with_feature(trees.language.features["passive"])
    passive |= trees.has_child(trees.tokens.among("deprel", trees.language.relations["passive"]))
    bare_participle = trees.tagged("past_participle") & ~trees.has_child(trees.attached_as("active_auxiliary"))
    is_verb = trees.tokens.among("upos", trees.language.universal_tags["verb"])
    codes = np.select([~is_verb, passive, bare_participle], [-1, 1, -1], 0)
    return tables.coded(["active", "passive"], codes[predicates])


# What the tags and the dependencies of their sentences' words say of predicates and arguments.


#: Columns of the arguments that say that a pointer was looked up in a tree, and that this gave a span.
POINTED, SPANNED = " pointed", " spanned"
#: A function that is only what is left when the dependencies show none, and so gives way to a tree's.
GUESS = "guess"


class _HeadedArguments:
    """The arguments of a batch, with their words numbered as in `Tokens`."""

    def __init__(self, batch: Batch, trees: Relations, predicates: Ids) -> None:
        self._table = batch.arguments
        self._trees = trees
        self._proposition = batch.owner
        self._predicate = predicates[batch.owner]
        sentence = batch.sentence_of[batch.owner]
        self._start = trees.tokens.first[sentence]
        self._parsed = trees.parsed[sentence]
        self._pointed = ~tables.missing(self._table[POINTED])
        self._has_span = ~tables.missing(self._table["span"])
        self._given_head = trees.tokens.numbers(sentence, tables.ids(self._table["head_word"]))
        # A head that the rules over a constituency tree gave is looked for again.
        self._given_head[self._parsed & ~tables.missing(self._table[SPANNED])] = -1
        self._parts = spans.parts_of(self._table["parts"])
        self._head = np.where(self._given_head < 0, self._heads(self._table["span"].array), self._given_head)
        self._part_head = self._heads(self._parts.span, self._parts.row)

    def _words(self, phrases: Column, rows: Ids) -> tuple[Ids, Ids]:
        """The words of `phrases`, which belong to the arguments `rows`, and the phrase of each word."""
        words, phrase = spans.words_of(phrases)
        return self._start[rows[phrase]] + words, phrase

    def _heads(self, phrases: Column, rows: Ids | None = None) -> Ids:
        """The head of each phrase, or -1 where there is no tree to tell."""
        rows = np.arange(len(phrases)) if rows is None else rows
        chosen = np.flatnonzero(self._parsed[rows] & ~tables.missing(phrases))
        heads = np.full(len(phrases), -1)
        if len(chosen):
            heads[chosen] = self._trees.heads_of(*self._words(phrases.take(chosen), rows[chosen]), len(chosen))
        return heads

    def _derived_words(self, rows: Ids) -> tuple[Ids, Ids]:
        """The words of arguments that have only a head, with those of their `C-` parts, and the row of each word."""
        parts = self._parts
        part_start = self._start[parts.row] + spans.first_words(parts.span)
        headed = np.flatnonzero(self._given_head >= 0)
        marked = np.flatnonzero(~self._pointed[parts.row])
        taken = word_in_proposition(
            self._trees,
            np.append(self._given_head[headed], part_start[marked]),
            self._proposition[np.append(headed, parts.row[marked])],
        )
        continuing = np.flatnonzero(parts.continues & np.isin(parts.row, rows))
        owners = np.append(rows, parts.row[continuing])
        heads = np.append(self._head[rows], part_start[continuing])
        words, phrase = phrases(
            self._trees, heads, self._predicate[owners], self._proposition[owners], taken, self._trees.language
        )
        return words, owners[phrase]

    def extents(self) -> Iterator[Found]:
        """The span, the head and the parts, completed from each other."""
        parts = self._parts
        rows = np.flatnonzero(self._parsed & (self._head >= 0))
        yield "arguments", "head_word", rows, tables.typed(self._head[rows] - self._start[rows], schema.INDEX)

        on_tree = np.flatnonzero(self._part_head >= 0)
        part_heads = self._part_head[on_tree] - self._start[parts.row[on_tree]]
        on_heads = spans.Parts(parts.row[on_tree], parts.continues[on_tree], spans.of_stretches(part_heads, part_heads))
        yield "arguments", "parts", *spans.encoded_parts(on_heads)

        continuing = np.flatnonzero(parts.continues & (self._has_span & ~self._pointed)[parts.row])
        continued = np.unique(parts.row[continuing])
        phrases = tables.concatenate([self._table["span"].array.take(continued), parts.span.take(continuing)])
        owners = np.append(continued, parts.row[continuing])
        words, phrase = self._words(phrases, owners)
        owners = owners[phrase]
        only_head = rows[(~self._has_span & ~self._pointed & (self._predicate >= 0))[rows]]
        if len(only_head):
            derived_words, derived_owners = self._derived_words(only_head)
            words = np.append(words, derived_words)
            owners = np.append(owners, derived_owners)
        yield "arguments", "span", *spans.of_words(owners, words - self._start[owners])

    def relations(self) -> Iterator[Found]:
        """The relation, the marker and the function of each argument that has a head in a tree."""
        trees = self._trees
        rows = np.flatnonzero(self._parsed & (self._head >= 0))
        if not len(rows):
            return
        deprels = trees.tokens.column("deprel").take(self._head[rows])
        yield "arguments", "deprel", rows, tables.filled(self._table["deprel"].array.take(rows), deprels)
        yield "arguments", schema.MARKER, rows, markers(trees, self._head[rows], self._predicate[rows])

        rows = rows[self._predicate[rows] >= 0]
        place = tables.renumbering(rows, len(self._head))[self._parts.row]
        referring = np.flatnonzero(~self._parts.continues & (place >= 0))
        heads = self._head[rows]
        functions = functions_of(trees, heads, self._predicate[rows], self._part_head[referring], place[referring])
        yield "arguments", "function", rows, functions
        attached = rows[trees.attached[heads]]
        yield "arguments", GUESS, attached, tables.label("other", len(attached))


def syntax_of(language: Language, batch: Batch) -> Iterator[Found]:
    """Voices, parts of speech, extents, relations, markers and functions."""
    trees = Relations(Tokens(batch.sentences), language)
    propositions = batch.propositions
    predicates = trees.tokens.numbers(batch.sentence_of, tables.ids(propositions["word"]))
    rows = np.flatnonzero((predicates >= 0) & tables.missing(propositions["pos"]))
    yield "propositions", "pos", rows, batches.word_classes_of(trees.tokens, predicates[rows], language)
    rows = np.flatnonzero((predicates >= 0) & trees.parsed[batch.sentence_of] & tables.missing(propositions["voice"]))
    if len(rows):
        yield "propositions", "voice", rows, voices(trees, predicates[rows])
    arguments = _HeadedArguments(batch, trees, predicates)
    yield from arguments.extents()
    yield from arguments.relations()

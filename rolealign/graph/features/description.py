"""The features of the arguments of one batch."""

from functools import cached_property, partial

import numpy as np

from rolealign.graph import schema, tables
from rolealign.graph.features import animacy, kinds
from rolealign.graph.features.arguments import ArgumentWords
from rolealign.graph.features.words import lemmas
from rolealign.graph.tables import Column, Ids, Mask
from rolealign.graph.wordnet import WordNet

_ANIMATE = ("animate_pronouns", "further_animate_pronouns")
_INANIMATE = ("inanimate_pronouns", "further_inanimate_pronouns")
_PRONOUNS = (*_ANIMATE, *_INANIMATE, "other_pronouns")


def _flags(rules: list[tuple[Mask, bool | None]]) -> Column:
    """The value of the first rule that holds for each argument. Where none does, it is missing."""
    codes = np.select([holds for holds, _ in rules], [-1 if value is None else int(value) for _, value in rules], -1)
    return tables.take(tables.typed([False, True], schema.FLAG), codes)


class Description:
    """It has an attribute for each of the features' columns."""

    def __init__(self, arguments: ArgumentWords, nouns: WordNet) -> None:
        self._arguments = arguments
        self._language = arguments.language
        self._nouns = nouns
        self._kind = kinds.kinds_of(arguments)
        self._may_be_nominal = np.isin(self._kind, [kinds.NP, kinds.PP, kinds.UNKNOWN])

    @cached_property
    def _counted(self) -> Mask:
        """Which of the arguments' words count toward their length: neither punctuation nor the opening adposition."""
        arguments = self._arguments
        is_adposition = tables.among(arguments.pos, ["ADP"]) | arguments.syntax.attached_as("case", "fixed")
        is_listed = arguments.listed("prepositions")[arguments.words]
        kind = self._kind[arguments.owner]
        can_open = np.where(
            kind == kinds.PP, is_adposition[arguments.words] | is_listed, is_listed & (kind == kinds.UNKNOWN)
        )
        start = arguments.first(arguments.spoken & ~can_open)
        return np.asarray(arguments.spoken & (arguments.words >= start[arguments.owner]))

    @cached_property
    def _head(self) -> Ids:
        """Where no syntax gives the head, an argument of one word still has one."""
        arguments = self._arguments
        only_word = np.where(arguments.number_of(self._counted) == 1, arguments.first(self._counted), -1)
        return np.where(arguments.head >= 0, arguments.head, only_word)

    def _head_is(self, *parts_of_speech: str) -> Mask:
        return tables.among(self._arguments.pos, parts_of_speech)[self._head]

    @cached_property
    def head_pos(self) -> Column:
        return tables.take(self._arguments.pos, self._head)

    @cached_property
    def head_lemma(self) -> Column:
        return lemmas(self._arguments.tokens, self._head, self._language)

    @property
    def phrase(self) -> Column:
        return tables.coded(kinds.KINDS, self._kind)

    @cached_property
    def length(self) -> Column:
        counts = self._arguments.number_of(self._counted)
        return tables.where(counts > 0, tables.typed(counts, schema.INDEX), tables.blank(len(counts), schema.INDEX))

    def _is_pronoun_of(self, *lists: str) -> Mask:
        """The Penn Treebank tags *this* as a determiner and *something* as a noun."""
        can_be_one = self._head_is("PRON", "DET", "NOUN") | tables.missing(self.head_pos)
        return np.asarray(self._arguments.listed(*lists)[self._head] & can_be_one & self._may_be_nominal)

    @cached_property
    def pronoun(self) -> Column:
        arguments = self._arguments
        has_words = arguments.number_of(arguments.has_form[arguments.words]) > 0
        has_lists = any(self._language.words[name] for name in _PRONOUNS)
        return _flags(
            [
                (~self._may_be_nominal, False),
                (self._head_is("PRON") | self._is_pronoun_of(*_PRONOUNS), True),
                (self._head_is("DET") & ~(has_words & has_lists), None),
                (~tables.missing(self.head_pos), False),
                (has_words & has_lists, False),
            ]
        )

    @property
    def definite(self) -> Column:
        """The first determiner says if it is definite. Without one, a name, a pronoun or a possessed noun is."""
        arguments = self._arguments
        words = arguments.words
        head = self._head
        is_definite = arguments.listed("definite_words") | arguments.with_feature("definite")
        is_indefinite = arguments.listed("indefinite_words") | arguments.with_feature("indefinite")
        is_masked = tables.among(arguments.pos, ["DET"]) & ~arguments.has_form
        reach = np.where(head >= 0, head, arguments.first(self._counted))
        up_to_head = self._counted & (words <= reach[arguments.owner])
        determiner = arguments.first(up_to_head & (is_definite | is_indefinite | is_masked)[words])
        is_possessed = arguments.number_of(up_to_head & arguments.syntax.tagged("possessive")[words]) > 0
        # In a language with articles, a common noun without any is indefinite.
        is_bare = self._head_is("NOUN", "NUM") & ~tables.missing(self.length)
        is_bare &= bool(self._language.words["definite_words"]) & (self._kind != kinds.UNKNOWN)
        return _flags(
            [
                (~self._may_be_nominal, None),
                (is_definite[determiner], True),
                (is_indefinite[determiner], False),
                (determiner >= 0, None),
                (self._is_pronoun_of(*_PRONOUNS) | arguments.syntax.tagged("personal_pronoun")[head], True),
                (arguments.with_feature("personal")[head], True),
                (self._head_is("PROPN") | is_possessed, True),
                (is_bare, False),
            ]
        )

    def _names(self) -> Column:
        """Each head's lemma, or the whole name that it is part of if WordNet has that, as it has *New York*."""
        arguments = self._arguments
        is_name = tables.among(arguments.pos, ["PROPN"])[arguments.words] & arguments.has_form[arguments.words]
        words = arguments.words[is_name]
        owner = arguments.owner[is_name]
        run = np.cumsum((np.diff(words, prepend=-2) != 1) | (np.diff(owner, prepend=-1) != 0))
        with_head = np.isin(run, run[words == self._head[owner]])
        rows, names = tables.joined(arguments.tokens.column("form").take(words[with_head]), owner[with_head], "_")
        known = tables.map_labels(names, lambda name: name if name.lower() in self._nouns.commonest else None)
        return tables.filled(tables.take(known, tables.renumbering(rows, arguments.count)), self.head_lemma)

    @property
    def animate(self) -> Column:
        of_pronouns = _flags([(self._is_pronoun_of(*_ANIMATE), True), (self._is_pronoun_of(*_INANIMATE), False)])
        language = self._language
        if not (language.wordnet["animate"] and self._nouns):
            return of_pronouns
        is_pronoun = self.pronoun.to_numpy(dtype=bool, na_value=True)
        of_nouns = tables.map_values(
            self.head_lemma, partial(animacy.of_noun, nouns=self._nouns, language=language), schema.FLAG
        )
        of_names = tables.map_values(
            self._names(), partial(animacy.of_name, nouns=self._nouns, language=language), schema.FLAG
        )
        # Clauses, adjectives, adverbs and sums of money stand for nobody.
        is_nobody = ~self._may_be_nominal | self._head_is("VERB", "SYM")
        values = tables.where(self._head_is("NOUN"), of_nouns, tables.blank(len(is_nobody), schema.FLAG))
        values = tables.where(self._head_is("PROPN"), of_names, values)
        values = tables.where(is_pronoun, of_pronouns, values)
        return tables.filled(_flags([(is_nobody, False)]), values)

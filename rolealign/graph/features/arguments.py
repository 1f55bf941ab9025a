"""The words of some arguments, with their heads, in one batch of sentences."""

from functools import cached_property

import numpy as np
import pandas as pd

from rolealign.graph import spans, tables
from rolealign.graph.dependencies import Relations
from rolealign.graph.features.words import parts_of_speech
from rolealign.graph.languages import Language
from rolealign.graph.tables import Ids, Mask
from rolealign.graph.tokens import Tokens


class ArgumentWords:
    """Words are numbered as in `Tokens`, and -1 stands for none.

    Args:
        sentences: Rows of the graph's table.
        arguments: The columns `sentence`, which is a place in `sentences`, `span`, `head_word` and `predicate_word`.

    Attributes:
        words: Those of all the arguments, in order. `owner` has the argument of each.
        pos: The part of speech of every word of the sentences.
    """

    def __init__(self, sentences: pd.DataFrame, arguments: pd.DataFrame, language: Language) -> None:
        self.sentences = sentences
        self.language = language
        self.count = len(arguments)
        self.tokens = Tokens(sentences)
        self.syntax = Relations(self.tokens, language)
        self.pos = parts_of_speech(self.tokens, language)
        self.sentence = tables.ids(arguments["sentence"])
        self.span = arguments["span"].array
        self.predicate = self.tokens.numbers(self.sentence, tables.ids(arguments["predicate_word"]))
        self.given_head = self.tokens.numbers(self.sentence, tables.ids(arguments["head_word"]))
        places, owner = spans.words_of(self.span)
        words = self.tokens.numbers(self.sentence[owner], places)
        self.words = words[words >= 0]
        self.owner = owner[words >= 0]

    def first(self, chosen: Mask) -> Ids:
        """Each argument's first word among the `chosen`, which has an entry for each of `words`."""
        firsts = np.full(self.count, -1)
        firsts[self.owner[chosen][::-1]] = self.words[chosen][::-1]
        return firsts

    def number_of(self, chosen: Mask) -> Ids:
        """How many of each argument's words are among the `chosen`."""
        return np.bincount(self.owner[chosen], minlength=self.count)

    def with_feature(self, kind: str) -> Mask:
        return self.tokens.with_feature(self.language.features[kind])

    def listed(self, *kinds: str) -> Mask:
        """The words of the sentences that are in one of the language's lists.

        A word in capitals may be a name, as *US* and *IT* are, so it counts only if it is tagged as something else.
        """
        known = {word.lower() for kind in kinds for word in self.language.words[kind]}
        in_any_case = self.tokens.where("form", lambda form: form.lower() in known)
        in_capitals = self.tokens.where("form", lambda form: len(form) > 1 and form.isupper())
        may_be_noun = tables.missing(self.pos) | tables.among(self.pos, ["NOUN"])
        return in_any_case & ~(in_capitals & may_be_noun) & ~tables.among(self.pos, ["PROPN"])

    @cached_property
    def has_form(self) -> Mask:
        """The words of the sentences that are not masked."""
        return self.tokens.where("form", bool)

    @cached_property
    def spoken(self) -> Mask:
        """Which of `words` are no punctuation. Without a tag, that is those with a letter or a digit."""
        is_sign = self.tokens.where("form", lambda form: not any(map(str.isalnum, form)))
        is_punctuation = np.where(tables.missing(self.pos), is_sign, tables.among(self.pos, ["PUNCT"]))
        return np.asarray(~is_punctuation[self.words])

    @cached_property
    def head(self) -> Ids:
        """The content word, also where the treebank makes the adposition the head."""
        objects = self.syntax.child(self.syntax.attached_as("object_of_adposition"))
        heads = self.given_head
        while (objects[heads] >= 0).any():
            heads = np.where(objects[heads] >= 0, objects[heads], heads)
        return heads

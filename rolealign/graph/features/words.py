"""The part of speech and the lemma of words, in the same terms whichever treebank they come from."""

import numpy as np
import pandas as pd

from rolealign.graph import tables
from rolealign.graph.languages import Language
from rolealign.graph.tables import Column, Ids
from rolealign.graph.tokens import Tokens


def parts_of_speech(tokens: Tokens, language: Language) -> pd.Categorical:
    """Each word's universal tag, or else the one that its treebank's tag amounts to. The word -1 has none."""

    def universal(tag: str) -> str | None:
        return next((name for name, tags in language.parts_of_speech.items() if tag in tags), None)

    tagged = tables.filled(tokens.column("upos"), tables.map_labels(tokens.column("xpos"), universal))
    return tables.as_labels(tables.concatenate([tagged, 1]))


def singular(noun: str, language: Language) -> str | None:
    """By the first of the language's endings that fits. Without any endings it is not known."""
    for ending, replacement in (rule.split(" > ") for rule in language.words["plural_endings"]):
        if f"^{noun}".endswith(ending):
            return f"^{noun}".removesuffix(ending).removeprefix("^") + replacement.strip("-")
    return noun if language.words["plural_endings"] else None


def lemmas(tokens: Tokens, words: Ids, language: Language) -> Column:
    """The lemma that each of `words` has in its file, or else the one that follows from its form and its tag.

    Of inflected words, only plural nouns and pronouns get one in that way.
    """
    forms = tables.take(tokens.column("form"), words)
    lowered = tables.map_labels(forms, str.lower)
    is_name = tokens.among("xpos", language.parts_of_speech["PROPN"])[words]
    is_plural = tokens.among("xpos", language.tags["plural"])[words]
    is_inflected = tokens.among("xpos", language.tags["inflected"])[words]
    is_known = tokens.where("xpos", lambda tag: any(tag in tags for tags in language.parts_of_speech.values()))[words]
    derived = tables.where(is_known & ~is_inflected, lowered, tables.blank(len(words)))
    plurals = np.flatnonzero(is_plural)
    singulars = tables.map_labels(lowered.take(plurals), lambda noun: singular(noun, language))
    derived = tables.assign(derived, plurals, singulars)
    subject_form = dict(rule.split(" > ") for rule in language.words["pronoun_lemmas"])
    lemmas = tables.filled(tables.take(tokens.column("lemma"), words), tables.where(is_name, forms, derived))
    return tables.map_labels(lemmas, lambda word: subject_form.get(word, word))

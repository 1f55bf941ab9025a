"""A predicate's part of speech, from the tags of its word."""

from rolealign.align.languages import Language, Lists
from rolealign.graph import tables
from rolealign.graph.tables import Column, Ids
from rolealign.graph.tokens import Tokens


def _word_class(tag: str, tags: Lists) -> str:
    return next((name for name in ("verb", "noun", "adjective") if tag in tags[name]), "other")


def of_tag(tag: str, language: Language) -> str | None:
    """From a treebank's own tag."""
    if not tag or tag in language.tags["unknown"]:
        return None
    return _word_class(tag.upper(), language.tags)


def of_words(tokens: Tokens, words: Ids, language: Language) -> Column:
    """From each word's universal tag, by which a copula is `other`, or else from its treebank's own."""
    upos = tokens.column("upos").take(words)
    xpos = tokens.column("xpos").take(words)
    universal = tables.map_labels(upos, lambda tag: _word_class(tag, language.universal_tags))
    return tables.filled(universal, tables.map_labels(xpos, lambda tag: of_tag(tag, language)))

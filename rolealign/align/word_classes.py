"""A predicate's part of speech, from the tags of its word."""

from rolealign.graph import tables
from rolealign.graph.tables import Column, Ids
from rolealign.graph.tokens import Tokens

_UNIVERSAL = {"VERB": "verb", "NOUN": "noun", "PROPN": "noun", "ADJ": "adjective"}
#: How the tags of the English, Chinese and Arabic treebanks begin.
_STARTS = {"verb": ("V", "PV", "IV", "CV"), "noun": ("N",), "adjective": ("J", "ADJ")}


def of_tag(tag: str) -> str | None:
    """From a treebank's own tag."""
    if tag in ("", "XX"):
        return None
    return next((name for name, start in _STARTS.items() if tag.upper().startswith(start)), "other")


def of_words(tokens: Tokens, words: Ids) -> Column:
    """From each word's universal tag, by which a copula is `other`, or else from its treebank's own."""
    universal = tables.map_labels(tokens.column("upos").take(words), lambda tag: _UNIVERSAL.get(tag, "other"))
    return tables.filled(universal, tables.map_labels(tokens.column("xpos").take(words), of_tag))

"""The CoNLL-U lines in which the graph keeps what is known of a sentence's words. `Tokens` reads many at once."""

from collections.abc import Mapping, Sequence

COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(len(COLUMNS))


def token_rows(conllu: str) -> list[list[str]]:
    """The cells of each line that is no comment."""
    return [line.split("\t") for line in conllu.split("\n") if line and not line.startswith("#")]


def word_rows(conllu: str) -> list[list[str]]:
    """The cells of each word, without the multiword tokens and the empty nodes."""
    return [row for row in token_rows(conllu) if row[ID].isdecimal()]


def bare_lines(words: Sequence[str], lemmas: Mapping[int, str | None] | None = None) -> str:
    """The lines for words of which nothing is known but the `lemmas` of some, by their number from 0."""
    blanks = "\t_" * (len(COLUMNS) - LEMMA - 1)
    spelled = {word: " ".join(lemma.split()) for word, lemma in (lemmas or {}).items() if lemma}
    return "\n".join(f"{word + 1}\t{form}\t{spelled.get(word, '_')}{blanks}" for word, form in enumerate(words))

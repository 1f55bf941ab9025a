"""What can identify a sentence, and a pair of sentences that were found to be the same."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from rolealign.graph import letters, trees
from rolealign.graph.conllu_lines import XPOS, word_rows
from rolealign.graph.tables import Row

#: The lemma of each predicate, or None, by its word.
Predicates = Mapping[int, str | None]
_HAS_TAG = re.compile(r"\n[0-9]+\t[^\t]*\t[^\t]*\t[^\t]*\t(?!_\t)")
#: A lemma and a word that begin with this many equal letters are taken to belong together.
_STEM = 3


def could_be_lemma(lemma: str, form: str) -> bool:
    return lemma[:_STEM].lower() == form[:_STEM].lower()


class Text:
    """One sentence of one source.

    Attributes:
        row: Its place among all sentences.
        cells: Its columns.
        length: How many words it has.
        predicates: Where its predicates are, which helps to pair sentences that have no words.
        file: Its file, with the finished graph that it comes from.
    """

    def __init__(self, row: int, cells: Row, length: int, predicates: Predicates) -> None:
        self.row = row
        self.cells = cells
        self.length = length
        self.predicates = predicates
        self.document: str | None = cells.get("document")
        self.file = cells.get("graph"), cells.get("file")
        self.has_words = "words" in cells

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The words, each in its `letters.spelling`."""
        return letters.spellings(self.cells["words"].split("\t"))

    @cached_property
    def spelling(self) -> str:
        return "".join(self.words)

    @cached_property
    def alphanumeric(self) -> str:
        return "".join(map(letters.alphanumeric, self.words))

    @cached_property
    def tags(self) -> tuple[str, ...]:
        """Empty if the sentence has none."""
        if _HAS_TAG.search("\n" + self.cells.get("conllu", "")):
            return tuple(row[XPOS] for row in word_rows(self.cells["conllu"]))
        return trees.tags(self.cells["tree"]) if "tree" in self.cells else ()

    def _confirms(self, word: int, lemma: str | None) -> bool:
        if lemma is None:
            return False
        if self.predicates.get(word) == lemma:
            return True
        return self.has_words and word < self.length and could_be_lemma(lemma, self.words[word])

    def has_predicates_of(self, other: "Text") -> bool:
        """Whether the letters of each predicate of another sentence are among those of this one."""
        return all(other.words[word] in self.spelling for word in other.predicates if word < other.length)

    def shares_lemma(self, other: "Text") -> bool:
        """Whether a predicate of one has the lemma, or the beginning, of the word in its place in the other."""
        return any(other._confirms(*predicate) for predicate in self.predicates.items()) or any(
            self._confirms(*predicate) for predicate in other.predicates.items()
        )


class Piece(NamedTuple):
    """Some `words` of a sentence that is kept."""

    kept: Text
    words: range


class Pair(NamedTuple):
    """An incoming sentence, and the `pieces` that it is the same as: usually one whole sentence.

    Attributes:
        by: What the two were compared by: `words`, `tags` or `length`.
        weight: How much each word says for their being one text: 1 for the same words, and 0 for a mere likeness.
    """

    incoming: Text
    pieces: tuple[Piece, ...]
    by: str
    weight: float

    @property
    def kept(self) -> Text:
        return self.pieces[0].kept

    @property
    def is_whole(self) -> bool:
        """Whether the two sources break the sentence at the same places."""
        return len(self.pieces) == 1 and len(self.pieces[0].words) == self.kept.length

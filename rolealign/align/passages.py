"""What the text aligner compares: sentences, and the words of two tokenisations."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from rolealign.graph import tokens, trees
from rolealign.graph.tables import Row
from rolealign.graph.tokens import XPOS, word_rows

# What can identify a sentence, and a pair of sentences that were found to be the same.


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
        """The words, each in its `tokens.spelling`."""
        return tokens.spellings(self.cells["words"].split("\t"))

    @cached_property
    def spelling(self) -> str:
        return "".join(self.words)

    @cached_property
    def alphanumeric(self) -> str:
        return "".join(map(tokens.alphanumeric, self.words))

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


class SentencePiece(NamedTuple):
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
    pieces: tuple[SentencePiece, ...]
    by: str
    weight: float

    @property
    def kept(self) -> Text:
        return self.pieces[0].kept

    @property
    def is_whole(self) -> bool:
        """Whether the two sources break the sentence at the same places."""
        return len(self.pieces) == 1 and len(self.pieces[0].words) == self.kept.length


# Which words of one tokenisation are which words of another. The words are given in their `tokens.spelling`.


def _matcher(first: Sequence[str], second: Sequence[str]) -> SequenceMatcher[str]:
    return SequenceMatcher(None, first, second, autojunk=False)


def _by_letters(source: Sequence[str], target: Sequence[str], offset: int) -> list[range]:
    """For each source token, the target tokens that spell it, counted from `offset`; all of them if none does."""
    source_word = [number for number, word in enumerate(source) for _ in word]
    target_word = [number for number, word in enumerate(target) for _ in word]
    pieces = defaultdict(list)
    for start, target_start, length in tokens.shared_letters("".join(source), "".join(target)):
        for step in range(length):
            pieces[source_word[start + step]].append(offset + target_word[target_start + step])
    whole = range(offset, offset + len(target))
    return [range(pieces[n][0], pieces[n][-1] + 1) if n in pieces else whole for n in range(len(source))]


def _by_letters_and_digits(source: Sequence[str], target: Sequence[str]) -> list[range]:
    """For two tokenisations that differ only in their punctuation. A sign stands for the same sign nearby, if any."""
    word_map = _by_letters([*map(tokens.alphanumeric, source)], [*map(tokens.alphanumeric, target)], 0)
    lettered = [number for number, word in enumerate(source) if tokens.alphanumeric(word)]
    for before, after in zip([-1, *lettered], [*lettered, len(source)], strict=True):
        start = word_map[before].stop if before >= 0 else 0
        stop = word_map[after].start if after < len(source) else len(target)
        signs = _by_tokens(source[before + 1 : after], target[start:stop], spelled=True) if after > before + 1 else []
        word_map[before + 1 : after] = [range(start + each.start, start + each.stop) for each in signs]
    return word_map


def _by_tokens(source: Sequence[str], target: Sequence[str], *, spelled: bool) -> list[range]:
    word_map = []
    for kind, start, end, target_start, target_end in _matcher(source, target).get_opcodes():
        replaced = source[start:end]
        replacing = target[target_start:target_end]
        one_to_one = len(replaced) == len(replacing)
        if spelled and kind == "replace" and (not one_to_one or "".join(replaced) == "".join(replacing)):
            word_map += _by_letters(replaced, replacing, target_start)
        elif one_to_one:
            word_map += [range(word, word + 1) for word in range(target_start, target_end)]
        else:
            word_map += [range(target_start, target_end)] * len(replaced)
    return word_map


def word_map(source: Sequence[str], target: Sequence[str], *, spelled: bool = True) -> list[range]:
    """For each source token, the target tokens that stand in its place. Tags are not `spelled`, and match whole."""
    if spelled and "".join(source) == "".join(target):
        return _by_letters(source, target, 0)
    if spelled and "".join(map(tokens.alphanumeric, source)) == "".join(map(tokens.alphanumeric, target)):
        return _by_letters_and_digits(source, target)
    return _by_tokens(source, target, spelled=spelled)


def likeness(source: Sequence[str], target: Sequence[str]) -> float:
    """The share of their tokens in which two sentences agree."""
    return _matcher(source, target).ratio()

"""Whether the sentences that two sources share show that they are one text, or are shared by chance."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from rolealign.align.text.passages import Pair, Text
from rolealign.align.text.search import LENGTH, WORDS
from rolealign.formats import paths

#: Different documents can share fewer words than this by chance, as in "Thank you very much ."
SHORT = 6


def sizes(texts: Iterable[Text]) -> Counter[Hashable]:
    """How many words there are in each file, and in each document of a file."""
    counts = Counter[Hashable]()
    for (file, document), members in groupby(texts, attrgetter("file", "document")):
        words = sum(text.length for text in members)
        counts[file] += words
        counts[file, document] += words
    return counts


def are_known_apart(one: Text, other: Text) -> bool:
    """A released corpus names its documents, and two of them are two even if one repeats the other."""
    (genre, stem), (other_genre, other_stem) = (paths.genre_and_stem(text.document or "") for text in (one, other))
    return bool(genre and other_genre) and (genre, stem) != (other_genre, other_stem)


class _Link(NamedTuple):
    """An incoming document and a kept one, each with its file."""

    incoming_file: Hashable
    incoming_document: Hashable
    kept_file: Hashable
    kept_document: Hashable


def _link(incoming: Text, kept: Text) -> _Link:
    return _Link(incoming.file, (incoming.file, incoming.document), kept.file, (kept.file, kept.document))


class Verdict:
    """The evidence that some pairs give.

    Args:
        pairs: All that were found for one source.
        words: The `sizes` of that source and of all that are kept.
        presumed: The user has said that the sources are one text, as a score does.
    """

    def __init__(self, pairs: Sequence[Pair], words: Counter[Hashable], *, presumed: bool) -> None:
        self._words = words
        self._presumed = presumed
        #: By link, and by file or document: its words in any pair, in a pair that has weight, and times that weight.
        self._paired = Counter[Hashable]()
        self._shared = Counter[Hashable]()
        self._evidence = defaultdict[Hashable, float](float)
        of_links = Counter[tuple[_Link, float]]()
        for pair in pairs:
            weight = 1 if presumed and (pair.weight or pair.by == WORDS) else pair.weight
            for piece in pair.pieces:
                of_links[_link(pair.incoming, piece.kept), weight] += len(piece.words)
        for (link, weight), count in of_links.items():
            for unit in {link, *link}:
                self._paired[unit] += count
                self._shared[unit] += count if weight else 0
                self._evidence[unit] += count * weight
        self._verdicts: dict[Hashable, bool] = {}

    def _coincide(self, one: Hashable, other: Hashable) -> bool:
        """Whether most of one is in the other source. If that is only a few words, it must hold for both."""
        mostly = [unit for unit in (one, other) if 2 * self._shared[unit] > self._words[unit]]
        if any(self._evidence[unit] >= SHORT for unit in mostly):
            return True
        return len(mostly) == 2 and 2 * self._evidence[one] > self._shared[one]

    def _is_mostly_paired(self, *units: Hashable) -> bool:
        return any(2 * self._paired[unit] > self._words[unit] for unit in units)

    def _holds(self, link: _Link, by: str, same_name: bool) -> bool:
        if same_name:
            return by != LENGTH or self._is_mostly_paired(link.incoming_document, link.kept_document)
        if not (self._presumed and by == WORDS) and not self._coincide(link.incoming_file, link.kept_file):
            return False
        return self._evidence[link] >= SHORT or self._coincide(link.incoming_document, link.kept_document)

    def accepts(self, pair: Pair) -> bool:
        """Whether a pair is in documents of one name, or in sources and documents that mostly coincide."""
        same_name = pair.incoming.document == pair.kept.document != paths.IN_MEMORY
        question = (_link(pair.incoming, pair.kept), pair.by, same_name)
        if question not in self._verdicts:
            self._verdicts[question] = self._holds(*question)
        return self._verdicts[question]

    def is_worth_telling(self, pair: Pair) -> bool:
        """Whether the user may have expected a pair that was not accepted."""
        link = _link(pair.incoming, pair.kept)
        if pair.by != WORDS:
            return False
        is_like = self._paired[link] >= SHORT and self._is_mostly_paired(link.incoming_file, link.kept_file)
        return is_like or self._evidence[link] >= SHORT

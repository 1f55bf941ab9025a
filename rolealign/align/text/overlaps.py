"""Sentences whose letters are the same in two sources, although one of them breaks them at other places.

An incoming sentence is laid beside a kept one at some `shift`, which is the number of the kept one's letters that come
before it. They overlap if all the letters that then stand side by side are equal.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from rolealign.align.text.matching import Matching
from rolealign.align.text.passages import Piece, Text
from rolealign.graph import letters

#: So many letters from the start of a word are looked up, to find a sentence wherever it is.
_SHINGLE = 12
#: Only so many of the sentences that have a shingle are counted, and only so many with the most shingles are tried.
_MOST_SENTENCES = 4
#: A shingle that more sentences have than this says nothing about where a sentence is.
_COMMON = 200


class _Overlap(NamedTuple):
    """The incoming sentence `number` beside the kept sentence at `place`."""

    number: int
    place: int
    shift: int


def _word_starts(text: Text) -> list[int]:
    """How many letters come before each word, and then the number of letters."""
    return [0, *accumulate(len(letters.alphanumeric(word)) for word in text.words)]


def shingles(text: Text) -> dict[str, int]:
    """The stretches of letters that begin with a word, each with its start."""
    spelled = text.alphanumeric
    starts = (start for start in _word_starts(text) if start + _SHINGLE <= len(spelled))
    return {spelled[start : start + _SHINGLE]: start for start in starts}


def resembling(matching: Matching, text: Text) -> list[int]:
    """The free places in the pool whose sentences have the most shingles of `text`."""
    index = matching.pool.index_of_many(shingles)
    votes = Counter[int]()
    for shingle in shingles(text):
        if len(places := index.get(shingle, ())) <= _COMMON:
            votes.update(islice(filter(matching.is_free, places), _MOST_SENTENCES))
    return [place for place, _ in votes.most_common(_MOST_SENTENCES)]


def _words_of(text: Text, covered: range) -> range:
    """The words that have these letters, with the punctuation before and after them."""
    starts = _word_starts(text)
    first = bisect_left(starts, covered.start)
    if starts[first] > covered.start:
        first -= 1
    after = bisect_right(starts, covered.stop) - 1
    if starts[after] < covered.stop:
        after += 1
    return range(first, after)


class Overlaps:
    """Finds the overlaps among the sentences that a `Matching` has left, and enters them there."""

    def __init__(self, matching: Matching) -> None:
        self._matching = matching
        self._incoming = matching.incoming
        self._kept = matching.pool.texts
        #: The letters that are in an overlap already, by incoming sentence and by kept sentence.
        self._incoming_used: dict[int, list[range]] = defaultdict(list)
        self._kept_used: dict[int, list[range]] = defaultdict(list)
        self._overlaps: dict[int, list[tuple[int, int, range]]] = defaultdict(list)

    def _is_open(self, number: int, place: int) -> bool:
        """Whether both sentences exist, and neither has a whole sentence as its partner."""
        if not (0 <= number < len(self._incoming) and 0 <= place < len(self._kept)):
            return False
        return self._matching.partner[number] < 0 and self._matching.is_free(place)

    def _enter(self, overlap: _Overlap) -> bool:
        """Note an overlap, if it is one and its letters are still unused."""
        number, place, shift = overlap
        incoming = self._incoming[number].alphanumeric
        kept = self._kept[place].alphanumeric
        in_kept = range(max(shift, 0), min(shift + len(incoming), len(kept)))
        in_incoming = range(in_kept.start - shift, in_kept.stop - shift)
        if not in_kept or incoming[in_incoming.start : in_incoming.stop] != kept[in_kept.start : in_kept.stop]:
            return False
        for new, used in ((in_incoming, self._incoming_used[number]), (in_kept, self._kept_used[place])):
            if any(new.start < other.stop and other.start < new.stop for other in used):
                return False
        self._incoming_used[number].append(in_incoming)
        self._kept_used[place].append(in_kept)
        self._overlaps[number].append((in_incoming.start, place, in_kept))
        return True

    def _next(self, number: int, place: int, step: int) -> tuple[int, int]:
        """The first two sentences from here on, forward or backward, that have letters."""
        while 0 <= number < len(self._incoming) and not self._incoming[number].alphanumeric:
            number += step
        while 0 <= place < len(self._kept) and not self._kept[place].alphanumeric:
            place += step
        return number, place

    def _after(self, overlap: _Overlap) -> _Overlap | None:
        """Where the two texts would go on."""
        number, place, shift = overlap
        left_in_kept = len(self._kept[place].alphanumeric) - shift - len(self._incoming[number].alphanumeric)
        new_number, new_place = self._next(number + (left_in_kept >= 0), place + (left_in_kept <= 0), 1)
        if new_number != number:
            shift += len(self._incoming[number].alphanumeric)
        if new_place != place:
            shift -= len(self._kept[place].alphanumeric)
        return _Overlap(new_number, new_place, shift) if self._is_open(new_number, new_place) else None

    def _before(self, overlap: _Overlap) -> _Overlap | None:
        """Where the two texts would have come from."""
        number, place, shift = overlap
        new_number, new_place = self._next(number - (shift >= 0), place - (shift <= 0), -1)
        if not self._is_open(new_number, new_place):
            return None
        if new_number != number:
            shift -= len(self._incoming[new_number].alphanumeric)
        if new_place != place:
            shift += len(self._kept[new_place].alphanumeric)
        return _Overlap(new_number, new_place, shift)

    def _follow(self, start: _Overlap) -> None:
        """Enter an overlap, and all that continue it on either side."""
        if not (self._is_open(start.number, start.place) and self._enter(start)):
            return
        for onward in (self._after, self._before):
            overlap = onward(start)
            while overlap and self._enter(overlap):
                overlap = onward(overlap)

    def _by_shingles(self, number: int) -> Iterator[_Overlap]:
        text = self._incoming[number]
        own = shingles(text)
        for place in resembling(self._matching, text):
            theirs = shingles(self._kept[place])
            shifts = Counter(theirs[shingle] - start for shingle, start in own.items() if shingle in theirs)
            yield _Overlap(number, place, shifts.most_common(1)[0][0])

    def _is_covered(self, number: int) -> bool:
        return sum(map(len, self._incoming_used[number])) == len(self._incoming[number].alphanumeric)

    def find(self) -> dict[int, tuple[Piece, ...]]:
        """For each incoming sentence that lies mostly in kept ones, or holds whole ones, their pieces in its order."""
        for number, place in self._matching.in_order(1):
            self._follow(_Overlap(number, place, 0))
        for number in self._matching.waiting():
            for overlap in () if self._is_covered(number) else self._by_shingles(number):
                self._follow(overlap)
        pieces = {}
        for number, overlaps in self._overlaps.items():
            overlaps.sort(key=lambda overlap: overlap[0])
            holds_one = any(len(covered) == len(self._kept[place].alphanumeric) for _, place, covered in overlaps)
            in_overlaps = sum(map(len, self._incoming_used[number]))
            if 2 * in_overlaps > len(self._incoming[number].alphanumeric) or (holds_one and in_overlaps >= _SHINGLE):
                pieces[number] = tuple(
                    Piece(self._kept[place], _words_of(self._kept[place], covered)) for _, place, covered in overlaps
                )
                for _, place, _ in overlaps:
                    self._matching.pair(number, place)
        return pieces

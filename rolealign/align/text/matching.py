"""Pairing two lists of sentences one to one, at a cost that grows linearly, even where sentences repeat.

Equal keys find each other through an index. Where a key occurs several times, the sentences around it decide.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from rolealign.align.text.passages import Text

#: What two sentences must have in common. None means that a sentence cannot be compared in this way.
Key = Callable[[Text], Hashable | None]
#: Only so many of the sentences with one key are tried, the nearest first.
_MOST_CANDIDATES = 16
#: How far from its neighbour's partner a sentence is looked for by mere likeness.
_WINDOW = 10


class Pool:
    """The sentences that are kept, in order. An index is made when it is first used, and grows with the pool."""

    def __init__(self, texts: Iterable[Text] = ()) -> None:
        self.texts = list(texts)
        self._indexes: dict[object, dict[Hashable, list[int]]] = defaultdict(lambda: defaultdict(list))
        self._indexed = Counter[object]()
        self._keys: dict[Key, list[Hashable]] = defaultdict(list)

    def keys(self, key: Key) -> list[Hashable]:
        """The key of each sentence."""
        known = self._keys[key]
        known.extend(map(key, self.texts[len(known) :]))
        return known

    def _index(self, name: object, keys_at: Callable[[int], Iterable[Hashable]]) -> dict[Hashable, list[int]]:
        index = self._indexes[name]
        for place in range(self._indexed[name], len(self.texts)):
            for key in keys_at(place):
                index[key].append(place)
        self._indexed[name] = len(self.texts)
        return index

    def index(self, key: Key) -> dict[Hashable, list[int]]:
        """The places of the sentences that have each key."""
        keys = self.keys(key)
        return self._index(key, lambda place: [keys[place]])

    def index_of_many(self, keys_of: Callable[[Text], Iterable[Hashable]]) -> dict[Hashable, list[int]]:
        """The same where a sentence has many keys."""
        return self._index(keys_of, lambda place: keys_of(self.texts[place]))


def document(text: Text) -> str | None:
    return text.document


class Matching:
    """Incoming sentences on their way to partners in a pool.

    Attributes:
        partner: For each incoming sentence, its partner's place in the pool, or -1.
        taken: The places in the pool that have a partner.
    """

    def __init__(self, pool: Pool, incoming: Sequence[Text]) -> None:
        self.pool = pool
        self.incoming = incoming
        self.partner = [-1] * len(incoming)
        self.taken: set[int] = set()

    def waiting(self) -> list[int]:
        return [number for number, place in enumerate(self.partner) if place < 0]

    def pair(self, number: int, place: int) -> None:
        self.partner[number] = place
        self.taken.add(place)

    def is_free(self, place: int) -> bool:
        return 0 <= place < len(self.pool.texts) and place not in self.taken

    def _candidates(self, places: list[int], expected: int) -> Iterator[int]:
        """Those of `places` that are free, from the `expected` one onward and then from the start."""
        at = bisect_left(places, expected)
        for _ in range(min(len(places), _MOST_CANDIDATES)):
            while places and places[at := at % len(places)] in self.taken:
                del places[at]
            if not places:
                return
            yield places[at]
            at += 1

    def by_key(self, key: Key, runs: Sequence[int] = (8, 3, 1)) -> list[int]:
        """Pair sentences with equal keys, first those in long runs of equal sentences. Returns the new pairs.

        `runs` are the shortest runs that count in each round, and 1 lets a sentence pair by itself.
        """
        keys = {number: each for number in self.waiting() if (each := key(self.incoming[number])) is not None}
        if not keys:
            return []
        index = self.pool.index(key)
        kept_keys = self.pool.keys(key)
        free = {each: list(index[each]) for each in set(keys.values()) if each in index}
        numbers = [number for number, each in keys.items() if each in free]

        def run(number: int, place: int, step: int, most: int) -> int:
            """How many sentences from here on are paired with each other, or could be."""
            for length in range(most):
                if not (0 <= number < len(self.incoming) and 0 <= place < len(kept_keys)):
                    return length
                could_pair = self.partner[number] < 0 and place not in self.taken and number in keys
                if not (self.partner[number] == place or (could_pair and keys[number] == kept_keys[place])):
                    return length
                number += step
                place += step
            return most

        for shortest in runs:
            for number, expected in self._with_expected_places(numbers):
                for place in self._candidates(free[keys[number]], expected):
                    if run(number, place, 1, shortest) + run(number - 1, place - 1, -1, shortest - 1) >= shortest:
                        self._pair_run(number, place, keys, kept_keys)
                        break
        return [number for number in numbers if self.partner[number] >= 0]

    def _pair_run(self, number: int, place: int, keys: dict[int, Hashable], kept_keys: Sequence[Hashable]) -> None:
        """Pair these two, and the equal sentences that follow them."""
        while number in keys and self.partner[number] < 0 and self.is_free(place) and keys[number] == kept_keys[place]:
            self.pair(number, place)
            number += 1
            place += 1

    def _with_expected_places(self, numbers: Iterable[int]) -> Iterator[tuple[int, int]]:
        """Those of `numbers` that are still waiting, each with the place after the last partner before it."""
        expected = 0
        looked_at = 0
        for number in numbers:
            if self.partner[number] < 0:
                earlier = (self.partner[each] for each in reversed(range(looked_at, number)))
                expected = next((place + 1 for place in earlier if place >= 0), expected)
                looked_at = number
                yield number, expected

    def in_order(self, step: int) -> Iterator[tuple[int, int]]:
        """Each waiting sentence with the place that the order of the text suggests, forward or (-1) backward.

        That is the place next to its neighbour's partner, or the edge of the document that has the same name.
        """
        edge = 0 if step > 0 else -1
        expected = edge % len(self.pool.texts)
        previous_document: object = object()
        for number in range(len(self.incoming))[::step]:
            name = self.incoming[number].document
            if self.partner[number] < 0:
                if name != previous_document and (places := self.pool.index(document).get(name)):
                    expected = places[edge]
                yield number, expected
            if self.partner[number] >= 0:
                expected = self.partner[number] + step
            previous_document = name

    def in_gaps(self, likeness: Callable[[Text, Text], float]) -> list[int]:
        """Pair each sentence with the likest in the gap next to its neighbour's partner, if any is above 0."""
        paired = []
        for step in (1, -1) if self.waiting() else ():
            for number, place in self.in_order(step):
                best, best_place = 0.0, -1
                for _ in range(_WINDOW):
                    if not self.is_free(place):
                        break
                    if (score := likeness(self.incoming[number], self.pool.texts[place])) > best:
                        best, best_place = score, place
                    place += step
                if best_place >= 0:
                    self.pair(number, best_place)
                    paired.append(number)
        return paired

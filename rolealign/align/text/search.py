"""The ways in which sentences are compared, from the surest to the least sure. None of them looks at a label."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache

from rolealign.align.text import overlaps, word_maps
from rolealign.align.text.matching import Key, Matching, Pool
from rolealign.align.text.passages import Pair, Piece, Text

WORDS, TAGS, LENGTH = "words", "tags", "length"
#: Two sentences in the same place are one sentence if this share of their tokens agrees.
_SIMILAR = 0.6
#: Two sentences in different places need this share.
_NEARLY_EQUAL = 0.8
#: The weight of equal tags, or of a run of equal lengths, which different texts can have too.
_WEAK = 0.2


def _pairs(matching: Matching, numbers: Iterable[int], by: str, weight: float) -> list[Pair]:
    """Sentences without words count in full if a lemma fits."""
    pairs = []
    for number in numbers:
        incoming = matching.incoming[number]
        kept = matching.pool.texts[matching.partner[number]]
        is_sure = by != WORDS and incoming.shares_lemma(kept)
        pairs.append(Pair(incoming, (Piece(kept, range(kept.length)),), by, 1 if is_sure else weight))
    return pairs


@cache
def _within_document(key: Key) -> Key:
    return lambda text: None if (value := key(text)) is None else (text.document, value)


def _spelling(text: Text) -> str:
    return text.spelling


def _alphanumeric(text: Text) -> str | None:
    return text.alphanumeric or None


def _identifier_and_spelling(text: Text) -> Hashable:
    return (text.cells["sent_id"], text.spelling) if "sent_id" in text.cells else None


_EQUAL_LETTERS = (
    _within_document(_identifier_and_spelling),
    _within_document(_spelling),
    _identifier_and_spelling,
    _spelling,
    _alphanumeric,
)


def _similar_words(incoming: Text, kept: Text) -> float:
    """Sentences that differ in a predicate are different sentences, as in a minimal pair."""
    likeness = word_maps.likeness(incoming.words, kept.words)
    is_same = likeness >= _SIMILAR and incoming.has_predicates_of(kept) and kept.has_predicates_of(incoming)
    return likeness if is_same else 0


def _nearly_equal_elsewhere(matching: Matching) -> Iterator[int]:
    for number in matching.waiting():
        text = matching.incoming[number]
        for place in overlaps.resembling(matching, text)[:1]:
            if _similar_words(text, matching.pool.texts[place]) >= _NEARLY_EQUAL:
                matching.pair(number, place)
                yield number


def by_words(pool: Pool, incoming: Sequence[Text]) -> list[Pair]:
    """Equal letters first, then other sentence breaks, then similar words. Names only decide among equal sentences."""
    matching = Matching(pool, incoming)
    pairs = []
    for key in _EQUAL_LETTERS:
        pairs += _pairs(matching, matching.by_key(key), WORDS, 1)
    if matching.waiting() and len(matching.taken) < len(pool.texts):
        pairs += (Pair(incoming[n], pieces, WORDS, 1) for n, pieces in overlaps.Overlaps(matching).find().items())
        pairs += _pairs(matching, _nearly_equal_elsewhere(matching), WORDS, 0)
        pairs += _pairs(matching, matching.in_gaps(_similar_words), WORDS, 0)
    return pairs


def _identifier_and_length(text: Text) -> Hashable:
    return (text.cells["sent_id"], text.length) if "sent_id" in text.cells else None


def _tags(text: Text) -> Hashable:
    return text.tags or None


def _lemmas(text: Text) -> Hashable:
    return text.length, *text.predicates.items()


def _lemmas_if_any(text: Text) -> Hashable:
    return _lemmas(text) if text.predicates else None


def _predicate_words(text: Text) -> Hashable:
    return text.length, *text.predicates


def _length(text: Text) -> int:
    return text.length


def _similar_tags(incoming: Text, kept: Text) -> float:
    likeness = word_maps.likeness(incoming.tags, kept.tags) if incoming.tags else 0
    return likeness if likeness >= _SIMILAR else 0


def _similar_tags_in_document(incoming: Text, kept: Text) -> float:
    return _similar_tags(incoming, kept) if incoming.document == kept.document else 0


def _may_be_same(incoming: Text, kept: Text) -> float:
    """Above 0 for sentences of one length, unless their predicates or their tags speak against it."""
    if incoming.length != kept.length:
        return 0
    shared = len(incoming.predicates.keys() & kept.predicates.keys())
    if incoming.shares_lemma(kept):
        return 2 + shared
    if incoming.tags and kept.tags:
        return 0
    return 1 + shared if shared or not (incoming.predicates and kept.predicates) else 0


def _are_in_step(matching: Matching) -> bool:
    """Whether the two have the same sentences in the same order, as the shared tasks' scorers require.

    Equal lengths alone could belong to another text, or to the same sentences in another order.
    """
    incoming, kept = matching.incoming, matching.pool.texts
    if matching.taken or len(incoming) != len(kept) or [*map(_length, incoming)] != matching.pool.keys(_length):
        return False
    keys = [*map(_lemmas, incoming)]
    if Counter(keys) == Counter(matching.pool.keys(_lemmas)):
        return keys == matching.pool.keys(_lemmas) and any(text.predicates for text in incoming)
    both = [(one, other) for one, other in zip(incoming, kept, strict=True) if one.predicates and other.predicates]
    if not both:
        return not (incoming[0].tags and kept[0].tags)
    fitting = sum(one.shares_lemma(other) or one.predicates.keys() == other.predicates.keys() for one, other in both)
    return 2 * fitting > len(both)


def _has_lemmas(texts: Iterable[Text]) -> bool:
    return any(any(text.predicates.values()) for text in texts)


def without_words(pool: Pool, incoming: Sequence[Text]) -> list[Pair]:
    """Where one side has no words: by `sent_id`, by tags, by predicates, and last by length."""
    matching = Matching(pool, incoming)
    pairs = _pairs(matching, matching.by_key(_identifier_and_length), LENGTH, 1)
    pairs += _pairs(matching, matching.by_key(_within_document(_tags)), TAGS, _WEAK)
    pairs += _pairs(matching, matching.in_gaps(_similar_tags_in_document), TAGS, 0) if pairs else []
    pairs += _pairs(matching, matching.by_key(_tags), TAGS, _WEAK)
    if not pairs and _are_in_step(matching):
        for number in range(len(incoming)):
            matching.pair(number, number)
        return _pairs(matching, range(len(incoming)), LENGTH, _WEAK)
    pairs += _pairs(matching, matching.in_gaps(_similar_tags), TAGS, 0)
    if not matching.waiting():
        return pairs
    pairs += _pairs(matching, matching.by_key(_lemmas, (8, 3)), LENGTH, _WEAK)
    pairs += _pairs(matching, matching.by_key(_within_document(_lemmas_if_any), (1,)), LENGTH, _WEAK)
    pairs += _pairs(matching, matching.by_key(_lemmas_if_any, (1,)), LENGTH, _WEAK)
    pairs += _pairs(matching, matching.by_key(_predicate_words, (8, 4)), LENGTH, _WEAK)
    pairs += _pairs(matching, matching.by_key(_length, (8,)), LENGTH, _WEAK)
    pairs += _pairs(matching, matching.in_gaps(_may_be_same), LENGTH, 0)
    if not any(text.tags for text in incoming) or not pool.texts[0].tags:
        lemmas_on_both = _has_lemmas(incoming) and _has_lemmas(pool.texts)
        pairs += _pairs(matching, matching.by_key(_lemmas if lemmas_on_both else _predicate_words, (1,)), LENGTH, 0)
    return pairs

"""Our functions, markers and voices, from what FrameNet's English annotation says of a clause."""

from collections.abc import Callable, Sequence
from itertools import permutations
from typing import NamedTuple

from rolealign.graph import schema
from rolealign.graph.tables import Row

_PREPOSITIONAL = ("PP", "PPing", "PPinterrog", "PPadjP")
#: The elements that are the first of two objects. After others, a noun phrase is mostly a name or a measure.
_RECEIVERS = ("Recipient", "Addressee", "Buyer", "Goal", "Lessee", "Payer", "Seller")
_TIMES = ("Time", "Duration", "Frequency")
#: The past participles of the Penn and the BNC tags, in capitals. A tagger often takes one for the past tense.
_PARTICIPLES = ("VBN", "VVN", "VHN", "VDN")
_PAST_TENSE = ("VBD", "VVD")
_BE_OR_GET = frozenset("be am is are was were been being 'm 're get gets got gotten getting".split())  # noqa: SIM905
_HAVE = frozenset(("have", "has", "had", "having", "'ve", "'d"))
#: An auxiliary is looked for only so many words before its verb.
_REACH = 4

#: The automatic tag of a word, if it has one.
Tagger = Callable[[int], str | None]


class Phrase(NamedTuple):
    """The `row` of an argument, with the grammatical function, the phrase type and the words of its main piece."""

    row: Row
    function: str
    phrase_type: str | None
    words: range


def _function(phrase: Phrase) -> str:
    """As from a tree, a clause is `other` unless it is the subject."""
    if phrase.function == "Ext":
        return "subject"
    if phrase.phrase_type in _PREPOSITIONAL:
        return "oblique"
    return "object" if phrase.function == "Obj" else "other"


def add_functions(phrases: Sequence[Phrase], words: Sequence[str]) -> None:
    """Give each phrase's row its function and its marker."""
    for phrase in phrases:
        phrase.row["function"] = _function(phrase)
        phrase.row["function_source"] = "framenet"
        if phrase.phrase_type in _PREPOSITIONAL:
            phrase.row[schema.MARKER] = words[phrase.words[0]].lower()
    # In *give her a book*, FrameNet calls *her* the object and *a book* a dependent.
    for first, second in permutations(phrases, 2):
        is_second_object = (first.function, second.function, second.phrase_type) == ("Obj", "Dep", "NP")
        is_second_object &= second.words[0] == first.words[-1] + 1 and second.row["framenet"] not in _TIMES
        if is_second_object and first.row["framenet"] in _RECEIVERS:
            first.row["function"] = "indirect_object"
            second.row["function"] = "object"


def voice(words: Sequence[str], verb: int, tag_of: Tagger, *, has_object: bool) -> str | None:
    """FrameNet does not mark the passive, so it is told from the verb's automatic tag and its auxiliary."""
    if not (tag := tag_of(verb)):
        return None
    tags = tag.upper().split("-")  # the BNC gives two where its tagger was unsure
    if not any(each in (*_PARTICIPLES, *_PAST_TENSE) for each in tags):
        return "active"
    for word in reversed(range(max(verb - _REACH, 0), verb)):
        form = words[word].lower()
        if form in _BE_OR_GET:
            return "passive"
        if form in _HAVE:
            return "active"
        if not (tag_of(word) or "").upper().startswith(("RB", "AV", "XX")):  # only adverbs and *not* stand between
            break
    return "passive" if tags[0] in _PARTICIPLES and not has_object else "active"

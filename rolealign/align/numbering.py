"""One number for each sentence of a document whose sources do not all have the same sentences."""

from collections import defaultdict

from rolealign.align.sentences import Merger
from rolealign.align.sources import is_tree

#: Stands for the sources whose numbers never change.
_FIXED = object()


def _interleaved(leading: list[int], others: list[list[int]]) -> list[int]:
    """`leading`, with each sentence that only another source has after the one that it follows there."""
    known, after = set(leading), defaultdict[int | None, list[int]](list)
    for rows in others:
        last = None
        for row in rows:
            if row not in known:
                known.add(row)
                after[last].append(row)
            last = row
    order, waiting = [], [*after[None], *leading][::-1]
    while waiting:
        order.append(row := waiting.pop())
        waiting += after[row][::-1]
    return order


def renumber(merger: Merger) -> None:
    """Trees keep their numbers, because pointers count on them, and so does what others are compared with.

    Otherwise the fullest source sets the order.
    """
    sentences = merger.sentences
    documents: dict[str, dict[object, dict[int, int]]] = defaultdict(lambda: defaultdict(dict))
    for row, sentence in enumerate(sentences):
        kept = merger.into[row]
        if "document" in sentences[kept] and "sentence" in sentence and sentence.keys() & {"tree", "conllu"}:
            is_fixed = sentence.get("graph") == 0 if merger.comparing else is_tree(sentence)
            source = _FIXED if is_fixed else sentence.get("graph", sentence.get("file"))
            documents[sentences[kept]["document"]][source].setdefault(kept, sentence["sentence"])
    for sources in documents.values():
        every = {row for numbers in sources.values() for row in numbers}
        distinct = len({sentences[row].get("sentence") for row in every}) == len(every)
        agreed = all(sentences[row].get("sentence") == n for numbers in sources.values() for row, n in numbers.items())
        complete = all(len(numbers) == len(every) for numbers in sources.values())
        if len(sources) == 1 or (distinct and (agreed or complete or _FIXED in sources)):
            continue
        merger.changed |= every
        leading = sources.get(_FIXED) or max(sources.values(), key=len)
        if _FIXED in sources or not any(
            leading.keys() & numbers for numbers in sources.values() if numbers is not leading
        ):
            taken = set(leading.values())
            free = max(sentences[row].get("sentence", 0) for row in every)
            for row in sorted(every.difference(leading)):
                if sentences[row].get("sentence") in taken:
                    sentences[row]["sentence"] = free = free + 1
                taken.add(sentences[row]["sentence"])
            continue
        number = -1
        for row in _interleaved(list(leading), [list(numbers) for numbers in sources.values()]):
            sentences[row]["sentence"] = number = max(number + 1, leading.get(row, 0))

"""UMR: each sentence's words, its graph and the graph's alignment. The graphs of whole documents are not read."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rolealign.formats import meaning_graphs
from rolealign.formats.codec import NESTED_MIB, Reader, each
from rolealign.formats.files import File
from rolealign.formats.paths import document_name
from rolealign.formats.records import Records, quoted
from rolealign.graph.spans import MAX_WORDS

_TOKENS, _GRAPH, _ALIGNMENT = "tokens", "sentence level graph", "alignment"
_HEADING = re.compile(rf"#\s*({_GRAPH}|{_ALIGNMENT}|document level annotation)\s*:?\s*", re.IGNORECASE)
#: The first release has the sentence on this line too.
_SENTENCE = re.compile(r"#\s*::\s*snt\d*\s*(.*)")
_START = re.compile(r"#(#{9,}|\s*meta-info)")
_SENT_ID = re.compile(r"sent_id\s*=\s*(\S+)")
_ALIGNED = re.compile(r"(\S+?)\s*:\s*(-?\d{1,9}\s*-\s*-?\d{1,9}(?:\s*,\s*-?\d{1,9}\s*-\s*-?\d{1,9})*)")
_STRETCH = re.compile(r"(-?\d+)\s*-\s*(-?\d+)")

#: The numbered lines of each part of a sentence.
_Block = dict[str, list[tuple[int, str]]]


def _blocks(file: File) -> Iterator[_Block]:
    block: _Block = defaultdict(list)
    part = _TOKENS
    for number, line in file.lines():
        line = line.strip()
        if part != _TOKENS and (_START.match(line) or _SENTENCE.match(line)):
            yield block
            block = defaultdict(list)
            part = _TOKENS
        if heading := _HEADING.fullmatch(line):
            part = heading[1].lower()
            block[part].append((number, ""))
        else:
            part = _GRAPH if part == _TOKENS and meaning_graphs.TOP_NODE.match(line) else part  # it has no heading
            block[part].append((number, line))
    if part != _TOKENS or _words(block):
        yield block


def _tier(block: _Block, name: str) -> list[str]:
    lines = (line.partition(":") for _, line in block[_TOKENS])
    return next((cells.split() for label, _, cells in lines if label.strip().lower() == name), [])


def _words(block: _Block) -> list[str]:
    inline = (match[1].split() for _, line in block[_TOKENS] if (match := _SENTENCE.match(line)))
    return _tier(block, "words") or next(inline, [])


def _alignments(block: _Block, file: File, records: Records) -> dict[str, list[int]]:
    """The words of each variable, from 0. The file counts from 1, and has `0-0` for no word."""
    alignments = {}
    for number, line in block[_ALIGNMENT]:
        if match := _ALIGNED.fullmatch(line):
            stretches = [(int(first), int(last)) for first, last in _STRETCH.findall(match[2])]
            ranges = (range(first - 1, min(last, first + MAX_WORDS)) for first, last in stretches if first > 0)
            alignments[match[1]] = [word for words in ranges for word in words]
        elif line and not line.startswith("#"):
            message = f"{quoted(line)} was left out: an alignment is a variable and its words, as in s1p: 2-3"
            records.report("bad-record", file.name, number, message)
    counted = len(_tier(block, "index"))
    if any(alignments.values()) and counted and counted != len(_words(block)):
        message = (
            f"its alignment was left out: it counts {counted} words, and the line of words has {len(_words(block))}"
        )
        records.report("words-not-found", file.name, block[_ALIGNMENT][0][0], message)
        return {}
    return alignments


def _read(file: File, records: Records) -> None:
    for number, block in enumerate(_blocks(file)):
        start = min(lines[0][0] for lines in block.values() if lines)
        identifier = next((match[1] for _, text in block[_TOKENS] if (match := _SENT_ID.search(text))), None)
        sentence = {
            "document": document_name(file.name),
            "sentence": number,
            "sent_id": identifier,
            "words": "\t".join(_words(block)) or None,
            "line": start,
        }
        first = next((line for line, text in block[_GRAPH] if text), start)
        graph = "\n".join(text for line, text in block[_GRAPH] if line >= first).rstrip()
        meaning_graphs.add_graph(graph, first, _alignments(block, file, records), sentence, file, records)


def _recognise(file: File) -> bool:
    return any((heading := _HEADING.fullmatch(line)) and heading[1].lower() == _GRAPH for line in file.head)


_LAYER = replace(meaning_graphs.LAYER, name="umr", series="umr")
READERS = [Reader("umr", _recognise, each(_read), _LAYER, turn=24, endings=(".umr",), max_mib=NESTED_MIB)]

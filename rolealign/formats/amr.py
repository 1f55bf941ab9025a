"""AMR in Penman notation, with `# ::id` and `# ::snt` above each graph, and perhaps alignments such as `~e.7`."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from rolealign.formats import meaning_graphs
from rolealign.formats.codec import NESTED_MIB, Reader, each
from rolealign.formats.files import File
from rolealign.formats.paths import document_name, split_of
from rolealign.formats.records import Records

#: The sentence may itself hold `::`, so it runs to the end of its line.
_TEXT = re.compile(r"::(snt|tok)(?:\s+(.*))?$")
_ID = re.compile(r"::id\s+(\S+)")
#: `lpp_1943.2` is a sentence of the document `lpp_1943`.
_IN_DOCUMENT = re.compile(r"(.+)\.\d+")


@dataclass
class _Entry:
    """The comments above a graph, and its own lines."""

    first_line: int
    metadata: dict[str, str] = field(default_factory=dict)
    graph_line: int = 0
    graph: list[str] = field(default_factory=list)


def _entries(file: File) -> Iterator[_Entry]:
    """A graph ends at a comment, or where the next one begins in the first column or after a blank line."""
    entry = _Entry(1)
    after_blank = False
    for number, line in chain(file.lines(), [(0, "# ::id end")]):
        is_comment = line.lstrip().startswith("#")
        identifier = _ID.search(line) if is_comment else None
        is_new_graph = line.startswith("(") or (after_blank and line.lstrip().startswith("("))
        if (entry.graph and (is_comment or is_new_graph)) or (identifier and "id" in entry.metadata):
            yield entry
            entry = _Entry(number)
        if not (entry.metadata or entry.graph):
            entry.first_line = number
        if identifier:
            entry.metadata["id"] = identifier[1]
        if is_comment and (text := _TEXT.search(line.rstrip())):
            entry.metadata[text[1]] = text[2] or ""
        if not is_comment and (entry.graph or line.strip()):
            entry.graph_line = entry.graph_line or number
            entry.graph.append(line)
        after_blank = not line.strip()


def _read(file: File, records: Records) -> None:
    seen = Counter[str]()
    for entry in _entries(file):
        identifier = entry.metadata.get("id")
        named = _IN_DOCUMENT.fullmatch(identifier or "")
        document = named[1] if named else document_name(file.name)
        words = (entry.metadata.get("tok") or entry.metadata.get("snt", "")).split()
        text = entry.metadata.get("snt")
        sentence = {
            "document": document,
            "sentence": seen[document],
            "sent_id": identifier,
            "split": split_of(file.name),
            "words": "\t".join(words) or None,
            "raw_text": None if text == " ".join(words) else text or None,
            "line": entry.first_line,
        }
        seen[document] += 1
        graph = "\n".join(entry.graph).rstrip()
        meaning_graphs.add_graph(graph, entry.graph_line or entry.first_line, {}, sentence, file, records)


def _recognise(file: File) -> bool:
    lines = [line for line in file.head if not line.startswith("#")]
    return any(meaning_graphs.TOP_NODE.match(line) for line in lines[:3])


READERS = [Reader("amr", _recognise, each(_read), meaning_graphs.LAYER, turn=25, max_mib=NESTED_MIB)]

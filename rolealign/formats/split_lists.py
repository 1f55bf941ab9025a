"""The PropBank release's lists of the documents for training, development and testing: a path a line."""

import re

from rolealign.formats.codec import Reader, each
from rolealign.formats.files import File
from rolealign.formats.paths import document_name, split_of
from rolealign.formats.records import Records, quoted

_PATH = re.compile(r"[^\s/]+([/\\][^\s/]+)+")


def _recognise(file: File) -> bool:
    named = re.search(r"(train|dev|test)[-_.]list(\.txt)?$", file.name.lower())
    return bool(named) and 2 * sum(map(bool, map(_PATH.fullmatch, file.head))) > len(file.head)


def _read(file: File, records: Records) -> None:
    """A listed document is a sentence without a number, which gives its split to the document's real sentences."""
    split = split_of(file.name)
    for line, text in file.lines():
        if _PATH.fullmatch(path := text.strip()):
            records.sentences.add(
                document=document_name(path), path=path, split=split, file=file.name, line=line, listed=1
            )
        elif path:
            records.report("bad-record", file.name, line, f"{quoted(path)} was left out: it is no path of a document")


READERS = [Reader("split-list", _recognise, each(_read), turn=70, max_mib=32)]

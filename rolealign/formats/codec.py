"""The contract that every format follows."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rolealign import progress
from rolealign.errors import RoleAlignError
from rolealign.formats.awkward_text import Spelling
from rolealign.formats.files import File
from rolealign.formats.records import Records
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Layer

#: How many of each kind of thing a file cannot hold.
Losses = Counter[str]
#: Adds what some files of one format hold to the records.
ReadAll = Callable[[Sequence[File], Records], None]
#: The text of a file, from a graph and the scheme of its labels. It counts what it leaves out.
RoleText = Callable[[Graph, str, Losses], Iterator[str]]


@dataclass(frozen=True)
class Reader:
    """Everything that the library needs to know about a format that it reads.

    Attributes:
        name: What users give as `format`.
        recognise: Whether a file is in this format.
        read: Gets all the files that `recognise` accepted, so that many small ones cost no more than one.
        layer: The layer that its propositions belong to; None for trees and lexicons, which have none.
        turn: Readers are asked to recognise a file from the lowest turn up, so a lenient one takes a high turn.
        endings: A file whose name ends in one of these is offered to this reader first, which saves time.
        takes_bytes: The format has its own rules for encoding text, as XML and Parquet do.
        max_mib: The limit for one file in MiB, at which reading it takes less than 6 GB (`benchmarks/tables.py`).
    """

    name: str
    recognise: Callable[[File], bool]
    read: ReadAll
    layer: Layer | None = None
    turn: int = 0
    endings: tuple[str, ...] = ()
    takes_bytes: bool = False
    max_mib: int = 128


@dataclass(frozen=True)
class Writer:
    """Everything that the library needs to know about a format that it writes.

    Attributes:
        name: What users give as `format`.
        suffixes: The endings of a file's name that choose it.
        write: Writes the file, and returns in words what it had to leave out.
        holds: Whether it can carry a kind of content, such as `trees` or a scheme.
        spelling: The words and labels that it cannot write as they are.
    """

    name: str
    suffixes: tuple[str, ...]
    write: Callable[[Graph, Path], list[str]]
    holds: Callable[[str], bool]
    spelling: Spelling


@dataclass(frozen=True)
class RoleWriter:
    """A `Writer` for a format with room for one label on each argument. `write` is told which scheme's.

    `for_suffix` has what takes the place of `write` for a file with another ending than the usual ones.
    """

    name: str
    suffixes: tuple[str, ...]
    write: Callable[[Graph, Path, str], list[str]]
    holds: Callable[[str], bool]
    spelling: Spelling
    for_suffix: Mapping[str, Callable[[Graph, Path, str], list[str]]] = field(default_factory=dict)


def each(read: Callable[[File, Records], None]) -> ReadAll:
    """Read files one by one, so that a bad one does not stop the others."""

    def read_all(files: Sequence[File], records: Records) -> None:
        for file in progress.counted(files, "files"):
            try:
                read(file, records)
            except RoleAlignError as error:
                records.reject(file, error)

    return read_all


def in_words(lost: Losses) -> list[str]:
    return [f"{count:,} {what}" for what, count in lost.items() if count]


def as_file(text: RoleText) -> Callable[[Graph, Path, str], list[str]]:
    """The `write` of a `RoleWriter` that saves this text."""

    def write(graph: Graph, path: Path, scheme: str) -> list[str]:
        lost = Losses()
        with path.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(text(graph, scheme, lost))
        return in_words(lost)

    return write

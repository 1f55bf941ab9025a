"""The files inside a source: a file, a folder, or a zip, tar or gzip archive. Nothing is unpacked to disk."""

import codecs
import gzip
import hashlib
import io
import lzma
import os
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from charset_normalizer import from_bytes

from rolealign.base.errors import RoleAlignError

MAX_FILE_BYTES = 512 * 2**20
MAX_SOURCE_BYTES = 2 * 2**30
MAX_FILES = 200_000
MAX_NESTING = 4
MAX_LINE = 1_000_000
WORKBOOKS = (".xlsx", ".xlsm")
SPREADSHEETS = (*WORKBOOKS, ".xls", ".xlsb", ".ods", ".numbers")
_HEAD = 65_536
_LONG_LINE = re.compile(rf"^.{{{MAX_LINE + 1}}}", re.MULTILINE)
_UNSTATED = ["utf_8", "utf_16", "cp1252", "latin_1"]
BROKEN_ARCHIVE = (
    OSError, EOFError, ValueError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError,
)  # fmt: skip


class LimitError(RoleAlignError):
    """Input past a stated limit, which is refused even inside a folder of good files."""


class Decoded(NamedTuple):
    """A file's text with its own line ends, and the encoding in which it was read."""

    text: str
    encoding: str


def decode(data: bytes, encoding: str | None) -> Decoded:
    """Without an `encoding`, the first of `_UNSTATED` that fits: with so small a sample, content plays no part."""
    if encoding:
        return Decoded(data.decode(encoding, "replace").removeprefix("\ufeff"), codecs.lookup(encoding).name)
    best = from_bytes(data, steps=1, chunk_size=1, threshold=9, cp_isolation=_UNSTATED, preemptive_behaviour=False)[0]
    return Decoded(str(best), codecs.lookup(best.encoding).name)


@dataclass
class File:
    """One file.

    Attributes:
        named: The user gave this very file, rather than a folder or archive around it.
        broken: Why it cannot be read, if it cannot.
        encoding: Its encoding, if the user or the file states one.
    """

    name: str
    data: bytes
    named: bool = True
    broken: str | None = None
    encoding: str | None = None

    @cached_property
    def decoded(self) -> Decoded:
        return decode(self.data, self.encoding)

    @cached_property
    def text(self) -> str:
        """The content with `\\n` for every kind of line end, and no byte order mark where files were joined."""
        text = self.decoded.text
        if "\r" in text:  # a script on Windows that writes "\r\n" as text gets "\r\r\n"
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        return text.replace("\n\ufeff", "\n")

    @property
    def is_binary(self) -> bool:
        return "\0" in self.text[:10_000]

    @cached_property
    def head(self) -> list[str]:
        """The first lines that are not blank, by which a format is recognised."""
        lines = map(str.strip, self.text[:_HEAD].split("\n"))
        return list(islice(filter(None, lines), 200))

    def checked_text(self) -> str:
        """The text, refused if a line is past the limit."""
        half = MAX_LINE // 2  # a line that long covers one of these stretches, which are far quicker to search
        unbroken = (self.text.find("\n", at, at + half) < 0 for at in range(0, len(self.text) - half, half))
        if any(unbroken) and (long := _LONG_LINE.search(self.text)):
            message = f"this line has more than {MAX_LINE:,} characters, the limit; check the file's line ends"
            raise LimitError(message, file=self.name, line=self.text.count("\n", 0, long.start()) + 1)
        return self.text

    def lines(self) -> Iterator[tuple[int, str]]:
        return enumerate(self.checked_text().split("\n"), 1)

    def release(self) -> None:
        """Free the content, once it is read."""
        self.data = b""
        for name in ("decoded", "text"):
            self.__dict__.pop(name, None)


class _Budget:
    def __init__(self, source: str, members: str = "") -> None:
        self.source, self.members, self.bytes, self.files = source, re.compile(members), 0, 0

    def spend(self, name: str, size: int) -> None:
        self.bytes, self.files = self.bytes + size, self.files + 1
        if size > MAX_FILE_BYTES:
            raise LimitError(f"is larger than {MAX_FILE_BYTES >> 20} MiB, the limit for a file; split it", file=name)
        if self.bytes > MAX_SOURCE_BYTES or self.files > MAX_FILES:
            limit = f"{MAX_SOURCE_BYTES >> 30} GiB or {MAX_FILES:,} files"
            raise LimitError(f"holds more than {limit}, the limit; name the parts you need", file=self.source)


def _gunzip(file: File, budget: _Budget) -> Iterator[File]:
    with gzip.GzipFile(fileobj=io.BytesIO(file.data)) as stream:
        size = stream.seek(MAX_FILE_BYTES + 1)  # measures without keeping what it unpacks
        budget.spend(file.name, size)
        stream.seek(0)
        yield File(file.name, stream.read(), file.named)


def _unzip(file: File, budget: _Budget) -> Iterator[File]:
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        members = [
            member for member in archive.infolist() if not member.is_dir() and budget.members.search(member.filename)
        ]
        for member in members:
            budget.spend(f"{file.name}/{member.filename}", member.file_size)
        for member in members:
            with archive.open(member) as stream:
                yield File(f"{file.name}/{member.filename}", stream.read(member.file_size + 1), False)


def _untar(file: File, budget: _Budget) -> Iterator[File]:
    with tarfile.open(fileobj=io.BytesIO(file.data), mode="r:") as archive:
        for member in archive:
            name = f"{file.name}/{PurePosixPath(member.name)}"
            budget.spend(name, member.size)
            if member.isfile() and (stream := archive.extractfile(member)):
                yield File(name, stream.read(), False)
            elif not member.isdir():
                yield File(name, b"", False)


def _unpack(file: File, budget: _Budget, depth: int = 0) -> list[File]:
    if file.data[:2] == b"\x1f\x8b":
        opener = _gunzip
    elif file.data[:4] in (b"PK\x03\x04", b"PK\x05\x06") and not file.name.lower().endswith(SPREADSHEETS):
        opener = _unzip
    elif file.data[257:262] == b"ustar":
        opener = _untar
    else:
        return [file]
    if depth == MAX_NESTING:
        raise LimitError(f"nests archives more than {MAX_NESTING} deep, the limit; unpack it", file=file.name)
    try:
        return [inner for member in opener(file, budget) for inner in _unpack(member, budget, depth + 1)]
    except BROKEN_ARCHIVE as error:
        return [File(file.name, b"", file.named, f"is a damaged archive ({error}); get it again")]


def _below(folder: Path) -> Iterator[Path]:
    """Everything in a folder but the folders that were entered, so also those that could not be."""
    closed: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=closed.append):
        folders[:] = [name for name in folders if name != ".git"]
        yield from (Path(parent, name) for name in names if name != ".git")
        yield from filter(os.path.islink, (Path(parent, name) for name in folders))
    yield from (Path(error.filename) for error in closed)


def _on_disk(path: Path, budget: _Budget) -> list[tuple[str, Path]]:
    """What there is to read at or under `path`, each with its name below the source."""
    try:
        mode = path.stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        raise RoleAlignError("there is no such file or folder", file=str(path)) from None
    except OSError as error:
        raise RoleAlignError(_unreadable(error), file=str(path)) from None
    if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)):
        raise RoleAlignError("is a pipe or a device; save its content to a file", file=str(path))
    on_disk = []
    for inner in _below(path) if stat.S_ISDIR(mode) else [path]:
        name = (PurePosixPath(budget.source) / inner.relative_to(path).as_posix()).as_posix()
        with suppress(OSError):  # reading it will say why
            status = inner.stat()
            if not (stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)):
                continue
            budget.spend(name, status.st_size)
        on_disk.append((name, inner))
    return sorted(on_disk)


def _unreadable(error: OSError) -> str:
    advice = "; check its permissions" if isinstance(error, PermissionError) else ""
    return f"cannot be read ({error.strerror}){advice}"


def _content(name: str, path: Path, named: bool) -> File:
    try:
        if not named and path.is_symlink() and path.is_dir():
            return File(name, b"", named, "is a link to a folder, which is not followed; give it as one more source")
        return File(name, path.read_bytes(), named)
    except OSError as error:
        return File(name, b"", named, _unreadable(error))


def _sha256(path: Path) -> str:
    """That of no content, if the file cannot be read."""
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
    return hashlib.sha256().hexdigest()


def digest(path: Path) -> str:
    """The SHA-256 of a file, or of a folder's file names and their digests."""
    each = [(name.partition("/")[2], _sha256(inner)) for name, inner in _on_disk(path, _Budget(path.name))]
    return each[0][1] if path.is_file() else hashlib.sha256(repr(each).encode()).hexdigest()


def files_in(path: Path, name: str, members: str = "") -> list[File]:
    """Every file of a source, called by its path below `name`. Of a zip, only those with a match for `members`."""
    budget = _Budget(name, members)
    on_disk = _on_disk(path, budget)
    return [file for name, inner in on_disk for file in _unpack(_content(name, inner, inner == path), budget)]

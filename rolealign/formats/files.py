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

import webencodings

from rolealign.base.errors import RoleAlignError

MAX_FILE_BYTES = 512 * 2**20
MAX_SOURCE_BYTES = 2 * 2**30
MAX_FILES = 200_000
MAX_NESTING = 4
MAX_LINE = 1_000_000
WORKBOOKS = (".xlsx", ".xlsm")
SPREADSHEETS = (*WORKBOOKS, ".xls", ".xlsb", ".ods", ".numbers")
_HEAD = 65_536
#: How many bytes of a file may be looked at to recognise it.
_START = 2**20
#: A larger file is worked on in pieces of about so many bytes.
_PIECE = 2**22
_BLANK_LINE = re.compile(rb"\n[ \t]*\n")
_LONG_LINE = re.compile(rf"^.{{{MAX_LINE + 1}}}", re.MULTILINE)
BROKEN_ARCHIVE = (
    OSError, EOFError, ValueError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError,
)  # fmt: skip


class LimitError(RoleAlignError):
    """Input past a stated limit, which is refused even inside a folder of good files."""


def _with_line_feeds(data: bytes) -> bytes:
    """UTF-8 with `\\n` for every kind of line end, and no byte order mark where files were joined."""
    if b"\r" in data:  # a script on Windows that writes "\r\n" as text gets "\r\r\n"
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data if data.isascii() else data.replace(b"\n" + codecs.BOM_UTF8, b"\n")


def _end_of_piece(data: bytes, earliest: int) -> int:
    if blank := _BLANK_LINE.search(data, earliest, earliest + _PIECE):
        return blank.end()
    if len(data) <= earliest + _PIECE:
        return len(data)
    return data.find(b"\n", earliest) + 1 or len(data)


def _decoded(data: bytes, encoding: str, errors: str) -> str:
    """By the byte order mark, or else in `encoding`, which is one of Python's."""
    return str(webencodings.decode(data, webencodings.Encoding(encoding, codecs.lookup(encoding)), errors)[0])


@dataclass
class File:
    """One file. It is recognised by its `start`, and only after `make_utf8` can its whole text be asked for.

    Attributes:
        named: The user gave this very file, rather than a folder or archive around it.
        broken: Why it cannot be read, if it cannot.
        encoding: What it is read in, unless it starts with a byte order mark.
        has_own_encoding: The user stated `encoding` for this very file, and not for several.
        first_line: The number of its first line, which is not 1 in a later piece of a file.
    """

    name: str
    data: bytes
    named: bool = True
    broken: str | None = None
    encoding: str = "utf-8"
    has_own_encoding: bool = False
    first_line: int = 1

    @cached_property
    def start(self) -> str:
        """The beginning of the text, in which a byte that does not fit the encoding is no error yet."""
        text = _decoded(self.data[:_START], self.encoding, "replace")
        return _with_line_feeds(text.encode(errors="replace")).decode()

    @property
    def is_binary(self) -> bool:
        return "\0" in self.start[:10_000]

    @cached_property
    def head(self) -> list[str]:
        """The first lines that are not blank, by which a format is recognised."""
        lines = map(str.strip, self.start[:_HEAD].split("\n"))
        return list(islice(filter(None, lines), 200))

    def make_utf8(self) -> None:
        """Turn `data` into UTF-8 without a byte order mark. Raises at the first line that cannot be decoded."""
        try:
            self.data = _decoded(self.data, self.encoding, "strict").encode(errors="replace")
        except UnicodeDecodeError as error:
            # Python calls most encodings of one byte "charmap", and any of them has ASCII's line ends.
            before = error.object[: error.start].decode(error.encoding, "replace")
            line = _with_line_feeds(before.encode(errors="replace")).count(b"\n") + 1
            encoding = error.encoding.upper() if error.encoding.startswith("utf") else self.encoding
            raise RoleAlignError(f"this line is not in the encoding {encoding}", file=self.name, line=line) from None
        self.encoding = "utf-8"

    @cached_property
    def text(self) -> str:
        """All the text, with `\\n` at the end of each line."""
        return _with_line_feeds(self.data).decode()

    def checked_text(self) -> str:
        """The text, refused if a line is past the limit."""
        half = MAX_LINE // 2  # a line that long covers one of these stretches, which are far quicker to search
        unbroken = (self.text.find("\n", at, at + half) < 0 for at in range(0, len(self.text) - half, half))
        if any(unbroken) and (long := _LONG_LINE.search(self.text)):
            message = f"this line has more than {MAX_LINE:,} characters, the limit; check the file's line ends"
            raise LimitError(message, file=self.name, line=self.first_line + self.text.count("\n", 0, long.start()))
        return self.text

    @property
    def is_large(self) -> bool:
        return len(self.data) > _PIECE

    def pieces(self) -> Iterator["File"]:
        """The file in parts that end with a blank line, or failing that with any line. A small file is one part."""
        data = _with_line_feeds(self.data)
        line = self.first_line
        start = 0
        while start < len(data):
            end = _end_of_piece(data, start + _PIECE)
            yield File(self.name, data[start:end], self.named, first_line=line)
            line += data.count(b"\n", start, end)
            start = end

    def lines(self) -> Iterator[tuple[int, str]]:
        for piece in self.pieces():
            yield from enumerate(piece.checked_text().removesuffix("\n").split("\n"), piece.first_line)

    def release(self) -> None:
        """Free the content, once it is read."""
        self.data = b""
        for name in ("start", "text"):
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
            remedy = "name the files that you need, or convert them one at a time with --parts or `write_parts`"
            raise LimitError(f"holds more than {limit}, the limit; {remedy}", file=self.source)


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


def below(folder: Path) -> Iterator[Path]:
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
    for inner in below(path) if stat.S_ISDIR(mode) else [path]:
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
    """Every file of a source, called by its path below `name`. Of a zip or a folder, only the `members`."""
    budget = _Budget(name, members)
    on_disk = [each for each in _on_disk(path, budget) if each[1] == path or budget.members.search(each[0])]
    return [file for name, inner in on_disk for file in _unpack(_content(name, inner, inner == path), budget)]

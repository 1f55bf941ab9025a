"""Graphs kept on disk, so that loading a dataset again reads no source."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from rolealign import datasets, threads
from rolealign.errors import RoleAlignError
from rolealign.formats import files
from rolealign.graph import storage
from rolealign.graph.graph import Graph
from rolealign.version import __version__


def _short_digest(parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def _library() -> list[object]:
    """The version, and the code and its data too, since an install from git changes without a new version."""
    package = Path(__file__).parent
    parts: list[object] = [__version__]
    for path in sorted(package.rglob("*")):
        if path.suffix in (".py", ".toml"):
            parts.append((path.relative_to(package), hashlib.sha256(path.read_bytes()).digest()))
    return parts


def cached(name: str, paths: Sequence[Path], build: Callable[[], Graph]) -> Graph:
    """The graph of `paths`, from the cache if it holds a whole one for this content and this library.

    Entries are replaced atomically and checked by CRC as they are read, so two processes need no lock.
    """
    stem = f"{name}-{_short_digest([str(path.resolve()) for path in paths])}"
    key = _short_digest([_library(), *threads.ahead(files.digest, paths)])
    entry = datasets.cache_folder() / "graphs" / f"{stem}-{key}.rolealign"
    with suppress(RoleAlignError):
        return storage.load(entry, trusted=True)
    graph = build()
    with suppress(RoleAlignError, OSError):  # a cache that cannot be written only costs time
        storage.save(graph, entry, private=True)
        for outdated in set(entry.parent.glob(f"{stem}-*.rolealign")) - {entry}:
            outdated.unlink()
    return graph

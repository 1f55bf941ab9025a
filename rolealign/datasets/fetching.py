"""Getting the files of a dataset into the cache, or into a folder of the user's."""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from rolealign.datasets import digests, folders, registry, transfer
from rolealign.datasets.registry import Entry
from rolealign.errors import RoleAlignError


@dataclass(frozen=True)
class Fetched:
    """One file of a dataset, and what became of it.

    `status` is `downloaded`, `present` (already there, and as the registry expects) or `own` (already
    there, but different or unpacked, and used as it is). An unpacked folder has no `digest`.
    """

    resource: str
    version: str
    licence: str
    citation: str
    path: Path
    status: Literal["downloaded", "present", "own"]
    digest: str | None
    notice: str | None


def fetch(
    name: str, *, to: str | os.PathLike[str] | None = None, force: bool = False, progress: bool = False
) -> tuple[Fetched, ...]:
    """Download and verify what is missing of a dataset, or of a single resource such as `verbnet-2.1`.

    Files go to the cache unless `locate` already finds them. With `to`, that folder gets every file that it
    lacks, and can then serve as `ROLEALIGN_DATA` or as a mirror. `force` downloads every file again.
    Licences are printed on standard error before each download, with or without `progress`.
    """
    wanted = registry.select(name)
    within = None if to is None else Path(to).expanduser().absolute()
    found = {} if force else {entry: path for entry in wanted if (path := folders.find(entry, within))}
    missing = [entry for entry in wanted if entry not in found]
    new = download(missing, within or folders.cache_folder(), progress=progress)
    return tuple(new.get(entry) or _inspect(entry, found[entry]) for entry in wanted)


def download(entries: Iterable[Entry], folder: Path, *, progress: bool) -> dict[Entry, Fetched]:
    """Download into `folder`, stopping at the first file that fails; those before it stay."""
    done: dict[Entry, Fetched] = {}
    for entry in entries:
        url, target = transfer.shown(transfer.address(entry)), folder / entry.path
        if all(entry.resource != earlier.resource for earlier in done):
            terms = f"Licence: {entry.licence}. Cite {entry.citation}."
            print(f"{entry.title} {entry.version}. {terms}", file=sys.stderr)
        print(f"  Downloading {url}", file=sys.stderr)
        done[entry] = _record(entry, target, "downloaded", transfer.download(entry, target, progress=progress))
    return done


def notice(entry: Entry, path: Path) -> str | None:
    """What reports must say about this copy of a file for which a stand-in is known."""
    return _inspect(entry, path).notice if entry.stand_in else None


def _inspect(entry: Entry, path: Path) -> Fetched:
    if path.is_dir():
        return _record(entry, path, "own", None)
    try:
        digest = digests.measure(entry, path)
    except OSError as error:
        raise RoleAlignError(f"cannot be read ({error.strerror or error})", file=str(path)) from error
    return _record(entry, path, "present" if entry.accepts(digest) else "own", digest)


def _record(entry: Entry, path: Path, status: Literal["downloaded", "present", "own"], digest: str | None) -> Fetched:
    text = None
    if digest not in (None, entry.digest):
        text = f"{path.name} is not the published file, so figures from it may differ from that file's."
        if digest == entry.stand_in:
            text = f"{text} {entry.notice}"
    return Fetched(entry.resource, entry.version, entry.licence, entry.citation, path, status, digest, text)

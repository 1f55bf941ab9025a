"""The downloads of a dataset, into the cache or a folder of the user's, and what became of each file."""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from rolealign.datasets import digests, folders, resources, transfer
from rolealign.datasets.resources import Entry
from rolealign.errors import RoleAlignError
from rolealign.locations import expanded

Status = Literal["downloaded", "present", "own"]


@dataclass(frozen=True)
class Fetched:
    """One file of a dataset, and what `fetch` did about it.

    Attributes:
        resource: The resource that the file belongs to, such as `spr1`.
        version: The resource's version.
        licence: The terms on which it may be used.
        citation: The work to cite for it.
        path: Where the file is now.
        status: A `downloaded` file was fetched and verified by this call. A `present` file was already there, with the
            expected digest. An `own` file is your copy, which is different or unpacked, and is used as it is.
        digest: The digest of this copy, such as `sha256:…`. An unpacked folder has none.
        notice: A warning that this copy is not the published file.

    Examples:
        A file that is already in the folder is not downloaded.

        >>> from pathlib import Path
        >>> from rolealign import datasets
        >>> Path("resources/nltk_data/corpora/verbnet").mkdir(parents=True)
        >>> [(file.version, file.status) for file in datasets.fetch("verbnet-2.1", to="resources")]
        [('2.1', 'own')]
    """

    resource: str
    version: str
    licence: str
    citation: str
    path: Path
    status: Status
    digest: str | None
    notice: str | None


def fetch(
    name: str, *, to: str | os.PathLike[str] | None = None, force: bool = False, progress: bool = False
) -> tuple[Fetched, ...]:
    """Download and verify what is missing of a dataset, or of a single resource such as `verbnet-2.1`.

    The licence of each resource is printed on standard error before it is downloaded.

    Args:
        name: One of `NAMES`, or a resource from the table in docs/datasets.md.
        to: A folder that gets every file that it lacks, and can then serve as `ROLEALIGN_DATA` or as a mirror.
            By default the cache gets the files that `locate` does not find.
        force: Download every file again, replacing the copy in the cache or in `to`.
        progress: Show how far each download has come.

    Returns:
        A record for each file, whether it was downloaded or already there.

    Raises:
        RoleAlignError: If the name is unknown or a download fails. The files before the one that failed are kept.

    Examples:
        The sample is part of the package, so it has nothing to download. Any other name needs the network once.

        >>> from rolealign import datasets
        >>> datasets.fetch("sample")
        ()
    """
    wanted = resources.select(name)
    within = None if to is None else expanded(to).absolute()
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
    """What reports must say if this copy is not the published file. Only files with a known stand-in are checked."""
    return _inspect(entry, path).notice if entry.stand_in else None


def _inspect(entry: Entry, path: Path) -> Fetched:
    if path.is_dir():
        return _record(entry, path, "own", None)
    try:
        digest = digests.measure(entry, path)
    except OSError as error:
        raise RoleAlignError(f"cannot be read ({error.strerror or error})", file=str(path)) from error
    return _record(entry, path, "present" if entry.accepts(digest) else "own", digest)


def _record(entry: Entry, path: Path, status: Status, digest: str | None) -> Fetched:
    text = None
    if digest not in (None, entry.digest):
        text = f"{path.name} is not the published file, so figures from it may differ from that file's."
        if digest == entry.stand_in:
            text = f"{text} {entry.notice}"
    return Fetched(entry.resource, entry.version, entry.licence, entry.citation, path, status, digest, text)

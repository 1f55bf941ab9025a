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

    Attributes
    ----------
    resource, version, licence, citation : str
        The resource that the file belongs to, such as `spr1`, with its version, its terms and the work to cite.
    path : Path
        Where the file is now.
    status : {"downloaded", "present", "own"}
        A `downloaded` file was fetched and verified by this call. A `present` file was already there, with the
        expected digest. An `own` file was already there but is different or unpacked, and is used as it is.
    digest : str or None
        The digest of this copy, such as `sha256:…`. An unpacked folder has none.
    notice : str or None
        A warning that this copy is not the published file.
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

    Parameters
    ----------
    name : str
        One of `NAMES`, or a resource from the table in docs/datasets.md.
    to : path, optional
        A folder that gets every file that it lacks, and can then serve as `ROLEALIGN_DATA` or as a mirror.
        By default the cache gets the files that `locate` does not find.
    force : bool
        Whether to download every file again, replacing the copy in the cache or in `to`.
    progress : bool
        Whether to show a progress bar for each download.

    Returns
    -------
    tuple of Fetched
        A record for each file, whether it was downloaded or already there.

    Raises
    ------
    RoleAlignError
        If the name is unknown or a download fails. The files before the one that failed are kept.

    Examples
    --------
    The sample is part of the package, so it has nothing to download.

    >>> from rolealign import datasets
    >>> datasets.fetch("sample")
    ()

    Any other name needs the network the first time.

    >>> [(file.path.name, file.status) for file in datasets.fetch("spr1", to="resources")]  # doctest: +SKIP
    [('protoroles_eng_pb.tar.gz', 'downloaded')]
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


def _record(entry: Entry, path: Path, status: Status, digest: str | None) -> Fetched:
    text = None
    if digest not in (None, entry.digest):
        text = f"{path.name} is not the published file, so figures from it may differ from that file's."
        if digest == entry.stand_in:
            text = f"{text} {entry.notice}"
    return Fetched(entry.resource, entry.version, entry.licence, entry.citation, path, status, digest, text)

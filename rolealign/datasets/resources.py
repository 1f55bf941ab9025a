"""The datasets and resources of `registry.toml`, and where their files are on this computer."""

import os
import sys
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import platformdirs

from rolealign.base.errors import RoleAlignError, unknown
from rolealign.base.paths import expanded
from rolealign.base.text_collections import REGISTRY

# The named datasets, the published resources and their files, as `registry.toml` lists them.


@dataclass(frozen=True)
class Recipe:
    """What one dataset is made of, and how. The head of `registry.toml` explains the fields."""

    resources: Sequence[str] = ()
    optional: Sequence[str] = ()
    folder: str | None = None
    members_to_read: Mapping[str, str] = field(default_factory=dict)
    language: str | None = None
    versions: Mapping[str, str] | None = None
    enriching: Sequence[str] = ()
    convert: Mapping[str, Any] | None = None
    splits: Mapping[str, str] = field(default_factory=dict)
    notices: Sequence[str] = ()
    licensed_trees: str | None = None
    free_trees: str | None = None
    skeletons: str | None = None
    no_skeletons: str | None = None


@dataclass(frozen=True)
class PublishedFile:
    """One published file. The head of `registry.toml` explains the fields."""

    resource: str
    title: str
    version: str
    licence: str
    citation: str
    path: str
    url: str
    digest: str
    members: tuple[str, ...] = ()
    inside: str = ""
    keep: tuple[str, ...] = ()
    unpacked: str | None = None
    stand_in: str | None = None
    notice: str | None = None
    frames_release: str | None = None
    if_absent: str | None = None

    def accepts(self, digest: str) -> bool:
        """Whether this is the digest of the published file or of its known stand-in."""
        return digest in (self.digest, self.stand_in)


def _entries(resources: Mapping[str, dict[str, Any]]) -> list[PublishedFile]:
    entries = []
    for name, resource in resources.items():
        for file in resource.pop("files"):
            members = tuple(file.pop("members", ()))
            keep = tuple(file.pop("keep", ()))
            entries.append(PublishedFile(name, **resource, **file, members=members, keep=keep))
    return entries


_DECLARED = tomllib.loads(REGISTRY.read_text("utf-8"))
RECIPES = {name: Recipe(**dataset) for name, dataset in _DECLARED["datasets"].items()}
NAMES = tuple(RECIPES)
#: Every file of every resource.
ENTRIES = _entries(_DECLARED["resources"])


def select(name: str) -> list[PublishedFile]:
    """The files of a dataset or of one resource. A dataset that is part of the package has none."""
    if name in RECIPES:
        return [entry for resource in RECIPES[name].resources for entry in files_of(resource)]
    return files_of(name)


def files_of(resource: str) -> list[PublishedFile]:
    entries = [entry for entry in ENTRIES if entry.resource == resource]
    if not entries:
        raise unknown("dataset", resource, [*RECIPES, *(entry.resource for entry in ENTRIES)])
    return entries


# The folders in which resources are looked for.


_NLTK = "nltk_data/"


def _setting(name: str) -> Path | None:
    value = os.environ.get(name, "").strip()
    return expanded(value).absolute() if value else None


def data_folder() -> Path | None:
    """The user's own folder of resources, which is never written to."""
    return _setting("ROLEALIGN_DATA")


def cache_folder() -> Path:
    """The folder that holds downloads and the built graphs of the named datasets.

    Returns:
        `ROLEALIGN_CACHE` if that is set, and otherwise rolealign's folder in the system's cache, such as
        `~/.cache/rolealign` on Linux. The folder may not exist yet.

    Examples:
        >>> from rolealign import datasets
        >>> datasets.cache_folder().is_absolute()
        True
    """
    return _setting("ROLEALIGN_CACHE") or platformdirs.user_cache_path("rolealign")


def nltk_folders() -> Iterator[Path]:
    """NLTK's search path. Its usual start is tried before NLTK is imported, which takes about a second."""
    if "nltk" not in sys.modules:
        named = os.environ.get("NLTK_DATA", "").split(os.pathsep)
        yield from (Path(os.path.expanduser(name)) for name in [*named, "~/nltk_data"] if name)  # noqa: PTH111
    import nltk

    yield from (Path(str(folder)) for folder in nltk.data.path)


def in_nltk(entry: PublishedFile) -> bool:
    """Whether NLTK distributes the file."""
    return entry.path.startswith(_NLTK)


def _places(entry: PublishedFile) -> Iterator[Path]:
    if data := data_folder():
        yield data / entry.path
    yield cache_folder() / entry.path
    if in_nltk(entry):
        yield from (folder / entry.path.removeprefix(_NLTK) for folder in nltk_folders())


def find(entry: PublishedFile, within: Path | None = None) -> Path | None:
    """The first copy of a file, or of its unpacked folder, in the usual places or only `within` one."""
    # pathlib would raise on a folder that may not be entered, where os.path reports that the file is not there.
    for path in _places(entry) if within is None else [within / entry.path]:
        if os.path.isfile(path):  # noqa: PTH113
            return path
        if entry.unpacked and os.path.isdir(path.parent / entry.unpacked):  # noqa: PTH112
            return path.parent / entry.unpacked
    return None


# Finding the frames of one release of PropBank among the resources on this computer.


def find_frames(release: str) -> Path:
    """The archive or folder that holds them. PropBank I's frames come with its annotation."""
    by_release = {entry.frames_release: entry for entry in ENTRIES if entry.frames_release}
    if release not in by_release:
        raise unknown("release of the frames", release, by_release)
    if path := find(by_release[release]):
        return path
    raise RoleAlignError(
        f"the frames of release {release} were not read, and are not among the datasets' files; read them with the"
        f" corpus, or run `rolealign fetch {by_release[release].resource}`"
    )

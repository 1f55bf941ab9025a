"""The named datasets, the published resources and their files, as `registry.toml` lists them."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rolealign.errors import unknown
from rolealign.text_collections import REGISTRY


@dataclass(frozen=True)
class Recipe:
    """What one dataset is made of, and how. The head of `registry.toml` explains the fields."""

    resources: Sequence[str] = ()
    folder: str | None = None
    members_to_read: Mapping[str, str] = field(default_factory=dict)
    language: str | None = None
    versions: Mapping[str, str] | None = None
    enriching: Sequence[str] = ()
    convert: Mapping[str, Any] | None = None
    notices: Sequence[str] = ()
    licensed_trees: str | None = None
    free_trees: str | None = None
    skeletons: str | None = None
    no_skeletons: str | None = None


@dataclass(frozen=True)
class Entry:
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
    keep: tuple[str, ...] = ()
    unpacked: str | None = None
    stand_in: str | None = None
    notice: str | None = None
    frames_release: str | None = None

    def accepts(self, digest: str) -> bool:
        """Whether this is the digest of the published file or of its known stand-in."""
        return digest in (self.digest, self.stand_in)


def _entries(resources: Mapping[str, dict[str, Any]]) -> list[Entry]:
    entries = []
    for name, resource in resources.items():
        for file in resource.pop("files"):
            members = tuple(file.pop("members", ()))
            keep = tuple(file.pop("keep", ()))
            entries.append(Entry(name, **resource, **file, members=members, keep=keep))
    return entries


_DECLARED = tomllib.loads(REGISTRY.read_text("utf-8"))
RECIPES = {name: Recipe(**dataset) for name, dataset in _DECLARED["datasets"].items()}
NAMES = tuple(RECIPES)
#: Every file of every resource.
ENTRIES = _entries(_DECLARED["resources"])


def select(name: str) -> list[Entry]:
    """The files of a dataset or of one resource. A dataset that is part of the package has none."""
    if name in RECIPES:
        return [entry for resource in RECIPES[name].resources for entry in files_of(resource)]
    return files_of(name)


def files_of(resource: str) -> list[Entry]:
    entries = [entry for entry in ENTRIES if entry.resource == resource]
    if not entries:
        raise unknown("dataset", resource, [*RECIPES, *(entry.resource for entry in ENTRIES)])
    return entries

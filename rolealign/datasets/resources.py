"""The published resources and their files, as `registry.toml` lists them."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from rolealign.errors import RoleAlignError, unknown

NAMES = ("sample", "wsj", "ewt", "ontonotes")
_FORMAT = 1


@dataclass(frozen=True)
class Entry:
    """One published file. The head of `registry.toml` explains the fields."""

    resource: str
    title: str
    version: str
    licence: str
    citation: str
    datasets: tuple[str, ...]
    path: str
    url: str
    digest: str
    members: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    unpacked: str | None = None
    stand_in: str | None = None
    notice: str | None = None

    def accepts(self, digest: str) -> bool:
        """Whether this is the digest of the published file or of its known stand-in."""
        return digest in (self.digest, self.stand_in)


def entries() -> list[Entry]:
    """Every file of every resource."""
    path = Path(__file__).with_name("registry.toml")
    stored = tomllib.loads(path.read_text(encoding="utf-8"))
    if stored["format"] != _FORMAT:
        raise RoleAlignError("has a format that this version cannot read; reinstall rolealign", file=str(path))
    found = []
    for name, resource in stored["resources"].items():
        for file in resource.pop("files"):
            stated = resource | file
            fields = {key: tuple(value) if isinstance(value, list) else value for key, value in stated.items()}
            found.append(Entry(resource=name, **fields))  # type: ignore[arg-type]
    return found


def select(name: str) -> list[Entry]:
    """The files of a dataset or of one resource. The sample has none, since it is part of the package."""
    known = entries()
    chosen = [entry for entry in known if name == entry.resource or name in entry.datasets]
    if not chosen and name not in NAMES:
        raise unknown("dataset", name, [*NAMES, *(entry.resource for entry in known)])
    return chosen

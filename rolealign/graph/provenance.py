"""How a corpus was made."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from pathlib import PurePath

from rolealign.graph.tables import Row
from rolealign.version import __version__


@dataclass(frozen=True)
class Resource:
    """One source as the user named it: a file, a folder or an archive.

    `path` is where it is on this computer. Nothing that is saved or exported tells that, so in a corpus that was
    opened it only repeats `name`.
    """

    name: str
    path: str
    sha256: str
    formats: tuple[str, ...] = ()
    files: int = 1


def endings(path: PurePath) -> list[str]:
    """The last part of `path`, then the last two, and so on. The root or drive is in none of them."""
    return ["/".join(path.parts[start:]) for start in reversed(range(bool(path.anchor), len(path.parts)))]


def distinct_name(path: PurePath, taken: Collection[str], otherwise: str) -> str:
    """A source's name behind as few of its folders as make it differ from those `taken`, or else behind `otherwise`."""
    return next((name for name in endings(path) if name not in taken), f"{otherwise[:8]}/{path.name}")


@dataclass(frozen=True)
class Provenance:
    """The sources of a corpus, the operations since, and what every report on it must say."""

    resources: tuple[Resource, ...] = ()
    steps: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    dataset: str | None = None
    version: str = __version__

    def then(self, operation: str, /, **settings: object) -> "Provenance":
        """This provenance with one more step, such as `convert(to='verbnet')`."""
        listed = ", ".join(f"{name}={value!r}" for name, value in settings.items())
        return replace(self, steps=(*self.steps, f"{operation}({listed})"))

    def to_dict(self) -> Row:
        """Plain values for JSON. Files are shared, so each resource has its name in place of its path."""
        return asdict(replace(self, resources=tuple(replace(each, path=each.name) for each in self.resources)))

    @classmethod
    def from_dict(cls, stored: Row) -> "Provenance":
        """The inverse of `to_dict`."""
        resources = (Resource(**{**entry, "formats": tuple(entry["formats"])}) for entry in stored["resources"])
        steps, notices = tuple(stored["steps"]), tuple(stored["notices"])
        return cls(tuple(resources), steps, notices, stored["dataset"], stored["version"])

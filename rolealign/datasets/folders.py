"""The folders in which resources are looked for."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from rolealign.datasets.resources import Entry
from rolealign.locations import expanded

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


def in_nltk(entry: Entry) -> bool:
    """Whether NLTK distributes the file."""
    return entry.path.startswith(_NLTK)


def _places(entry: Entry) -> Iterator[Path]:
    if data := data_folder():
        yield data / entry.path
    yield cache_folder() / entry.path
    if in_nltk(entry):
        yield from (folder / entry.path.removeprefix(_NLTK) for folder in nltk_folders())


def find(entry: Entry, within: Path | None = None) -> Path | None:
    """The first copy of a file, or of its unpacked folder, in the usual places or only `within` one."""
    # pathlib would raise on a folder that may not be entered, where os.path reports that the file is not there.
    for path in _places(entry) if within is None else [within / entry.path]:
        if os.path.isfile(path):  # noqa: PTH113
            return path
        if entry.unpacked and os.path.isdir(path.parent / entry.unpacked):  # noqa: PTH112
            return path.parent / entry.unpacked
    return None

"""Well-known collections of texts, and what the name or the path of one of their documents tells."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

REGISTRY = Path(__file__).parents[1] / "datasets" / "registry.toml"


@dataclass(frozen=True)
class TextCollection:
    """How one collection names its documents and lays them out. The head of `registry.toml` explains the fields."""

    unique_names: str | None = None
    genre: str | None = None
    language: str | None = None
    early_pos: str | None = None
    section_in_name: str | None = None
    genre_in_name: str | None = None
    not_a_split: str | None = None
    genres: Sequence[str] = ()
    folders: str | None = None
    names_recur: bool = False
    other_names: Mapping[str, str] = field(default_factory=dict)
    languages: Mapping[str, str] = field(default_factory=dict)


COLLECTIONS = {
    name: TextCollection(**entry) for name, entry in tomllib.loads(REGISTRY.read_text("utf-8"))["collections"].items()
}

OTHER_NAMES = {other: name for each in COLLECTIONS.values() for other, name in each.other_names.items()}
_LANGUAGES = {start: code for each in COLLECTIONS.values() for start, code in each.languages.items()}


def by_unique_name(document: str) -> TextCollection | None:
    """The collection in which this name alone identifies a document, as `wsj_0001` does."""
    for collection in COLLECTIONS.values():
        if collection.unique_names and re.fullmatch(collection.unique_names, document, re.IGNORECASE):
            return collection
    return None


def language_of_document(document: str) -> str | None:
    collection = by_unique_name(document)
    return collection.language if collection else _LANGUAGES.get(document.partition("-")[0])


def section_of_document(document: str) -> int | None:
    for collection in COLLECTIONS.values():
        if collection.section_in_name and (match := re.fullmatch(collection.section_in_name, document)):
            return int(match[1])
    return None

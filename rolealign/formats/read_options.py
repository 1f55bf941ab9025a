"""What a user can state about files that do not say it themselves."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    """The arguments of `Corpus.read` that readers consult, as `records.options`.

    Attributes:
        encoding: The encoding of text files.
        types: For columns of a table, what their cells are.
        version: The release of the lexicon files: one for all, or one for each of `verbnet` and `frames`.
    """

    encoding: str | None = None
    types: Mapping[str, str] | None = None
    version: str | Mapping[str, str] | None = None

"""What a user can state about files that do not say it themselves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rolealign.errors import RoleAlignError, unknown
from rolealign.graph.schemes import Scheme

#: What the cells of a table's column can be stated to be.
TYPES = TEXT, LABEL, NUMBER, POINT, COMMA = "text", "label", "number", "decimal-point", "decimal-comma"


@dataclass(frozen=True)
class ReadOptions:
    """The arguments of `Corpus.read` that readers consult, as `records.options`.

    Attributes:
        encoding: The encoding of text files.
        types: For columns of a table, what their cells are: one of `TYPES`.
        version: The release of the lexicon files: one for all, or one for each of `verbnet` and `frames`.
        schemes: The user's own schemes, whose columns a map may have.
    """

    encoding: str | None = None
    types: Mapping[str, str] | None = None
    version: str | Mapping[str, str] | None = None
    schemes: Sequence[Scheme] = ()

    def __post_init__(self) -> None:
        try:
            b"\xff".decode("utf-8" if self.encoding is None else self.encoding, "replace")
        except (LookupError, TypeError, ValueError):
            raise RoleAlignError(f"unknown encoding {self.encoding!r}; give one such as utf-8 or cp1252") from None
        if not isinstance(self.types or {}, Mapping):
            raise RoleAlignError('types gives a type for each column, such as {"id": "text"}')
        for kind in (self.types or {}).values():
            if kind not in TYPES:
                raise unknown("column type", kind, TYPES)

"""What readers report: rows of the graph's tables, not yet joined to each other."""

from typing import Any

import pandas as pd

from rolealign.errors import RoleAlignError
from rolealign.formats.files import File, LimitError
from rolealign.graph import schema, tables
from rolealign.graph.graph import Graph

_BATCH = 50_000


class Rows:
    """A growing table. A row's id is its position."""

    def __init__(self, table: str) -> None:
        self._table = table
        self._parts: list[pd.DataFrame] = []
        self._pending: list[dict[str, Any]] = []
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def add(self, **row: Any) -> int:
        return self.append(row)

    def append(self, row: dict[str, Any]) -> int:
        self._pending.append(row)
        self._count += 1
        if len(self._pending) == _BATCH:
            self._flush()
        return self._count - 1

    def extend(self, frame: pd.DataFrame) -> int:
        """Add many rows, and return the id of the first."""
        self._flush()
        self._parts.append(tables.conform(frame, self._table))
        self._count += len(frame)
        return self._count - len(frame)

    def _flush(self) -> None:
        if self._pending:
            self._parts.append(tables.conform(pd.DataFrame(self._pending, dtype=object), self._table))
            self._pending = []

    def files(self) -> set[str]:
        """The files that rows came from."""
        return set(self.frame()["file"].array.categories) if self._count else set()

    def frame(self) -> pd.DataFrame:
        self._flush()
        self._parts = [tables.stack(self._parts) if self._parts else tables.conform(pd.DataFrame(), self._table)]
        return self._parts[0]


class Records:
    """Everything read so far.

    A proposition names its sentence by `sentence_id` if its own file holds the sentence, and else by
    `document` and `sentence`. Its `layers` is the name of the layer that it belongs to.
    """

    def __init__(self) -> None:
        self.tables = {name: Rows(name) for name in schema.TABLES}
        self.sentences = self.tables["sentences"]
        self.propositions = self.tables["propositions"]
        self.arguments = self.tables["arguments"]
        self.judgments = self.tables["judgments"]

    def report(self, code: str, file: str | None, line: int | None, message: str) -> None:
        self.tables["findings"].add(code=code, file=file, line=line, message=message)

    def reject(self, file: File, error: RoleAlignError) -> None:
        """A file that cannot be read is an error if the user named it, and a finding among others."""
        if file.named or isinstance(error, LimitError):
            raise error
        self.report("bad-file", file.name, error.line, error.message)

    def add_graph(self, graph: Graph) -> None:
        """Start from a finished graph, so that more can be joined onto it. Call this first."""
        above = graph.sentences[["document", "sentence"]].iloc[graph.sentence_of].reset_index(drop=True)
        propositions = graph.propositions.assign(**above, settled=1)
        for name, table in {**graph.tables, "propositions": propositions}.items():
            self.tables[name].extend(table)


def quoted(text: str) -> str:
    """The start of a piece of input, for a message."""
    return repr(text if len(text) <= 200 else text[:200] + "…")

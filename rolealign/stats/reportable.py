"""What every result can do with its report: write it, export it, show it in a notebook."""

import os
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar


class Reportable:
    """A result whose page is built by `page(result)` in the module `rolealign.report.<_report>`."""

    _report: ClassVar[str]

    def _page(self) -> Any:
        # The library's only upward import, made late so that computing never loads the drawing code.
        return import_module(f"rolealign.report.{self._report}").page(self)

    def write(self, path: str | os.PathLike[str]) -> None:
        """Write the report as one HTML page that works offline."""
        self._page().write(path)

    def export(self, folder: str | os.PathLike[str], formats: str | Iterable[str] | None = None) -> list[Path]:
        """Write each table (`md`, `tex`, `csv`, `json`) and figure (`svg`, `pdf`) to a file of its own."""
        written: list[Path] = self._page().export(folder, formats)
        return written

    def to_dict(self) -> dict[str, Any]:
        """The report's findings, tables and provenance as plain values, unrounded."""
        content: dict[str, Any] = self._page().to_dict()
        return content

    def to_json(self) -> str:
        """`to_dict` as JSON text."""
        return str(self._page().to_json())

    def _repr_html_(self) -> str:
        return str(self._page()._repr_html_())

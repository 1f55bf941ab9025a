"""What the commands that write a page share: their output options, and lists given on the command line."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rolealign import atomic, progress
from rolealign.cli.options import check_output, print_json
from rolealign.corpus import Corpus
from rolealign.errors import RoleAlignError
from rolealign.locations import expanded

if TYPE_CHECKING:
    from rolealign.report import Page

Export = Annotated[Path | None, typer.Option(metavar="FOLDER", help="Also write each table and figure here.")]
ExportFormats = Annotated[
    str | None, typer.Option(metavar="LIST", help="Some of md,tex,csv,json,svg,pdf; all by default.")
]
ExportOnly = Annotated[
    str | None, typer.Option(metavar="LIST", help="Export only these tables and figures, such as claims,sets-*.")
]
LabelPrefix = Annotated[str, typer.Option(metavar="TEXT", help="Put this before each name in LaTeX's labels.")]


@dataclass
class Destination:
    """Where a page goes. Making one checks the options, so that a slip shows before the work starts."""

    page: Path | None
    export: Path | None
    formats: str | None
    as_json: bool
    only: str | None = None
    label_prefix: str = ""

    def __post_init__(self) -> None:
        from rolealign.report import page

        page.export_formats(self.formats)
        page.check_label_prefix(self.label_prefix)
        given = {"--export-formats": self.formats, "--export-only": self.only, "--label-prefix": self.label_prefix}
        for option, value in given.items():
            if value and self.export is None:
                raise RoleAlignError(f"{option} needs --export FOLDER")
        if self.page is not None and self.page.suffix.lower() not in (".html", ".htm"):
            message = "the report is a page: end its name in .html, and use --export for other formats"
            raise RoleAlignError(message, file=str(self.page))
        if self.page is not None:
            atomic.destination(self.page)
        if self.export is not None:
            self.export = expanded(self.export)

    def deliver(self, page: "Page", *corpora: Corpus) -> None:
        for path in page.export_paths(self.export, self.formats, self.only) if self.export else ():
            for corpus in corpora:
                check_output(path, corpus)
            atomic.destination(path)
        written = []
        with progress.shown(), progress.step("Writing"):  # before printing, which fails if `head` has had enough
            if self.page is not None:
                page.write(self.page)
                written.append(str(self.page))
            if self.export is not None:
                paths = page.export(self.export, self.formats, only=self.only, label_prefix=self.label_prefix)
                written.append(f"{len(paths)} files to {self.export}")
        if self.as_json:
            print_json(page.to_dict())
        else:
            typer.echo(page.to_text())
        for what in written:
            typer.echo(f"Wrote {what}", err=True)


def names(text: str | None) -> list[str] | None:
    return None if text is None else [name.strip() for name in text.split(",")]


def numbers(option: str, text: str, lowest: int) -> list[int]:
    """`2-4,8` is 2, 3, 4 and 8."""
    found: list[int] = []
    for part in text.split(","):
        match = re.fullmatch(r"([0-9]{1,2})(?:-([0-9]{1,2}))?", part.strip())
        if not match or not lowest <= int(match[1]) <= int(match[2] or match[1]):
            raise RoleAlignError(f"cannot read {option} {text!r}; write numbers from {lowest} to 99, like 6 or 2-21,24")
        found += range(int(match[1]), int(match[2] or match[1]) + 1)
    return found

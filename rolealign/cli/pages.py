"""What the commands that write a page share: their output options, and lists given on the command line."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rolealign import atomic, progress
from rolealign.cli.options import Json, check_output, print_json
from rolealign.corpus import Corpus
from rolealign.errors import RoleAlignError
from rolealign.locations import expanded

if TYPE_CHECKING:
    from rolealign.report.page import Page


@dataclass
class Destination:
    """The options of every command that has a page. Making one checks them, so that a slip shows before the work."""

    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the page to this HTML file.")
    ] = None
    export: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Also write each table and figure here.")] = None
    export_formats: Annotated[
        str | None, typer.Option(metavar="LIST", help="Some of md,tex,csv,json,svg,pdf; all by default.")
    ] = None
    export_only: Annotated[
        str | None, typer.Option(metavar="LIST", help="Export only these tables and figures, such as claims,sets-*.")
    ] = None
    label_prefix: Annotated[str, typer.Option(metavar="TEXT", help="Put this before each name in LaTeX's labels.")] = ""
    as_json: Json = False

    def __post_init__(self) -> None:
        for option in ("export_formats", "export_only", "label_prefix"):
            if getattr(self, option) and self.export is None:
                raise RoleAlignError(f"--{option.replace('_', '-')} needs --export FOLDER")
        if self.export is not None:
            from rolealign.report import page

            page.export_formats(self.export_formats)
            page.check_label_prefix(self.label_prefix)
            self.export = expanded(self.export)
        if self.output is not None:
            if self.output.suffix.lower() not in (".html", ".htm"):
                message = "the report is a page: end its name in .html, and use --export for other formats"
                raise RoleAlignError(message, file=str(self.output))
            atomic.destination(self.output)

    @property
    def has_files(self) -> bool:
        return bool(self.output or self.export)

    def by_default(self, name: str) -> "Destination":
        """For a command that always writes its page, unless it prints JSON."""
        return self if self.output or self.as_json else replace(self, output=Path(name))

    def check(self, *corpora: Corpus) -> None:
        """Refuse, before the work starts, a page that would replace one of the inputs."""
        for corpus in corpora:
            if self.output:
                check_output(self.output, corpus)

    def write(self, page: "Page", *corpora: Corpus) -> list[str]:
        """Write the files, and say what they are."""
        for path in page.export_paths(self.export, self.export_formats, self.export_only) if self.export else ():
            for corpus in corpora:
                check_output(path, corpus)
            atomic.destination(path)
        written = []
        with progress.shown(), progress.step("Writing"):
            if self.output is not None:
                page.write(self.output)
                written.append(f"Wrote {self.output}")
            if self.export is not None:
                paths = page.export(
                    self.export, self.export_formats, only=self.export_only, label_prefix=self.label_prefix
                )
                written.append(f"Wrote {len(paths)} files to {self.export}")
        return written

    def deliver(self, page: "Page", *corpora: Corpus) -> None:
        """Write the files, and then print the findings. Printing fails if `head` has had enough."""
        written = self.write(page, *corpora)
        if self.as_json:
            print_json(page.to_dict())
        else:
            typer.echo(page.to_text())
        for line in written:
            typer.echo(line, err=True)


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

"""VerbAtlas: the names and the roles of its frames, and its map from PropBank's rolesets."""

import re
from collections.abc import Iterator, Sequence

from rolealign import labels
from rolealign.base.errors import RoleAlignError
from rolealign.formats.codec import Reader
from rolealign.formats.files import File
from rolealign.formats.records import Records, quoted
from rolealign.graph.schemes import VERBATLAS
from rolealign.graph.tables import Cell

SOURCE = "verbatlas"
#: A line of any of the three files begins with a frame's id, or with a roleset that is mapped to one.
_KEY = re.compile(r"(?:(\S+?)\s*>\s*)?(va:\d+f)(?=\s|$)", re.IGNORECASE)
_FRAME = str(VERBATLAS.within)


def _lines(file: File, records: Records) -> Iterator[tuple[int, str | None, str, list[str]]]:
    """The number, the roleset, the frame's id and the other cells of each line after the licence."""
    for number, line in file.lines():
        if key := _KEY.match(line := line.strip()):
            cells = line[key.end() :].split(None if key[1] else "\t")  # only descriptions have spaces
            yield number, key[1], key[2].lower(), [cell.strip() for cell in cells if cell.strip()]
        elif line and not line.startswith("VerbAtlas"):
            message = f"{quoted(line)} was left out: a line begins like va:0001f, or like give.01>va:0001f"
            records.report("bad-record", file.name, number, message)


def _is_name(cells: Sequence[str]) -> bool:
    """Whether the cells after a frame's id are its name and its description, and not a list of roles."""
    known = sum(labels.verbnet_role(cell) in VERBATLAS.inventory for cell in cells)
    return 2 * known < len(cells)


def checked_role(cell: str, file: File, line: int, records: Records) -> str:
    """A role in its usual spelling. One that VerbAtlas lacks gets a finding."""
    role = labels.verbnet_role(cell)
    if role not in VERBATLAS.inventory:
        records.report("unknown-role", file.name, line, f"{quoted(role)} is no role of VerbAtlas; it is kept")
    return role


def _read(files: Sequence[File], records: Records) -> None:
    lines = [(file, *line) for file in files for line in _lines(file, records)]
    names = {frame: cells[0] for _, _, roleset, frame, cells in lines if not roleset and _is_name(cells)}
    for file, number, roleset, frame, cells in lines:
        if not names:
            message = "names its frames only by their ids; read VA_frame_info.tsv together with it"
            raise RoleAlignError(message, file=file.name, line=number)
        if frame not in names:
            records.report("bad-record", file.name, number, f"this line was left out: no frame has the id {frame}")
            continue
        link: dict[str, Cell] = {"source": SOURCE, _FRAME: names[frame], "file": file.name, "line": number}
        if roleset:
            link["roleset"] = labels.usual_roleset(roleset)
        elif not _is_name(cells):
            for role in cells:
                records.tables["links"].add(**link, verbatlas=checked_role(role, file, number, records))
            continue
        records.tables["links"].add(**link)
        for cell in cells if roleset else ():
            given, _, role = cell.partition(">")
            if (label := labels.propbank_label(given.strip())) and role.strip():
                records.tables["links"].add(
                    **link, propbank=label.role, verbatlas=checked_role(role, file, number, records)
                )
            else:
                message = f"{quoted(cell)} was left out: a link is a PropBank label and a role, as in A0>Agent"
                records.report("bad-label", file.name, number, message)


def _recognise(file: File) -> bool:
    return any(_KEY.match(line) for line in file.head[:3])


READERS = [Reader(SOURCE, _recognise, _read, turn=15)]

"""A user's own map between role schemes: a table with a row for each link."""

from collections.abc import Collection, Sequence
from itertools import combinations, product

import pandas as pd

from rolealign import labels
from rolealign.errors import RoleAlignError
from rolealign.formats import sheets, values
from rolealign.formats.codec import Reader, each
from rolealign.formats.files import File
from rolealign.formats.records import Records
from rolealign.graph import tables
from rolealign.graph.graph import REMARKS
from rolealign.graph.schemes import BUILT_IN, PROPBANK, VERBNET, WITHIN, Scheme

FORMAT = "role-map"
#: The columns that a row must fill, for each kind of link.
_LINKS = (
    ("roleset", "propbank", "verbnet"),
    ("roleset", "propbank", "framenet_frame", "framenet"),
    ("verbnet_class", "verbnet", "framenet_frame", "framenet"),
)
#: A row with just these lists a class or a frame for a roleset, without linking its roles.
_LISTINGS = ({"roleset", "verbnet_class"}, {"roleset", "framenet_frame"})
_COLUMNS = {name for link in _LINKS for name in link}


def _core_label(cell: str) -> str:
    label = labels.propbank_label(cell)
    if not label or label != labels.Label(label.role) or label.role not in labels.CORE_LABELS:
        raise ValueError("a numbered PropBank label such as ARG0, with no ending")
    return label.role


def _roleset(cell: str) -> str:
    if "." not in cell.strip(".") or cell.upper().endswith(".XX"):
        raise ValueError("a roleset such as give.01")
    return cell


def _verbnet_role(cell: str) -> str:
    if (role := labels.verbnet_role(cell)) not in VERBNET.inventory:
        raise ValueError("one role of VerbNet (for labels of your own, see `add_scheme`)")
    return role


_PARSERS: dict[str, values.Parser] = {
    "roleset": _roleset,
    "propbank": _core_label,
    "verbnet": _verbnet_role,
    "verbnet_class": values.verbnet_class,
}


def _is_blank(cell: str) -> bool:
    return not labels.given(cell) or cell.lower() in values.MISSING


def _own_links(own: Sequence[Scheme]) -> list[tuple[str, ...]]:
    """A link to a scheme outside SemLink needs only the two labels. It holds everywhere, unless it names frames."""
    names = [each.name for each in own]
    return [*product((name for name in WITHIN if name not in names), names), *combinations(names, 2)]


def _refuse_unread(file: File, header: sheets.Header, known: Collection[str]) -> None:
    """Such a column may say where a link holds, and without it the link would hold everywhere."""
    for name in header.names:
        if name and name not in known and not REMARKS.fullmatch(name):
            raise RoleAlignError(
                f"has the column {name}, which is no scheme, class or frame that we know. If it holds the frames of"
                " your scheme, declare that with `add_scheme`; rolesets go in `roleset`, and remarks in `notes`",
                file=file.name,
                line=header.line,
            )


def _read(file: File, records: Records) -> None:
    own = [each for each in (*BUILT_IN.values(), *records.options.schemes) if not each.in_semlink]
    kinds = [*_LINKS, *_own_links(own)]
    own_columns = {name for each in own for name in (each.name, each.within) if name}
    by_header = {values.column_name(name): name for name in (*_COLUMNS, *own_columns)}
    header = sheets.find_header(file, by_header, 2)
    named = [by_header[name] for name in header.names if name in by_header] if header else []
    if not header or not any(set(kind) <= set(named) for kind in kinds):
        needed = "; or ".join(", ".join(kind) for kind in kinds)
        message = f"is no role map: it needs the columns {needed}"
        raise RoleAlignError(message, file=file.name, line=header.line if header else 1)
    for name in {"source", "version", "stray"}.intersection(named):
        raise RoleAlignError(f"a map can have no column {name}; give that scheme another name", file=file.name)
    parsers = dict(_PARSERS)
    frames: set[str] = set()
    if any(each.name in named for each in own):
        _refuse_unread(file, header, by_header)
        parsers[PROPBANK.name] = PROPBANK.spell  # such a scheme may have adjuncts
        frames = {each.within for each in (*BUILT_IN.values(), *own) if each.within in named and each.within}
    sheet = sheets.read_sheet(file, header, records).rename(columns=by_header)
    given = {name: tables.map_labels(sheet[name], lambda cell: None if _is_blank(cell) else cell) for name in named}
    cells = sheets.Cells(tables.with_columns(sheet, given), file.name, records)
    links = pd.DataFrame({name: cells.parse(name, parsers.get(name, str), code="bad-label") for name in named})
    source = file.name.rpartition("/")[2]
    for link, stated, line in zip(tables.rows(links), tables.rows(cells.sheet[named]), sheet.index, strict=True):
        if link.keys() != stated.keys():
            continue  # a cell was refused, and reported
        nearest = min(kinds, key=lambda kind: (not set(kind) <= set(named), len(set(kind) - link.keys())))
        lacking = set(nearest) - link.keys()
        if frames & link.keys():  # a link holds in one roleset and one frame, or else everywhere
            lacking |= frames - link.keys()
        if set(link) in _LISTINGS or not lacking:
            records.tables["links"].append({**link, "source": source, "file": file.name, "line": int(line)})
        else:
            message = f"this row was left out: a link needs its {' and '.join(sorted(lacking))} too"
            records.report("bad-record", file.name, int(line), message)


def _recognise(file: File) -> bool:
    """Only a link's columns, its class or frame among them, and no row twice. A table of tokens repeats itself."""
    header = sheets.find_header(file, _COLUMNS, 4)
    if not header or not _COLUMNS.issuperset(filter(None, header.names)):
        return False
    rows = [line for line in file.text.split("\n") if line.strip(f'" {header.delimiter}')]
    return any(set(link) <= set(header.names) for link in _LINKS) and len(set(rows)) == len(rows)


READERS = [Reader(FORMAT, _recognise, each(_read), turn=85)]

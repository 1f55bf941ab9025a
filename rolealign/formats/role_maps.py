"""Maps between role schemes: SemLink's, and a user's own tables."""

import json
import re
from collections.abc import Collection, Sequence
from itertools import combinations, product

import pandas as pd

from rolealign import labels
from rolealign.base.errors import RoleAlignError
from rolealign.formats import sheets, values, xml_files
from rolealign.formats.codec import NESTED_MIB, Reader, each
from rolealign.formats.files import File
from rolealign.formats.records import Records, quoted
from rolealign.formats.xml_files import Element, attribute, required
from rolealign.graph import tables
from rolealign.graph.graph import REMARKS
from rolealign.graph.schemes import BUILT_IN, PROPBANK, VERBNET, WITHIN, Scheme
from rolealign.graph.tables import Cell, Row

# SemLink's type maps: the XML of version 1 and the JSON of version 2.


_ROOTS = ("pbvn-typemap", "verbnet-framenet_MappingData", "verbnetRoles-framenetFEs_RoleMappingData")


def _role_link(label: object, role: object) -> dict[str, str] | None:
    parsed = labels.propbank_label(label) if isinstance(label, str) else None
    if parsed and isinstance(role, str) and role.strip():
        return {"propbank": parsed.role, "verbnet": labels.verbnet_role(role)}
    return None


def _read_map(file: File, root: Element, records: Records) -> None:
    def add(element: Element, **row: Cell) -> None:
        records.tables["links"].add(source="semlink-xml", file=file.name, line=element.sourceline, **row)

    for argmap in root.iter("argmap"):
        if values := required(argmap, file, records, "pb-roleset", "vn-class"):
            parent = argmap.getparent()
            lemma = None if parent is None else attribute(parent, "lemma")
            key = {"roleset": values[0], "verbnet_class": labels.verbnet_class(values[1]), "lemma": lemma}
            add(argmap, **key)
            for role in argmap.iter("role"):
                if link := _role_link(f"ARG{role.get('pb-arg')}", role.get("vn-theta")):
                    add(role, **key, **link)
                else:
                    message = "<role> was left out: it needs a number in pb-arg and a role in vn-theta"
                    records.report("bad-record", file.name, role.sourceline, message)
    for link_element in root.iter("vncls"):
        if values := required(link_element, file, records, "class", "fnframe"):
            key = {"verbnet_class": labels.verbnet_class(values[0]), "framenet_frame": values[1]}
            version = (attribute(link_element, "versionID") or "").removeprefix("vn") or None
            add(link_element, **key, lemma=attribute(link_element, "vnmember"), version=version)
            for role in link_element.iter("role"):
                if roles := required(role, file, records, "vnrole", "fnrole"):
                    add(role, **key, verbnet=labels.verbnet_role(roles[0]), framenet=roles[1])


def _read_xml(files: Sequence[File], records: Records) -> None:
    for file, root in xml_files.roots(files, records, *_ROOTS):
        _read_map(file, root, records)


def _json_links(key: str, value: object) -> list[dict[str, str] | None]:
    """The links of one entry, with None for each part of it that is damaged."""
    member = re.fullmatch(r"(\d[\d.]*(?:-\d+)*)-(.+)", key)
    if member and isinstance(value, list):
        entry = {"verbnet_class": member[1], "lemma": member[2]}
        frames = (frame.strip() if isinstance(frame, str) else "" for frame in value)
        return [{**entry, "framenet_frame": frame} if frame else None for frame in frames]
    if not isinstance(value, dict) or not all(isinstance(roles, dict) for roles in value.values()):
        return [None]
    links: list[dict[str, str] | None] = []
    for name, roles in value.items():
        entry = {"roleset": key, "verbnet_class": labels.verbnet_class(name)}
        links += [entry, *((link := _role_link(*pair)) and {**entry, **link} for pair in roles.items())]
    return links


def _read_json(file: File, records: Records) -> None:
    def unique(pairs: list[tuple[str, Cell]]) -> Row:
        if len(entries := dict(pairs)) < len(pairs):
            keys = [key for key, _ in pairs]
            twice = next(key for key, first in zip(keys, [*entries, None], strict=False) if key != first)
            records.report("bad-record", file.name, None, f"{quoted(twice)} is given twice; the last one was read")
        return entries

    try:
        entries = json.loads(file.text, object_pairs_hook=unique).items()
    except (ValueError, RecursionError, AttributeError) as error:
        message = f"is not a JSON object ({getattr(error, 'msg', error)}); repair it or get it again"
        raise RoleAlignError(message, file=file.name, line=getattr(error, "lineno", 1)) from None
    line, offset = 1, 0
    for key, value in entries:
        position = max(file.text.find(json.dumps(key), offset), offset)
        line = line + file.text.count("\n", offset, position)
        offset = position
        for link in _json_links(key, value):
            if link:
                records.tables["links"].add(source="semlink-2", file=file.name, line=line, **link)
            else:
                message = f"part of {quoted(key)} was left out: it must map classes to roles, or list frames"
                records.report("bad-record", file.name, line, message)


def _is_json(file: File) -> bool:
    return re.match(r'\s*\{\s*("[^"]+\.\w+"\s*:\s*\{|"\d[^"]*-[^"]+"\s*:\s*\[)', file.start[:500]) is not None


# A user's own map between role schemes: a table with a row for each link.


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
#: What `Corpus.role_map` says of each link. Like remarks, these columns are not read.
_FIGURES = ("count", "annotated", "share", "confidence")


def _core_label(cell: str) -> str:
    label = labels.propbank_label(cell)
    if not label or label != labels.Label(label.role) or label.role not in labels.CORE_LABELS:
        raise ValueError("a numbered PropBank label such as ARG0, with no ending")
    return label.role


def _roleset(cell: str) -> str:
    if "." not in cell.strip(".") or not labels.given_roleset(cell):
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
        if name and name not in (*known, *_FIGURES) and not REMARKS.fullmatch(name):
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
    """Only remarks and a link's columns, its class or frame among them, and no row twice, as a table of tokens has."""
    header = sheets.find_header(file, _COLUMNS, 4)
    known = {*_COLUMNS, *(_FIGURES if header and set(_FIGURES) <= set(header.names) else ())}
    if not header or not all(name in known or REMARKS.fullmatch(name) for name in filter(None, header.names)):
        return False
    rows = [line for line in file.start.split("\n") if line.strip(f'" {header.delimiter}')]
    return any(set(link) <= set(header.names) for link in _LINKS) and len(set(rows)) == len(rows)


READERS = [
    Reader("semlink-xml", xml_files.has_root(*_ROOTS), _read_xml, turn=10, takes_bytes=True, max_mib=NESTED_MIB),
    Reader("semlink-json", _is_json, each(_read_json), turn=10, max_mib=NESTED_MIB),
    Reader(FORMAT, _recognise, each(_read), turn=85, max_mib=NESTED_MIB),
]

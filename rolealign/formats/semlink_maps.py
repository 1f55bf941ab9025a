"""SemLink's type maps: the XML of version 1 and the JSON of version 2."""

import json
import re
from collections.abc import Sequence

from rolealign import labels
from rolealign.errors import RoleAlignError
from rolealign.formats import xml_files
from rolealign.formats.codec import Reader, each
from rolealign.formats.files import File
from rolealign.formats.records import Records, quoted
from rolealign.formats.xml_files import Element, attribute, required
from rolealign.graph.tables import Cell, Row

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
        found = max(file.text.find(json.dumps(key), offset), offset)
        line, offset = line + file.text.count("\n", offset, found), found
        for link in _json_links(key, value):
            if link:
                records.tables["links"].add(source="semlink-2", file=file.name, line=line, **link)
            else:
                message = f"part of {quoted(key)} was left out: it must map classes to roles, or list frames"
                records.report("bad-record", file.name, line, message)


def _is_json(file: File) -> bool:
    return re.match(r'\s*\{\s*("[^"]+\.\w+"\s*:\s*\{|"\d[^"]*-[^"]+"\s*:\s*\[)', file.text[:500]) is not None


READERS = [
    Reader("semlink-xml", xml_files.has_root(*_ROOTS), _read_xml, turn=10, takes_bytes=True),
    Reader("semlink-json", _is_json, each(_read_json), turn=10),
]

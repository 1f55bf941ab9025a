"""FrameNet's lexicon: frames with their elements and lexical units, the relations, and the semantic types."""

import re
from collections.abc import Callable

from rolealign import labels
from rolealign.formats.files import File
from rolealign.formats.records import Records
from rolealign.formats.xml_files import Element, attribute, child_text, required
from rolealign.graph.tables import Cell, Row

#: A definition has markup of its own, written as text. `<ex>` sets off an example.
_EXAMPLE = re.compile(r"<ex>(.*?)</ex>", re.DOTALL)
_MARKUP = re.compile(r"</?(?:def-root|ex|fex|fen|t|m|ment|gov|supp|target|x|em|b|br)\b[^<>]*>")
#: The children that are listed by their names, and the column of each list.
_LISTS = {"semType": "semantic_types", "requiresFE": "requires", "excludesFE": "excludes"}


def _plain(text: str) -> str:
    return " ".join(_MARKUP.sub("", text).split())


def _definition(text: str) -> str | None:
    return (_plain(_EXAMPLE.sub(" ", text)) if "<" in text else " ".join(text.split())) or None


def _described(element: Element) -> Row:
    """What the children of a frame, an element or a lexical unit say of it. Examples are on a line each."""
    text = ""
    row: Row = {}
    for child in element:
        kind = str(child.tag).rpartition("}")[2]
        if kind == "definition":
            text = child.text or ""
        elif column := _LISTS.get(kind):
            row[column] = "|".join(filter(None, [row.get(column), child.get("name")])) or None
    number = element.get("ID", "")
    row["definition"] = _definition(text)
    row["id"] = int(number) if number.isdecimal() and len(number) < 10 else None
    if "<ex>" in text:
        row["examples"] = "\n".join(filter(None, map(_plain, _EXAMPLE.findall(text)))) or None
    return row


def _add(table: str, element: Element, file: File, records: Records, /, **row: Cell) -> None:
    records.tables[table].add(**row, file=file.name, line=element.sourceline)


def _read_elements(root: Element, frame: str, file: File, records: Records) -> None:
    core_sets = {
        member.get("name"): number
        for number, core_set in enumerate(root.iterchildren("{*}FEcoreSet"), 1)
        for member in core_set
    }
    for element in root.iterchildren("{*}FE"):
        if values := required(element, file, records, "name", "coreType"):
            name, core_type = values
            row = {
                "framenet": name,
                "core_type": core_type,
                "core_set": core_sets.get(name),
            }
            _add("frame_elements", element, file, records, framenet_frame=frame, **row, **_described(element))


def _read_units(root: Element, frame: str, file: File, records: Records) -> None:
    for unit in root.iterchildren("{*}lexUnit"):
        if values := required(unit, file, records, "name"):
            lemma, pos = labels.lexical_unit(values[0])
            row = {
                "lexical_unit": values[0],
                "lemma": lemma,
                "pos": pos,
                "incorporated": attribute(unit, "incorporatedFE"),
                "status": attribute(unit, "status"),
            }
            _add("lexical_units", unit, file, records, framenet_frame=frame, **row, **_described(unit))


def _read_frame(root: Element, file: File, records: Records) -> None:
    if values := required(root, file, records, "name"):
        frame = values[0]
        _add("framenet_frames", root, file, records, framenet_frame=frame, **_described(root))
        _read_elements(root, frame, file, records)
        _read_units(root, frame, file, records)


def _read_relations(root: Element, file: File, records: Records) -> None:
    for kind in root.iterchildren("{*}frameRelationType"):
        for relation in kind.iterchildren("{*}frameRelation"):
            if not (frames := required(relation, file, records, "superFrameName", "subFrameName")):
                continue
            related = {"relation": attribute(kind, "name"), "parent": frames[0], "child": frames[1]}
            _add("frame_relations", relation, file, records, **related)
            for pair in relation.iterchildren("{*}FERelation"):
                if elements := required(pair, file, records, "superFEName", "subFEName"):
                    row = {"parent_element": elements[0], "child_element": elements[1]}
                    _add("element_relations", pair, file, records, **related, **row)


def _read_semantic_types(root: Element, file: File, records: Records) -> None:
    for element in root.iterchildren("{*}semType"):
        if values := required(element, file, records, "name"):
            above = element.find("{*}superType")
            row = {
                "semantic_type": values[0],
                "parent": None if above is None else attribute(above, "superTypeName"),
                "definition": _definition(child_text(element, "definition")),
            }
            _add("semantic_types", element, file, records, **row)


#: The reader of each kind of file, by the name of its first element.
BY_ROOT: dict[str, Callable[[Element, File, Records], None]] = {
    "frame": _read_frame,
    "frameRelations": _read_relations,
    "semTypes": _read_semantic_types,
}

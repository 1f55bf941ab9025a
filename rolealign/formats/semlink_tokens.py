"""SemLink's token files, versions 1.1, 1.2.2c and 2: PropBank lines with VerbNet and FrameNet labels."""

import re
from pathlib import Path

from rolealign import labels
from rolealign.formats import awkward_text, pointer_lines, role_labels
from rolealign.formats.codec import Writer
from rolealign.formats.pointer_lines import Fields, Layout, Parser, inflection, lemma, of_verbs, propbank, roleset
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Layer, Pairing

#: `IN` (indefinite) and `NF` (no frame) stand in the frame column, and are no frames.
_NOTHING = ("none", "null", "in", "nf")
_INFLECTION = "[igpv-][fpn-][pob-][3-][ap-]"
#: Spaces within the brackets of version 1.1, which would cut `ARG1[ ]` in two.
_SPACED_ROLE = ((r"\[[ \t]+", "["), (r"[ \t]+\]", "]"), (r"(\[\w+)[ \t]+(\w+\])", r"\1_\2"))


def _given(text: str) -> str | None:
    return None if text.lower() in _NOTHING else labels.given(text)


def _column(name: str) -> Parser:
    """Refuses a roleset, an argument or dashes, which stand here when a column is missing."""
    return lambda text: None if re.search(r"^-----$|^\d+:\d|[a-z]\.\d", text) else {name: _given(text)}


def _class(text: str) -> Fields:
    return {"verbnet_class": _given(labels.verbnet_class(text))}


def _roleset(text: str) -> Fields | None:
    return roleset(text) if _given(text) else {"roleset": None}


def _after_group(text: str) -> Fields | None:
    """Version 2 writes `None` for a line without arguments, and copies PropBank's inflection along with them."""
    if text == "None":
        return {}
    return inflection(text) if re.fullmatch(_INFLECTION, text, re.IGNORECASE) else None


def _roles(label: str, verbnet: str, framenet: str = "") -> Fields | None:
    role = _given(verbnet) and labels.verbnet_role(verbnet)
    return (fields := propbank(label)) and {**fields, "verbnet": role or None, "framenet": _given(framenet)}


def _label(text: str) -> Fields | None:
    """`ARG1-DSP=Topic;Message/Topic`"""
    label, _, roles = text.partition("=")
    verbnet, _, framenet = roles.partition(";")
    return _roles(label, verbnet, framenet)


def _bracketed_label(text: str) -> Fields | None:
    """`ARG1[Theme]-from`"""
    match = re.fullmatch(r"([^\[\]]+)(?:\[([^\[\]]*)\])?(-[\w-]+)?", text)
    return _roles(match[1] + (match[3] or ""), match[2] or "") if match else None


def _roleset_and_class(text: str) -> Fields | None:
    """`say.01;VN=37.7`"""
    name, _, verbnet = text.partition(";")
    return (fields := roleset(name)) and {**fields, **_class(verbnet.partition("=")[2])}


_LAYER = Layer("semlink", rank=70, language="en", pairing=Pairing(standoff=True, itemised=False))
_V2 = {
    "lemma": lemma,
    "class": _class,
    "frame": _column("framenet_frame"),
    "roleset": _roleset,
    "group": _column("sense"),
}
_V122C = {"annotator": _column("annotator"), **_V2, "inflection": inflection}
_V11 = {"annotator": _column("annotator"), "roleset;VN=class": _roleset_and_class, "inflection": inflection}


def _fields(proposition: Fields) -> list[str]:
    return [
        proposition.get("annotator", "null"),
        pointer_lines.lemma_text(proposition, "-v"),
        proposition.get("verbnet_class", "None"),
        proposition.get("framenet_frame", "NF"),
        proposition["roleset"],
        proposition.get("sense", "null"),
        proposition.get("inflection", "-----"),
    ]


def _label_text(argument: Fields) -> str:
    roles = f"={argument.get('verbnet', '')};{argument.get('framenet', '')}"
    return role_labels.label_text(argument) + roles.rstrip(";=")


def _write(graph: Graph, path: Path) -> list[str]:
    lost: list[str] = []
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(pointer_lines.lines(graph, _fields, _label_text, lost))
    return lost


READERS = [
    pointer_lines.reader(
        Layout("semlink", _LAYER, _V122C, _label, "9:1-ARG1=Theme"),
        30,
        r"\S+\s+\S+-[vnj](\s+\S+){2}\s+\S+\.\w+\s+\S+\s+[a-z3-]{5}(\s|$)",
    ),
    pointer_lines.reader(
        Layout("semlink-1.1", _LAYER, _V11, _bracketed_label, "9:1-ARG1[Theme]", of_verbs, mend=_SPACED_ROLE),
        30,
        r"\S+\s+\S+;VN=",
    ),
    pointer_lines.reader(
        Layout("semlink-2", _LAYER, _V2, _label, "9:1-ARG1=Theme", of_verbs, _after_group),
        30,
        rf"\S+\s+((\S+-)?-?\d[\w.-]*|None)\s+[a-z]\S*\s+(\S+\.\w+|None)\s+\S+(\s+{_INFLECTION})?(\s+\d+:|(\s+None)?$)",
    ),
]
_SPELLING = awkward_text.Spelling(
    {**awkward_text.POINTERS.refused, "verbnet": r"[;\x00]", "framenet": r"\x00"},
    {**awkward_text.POINTERS.changed, **dict.fromkeys(("framenet", "framenet_frame", "verbnet_class"), r"\s")},
)
WRITERS = [
    Writer(
        "semlink",
        (".semlink", ".okay"),
        _write,
        {"propbank", "verbnet", "framenet", "pointers"}.__contains__,
        _SPELLING,
    )
]

"""Small FrameNets, written in FrameNet's XML.

A sentence is written as its words, with `*gave*` for the target and `[Donor NP.Ext The cook]` for an element.
`[Donor CNI]` is a null instantiation, and `gave/VBD` gives the target an automatic tag.
"""

import re
from itertools import count
from xml.sax.saxutils import escape, quoteattr

XMLNS = 'xmlns="http://framenet.icsi.berkeley.edu"'
_PIECE = re.compile(r"\[(\S+) ([A-Z]NI)\]|\[(\S+) (\S+)\.(\S+) ([^]]+)\]|\*([^*/]+)(?:/(\w+))?\*|(\S+)")


def _layer(name, labels):
    return f'<layer rank="1" name="{name}">{"".join(labels)}</layer>'


def sentence(marked, unit, frame, identifier):
    text = ""
    layers = {name: [] for name in ("Target", "FE", "GF", "PT", "PENN")}
    for null, kind, element, phrase, function, words, target, tag, plain in _PIECE.findall(marked):
        if null:
            layers["FE"].append(f'<label name="{null}" itype="{kind}"/>')
            continue
        piece = words or target or plain
        named = {"FE": element, "GF": function, "PT": phrase, "Target": target and "Target", "PENN": tag}
        for layer, name in named.items():
            if name:
                layers[layer].append(f'<label start="{len(text)}" end="{len(text) + len(piece) - 1}" name="{name}"/>')
        text += piece + " "
    tags = f'<annotationSet status="UNANN">{_layer("PENN", layers.pop("PENN"))}</annotationSet>'
    opening = f'<annotationSet ID="{identifier}" luName="{unit}" frameName="{frame}" status="MANUAL">'
    annotated = opening + "".join(_layer(*each) for each in layers.items()) + "</annotationSet>"
    return f"<sentence><text>{escape(text)}</text>{tags}{annotated}</sentence>"


class FrameNetFiles:
    """Each method writes a file into `folder`, and gives its path. Each sentence is on a line of its own."""

    def __init__(self, folder):
        self.folder = folder / "framenet"
        self._identifiers = count(1)

    def _write(self, name, root, attributes, lines):
        path = self.folder / f"{name}.xml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join([f"<{root} {XMLNS} {attributes}>", *lines, f"</{root}>"]), encoding="utf-8")
        return path

    def frame(self, name, core, units, others="Time", definition="A frame."):
        lines = [f"<definition>{escape(definition)}</definition>"]
        lines += [f'<FE name="{each}" coreType="Core"/>' for each in core.split()]
        lines += [f'<FE name="{each}" coreType="Peripheral"/>' for each in others.split()]
        lines += [f"<lexUnit name={quoteattr(each.replace('_', ' '))}/>" for each in units.split()]
        return self._write(f"frame/{name}", "frame", f'name="{name}"', lines)

    def full_text(self, name, *uses):
        """Each use is a lexical unit, a frame and a sentence."""
        lines = [sentence(marked, unit, frame, next(self._identifiers)) for unit, frame, marked in uses]
        return self._write(f"fulltext/{name}", "fullTextAnnotation", "", lines)

    def exemplars(self, unit, frame, *sentences, first=None):
        identifiers = self._identifiers if first is None else count(first)
        lines = [sentence(marked, "", "", next(identifiers)) for marked in sentences]
        return self._write(f"lu/{frame}-{unit}", "lexUnit", f'name="{unit}" frame="{frame}"', lines)

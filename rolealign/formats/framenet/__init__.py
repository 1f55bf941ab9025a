"""FrameNet's XML: its frames and their relations, its full texts, and the exemplars of its lexical units."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rolealign.base import progress
from rolealign.base.errors import RoleAlignError
from rolealign.formats import xml_files
from rolealign.formats.codec import NESTED_MIB, Reader
from rolealign.formats.files import File
from rolealign.formats.framenet import frames
from rolealign.formats.framenet.texts import Texts
from rolealign.formats.records import Records
from rolealign.graph.layers import Layer

FORMAT = "framenet"
FULL_TEXTS = Layer("framenet", rank=55, format=FORMAT, spans=True)
EXEMPLARS = replace(FULL_TEXTS, name="exemplars", series="exemplars", rank=56)

_FULL_TEXT, _LEXICAL_UNIT = "fullTextAnnotation", "lexUnit"
_ROOTS = (*frames.BY_ROOT, _FULL_TEXT, _LEXICAL_UNIT)
#: The name of the first element, after any declarations and comments.
_ROOT = re.compile(r"\s*+(?:(?:<!--.*?-->|<[?!][^>]*>)\s*+)*+<(?:\w+:)?([A-Za-z][\w.-]*)", re.DOTALL)


def _root(file: File) -> str | None:
    match = _ROOT.match(file.start)
    return match[1] if match else None


def _read_file(file: File, kind: str | None, texts: Texts, records: Records) -> None:
    if kind == _FULL_TEXT:
        texts.read_full_text(xml_files.parsed(file, keep_layout=False), file)
    elif kind == _LEXICAL_UNIT:
        texts.read_exemplars(xml_files.parsed(file, keep_layout=False), file)
    elif kind in frames.BY_ROOT:
        frames.BY_ROOT[kind](xml_files.parsed(file, keep_layout=False), file, records)
    else:
        message = f"is no file of FrameNet's, whose first element is one of {', '.join(_ROOTS)}"
        raise RoleAlignError(message, file=file.name, line=1)


def _read(files: Sequence[File], records: Records) -> None:
    """The full texts come first, since the files of the lexical units repeat their annotations."""
    kinds = [(file, _root(file)) for file in files]
    texts = Texts(records, with_exemplars=any(kind == _LEXICAL_UNIT for _, kind in kinds))
    for layer in (FULL_TEXTS, EXEMPLARS):
        of_layer = [(file, kind) for file, kind in kinds if (kind == _LEXICAL_UNIT) == (layer is EXEMPLARS)]
        for file, kind in progress.counted(of_layer, "files"):
            try:
                _read_file(file, kind, texts, records)
            except RoleAlignError as error:
                records.reject(file, error)
        records.close(layer)


READERS = [
    Reader(
        FORMAT,
        lambda file: _root(file) in _ROOTS,
        _read,
        FULL_TEXTS,
        turn=5,
        endings=(".xml",),
        takes_bytes=True,
        max_mib=NESTED_MIB,
    )
]

"""Parsing XML without entities or the network."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from lxml import etree

from rolealign.errors import RoleAlignError
from rolealign.formats import charsets
from rolealign.formats.files import File
from rolealign.formats.records import Records

Element = etree._Element


def has_root(*names: str) -> Callable[[File], bool]:
    """A recogniser for XML whose first element is one of `names`."""

    def recognise(file: File) -> bool:
        if not (file.head and file.head[0].startswith("<")):
            return False
        start = re.sub(r"<!--.*?(-->|$)", "", file.text[:20_000], flags=re.DOTALL).lstrip()
        first = re.search(r"<([A-Za-z][\w.:-]*)", start)
        return start.startswith("<") and first is not None and first[1] in names

    return recognise


def _parser(encoding: str | None = None) -> etree.XMLParser:
    return etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, encoding=encoding)


def _parse(file: File, records: Records) -> Element:
    """XML states its own encoding. A file that an editor has saved in another one is read like any text file."""
    with suppress(etree.XMLSyntaxError):
        root = etree.fromstring(file.data, _parser())
        declared = root.getroottree().docinfo.encoding or "UTF-8"
        if declared.upper().startswith("UTF") or file.data.isascii() or not file.decoded.encoding.startswith("utf"):
            return root
        if not file.encoding:
            message = f"declares the encoding {declared}, but fits Unicode and was read so; correct the declaration"
            records.report("two-readings", file.name, 1, message)
    root = etree.fromstring(file.text.encode(errors="replace"), _parser("utf-8"))
    charsets.check(file, records)
    return root


def roots(files: Sequence[File], records: Records, *names: str) -> Iterator[tuple[File, Element]]:
    """The root element of each file that is well formed, declares no entity and has one of `names`."""
    for file in files:
        problem, line = None, 1
        if entity := re.search("<!ENTITY", file.text):
            problem = "declares an XML entity, which is never expanded; write the text out"
            line += file.text.count("\n", 0, entity.start())
        else:
            try:
                root = _parse(file, records)
            except RoleAlignError as error:
                problem, line = error.message, error.line or 1
            except etree.XMLSyntaxError as error:
                problem, line = (f"is not well-formed XML ({error.msg}); repair or remove it", error.lineno or 1)
            else:
                if root.tag not in names:
                    problem = f"starts with <{root.tag!s}>, not <{names[0]}>; leave the format to be recognised"
        if problem:
            records.reject(file, RoleAlignError(problem, file=file.name, line=line))
        else:
            yield file, root


def attribute(element: Element, name: str) -> str | None:
    """An attribute with its white space tidied; None if absent, empty or `-`."""
    value = " ".join(element.get(name, "").split())
    return None if value in ("", "-") else value


def required(element: Element, file: File, records: Records, *names: str) -> list[str] | None:
    """The values of attributes that a record cannot do without, or None after a finding."""
    values = [value for name in names if (value := attribute(element, name))]
    if len(values) == len(names):
        return values
    message = f"<{element.tag!s}> was left out: it needs {' and '.join(names)}"
    records.report("bad-record", file.name, element.sourceline, message)
    return None


def by_folder(files: Sequence[File]) -> list[list[File]]:
    """The files of each folder, which make one release of a lexicon."""
    folders: dict[str, list[File]] = {}
    for file in files:
        folders.setdefault(file.name.rpartition("/")[0], []).append(file)
    return list(folders.values())

"""What the XML files of the lexicons share: their parsing and their release."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from lxml import etree

from rolealign import labels
from rolealign.base.errors import RoleAlignError, unknown
from rolealign.formats.files import File
from rolealign.formats.records import Records
from rolealign.graph.graph import Graph

# Parsing XML without entities or the network.


Element = etree._Element


def has_root(*names: str) -> Callable[[File], bool]:
    """A recogniser for XML whose first element is one of `names`, or else is a wrapper around such elements."""

    def recognise(file: File) -> bool:
        if not (file.head and file.head[0].startswith("<")):
            return False
        start = re.sub(r"<!--.*?(-->|$)", "", file.start[:20_000], flags=re.DOTALL).lstrip()
        return start.startswith("<") and any(tag in names for tag in re.findall(r"<([A-Za-z][\w.:-]*)", start)[:2])

    return recognise


def parsed(file: File, *, keep_layout: bool = True) -> Element:
    """The root of a file. Raises if it is not well formed, or declares an entity.

    Unless `keep_layout`, the white space between elements is dropped, which is much quicker for indented files.
    """
    if entity := re.search("<!ENTITY", file.start):
        line = 1 + file.start.count("\n", 0, entity.start())
        message = "declares an XML entity, which is never expanded; write the text out"
        raise RoleAlignError(message, file=file.name, line=line)
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_blank_text=not keep_layout
    )
    try:
        return etree.fromstring(file.data, parser)
    except etree.XMLSyntaxError as error:
        remedy = "repair it, and save it in the encoding that its first line declares, or else as UTF-8"
        message = f"is not well-formed XML ({error.msg}); {remedy}"
        raise RoleAlignError(message, file=file.name, line=error.lineno or 1) from None


def _roots(file: File, names: Sequence[str]) -> list[Element]:
    root = parsed(file)
    if not (wanted := list(root.iter(*names))):
        message = f"starts with <{root.tag!s}> and has no <{names[0]}>, which this format needs"
        raise RoleAlignError(message, file=file.name, line=1)
    return wanted


def roots(files: Sequence[File], records: Records, *names: str) -> Iterator[tuple[File, Element]]:
    """The elements `names` of each file that is well formed and declares no entity. Most files have just one."""
    for file in files:
        try:
            elements = _roots(file, names)
        except RoleAlignError as error:
            records.reject(file, error)
        else:
            yield from ((file, element) for element in elements)


def attribute(element: Element, name: str) -> str | None:
    """An attribute with its white space tidied; None if absent, empty or `-`."""
    value = " ".join(element.get(name, "").split())
    return None if value in ("", "-") else value


def child_text(element: Element, name: str) -> str:
    """The text of the first child of this name, in any namespace. It is empty if there is none."""
    for child in element.iterchildren(f"{{*}}{name}"):
        return child.text or ""
    return ""


def required(element: Element, file: File, records: Records, *names: str) -> list[str] | None:
    """The values of attributes that a record cannot do without, or None after a finding."""
    values = [value for name in names if (value := attribute(element, name))]
    if len(values) == len(names):
        return values
    message = f"<{etree.QName(element).localname}> was left out: it needs {' and '.join(names)}"
    records.report("bad-record", file.name, element.sourceline, message)
    return None


def by_folder(files: Sequence[File]) -> list[list[File]]:
    """The files of each folder, which make one release of a lexicon."""
    folders: dict[str, list[File]] = {}
    for file in files:
        folders.setdefault(file.name.rpartition("/")[0], []).append(file)
    return list(folders.values())


# The release of VerbNet's or PropBank's files, which they do not state: as the user gives it, or told from marks.


STATED, GUESSED = "stated", "guessed"
#: Each kind of lexicon, with the table that has its versions.
_KINDS = {"verbnet": "classes", "frames": "rolesets"}
_SPELLINGS = {"I": "1", "1.0": "1", "3.4.0": "3.4"}
_OF_NOUN = re.compile(r'source="verb-|<arg n="Support"')
#: A release, how it is known, and its files.
Release = tuple[str, str, list[File]]


def _stated(records: Records, kind: str) -> str | None:
    given = records.options.version
    if isinstance(given, Mapping):
        for name in given.keys() - _KINDS.keys():
            raise unknown("lexicon", name, _KINDS)
        given = given.get(kind)
    if given is not None and not re.fullmatch(r"\w[\w .-]*", text := str(given).strip()):
        raise RoleAlignError(f"a lexicon's version is a number or a name, such as '3.3', not {given!r}")
    return None if given is None else _SPELLINGS.get(text, text)


def _any_has(files: Sequence[File], *marks: str) -> bool:
    return any(mark in file.start for file in files for mark in marks)


def _of_verbnet(files: Sequence[File]) -> str:
    """Version 3.4 gives every member a key. Its variants give one to a few."""
    if keys := sum(file.start.count("verbnet_key=") for file in files):
        return "3.4" if keys >= 0.9 * sum(file.start.count("<MEMBER ") for file in files) else "3.4?"
    if not _any_has(files, "grouping=", '<THEMROLE type="Co-'):
        return "2.1"
    older = _any_has(files, '<THEMROLE type="Cause"') and not _any_has(files, '<THEMROLE type="Causer"')
    return "3.2" if older else "3.3"


def _of_frames(files: Sequence[File]) -> str:
    """Each release brought elements of its own."""
    if _any_has(files, "<usagenotes", "<rolelinks", "<lexlinks"):
        return "3.4"
    if _any_has(files, "<aliases"):
        return "3.1"
    by_word_class = [file for file in files if file.name.endswith(("-v.xml", "-n.xml", "-j.xml"))]
    if 2 * len(by_word_class) > len(files) or _any_has(files, " framnet="):
        return "2.1.5"
    nouns = sum(bool(_OF_NOUN.search(file.start)) for file in files)  # NomBank names the verb that gave the roles
    return labels.NOMBANK if 4 * nouns >= len(files) else "1"


def verbnet_releases(files: Sequence[File], records: Records) -> Iterator[Release]:
    """The files of one folder are one release."""
    stated = _stated(records, "verbnet")
    for folder in by_folder(files):
        yield (stated, STATED, folder) if stated else (_of_verbnet(folder), GUESSED, folder)


def frame_releases(files: Sequence[File], records: Records) -> Iterator[Release]:
    """The files of one folder are one release, and a file that the user named speaks for itself."""
    stated = _stated(records, "frames")
    for release in [*by_folder([file for file in files if not file.named]), *([f] for f in files if f.named)]:
        guess = _of_frames(release)
        yield (stated, STATED, release) if stated and guess != labels.NOMBANK else (guess, GUESSED, release)


def check_stated_versions(records: Records, earlier: Sequence[Graph]) -> None:
    """A stated version must be that of just one kind of lexicon among the files that were read."""
    given = records.options.version
    if given is None:
        return
    read = [
        kind
        for kind, table in _KINDS.items()
        if len(records.tables[table]) > sum(len(graph.tables[table]) for graph in earlier)
    ]
    if not isinstance(given, Mapping) and len(read) > 1:
        raise RoleAlignError(
            f"both VerbNet and frame files were read, so say whose version {given} is: version={{'verbnet': …,"
            " 'frames': …}, or --lexicon-version verbnet=… --lexicon-version frames=…"
        )
    for kind in given if isinstance(given, Mapping) else read or ["VerbNet or frame"]:
        if kind not in read:
            raise RoleAlignError(f"a lexicon's version was given, but there are no {kind} files among these sources")

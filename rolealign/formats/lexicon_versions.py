"""The release of VerbNet's or PropBank's files, which they do not state: as the user gives it, or told from marks."""

import re
from collections.abc import Iterator, Mapping, Sequence

from rolealign import labels
from rolealign.errors import RoleAlignError, unknown
from rolealign.formats import xml_files
from rolealign.formats.files import File
from rolealign.formats.records import Records
from rolealign.graph.graph import Graph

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
    return any(mark in file.text for file in files for mark in marks)


def _of_verbnet(files: Sequence[File]) -> str:
    """Version 3.4 gives every member a key. Its variants give one to a few."""
    if keys := sum(file.text.count("verbnet_key=") for file in files):
        return "3.4" if keys >= 0.9 * sum(file.text.count("<MEMBER ") for file in files) else "3.4?"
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
    nouns = sum(bool(_OF_NOUN.search(file.text)) for file in files)  # NomBank names the verb that gave the roles
    return labels.NOMBANK if 4 * nouns >= len(files) else "1"


def verbnet_releases(files: Sequence[File], records: Records) -> Iterator[Release]:
    """The files of one folder are one release."""
    stated = _stated(records, "verbnet")
    for folder in xml_files.by_folder(files):
        yield (stated, STATED, folder) if stated else (_of_verbnet(folder), GUESSED, folder)


def frame_releases(files: Sequence[File], records: Records) -> Iterator[Release]:
    """The files of one folder are one release, and a file that the user named speaks for itself."""
    stated = _stated(records, "frames")
    for release in [*xml_files.by_folder([file for file in files if not file.named]), *([f] for f in files if f.named)]:
        guess = _of_frames(release)
        yield (stated, STATED, release) if stated and guess != labels.NOMBANK else (guess, GUESSED, release)


def check_use(records: Records, earlier: Sequence[Graph]) -> None:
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

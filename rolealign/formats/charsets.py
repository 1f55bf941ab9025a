"""Telling the user when a file may have been read in the wrong encoding."""

import re

from rolealign.errors import RoleAlignError
from rolealign.formats.files import File, decode
from rolealign.formats.records import Records

HOW_TO_STATE = "give its encoding with encoding= or --encoding"
#: UTF-8's byte order mark, as a program shows it that takes the file for Windows-1252.
_GARBLED_MARK = "ï»¿"


def _first_misfit(file: File, encoding: str) -> int | None:
    """The first line that is not in this encoding."""
    try:
        file.data.decode(encoding)
    except UnicodeDecodeError as error:
        return 1 + len(re.findall(r"\r\n?|\n", file.data[: error.start].decode(encoding, "replace")))
    return None


def check(file: File, records: Records) -> None:
    """Raise if the text is garbled or a stated encoding does not fit, and report one that is in doubt."""
    used = file.decoded.encoding
    if file.encoding and (line := _first_misfit(file, used)):
        message = f"this line is not in the encoding {file.encoding}; correct the line, or {HOW_TO_STATE}"
        raise RoleAlignError(message, file=file.name, line=line)
    if used.startswith("utf"):
        if _GARBLED_MARK in file.text[: len(_GARBLED_MARK) + 1]:  # perhaps after a quotation mark
            message = (
                f"starts with {_GARBLED_MARK}, so a program opened it in the wrong encoding before saving it; open the"
                " original as UTF-8 and save it again, or delete these three characters if the accents are right"
            )
            raise RoleAlignError(message, file=file.name, line=1)
        return
    if not file.encoding:
        message = f"is not UTF-8, and was read as {'Windows-1252' if used == 'cp1252' else 'Latin-1'}; "
        records.report(
            "not-utf8", file.name, _first_misfit(file, "utf-8"), f"{message}check its accents, or {HOW_TO_STATE}"
        )
    elif not file.data.isascii() and decode(file.data, None).encoding.startswith("utf"):
        message = f"was read as {file.encoding}, as stated, but looks like Unicode; check its accents"
        records.report("two-readings", file.name, _first_misfit(file, "ascii"), message)

"""A path as the user typed it."""

import os
from pathlib import Path

from rolealign.errors import RoleAlignError


def expanded(path: str | os.PathLike[str]) -> Path:
    """`path` with the home folder in place of `~`. One that the system cannot follow is refused."""
    text = os.fspath(path)
    if not text or "\0" in text:
        raise RoleAlignError(f"{text!r} is not the name of a file or folder")
    try:
        literal = Path(text).parts[:1] != ("~",) and os.path.lexists(text)  # such as `~notes.csv`
        found = Path(text) if literal else Path(text).expanduser()
    except RuntimeError as error:
        raise RoleAlignError("names no user's home folder; for your own, start with ~/", file=text) from error
    try:
        found.resolve().exists()
    except (OSError, RuntimeError) as error:  # the latter for a loop of links
        reason = getattr(error, "strerror", "its links go round in a circle")
        raise RoleAlignError(f"cannot be reached ({reason})", file=text) from error
    return found

"""The one error and the one warning that the library raises, and the checks on a user's keywords."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from numbers import Integral


class RoleAlignError(Exception):
    """A problem that the user can put right.

    Attributes:
        message: What is wrong, and what to do.
        file, line: Where it is, if it is in a file.

    Examples:
        >>> from rolealign import Corpus, RoleAlignError
        >>> try:
        ...     Corpus.load("sample").select(verbent="Agent")
        ... except RoleAlignError as error:
        ...     print(error.message)
        unknown column 'verbent'; did you mean 'verbnet'?
    """

    def __init__(self, message: str, *, file: str | None = None, line: int | None = None) -> None:
        self.message, self.file, self.line = message, file, line
        place = f"{file}:{line}" if line else file
        super().__init__(f"{place}: {message}" if file else message)


class RoleAlignWarning(UserWarning):
    """The work was done, but with a loss or a doubt that the user should know about.

    Examples:
        >>> import warnings
        >>> from rolealign import Corpus, RoleAlignWarning
        >>> with warnings.catch_warnings(action="ignore", category=RoleAlignWarning):
        ...     Corpus.load("sample").write("without-trees.csv")
    """


def unknown(kind: str, value: object, known: Iterable[object]) -> RoleAlignError:
    """An error for a name that does not exist, which suggests the nearest one that does."""
    names = {str(name).casefold(): str(name) for name in known}
    near = get_close_matches(str(value).casefold(), names, n=1)
    if near:
        return RoleAlignError(f"unknown {kind} {value!r}; did you mean {names[near[0]]!r}?")
    choices = sorted(names.values())
    listed = ", ".join(choices[:20]) + (", …" if len(choices) > 20 else "")
    return RoleAlignError(f"unknown {kind} {value!r}; " + (f"choose from {listed}" if choices else "there are none"))


def as_names(given: object) -> list[str]:
    """The value of a keyword that takes one name, several or none, as a list with each name once."""
    if given is None:
        return []
    several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return list(dict.fromkeys(map(str, several)))


def whole(name: str, value: object, least: int) -> int:
    """`value`, if it is a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise RoleAlignError(f"{name} must be a whole number of at least {least}, not {value!r}")
    return int(value)


def one_of(kind: str, value: object, known: Collection[str]) -> str:
    """`value`, if it is one of the `known` names."""
    if not isinstance(value, str) or value not in known:
        raise unknown(kind, value, known)
    return value

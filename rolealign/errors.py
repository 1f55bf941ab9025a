"""The one error and the one warning that the library raises."""

from collections.abc import Iterable
from difflib import get_close_matches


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

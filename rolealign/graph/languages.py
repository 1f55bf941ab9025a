"""What is known of each language and treebank, as the TOML files in `align/languages` declare it.

`template.toml` explains every key. It is also the model that the other files are checked against.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import translate
from functools import cache, cached_property, reduce
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rolealign.base.errors import RoleAlignError, unknown
from rolealign.graph import tables
from rolealign.graph.tables import Mask

FOLDER = Path(__file__).parents[1] / "align" / "languages"
#: The language of a text that states none.
_DEFAULT = "en"


class Patterns(tuple[str, ...]):
    """A list from a file. A name is `in` it if it fits one of the entries, which may have wildcards as in `NN*`."""

    @cached_property
    def _expression(self) -> re.Pattern[str]:
        return re.compile("|".join(map(translate, self)))

    def __contains__(self, name: object) -> bool:
        return bool(self and self._expression.match(str(name)))


Lists = Mapping[str, Patterns]


@dataclass(frozen=True, eq=False)
class Language:
    """A language's own file, if it has one, together with the files of all the treebanks."""

    name: str
    codes: Patterns
    rigid_word_order: bool
    words: Lists
    lemmas: Lists
    wordnet: Lists
    tags: Lists
    parts_of_speech: Lists
    universal_tags: Lists
    features: Lists
    phrases: Lists
    function_tags: Lists
    relations: Lists
    heads: Sequence[Lists]
    head_adpositions: Sequence[Lists]
    functions: Mapping[str, Sequence[Lists]]


def _checked(value: Any, model: Any, key: str) -> Any:
    """`value` in the shape of `model`, its counterpart in the template. What it leaves out is empty."""
    if type(value) is not type(model):
        raise RoleAlignError(f"{key} must be written as in template.toml, not as {value!r}")
    if isinstance(model, dict):
        for name in value:
            if name not in model:
                raise unknown("key", name, model)
        return {name: _checked(value.get(name, type(part)()), part, name) for name, part in model.items()}
    if isinstance(model, str | bool):
        return value
    if model:  # a list of rules
        return [_checked(rule, model[0], key) for rule in value]
    return Patterns(_checked(entry, "", key) for entry in value)


@cache
def _files(folder: Path) -> list[dict[str, Any]]:
    template = tomllib.loads((folder / "template.toml").read_text(encoding="utf-8"))
    files = []
    for path in sorted(folder.glob("*.toml")):
        try:
            files.append(_checked(tomllib.loads(path.read_text(encoding="utf-8-sig")), template, path.name))
        except (ValueError, RoleAlignError) as error:
            raise RoleAlignError(str(error), file=str(path)) from error
    return files


def _merged(first: Any, second: Any) -> Any:
    """The lists and rules of two files, one after the other, under the name and with the word order of the first."""
    if isinstance(first, dict):
        return {key: _merged(first[key], second[key]) for key in first}
    if isinstance(first, str | bool):
        return first
    return type(first)([*first, *second])


@cache
def _language(folder: Path, code: str | None) -> Language:
    own = [file for file in _files(folder) if code in file["codes"]]
    treebanks = [file for file in _files(folder) if not file["codes"]]
    return Language(**reduce(_merged, own + treebanks))


def of(code: str | None) -> Language:
    """The language of a code such as `en` or `en-GB`. All those that have no file are one, with no `codes`."""
    primary = re.split("[-_]", (code or _DEFAULT).lower())[0]
    own_codes = (file["codes"][0] for file in _files(FOLDER) if primary in file["codes"])
    return _language(FOLDER, next(own_codes, None))


def declared() -> list[Language]:
    """The languages that have a file."""
    return [of(file["codes"][0]) for file in _files(FOLDER) if file["codes"]]


def grouped(codes: pd.Series) -> Iterator[tuple[Language, Mask]]:
    """Each language in a column of codes, with its rows."""
    column = tables.as_labels(codes)
    languages = [of(code) for code in [*column.categories.tolist(), None]]
    for language in dict.fromkeys(languages):
        rows = np.array([each is language for each in languages])[column.codes]
        if rows.any():
            yield language, rows

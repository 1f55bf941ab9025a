"""Conditions on arguments, as the command line writes them: `verbnet=Recipient,Goal` or `spr_volition<=2`."""

import re
from collections.abc import Iterable

from rolealign.base.errors import RoleAlignError
from rolealign.corpus import Corpus
from rolealign.graph import tables

CONDITION = re.compile(r"\s*([^=<>!]+?)\s*(<=|>=|!=|==?|<|>)\s*(.*)", re.DOTALL)
#: What stands between two conditions on one argument.
BETWEEN = re.compile(r"(?:\s+and\s|[\s,;&])+(?=[\w-]+\s*(?:[<>=]|!=))")


def _values(corpus: Corpus, column: str) -> list[object]:
    return tables.values(corpus.to_frame(column, categorical=True)[column].drop_duplicates())


def where_of(corpus: Corpus, option: str, conditions: Iterable[str]) -> dict[str, object]:
    """The conditions as `select` takes them. Two on one column become the values that meet both."""
    where: dict[str, object] = {}
    for condition in conditions:
        if not (match := CONDITION.fullmatch(condition)):
            raise RoleAlignError(f"{option} {condition!r} must look like verbnet=Recipient,Goal or 'spr_volition<=2'")
        column, operator, text = match.groups()
        listed = [text] if column in ("text", "head") else [value.strip() or None for value in text.split(",")]
        wanted: object = listed if len(listed) > 1 else listed[0]
        if operator[0] in "<>":
            wanted = operator + text
        elif operator == "!=":
            excluded = {None, *_values(corpus.select(**{column: wanted}), column)}
            wanted = [value for value in _values(corpus, column) if value not in excluded]
        if column in where:
            wanted = _values(corpus.select(**{column: where[column]}).select(**{column: wanted}), column)
        where[column] = wanted
    return where


def of_argument(corpus: Corpus, option: str, text: str) -> dict[str, object]:
    """All the conditions on one argument, as in `verbnet=Recipient function=oblique`."""
    return where_of(corpus, option, BETWEEN.split(text))

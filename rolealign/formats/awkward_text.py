"""Words and labels that a format has no way to spell. Writing refuses them, or warns that it changes them."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rolealign.errors import RoleAlignError
from rolealign.formats.records import quoted
from rolealign.graph import tables
from rolealign.graph.graph import Graph


class Spelling(NamedTuple):
    """For each kind of text, a pattern for what is `refused`, and one for what is written in a `changed` form.

    A kind is a column of the graph, or `word`, or `line` for a line of a sentence's CoNLL-U, or `label` for the one
    scheme that is written, or `cell` for any text in a table.
    """

    refused: Mapping[str, str]
    changed: Mapping[str, str]


_BREAKS = r"[\r\n\x00]"
_NO_CELL = rf"{_BREAKS}|\t|\A | \Z|\A\Z"
_NAMES = ("lemma", "roleset", "document")
#: JSON Lines, which can spell anything.
ANY = Spelling({}, {})
#: CoNLL-U Plus, whose roles are percent-encoded.
ENCODED = Spelling({"word": _NO_CELL, "line": _BREAKS, "sent_id": _BREAKS, "document": r"\x00"}, {})
CONLLU = ENCODED._replace(changed={"label": r"\s"})
#: Columns parted by tabs, with nothing encoded.
TABS = Spelling({**ENCODED.refused, "lemma": _NO_CELL, "roleset": _NO_CELL, "label": r"\x00"}, CONLLU.changed)
#: Fields parted by white space, so that `_` takes its place within one.
POINTERS = Spelling(dict.fromkeys((*_NAMES, "label"), r"\x00"), dict.fromkeys((*_NAMES, "label"), r"\s"))
SPANS = Spelling(
    {**POINTERS.refused, "word": rf"{_BREAKS}|\A\Z"}, {**POINTERS.changed, "word": r"\s|\A\ufeff", "label": r"[\s()*]"}
)
#: Tables, whose readers trim each cell.
TYPED_TABLE = Spelling({}, {"cell": r"\A\s|\s\Z"})
TEXT_TABLE = TYPED_TABLE._replace(refused={"cell": r"\x00"})


def _distinct(graph: Graph, kind: str, scheme: str) -> set[str]:
    if kind in ("word", "line"):
        column, separator = ("words", "\t") if kind == "word" else ("conllu", "\n")
        return {piece for text in graph.sentences[column].dropna().tolist() for piece in text.split(separator)}
    if kind == "cell":
        return {
            cell
            for _, labelled in graph.frame().items()
            if tables.is_label(labelled)
            for cell in tables.distinct(labelled)
        }
    name = scheme if kind == "label" else kind
    owner = next(table for table in (graph.arguments, graph.propositions, graph.sentences) if name in table)
    return set(tables.distinct(owner[name]))


def changes(graph: Graph, spelling: Spelling, scheme: str, *, words: bool) -> Iterator[str]:
    """Describe what will be spelled otherwise, or raise. A format without `words` cannot misspell one."""
    for kind in dict.fromkeys([*spelling.refused, *spelling.changed]):
        texts = _distinct(graph, kind, scheme) if words or kind != "word" else ()
        refused, changed = (sorted(filter(re.compile(each.get(kind, "(?!)")).search, texts)) for each in spelling)
        if refused:
            raise RoleAlignError(f"this format cannot spell the {kind} {quoted(refused[0])}; correct it, or use .jsonl")
        if changed:
            others = f" and of {len(changed) - 1:,} more" * (len(changed) > 1)
            yield f"the exact spelling of the {kind} {quoted(changed[0])}{others}"

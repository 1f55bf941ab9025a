"""PropBank instances: PropBank I's `prop.txt` and the unified release's `.prop` files."""

from pathlib import Path

from rolealign import labels
from rolealign.formats import pointer_lines
from rolealign.formats.codec import Writer
from rolealign.formats.pointer_lines import Fields, Layout, inflection, lemma, propbank, roleset
from rolealign.graph import tables
from rolealign.graph.graph import Graph


def _annotator(text: str) -> Fields:
    return {"annotator": text}


_FIRST = {"annotator": _annotator, "roleset": roleset, "inflection": inflection}
_UNIFIED = {"annotator": _annotator, "lemma": lemma, "roleset": roleset, "inflection": inflection}


def _write(graph: Graph, path: Path) -> list[str]:
    """PropBank I's layout, unless some lemma differs from its roleset's and needs the unified one."""
    pairs = tables.rows(graph.propositions[["lemma", "roleset"]].dropna().drop_duplicates())
    unified = any(pair["lemma"] != labels.roleset_lemma(pair["roleset"]) for pair in pairs)

    def fields(proposition: Fields) -> list[str]:
        values = {"annotator": "gold", "inflection": "-----", **proposition}
        return [values[name] for name in (_UNIFIED if unified else _FIRST)]

    lost: list[str] = []
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(pointer_lines.lines(graph, fields, pointer_lines.label_text, lost))
    return lost


READERS = [
    pointer_lines.reader(
        Layout("propbank", "propbank", _FIRST, propbank, "9:1-ARG1"), r"\S+\s+\S+\.\w+\s+[a-z3-]{5}(\s|$)"
    ),
    pointer_lines.reader(
        Layout("propbank-unified", "propbank", _UNIFIED, propbank, "9:1-ARG1"),
        r"\S+\s+\S+\s+\S+\.\w+\s+[a-z3-]{5}(\s+\d+:|$)",
    ),
]
WRITERS = [Writer("propbank", (".prop",), _write, {"propbank", "pointers"}.__contains__)]

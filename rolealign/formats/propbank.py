"""PropBank instances: PropBank I's `prop.txt`, the `.prop` files of later releases, and the Arabic and Chinese ones."""

from pathlib import Path

from rolealign import labels
from rolealign.formats import awkward_text, pointer_lines, role_labels
from rolealign.formats.codec import RoleWriter
from rolealign.formats.pointer_lines import Fields, Layout, inflection, lemma, lemma_text, propbank, roleset
from rolealign.graph import tables
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Layer


def _annotator(text: str) -> Fields:
    return {"annotator": text}


def _frame_file(text: str) -> Fields:
    """One frame file defines the rolesets of several lemmas. OntoNotes 5 has one for each part of speech: `offer-n`."""
    return {"frame_file": labels.given(text), "pos": "adjective" if text.endswith("-a") else lemma(text).get("pos")}


_LAYER = Layer("propbank", rank=10)
_FIRST = {"annotator": _annotator, "roleset": roleset, "inflection": inflection}
_UNIFIED = {"annotator": _annotator, "frame_file": _frame_file, "roleset": roleset, "inflection": inflection}


def _write(graph: Graph, path: Path, scheme: str) -> list[str]:
    """PropBank I's layout, unless a frame file, a noun or an adjective needs the unified one."""
    propositions = graph.propositions
    unified = propositions["frame_file"].notna().any() or propositions["pos"].isin(["noun", "adjective"]).any()

    def fields(proposition: Fields) -> list[str]:
        values = {"annotator": "gold", "inflection": "-----", "frame_file": lemma_text(proposition), **proposition}
        return [values[name] for name in (_UNIFIED if unified else _FIRST)]

    pairs = tables.rows(propositions[["lemma", "roleset"]].dropna().drop_duplicates())
    others = sum(pair["lemma"] != labels.roleset_lemma(pair["roleset"]) for pair in pairs)
    lost = [f"{others:,} lemmas that are not their roleset's"] if others else []
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(
            pointer_lines.lines(graph, fields, lambda argument: role_labels.label_text(argument, scheme), lost, scheme)
        )
    return lost


READERS = [
    pointer_lines.reader(
        Layout("propbank", _LAYER, _FIRST, propbank, "9:1-ARG1", complete=pointer_lines.of_verbs),
        35,
        r"\S+\s+\S+\.\w+\s+[a-z3-]{5}(\s|$)",
    ),
    pointer_lines.reader(
        Layout("propbank-unified", _LAYER, _UNIFIED, propbank, "9:1-ARG1"),
        35,
        r"\S+\s+\S+\s+\S+\.\w+\s+[a-z3-]{5}(\s+\d+:|$)",
    ),
]
WRITERS = [RoleWriter("propbank", (".prop",), _write, {"pointers", "frame files"}.__contains__, awkward_text.POINTERS)]

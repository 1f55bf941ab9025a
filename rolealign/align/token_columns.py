"""One set of CoNLL-U lines and one tree for a sentence, from what two sources say of its words."""

import re
from collections.abc import Mapping, Sequence

from rolealign.align.sources import is_parsed
from rolealign.graph import conllu_lines
from rolealign.graph.conllu_lines import COLUMNS, FEATS, FORM, ID, LEMMA, UPOS, XPOS
from rolealign.graph.tables import Row
from rolealign.graph.tokens import MASK

#: What holds of a word by itself. Heads and relations make sense only together, so they come from one source.
_OF_ONE_WORD = (LEMMA, UPOS, XPOS, FEATS)


def _completed(base: Row, others: Mapping[int, Sequence[str]], new_columns: Sequence[int] = ()) -> str:
    """The lines of `base`, with each word's blanks filled from its cells in `others`, and with more of those cells."""
    lines = []
    word = 0
    for line in base["conllu"].split("\n"):
        cells = line.split("\t")
        other: Sequence[str] = ()
        if cells[ID].isdecimal():
            other = others.get(word, ())
            word += 1
        for column in _OF_ONE_WORD if other else ():
            if cells[column] == "_":
                cells[column] = other[column]
        if not line.startswith("#"):
            cells += [other[column] if column < len(other) else "_" for column in new_columns]
        lines.append("\t".join(cells))
    return "\n".join(lines)


def _with_cells_of(base: Row, other: Row) -> Row:
    """The CoNLL-U of `base`, with the values and the uninterpreted columns that only `other` has."""
    present = base.get("extra_columns", "").split()
    given = dict(enumerate(other.get("extra_columns", "").split(), len(COLUMNS)))
    new = [column for column, name in given.items() if name not in present]
    lines = {"conllu": _completed(base, dict(enumerate(conllu_lines.word_rows(other["conllu"]))), new)}
    names = [*present, *(given[column] for column in new)]
    return {**lines, "extra_columns": " ".join(names)} if names else lines


def _with_words(conllu: str, words: str) -> str:
    forms = iter(words.split("\t"))
    rows = (line.split("\t") for line in conllu.split("\n"))
    filled = ([cells[ID], next(forms), *cells[FORM + 1 :]] if cells[ID].isdecimal() else cells for cells in rows)
    return "\n".join(map("\t".join, filled))


def _tree_with_words(tree: str, words: str) -> str:
    forms = iter(re.sub(r"[\s()]", "_", form) for form in words.split("\t"))
    return re.sub(re.escape(MASK), lambda leaf: next(forms, "") or leaf[0], tree)


def on_same_tokens(kept: Row, incoming: Row) -> Row:
    """The columns of `kept` that change when it takes in a sentence with the same tokens."""
    merged: Row = {name: incoming[name] for name in ("words", "tree") if name in incoming and name not in kept}
    if "conllu" in incoming and "conllu" not in kept:
        merged |= {name: incoming[name] for name in ("conllu", "extra_columns") if name in incoming}
    elif "conllu" in incoming and incoming["conllu"] != kept["conllu"]:
        takes_over = "words" in incoming and is_parsed(incoming) and not is_parsed(kept)
        merged |= _with_cells_of(incoming, kept) if takes_over else _with_cells_of(kept, incoming)
    both = kept | merged
    if "words" in both and not ("words" in kept and "words" in incoming):
        if "conllu" in both:
            merged["conllu"] = _with_words(both["conllu"], both["words"])
        if "tree" in both:
            merged["tree"] = _tree_with_words(both["tree"], both["words"])
    return {name: value for name, value in merged.items() if kept.get(name) != value}


def on_other_tokens(kept: Row, incoming: Row, same_words: Mapping[int, int]) -> Row:
    """The same where only some words are alike: `same_words` gives the incoming word for each kept one that has one."""
    rows = conllu_lines.word_rows(incoming.get("conllu", ""))
    others = {word: rows[other] for word, other in same_words.items() if other < len(rows)}
    if "words" not in kept or all(cells[column] == "_" for cells in others.values() for column in _OF_ONE_WORD):
        return {}
    lines = kept.get("conllu") or conllu_lines.bare_lines(kept["words"].split("\t"))
    completed = _completed({"conllu": lines}, others)
    return {} if completed == lines else {"conllu": completed}

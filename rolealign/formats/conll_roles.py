"""Role labels on tokens, with their `C-` and `R-` parts folded into one argument."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rolealign import labels
from rolealign.formats import role_labels
from rolealign.formats.conll_sentences import Block
from rolealign.formats.files import File
from rolealign.formats.records import Records
from rolealign.formats.role_labels import BLANK
from rolealign.graph import schema, spans
from rolealign.graph.schemes import PROPBANK
from rolealign.graph.tables import Row

#: The `treebank` of what counts words, as opposed to a tree's terminals.
WORDS = "words"


class Mark(NamedTuple):
    """A label as a file gives it, on a head word, on a span, or on both.

    `columns` are its argument's other values, and `listed` is its place in a record's list of arguments.
    """

    label: str
    line: int
    head: int | None = None
    span: Sequence[int] = ()
    columns: Row | None = None
    listed: int | None = None

    @property
    def words(self) -> Sequence[int]:
        return self.span or ([] if self.head is None else [self.head])

    @property
    def position(self) -> int:
        """A part belongs to the last argument with its label that has a lower position."""
        return min(self.words, default=0) if self.listed is None else self.listed


@dataclass
class _Argument:
    mark: Mark
    columns: Row
    parts: list[tuple[str, Mark]]

    def row(self) -> Row:
        row = {
            **(self.mark.columns or {}),
            **self.columns,
            "head_word": self.mark.head,
            "span": spans.encode(self.mark.span),
            "line": self.mark.line,
        }
        if self.parts:
            row["parts"] = spans.encode_parts((kind, mark.words) for kind, mark in self.parts)
        if self.parts and schema.SPELLING in row:
            ordered = sorted((mark for _, mark in self.parts), key=lambda mark: min(mark.words, default=0))
            row[schema.SPELLING] = role_labels.spelling_with_parts(row, [mark.label for mark in ordered])
        return row


def fold(marks: Sequence[Mark], scheme: str, file: str, records: Records) -> list[Row]:
    """An argument for each mark that is no part of another."""
    parsed: list[tuple[Mark, Row, str | None]] = []
    for mark in marks:
        columns, part = ({}, None) if mark.label == "_" else role_labels.parse(mark.label, scheme)
        parsed.append((mark, columns, part))
        if columns and scheme not in columns:
            records.report("bad-label", file, mark.line, role_labels.unknown_label(mark.label))
    whole: list[_Argument] = []
    for mark, columns, part in sorted(parsed, key=lambda entry: entry[2] is not None):
        start = mark.position
        role = role_labels.role_of(columns, scheme) if part else None
        bases = [each for each in whole if part and role_labels.role_of(each.columns, scheme) == role]
        bases = [each for each in bases if mark.head is None or each.mark.head != mark.head]  # `A1|C-A1` is two
        if bases:
            base = min(bases, key=lambda each: (each.mark.position > start, abs(each.mark.position - start)))
            base.parts.append((str(part), mark))
        else:
            whole.append(_Argument(mark, columns, [(part, mark)] if part else []))
            if part:
                message = f"{mark.label} has no {role} to belong to, and stands as an argument itself"
                records.report("lone-part", file, mark.line, message)
    return [each.row() for each in sorted(whole, key=lambda each: marks.index(each.mark))]


def named_predicate(roleset: str | None, lemma: str) -> Row:
    """The columns of a proposition that counts words. Neither its roleset nor its lemma is ever a placeholder."""
    stem, dot, sense = (roleset or "").rpartition(".")
    chosen = roleset if labels.given(sense) and sense.upper() != "XX" else None
    name = labels.given(lemma) or (labels.given(stem) if dot else chosen)
    placeholder = None if chosen or roleset == f"{name or '_'}.XX" else roleset
    return {"roleset": chosen, "lemma": name, schema.PLACEHOLDER: placeholder, "treebank": WORDS}


def proposition_rows(
    word: int,
    roleset: str | None,
    lemma: str,
    marks: Sequence[Mark],
    file: File,
    records: Records,
    scheme: str = PROPBANK.name,
) -> tuple[Row, list[Row]]:
    """The row of a proposition and those of its arguments. `V` and `C-V` mark the predicate's own words.

    `scheme` is the column for the labels, which `role_labels.scheme_of` tells from all those of the file.
    """
    verb = {word}.union(*(mark.words for mark in marks if mark.label.upper() in role_labels.VERB))
    proposition = {"word": word, "predicate": word, "predicate_span": spans.encode(verb)}
    proposition |= named_predicate(roleset, lemma)
    roles = [mark for mark in marks if mark.label.upper() not in role_labels.VERB]
    return proposition, fold(roles, scheme, file.name, records)


def add_proposition(rows: tuple[Row, list[Row]], sentence: int, line: int, file: File, records: Records) -> None:
    proposition = records.propositions.append({**rows[0], "sentence_id": sentence, "file": file.name, "line": line})
    for argument in rows[1]:
        records.arguments.append({**argument, "proposition": proposition, "file": file.name})


def scheme_of_columns(blocks: Iterable[Block], roleset: int) -> str:
    """The scheme of the labels in the columns after `roleset`."""
    cells = (cell for block in blocks for row in block.rows for cell in row[roleset + 1 :] if cell != "_")
    return role_labels.scheme_of(label for cell in cells for label in cell.split("|"))


class RoleColumns(NamedTuple):
    """Where a file has its lemmas, its rolesets and perhaps a `Y` on each predicate, and whose labels it has."""

    lemma: int
    roleset: int
    flag: int | None
    scheme: str


def _labelled(cells: Sequence[str]) -> bool:
    return not set(cells) <= set(BLANK)


def _fitting(
    cells: Sequence[Sequence[str]], count: int, lines: Sequence[int], file: File, records: Records
) -> list[int]:
    """The words that have a role cell for each of `count` predicates. The others are reported."""
    ragged = {word for word, row in enumerate(cells) if _labelled(row[count:]) or len(row) < count}
    if any(_labelled(row[count:]) for row in cells) and all(len(row) > count for row in cells):
        ragged = set(range(len(cells)))
    for word in [0] if len(ragged) == len(cells) else sorted(ragged):
        what = "sentence" if len(ragged) == len(cells) else "line"
        message = f"the roles of this {what} were left out: it needs one role column for each of {count} predicates"
        records.report("bad-record", file.name, lines[word], message)
    return [word for word in range(len(cells)) if word not in ragged]


def read_role_columns(block: Block, sentence: int, layout: RoleColumns, file: File, records: Records) -> None:
    """Read the rolesets, and after them one column for each predicate.

    `|` parts several labels of one head. A label that stands twice in a cell counts once, as it does for `eval09.pl`.
    """
    for row, line in zip(block.rows, block.lines, strict=True):
        if not row[0].isdecimal() and _labelled(row[layout.roleset :]):
            message = f"the labels of {row[0]} were left out: only a word can carry one"
            records.report("bad-label", file.name, line, message)
    words = block.words()
    rows, lines = [block.rows[row] for row in words], [block.lines[row] for row in words]
    rolesets = [row[layout.roleset] if len(row) > layout.roleset else "_" for row in rows]
    cells = [row[layout.roleset + 1 :] for row in rows]
    named = [word for word, roleset in enumerate(rolesets) if roleset not in BLANK]
    predicates = sorted({*named, *(word for word, row in enumerate(rows) if layout.flag and row[layout.flag] == "Y")})
    # A predicate that has only its flag may lack a column, as in the files that a labeller is given to fill in.
    owners = named if all(len(row) == len(named) for row in cells) else predicates
    heads = _fitting(cells, len(owners), lines, file, records)
    columns = {word: column for column, word in enumerate(owners)}
    for word in predicates:
        labelled = [(head, cells[head][columns[word]]) for head in heads] if word in columns else []
        marks = [
            Mark(label, lines[head], head)
            for head, cell in labelled
            if cell not in BLANK
            for label in dict.fromkeys(cell.split("|"))
        ]
        found = proposition_rows(word, rolesets[word], rows[word][layout.lemma], marks, file, records, layout.scheme)
        add_proposition(found, sentence, lines[word], file, records)

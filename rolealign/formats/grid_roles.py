"""The propositions and arguments of a `Grid`. The usual ones are made in bulk, and the rest by `conll_roles`."""

from collections import defaultdict

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.formats import conll_roles, role_labels
from rolealign.formats.cell_grid import Grid
from rolealign.formats.conll_roles import Mark
from rolealign.formats.records import Records
from rolealign.graph import schema, spans, tables
from rolealign.graph.schemes import PROPBANK
from rolealign.graph.tables import Ids, Row


def is_known(label: str) -> bool:
    """Whether a label is one that a grid may have: PropBank's, or the mark of the predicate."""
    return label in role_labels.VERB or labels.propbank_label(label) is not None


def repeated_rows(rows: list[Row], codes: Ids) -> pd.DataFrame:
    """A row for each of `codes`, from the rows that were made once for each distinct value."""
    names = dict.fromkeys(name for row in rows for name, value in row.items() if isinstance(value, str))
    columns = {name: tables.coded([row.get(name) for row in rows], codes) for name in names}
    return pd.DataFrame(columns, index=range(len(codes)))


class Roles:
    """The labels of a grid, on spans or on heads.

    Args:
        grid: The files.
        predicates: The line of each proposition.
        marks: The `proposition` and the `label` of each mark, and the lines on which it has its `start` and `end`.
        on_heads: Each mark is on the head of its argument, and not on all its words.
    """

    def __init__(self, grid: Grid, predicates: Ids, marks: pd.DataFrame, *, on_heads: bool) -> None:
        self._grid = grid
        self._predicates = predicates
        self._on_heads = on_heads
        self._owner, self._start, self._end = (marks[name].to_numpy() for name in ("proposition", "start", "end"))
        self._label = label = tables.as_labels(marks["label"])
        self._span = spans.of_stretches(grid.word[self._start], grid.word[self._end])
        parsed = {name: labels.propbank_label(name) for name in label.categories}
        role = tables.ids(tables.map_labels(label, lambda name: (each := parsed[name]) and each.role))
        is_part = label.isin([name for name, each in parsed.items() if each and each.part])

        # The marks of one role in one proposition are usual if none is a part, or if one part has one argument.
        group, groups = tables.factorize(self._owner * (len(parsed) + 1) + role + 1)
        count = np.bincount(group)[group]
        parts = np.bincount(group, is_part)[group]
        part_of_group = np.full(len(groups), -1)
        part_of_group[group[is_part]] = np.flatnonzero(is_part)
        self._part_of = part_of_group[group]
        part_without_prefix = tables.map_labels(tables.take(label, self._part_of), lambda name: name[2:])
        has_own_part = (count == 2) & (parts == 1) & tables.equal(label, part_without_prefix)
        self._whole = np.flatnonzero((role >= 0) & ((parts == 0) | has_own_part))

        predicate = predicates[self._owner]
        is_only_verb = np.bincount(self._owner[role < 0], minlength=len(predicates))[self._owner] == 1
        holds_predicate = (self._start <= predicate) & (predicate <= self._end)
        self._verbs = np.flatnonzero(label.isin(["V"]) & is_only_verb & holds_predicate)
        is_usual = np.zeros(len(marks), dtype=bool)
        is_usual[np.concatenate([self._whole, self._part_of[has_own_part], self._verbs])] = True
        self._others = np.flatnonzero(~is_usual)

    def _usual_arguments(self) -> pd.DataFrame:
        marks = self._whole
        kind, distinct = tables.factorize(self._label.take(marks))
        arguments = repeated_rows([role_labels.parse(label, PROPBANK.name)[0] for label in distinct], kind)
        with_part = np.flatnonzero(self._part_of[marks] >= 0)
        part = self._part_of[marks[with_part]]
        continues = tables.map_labels(self._label.take(part), lambda name: name[0].upper()).isin(["C"])
        _, parts = spans.encoded_parts(spans.Parts(with_part, continues, self._span.take(part)))
        arguments["parts"] = tables.take(parts, tables.renumbering(with_part, len(marks)))
        if self._on_heads:
            arguments["head_word"] = self._grid.word[self._start[marks]]
        else:
            arguments["span"] = self._span.take(marks)
        arguments["proposition"] = self._owner[marks]
        arguments["line"] = self._grid.line[self._start[marks]]
        return tables.conform(arguments, "arguments", complete=False)

    def _by_general_rules(self, records: Records) -> tuple[dict[int, str], pd.DataFrame]:
        """The spans of the predicates that have particles, and the arguments with several parts or with rivals."""
        grid = self._grid
        marks = self._others
        start, end = self._start[marks], self._end[marks]
        columns = (self._owner[marks], grid.line[start], grid.word[start], grid.word[end])
        by_owner: dict[int, list[Mark]] = defaultdict(list)
        for label, owner, line, first, last in zip(
            tables.values(self._label.take(marks)), *(column.tolist() for column in columns), strict=True
        ):
            mark = Mark(label, line, first) if self._on_heads else Mark(label, line, None, range(first, last + 1))
            by_owner[owner].append(mark)
        verbs = {}
        arguments = []
        for owner, its_marks in by_owner.items():
            line = self._predicates[owner]
            file = grid.files[grid.file[line]]
            proposition, rows = conll_roles.proposition_rows(int(grid.word[line]), None, "_", its_marks, file, records)
            if any(mark.label in role_labels.VERB for mark in its_marks):
                verbs[owner] = proposition["predicate_span"]
            arguments += [{**row, "proposition": owner} for row in rows]
        return verbs, tables.conform(pd.DataFrame(arguments, dtype=object), "arguments", complete=False)

    def add(self, sentences: pd.DataFrame, propositions: pd.DataFrame, records: Records) -> None:
        """Add the grid's sentences, its propositions, of which only their names are given, and their arguments."""
        grid = self._grid
        word = grid.word[self._predicates]
        first = word.copy()
        last = word.copy()
        first[self._owner[self._verbs]] = grid.word[self._start[self._verbs]]
        last[self._owner[self._verbs]] = grid.word[self._end[self._verbs]]
        verbs, other_arguments = self._by_general_rules(records)
        file = grid.file_names(self._predicates)
        placed: dict[str, tables.Column | Ids] = {
            "sentence_id": records.sentences.extend(sentences) + grid.sentence[self._predicates],
            "word": word,
            "predicate": word,
            "predicate_span": tables.assign(spans.of_stretches(first, last), list(verbs), list(verbs.values())),
            "file": file,
            "line": grid.line[self._predicates],
        }
        propositions = tables.frame_of({**tables.columns_of(propositions), **placed})
        arguments = tables.stack([self._usual_arguments(), other_arguments])
        owner = tables.ids(tables.typed(arguments["proposition"], schema.INDEX))
        arguments = arguments.assign(
            proposition=records.propositions.extend(propositions) + owner, file=file.take(owner)
        )
        records.arguments.extend(arguments.take(np.argsort(owner, kind="stable")))

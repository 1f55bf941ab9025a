"""CoNLL-2009 as the shared task has it, read as a `Grid`: tabs, no comments, and one PropBank label in a cell."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

import numpy as np
import pandas as pd

from rolealign.formats import cell_grid, conll_roles, grid_roles
from rolealign.formats.cell_grid import Grid
from rolealign.formats.conll_sentences import QUOTED_MARK, STANDARD
from rolealign.formats.files import File
from rolealign.formats.paths import document_name, language_of, split_of
from rolealign.formats.records import Records
from rolealign.formats.role_labels import BLANK
from rolealign.graph import tables
from rolealign.graph.spans import MAX_WORDS
from rolealign.graph.tables import Ids
from rolealign.graph.tokens import MASK

#: The columns before the roleset, by their CoNLL-U names where they have one.
COLUMNS = (
    "ID", "FORM", "LEMMA", "CONLL2009:PLEMMA", "XPOS", "CONLL2009:PPOS", "FEATS", "CONLL2009:PFEAT", "HEAD",
    "CONLL2009:PHEAD", "DEPREL", "CONLL2009:PDEPREL", "FILLPRED",
)  # fmt: skip
_EXTRA = [name for name in COLUMNS if ":" in name]
_ID, _FORM, _LEMMA, _FLAG = map(COLUMNS.index, ("ID", "FORM", "LEMMA", "FILLPRED"))
_ROLESET = len(COLUMNS)
_FIRST_ROLE = _ROLESET + 1


class _Conll2009:
    def __init__(self, files: Sequence[File]) -> None:
        self.grid = Grid(files, "\t")
        self._is_predicate = self.grid.where(_ROLESET, lambda text: text not in BLANK)
        self._predicates = np.flatnonzero(self._is_predicate)

    @cached_property
    def _cells(self) -> pd.DataFrame:
        return self.grid.role_cells(_FIRST_ROLE, self._predicates, "_")

    def unusual(self) -> Iterator[Ids]:
        grid = self.grid
        unusual = grid.lack_role_columns(_FIRST_ROLE, self._predicates)
        unusual |= (grid.number(_ID) != grid.word + 1) | (grid.word >= MAX_WORDS)
        unusual |= grid.where(_FLAG, lambda text: text == "Y") & ~self._is_predicate
        unusual |= grid.where(_FORM, lambda text: text in (MASK, QUOTED_MARK))
        is_worded = np.bincount(grid.sentence, grid.where(_FORM, lambda text: text != "_")) > 0
        unusual |= ~is_worded[grid.sentence]
        if any(text != text.strip() or not text for text in grid.texts):
            for column in range(_FIRST_ROLE):
                unusual |= grid.where(column, lambda text: text != text.strip() or not text)
        yield np.flatnonzero(unusual)
        yield self._cells["row"][grid.parsed(self._cells["code"].to_numpy(), grid_roles.is_known) == 0].to_numpy()

    def _sentences(self) -> pd.DataFrame:
        grid = self.grid
        pieces = [grid.spelled(_ID, str)]
        blanks = ""
        for name in (*STANDARD[1:], *_EXTRA):
            if name in COLUMNS:
                pieces.append(grid.spelled(COLUMNS.index(name), f"{blanks}\t{{}}".format))
                blanks = ""
            else:
                blanks += "\t_"
        origins = grid.origins()
        columns: dict[str, tables.Column | tables.Ids] = {
            "document": tables.map_labels(origins["file"], document_name),
            "sentence": grid.numbers_in_files(),
            "split": tables.map_labels(origins["file"], split_of),
            "language": tables.map_labels(origins["file"], language_of),
            "words": grid.joined("\t", grid.spelled(_FORM, str)),
            "conllu": grid.joined("\n", *pieces),
            "extra_columns": tables.label(" ".join(_EXTRA), len(origins["file"])),
        }
        return tables.frame_of({**origins, **columns})

    def _propositions(self) -> pd.DataFrame:
        grid = self.grid
        columns = {"roleset": _ROLESET, "lemma": _LEMMA}
        cells = pd.DataFrame({name: grid.labels(grid.column(n)[self._predicates]) for name, n in columns.items()})
        kind, first = tables.groups(cells, list(columns))
        named = [conll_roles.named_predicate(**row) for row in tables.rows(cells.iloc[first])]
        return grid_roles.repeated_rows(named, kind)

    def prepare(self) -> Callable[[Records], None]:
        cells = self._cells
        label = self.grid.labels(cells["code"].to_numpy())
        marks = cells.assign(label=label, start=cells["row"], end=cells["row"])
        roles = grid_roles.Roles(self.grid, self._predicates, marks, on_heads=True)
        return partial(roles.add, self._sentences(), self._propositions())


def _starts_as_one(file: File) -> bool:
    return bool(file.head) and file.head[0].startswith("1\t")


def read(files: Sequence[File], records: Records) -> list[File]:
    """Read those of `files` that are plain, and return the others."""
    return cell_grid.read(files, _starts_as_one, _Conll2009, records)

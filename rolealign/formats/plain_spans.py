"""The two large kinds of span columns, read as a `Grid`: the PropBank release's skeletons, and `.props` files."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.formats import cell_grid, grid_roles
from rolealign.formats.cell_grid import Grid
from rolealign.formats.conll_roles import WORDS
from rolealign.formats.files import File
from rolealign.formats.paths import annotator_of, document_name, split_of
from rolealign.formats.records import Records
from rolealign.formats.span_layouts import RELEASE
from rolealign.graph import tables
from rolealign.graph.spans import MAX_WORDS
from rolealign.graph.tables import Column, Ids, Mask, Row
from rolealign.graph.tokens import MASK
from rolealign.graph.trees import MAX_DEPTH

#: Gives a proposition's lemma, roleset and frame file from its cells, which are named as in `span_layouts`.
Naming = Callable[[Mapping[str, str]], Row]
_ROLE_CELL = r"(?:\(([^\s()*]+))?\*(\)?)"
_SKELETON_START = re.compile(rf"\S+\s+\d+\s+0\s+\[WORD\](\s+\S+){{4}}(\s+{_ROLE_CELL})*")
_PROPS_START = re.compile(rf"[^\s*]+(\s+{_ROLE_CELL})*")
_PARSE_CELL = re.compile(r"(?:\([^\s()*]+)*\*\)*")


def _is_role_cell(text: str) -> bool:
    cell = re.fullmatch(_ROLE_CELL, text)
    return bool(cell and (not cell[1] or grid_roles.is_known(cell[1])))


class _Brackets(ABC):
    """Columns that are not roles, and then for each predicate a column of brackets that do not nest."""

    #: The columns before the roles, and those that name a predicate. The last of these is a dash on other words.
    columns: tuple[str, ...]
    naming_columns: tuple[str, ...]

    def __init__(self, naming: Naming, files: Sequence[File]) -> None:
        self._naming = naming
        self.grid = Grid(files)
        self._predicates = np.flatnonzero(self.grid.where(len(self.columns) - 1, lambda text: text != "-"))

    def _column(self, name: str) -> Ids:
        return self.grid.column(self.columns.index(name))

    @cached_property
    def _cells(self) -> pd.DataFrame:
        """The role cells that open or close a span."""
        cells = self.grid.role_cells(len(self.columns), self._predicates, "*")
        codes = cells["code"].to_numpy()
        return cells.assign(
            opens=self.grid.parsed(codes, lambda text: text.startswith("(")),
            closes=self.grid.parsed(codes, lambda text: text.endswith(")")),
        )

    @abstractmethod
    def _unusual_words(self) -> Mask:
        """The lines in which something before the roles is unusual."""

    @abstractmethod
    def _sentences(self) -> dict[str, Column | Ids]:
        """The name and the tokens of each sentence."""

    def unusual(self) -> Iterator[Ids]:
        grid = self.grid
        misshapen = grid.lack_role_columns(len(self.columns), self._predicates) | (grid.word >= MAX_WORDS)
        yield np.flatnonzero(misshapen | self._unusual_words())
        cells = self._cells
        depth = (cells["opens"] - cells["closes"]).groupby(cells["proposition"]).cumsum()
        is_last = ~cells["proposition"].duplicated(keep="last")
        unknown = grid.parsed(cells["code"].to_numpy(), _is_role_cell) == 0
        yield cells["row"][unknown | (depth + cells["closes"] != 1) | (is_last & (depth != 0))].to_numpy()

    def _propositions(self) -> pd.DataFrame:
        grid = self.grid
        cells = pd.DataFrame({name: grid.labels(self._column(name)[self._predicates]) for name in self.naming_columns})
        kind, first = tables.groups(cells, self.naming_columns)
        propositions = grid_roles.repeated_rows([*map(self._naming, tables.rows(cells.iloc[first]))], kind)
        return propositions.assign(annotator=tables.map_labels(grid.file_names(self._predicates), annotator_of))

    def prepare(self) -> Callable[[Records], None]:
        grid = self.grid
        opening = self._cells[self._cells["opens"] > 0]
        marks = {
            "proposition": opening["proposition"].to_numpy(),
            "label": grid.labels(opening["code"].to_numpy(), lambda text: text.strip("(*)")),
            "start": opening["row"].to_numpy(),
            "end": self._cells["row"][self._cells["closes"] > 0].to_numpy(),
        }
        roles = grid_roles.Roles(grid, self._predicates, pd.DataFrame(marks), on_heads=False)
        sentences = pd.DataFrame(self._sentences() | grid.origins())
        sentences["split"] = tables.map_labels(sentences["file"], split_of)
        sentences["treebank"] = tables.label(WORDS, len(sentences))
        return partial(roles.add, sentences, self._propositions())


class _Skeletons(_Brackets):
    """OntoNotes has three million lines of them."""

    columns = RELEASE
    naming_columns = ("frame_file", "sense")

    def _unusual_parses(self) -> Mask:
        grid = self.grid
        parse = self._column("parse")
        opened = grid.parsed(parse, lambda text: text.count("("))
        change = opened - grid.parsed(parse, lambda text: text.count(")"))
        depth = np.cumsum(change)
        depth -= (depth - change)[grid.starts[grid.sentence]]
        is_last = np.append(grid.word[1:] == 0, True)
        unusual = ~grid.where(RELEASE.index("parse"), _PARSE_CELL.fullmatch)
        unusual |= np.where(is_last, depth != 0, depth < 1)
        unusual |= depth - change + opened >= MAX_DEPTH
        return np.asarray(unusual | ((grid.word == 0) & (opened == 0)))

    def _unusual_words(self) -> Mask:
        grid = self.grid
        unusual = (grid.number(RELEASE.index("index")) != grid.word) | (grid.number(RELEASE.index("sentence")) < 0)
        unusual |= grid.where(RELEASE.index("FORM"), lambda text: text != MASK)
        unusual |= grid.where(RELEASE.index("XPOS"), re.compile(r"[()]|^-(NONE-)?$").search)
        unusual |= ~grid.where(RELEASE.index("sense"), re.compile(r"-|\w.*\.\w+").fullmatch)
        return np.asarray(unusual | self._unusual_parses())

    def _sentences(self) -> dict[str, Column | Ids]:
        grid = self.grid
        parse, tag, sense = map(RELEASE.index, ("parse", "XPOS", "sense"))
        tree = grid.joined(
            " ",
            grid.spelled(parse, lambda text: "".join(f"({label} " for label in text.partition("*")[0].split("(")[1:])),
            grid.spelled(tag, lambda text: f"({text} {MASK})"),
            grid.spelled(parse, lambda text: text.partition("*")[2]),
        )
        conllu = grid.joined(
            "\n",
            grid.numbered(f"{{}}\t{MASK}\t"),
            grid.spelled(sense, lambda text: labels.given(labels.roleset_lemma(text)) or "_"),
            grid.spelled(tag, lambda text: "\t_\t" + text + "\t_" * 5),
        )
        first_lines = grid.starts[:-1]
        paths = grid.labels(self._column("document")[first_lines])
        return {
            "document": tables.map_labels(paths, document_name),
            "sentence": grid.number(RELEASE.index("sentence"))[first_lines],
            "tree": tree,
            "conllu": conllu,
            "path": paths,
        }


class _Props(_Brackets):
    """What CoNLL-2005's scorer takes: the predicates' lemmas and their roles, without any word."""

    columns = naming_columns = ("LEMMA",)

    def _unusual_words(self) -> Mask:
        return self.grid.where(0, re.compile(r"[*#]").search)

    def _sentences(self) -> dict[str, Column | Ids]:
        grid = self.grid

        def rest_of_line(text: str) -> str:
            return (self._naming({"LEMMA": text})["lemma"] or "_") + "\t_" * 7

        return {
            "document": tables.map_labels(grid.file_names(grid.starts[:-1]), document_name),
            "sentence": grid.numbers_in_files(),
            "conllu": grid.joined("\n", grid.numbered("{}\t_\t"), grid.spelled(0, rest_of_line)),
        }


def starts_as_skeleton(file: File) -> bool:
    return bool(file.head and _SKELETON_START.fullmatch(file.head[0]))


def _starts_as_props(file: File) -> bool:
    return bool(file.head and _PROPS_START.fullmatch(file.head[0]))


def read(files: Sequence[File], naming: Naming, records: Records) -> list[File]:
    """Read those of `files` that are plain skeletons or `.props`, and return the others."""
    others = cell_grid.read(files, starts_as_skeleton, partial(_Skeletons, naming), records)
    return cell_grid.read(others, _starts_as_props, partial(_Props, naming), records)

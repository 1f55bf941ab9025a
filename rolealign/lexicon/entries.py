"""Rolesets, VerbNet classes and the links between them, as tables and as typed entries."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import Generic, TypeVar

import pandas as pd

from rolealign import labels
from rolealign.base import markup
from rolealign.base.errors import RoleAlignError, unknown
from rolealign.graph import schema, spans, tables
from rolealign.graph.tables import Row, records, with_shown_text
from rolealign.lexicon import releases, verb_classes
from rolealign.lexicon.rolesets import Example, ExampleArgument, Role, Roleset
from rolealign.lexicon.verb_classes import Frame, Member, Predicate, Slot, Term, VerbClass

T = TypeVar("T")


class _Entries(Mapping[str, T], Generic[T]):
    """Entries made on demand, found by id or by another spelling of it."""

    def __init__(self, rows: dict[str, int], spellings: dict[str, int], make: Callable[[int], T]) -> None:
        self._rows, self._spellings, self._make = rows, spellings, cache(make)

    def __getitem__(self, key: str) -> T:
        return self._make(self._rows[key] if key in self._rows else self._spellings[key])

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)


def _distinct(rows: Iterable[Row], column: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(row[column] for row in rows if column in row))


def _words(row: Row, column: str) -> tuple[str, ...]:
    return tuple(row.get(column, "").split())


class Lexicon:
    """What the frames, VerbNet and the type maps say. Of several versions, entries come from the newest.

    Examples:
        >>> from rolealign import Corpus
        >>> Corpus.load("sample").lexicon
        <Lexicon: 67 rolesets, 80 classes, 609 links>
    """

    def __init__(self, frames: Mapping[str, pd.DataFrame]) -> None:
        self._tables = frames
        self._rows = cache(lambda table: [*tables.rows(frames[table])])
        self._groups = cache(self._grouped)

    def table(self, name: str) -> pd.DataFrame:
        """Every record of one kind, of every version, with its file and line.

        Args:
            name: Of the frame files, `rolesets`, `roles`, `aliases`, `examples`, `example_arguments` or `notes`. Of
                VerbNet, `classes`, `members`, `class_roles`, `frames`, `slots`, `predicates` or
                `predicate_arguments`. Of FrameNet, `framenet_frames`, `frame_elements`, `lexical_units`,
                `frame_relations`, `element_relations` or `semantic_types`. Of WordNet, `wordnet_synsets` or
                `wordnet_senses`. Of all maps, `links`.

        Examples:
            >>> from rolealign import Corpus
            >>> Corpus.load("sample").lexicon.table("frames").query("verbnet_class == '13.1'")["syntax"].tolist()
            ['Agent V Theme {to} Recipient', 'Agent V Recipient Theme']
        """
        if name not in schema.LEXICON:
            raise unknown("lexicon table", name, schema.LEXICON)
        return with_shown_text(self._tables[name])

    def diff(self, other: "Lexicon") -> pd.DataFrame:
        """What changed from this release of the frames, VerbNet or SemLink's maps to another.

        A resource that only one of the two has is not compared, with a warning.

        Args:
            other: The lexicon of the other release.

        Returns:
            A row for each difference, with its `kind`, `what` it is about, the `id`, the values `before` and `after`,
            and both files and lines. The kinds are `added`, `removed`, `renamed`, `split` and `changed`. An id that
            was renamed is also listed as removed, and its new id as added.

        Examples:
            >>> from rolealign import Corpus
            >>> lexicon = Corpus.load("sample").lexicon
            >>> len(lexicon.diff(lexicon))
            0
        """
        if not isinstance(other, Lexicon):
            raise RoleAlignError(f"other is a lexicon, such as corpus.lexicon, not {type(other).__name__}")
        return releases.diff(self._tables, other._tables)

    def _index(self, table: str, spelling: Callable[[Row], str]) -> dict[str, int]:
        """For each spelling, the row of its newest entry."""
        entries = enumerate(self._rows(table))
        index: dict[str, int] = {}
        for row, entry in sorted(entries, key=lambda pair: pair[1]["version"], reverse=True):
            index.setdefault(spelling(entry), row)
        return index

    @cached_property
    def rolesets(self) -> Mapping[str, Roleset]:
        """By id. PropBank I's `give.07` is also found as `give_up.07`, its spelling in later frames."""
        by_predicate = self._index(
            "rolesets", lambda entry: f"{entry.get('predicate')}.{entry['roleset'].split('.')[-1]}"
        )
        return _Entries(self._index("rolesets", lambda entry: entry["roleset"]), by_predicate, self._roleset)

    @cached_property
    def classes(self) -> Mapping[str, VerbClass]:
        """By number (`13.1-1`) or name (`give-13.1-1`)."""
        by_number = self._index("classes", lambda entry: labels.verbnet_class(entry["name"]))
        return _Entries(by_number, self._index("classes", lambda entry: entry["name"]), self._class)

    def _grouped(self, table: str, keys: tuple[str, ...]) -> Mapping[tuple[object, ...], list[int]]:
        rows_by_key: dict[tuple[object, ...], list[int]] = defaultdict(list)
        for number, key in enumerate(records(self._tables[table], *keys)):
            rows_by_key[key].append(number)
        return rows_by_key

    def _numbered(self, table: str, **equal: object) -> list[tuple[int, Row]]:
        """The rows that have these values, each with its number."""
        numbers = self._groups(table, tuple(equal)).get(tuple(equal.values()), [])
        return [(number, self._rows(table)[number]) for number in numbers]

    def _where(self, table: str, **equal: object) -> list[Row]:
        return [row for _, row in self._numbered(table, **equal)]

    def _example(self, number: int, row: Row) -> Example:
        arguments = tuple(
            ExampleArgument(argument.get("label"), argument.get("text"), tuple(spans.decode(argument.get("span"))))
            for argument in self._where("example_arguments", example=number)
        )
        return Example(row.get("name"), row.get("text"), row.get("predicate"), arguments)

    def _roleset(self, number: int) -> Roleset:
        entry = self._rows("rolesets")[number]
        roles = self._where("roles", entry=number)
        links = [
            row for row in self._where("links", roleset=entry["roleset"], file=entry["file"]) if not row.get("stray")
        ]
        aliases = [row for row in self._where("aliases", entry=number) if "propbank" not in row]
        names = _distinct(aliases, "alias")
        return Roleset(
            id=entry["roleset"],
            predicate=entry.get("predicate"),
            name=entry.get("name"),
            roles=tuple(Role(role["propbank"], role.get("description"), role.get("tag")) for role in roles),
            aliases=names,
            verbnet_classes=_distinct(links, "verbnet_class"),
            framenet_frames=_distinct(links, "framenet_frame"),
            version=entry["version"],
            version_source=entry.get("version_source", "guessed"),
            parts_of_speech={
                name: _distinct((alias for alias in aliases if alias.get("alias") == name), "pos") for name in names
            },
            examples=tuple(self._example(*each) for each in self._numbered("examples", entry=number)),
            notes=_distinct(self._where("notes", entry=number), "text"),
        )

    def _predicate(self, number: int, row: Row) -> Predicate:
        terms = (
            Term(term.get("type"), term.get("value")) for term in self._where("predicate_arguments", predicate=number)
        )
        return Predicate(row["predicate"], tuple(terms), row["negated"], row.get("modality"))

    def _frame(self, number: int, row: Row) -> Frame:
        limits = ("restrictions", "syntactic_restrictions")
        return Frame(
            verbnet_class=row["verbnet_class"],
            number=row["number"],
            primary=row.get("primary"),
            secondary=row.get("secondary"),
            syntax=tuple(
                Slot(
                    slot["category"],
                    slot.get("value"),
                    *(verb_classes.parse_restriction(slot.get(name)) for name in limits),
                )
                for slot in self._where("slots", frame=number)
            ),
            semantics=tuple(self._predicate(*each) for each in self._numbered("predicates", frame=number)),
            examples=tuple(row.get("examples", "").splitlines()),
        )

    def _frames(self, number: int) -> tuple[Frame, ...]:
        """A class's frames, first those that it inherits. Its parent is in an earlier row of the same file."""
        entry = self._rows("classes")[number]
        parents = self._numbered("classes", verbnet_class=entry.get("parent"), file=entry["file"])
        inherited = next((self._frames(row) for row, _ in reversed(parents) if row < number), ())
        if entry.get("parent") == entry["verbnet_class"]:
            return inherited
        stated = self._numbered("frames", verbnet_class=entry["verbnet_class"], file=entry["file"])
        return (*inherited, *(self._frame(*each) for each in stated))

    def _class(self, number: int) -> VerbClass:
        entry = self._rows("classes")[number]
        place = {"verbnet_class": entry["verbnet_class"], "file": entry["file"]}
        roles = self._where("class_roles", **place)
        verbs = tuple(
            Member(
                row["lemma"],
                _words(row, "wordnet"),
                _words(row, "senses"),
                verb_classes.features(row.get("features")),
                row.get("key"),
            )
            for row in self._where("members", **place)
        )
        below = self._where("classes", parent=entry["verbnet_class"], file=entry["file"])
        return VerbClass(
            id=entry["verbnet_class"],
            name=entry["name"],
            parent=entry.get("parent"),
            members=tuple(verb.lemma for verb in verbs),
            roles=_distinct(roles, "verbnet"),
            version=entry["version"],
            version_source=entry.get("version_source", "guessed"),
            restrictions={row["verbnet"]: verb_classes.parse_restriction(row.get("restrictions")) for row in roles},
            frames=self._frames(number),
            verbs=verbs,
            subclasses=_distinct(below, "verbnet_class"),
            features=verb_classes.features(entry.get("features")),
        )

    def __getstate__(self) -> Mapping[str, pd.DataFrame]:
        return self._tables

    def __setstate__(self, frames: Mapping[str, pd.DataFrame]) -> None:
        Lexicon.__init__(self, frames)

    def __repr__(self) -> str:
        counts = (f"{len(self._tables[name]):,} {name}" for name in ("rolesets", "classes", "links"))
        frames = len(self._tables["framenet_frames"])
        return f"<Lexicon: {', '.join(counts)}{f', {frames:,} frames of FrameNet' if frames else ''}>"

    def _repr_html_(self) -> str:
        rows = []
        for name in schema.LEXICON:
            table = self._tables[name]
            column = "source" if name == "links" else "version"
            if len(table):
                rows.append((name, len(table), ", ".join(tables.distinct(table[column])) if column in table else ""))
        return markup.for_notebook("lexicon", tables=rows)

"""Sentences, propositions and arguments as read-only objects, and how they and a corpus are displayed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, ClassVar, Generic, NamedTuple, TypeVar, overload

import numpy as np

from rolealign.base import markup
from rolealign.base.errors import RoleAlignError
from rolealign.base.markup import for_notebook
from rolealign.graph import annotations, rating_sources, spans, tables, tokens, user_tables
from rolealign.graph.graph import Graph
from rolealign.graph.schemes import scheme
from rolealign.graph.selection import whole_propositions
from rolealign.graph.tables import Cell
from rolealign.graph.user_tables import coverage

if TYPE_CHECKING:
    from nltk import Tree

# A proposition in its sentence: as marked text for a terminal, and as boxes for a notebook.


Labels = Sequence[str | None]


def marked(words: Sequence[str], predicate: int | None, arguments: Iterable[tuple[Sequence[int], str | None]]) -> str:
    """The predicate in stars, and each argument in brackets that open with its label, if it has one."""
    shown = [f"*{word}*" if index == predicate else word for index, word in enumerate(words)]
    runs = [(run, label) for span, label in arguments for run in spans.runs(at for at in span if at < len(shown))]
    for (first, last), label in sorted(runs, key=lambda each: each[0][1] - each[0][0]):
        shown[first] = f"[{label} {shown[first]}" if label else f"[{shown[first]}"
        shown[last] += "]"
    return " ".join(shown)


class Box(NamedTuple):
    """Some words, with a label for each layer. They are the `argument` of this number, the `predicate`, or neither."""

    text: str
    labels: Labels = ()
    argument: int | None = None
    predicate: bool = False


def boxes(
    words: Sequence[str],
    predicate: tuple[int | None, Labels],
    arguments: Sequence[tuple[Sequence[int] | None, Labels]],
    lemma: str | None,
) -> list[Box]:
    """One box for each stretch of words. What has no words of its own follows the sentence."""
    word, names = predicate
    wordless = "∅" if words else "…"
    parts = [Box(wordless, labels, number) for number, (_, labels) in enumerate(arguments)]
    parts.append(Box(lemma or "∅", names, predicate=True))
    extents = [set(span or ()) for span, _ in arguments]
    extents.append(set() if word is None else {word})
    # A word that is in several parts goes to the shortest.
    owner: dict[int, int] = {}
    for number in sorted(range(len(parts)), key=lambda number: -len(extents[number])):
        owner.update(dict.fromkeys(extents[number], number))
    shown = []
    for part, stretch in groupby(enumerate(words), key=lambda pair: owner.get(pair[0])):
        text = " ".join(form for _, form in stretch)
        shown.append(Box(text) if part is None else parts[part]._replace(text=text))
    for number, box in enumerate(parts):
        if not words or number not in owner.values():
            text = " ".join(form for index, form in enumerate(words) if index in extents[number])
            shown.append(box._replace(text=text or box.text))
    return shown


# Typed, read-only views of single rows of the graph.


T = TypeVar("T")


@dataclass(frozen=True, repr=False)
class _View:
    _graph: Graph
    id: int
    _table: ClassVar[str]

    def _cell(self, column: str) -> Cell:
        return self._graph.cell(self._table, column, self.id)


class _Column(Generic[T]):
    """An attribute that reads the column of its own name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, view: _View | None, owner: type) -> T | None:
        value: T | None = None if view is None else view._cell(self._name)
        return value

    def __set__(self, view: _View, value: object) -> None:
        raise AttributeError(f"{self._name} is read-only")


class Views(Sequence[T]):
    """A sequence of views, each made when it is asked for."""

    def __init__(self, view: Callable[[Graph, int], T], graph: Graph, rows: range) -> None:
        self._view, self._graph, self._rows = view, graph, rows

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        if isinstance(index, slice):
            return Views(self._view, self._graph, self._rows[index])
        return self._view(self._graph, self._rows[index])

    def __repr__(self) -> str:
        return repr(list(self)) if len(self) <= 10 else f"[{self[0]!r}, … {len(self):,} in all]"


class Sentence(_View):
    """A sentence. It has words only if a treebank was read.

    Attributes:
        id: Its index in `corpus.sentences`.
        document, sentence: Its document's name, and its number there, from 0.
        sent_id: Its own identifier, if its file gives one.
        genre, language: As in `to_frame`.

    Examples:
        >>> Corpus.load("sample").sentences[7].text
        'The baker gave her a bun , and she ate it on the steps .'
    """

    _table = "sentences"
    document = _Column[str]()
    sentence = _Column[int]()
    sent_id = _Column[str]()
    genre = _Column[str]()
    language = _Column[str]()

    @property
    def words(self) -> tuple[str, ...] | None:
        """The words, without traces."""
        words = self._cell("words")
        return tuple(words.split("\t")) if words else None

    @property
    def text(self) -> str | None:
        """The words, parted by spaces."""
        return " ".join(self.words) if self.words else None

    @property
    def raw_text(self) -> str | None:
        """The sentence as its source wrote it, or else `text`. Character offsets count in this."""
        cells = {name: self._cell(name) for name in ("raw_text", "words", "conllu")}
        return tokens.raw_text({name: value for name, value in cells.items() if value is not None})

    @property
    def tree(self) -> "Tree | None":
        """The constituency tree, with its traces."""
        from nltk import Tree

        return Tree.fromstring(self._cell("tree")) if self._cell("tree") else None

    @property
    def propositions(self) -> Sequence["Proposition"]:
        """Its predicates with their arguments."""
        return Views(Proposition, self._graph, self._graph.propositions_of(self.id))

    def __repr__(self) -> str:
        return f"<Sentence {self.document} {self.sentence}>"


class Proposition(_View):
    """A predicate with its arguments. `proposition["column"]` reads a column of `to_frame` on which they agree.

    Attributes:
        id: Its index in `corpus.propositions`.
        predicate: The predicate's position as PropBank counts it, with traces.
        word: Its index in the sentence's words, which have no traces.
        lemma, roleset, verbnet_class, framenet_frame, voice, pos: As in `to_frame`.

    Examples:
        >>> proposition = Corpus.load("sample").select(verbnet_class="13.1-1").propositions[0]
        >>> proposition.roleset, proposition["verbnet_family"]
        ('give.01', '13.1')
    """

    _table = "propositions"
    predicate = _Column[int]()
    word = _Column[int]()
    lemma = _Column[str]()
    roleset = _Column[str]()
    verbnet_class = _Column[str]()
    framenet_frame = _Column[str]()
    voice = _Column[str]()
    pos = _Column[str]()

    @property
    def sentence(self) -> Sentence:
        """The sentence that it is in."""
        return Sentence(self._graph, self._cell("sentence_id"))

    @property
    def arguments(self) -> Sequence["Argument"]:
        """Its arguments, with the modifiers."""
        return Views(Argument, self._graph, self._graph.arguments_of(self.id))

    def __getitem__(self, column: str) -> Cell:
        if not self.arguments:
            return tables.values(user_tables.proposition_column(self._graph, column).take([self.id]))[0]
        values = {argument[column] for argument in self.arguments} - {None}
        if len(values) > 1:
            raise RoleAlignError(f"{column} differs between this proposition's arguments; read it from each of them")
        return next(iter(values), None)

    def context(self, column: str = "propbank") -> str | None:
        """The sentence with the predicate in *stars* and each argument in [brackets], or None if it has no words.

        Args:
            column: The column whose labels the brackets show.

        Examples:
            >>> Corpus.load("sample").select(verbnet_class="13.1-1").propositions[0].context("verbnet")
            '[Agent My neighbour] *gave* [Theme some seeds] [Recipient to me] .'
        """
        arguments = [(argument.words or (), argument.label(column)) for argument in self.arguments]
        return marked(words, self.word, arguments) if (words := self.sentence.words) else None

    def __repr__(self) -> str:
        sentence = self.sentence
        return f"<Proposition {self.roleset or self.lemma} in {sentence.document} {sentence.sentence}>"

    def _repr_html_(self) -> str:
        return markup.for_notebook("sentence", **self._stacked())

    def _stacked(self) -> dict[str, object]:
        """The names of the layers that a notebook shows under the words, and the boxes with their labels."""
        layers = [*(name for name in self._graph.schemes if not scheme(name).groups), "function"]
        arguments = [(argument.words, [argument.label(name) for name in layers]) for argument in self.arguments]
        frames = (self._graph.scheme(name).within for name in layers)
        predicate = (self.word, [within and tables.text(self[within]) for within in frames])
        return {"layers": layers, "boxes": boxes(self.sentence.words or (), predicate, arguments, self.lemma)}


class Argument(_View):
    """An argument of a proposition. `argument["column"]` reads any column of `Corpus.to_frame`.

    Attributes:
        id: Its index in `corpus.arguments`, and its row in `to_frame`.
        propbank, verbnet, verbnet_group, framenet, function, deprel, text, head, pointer: As in `to_frame`.

    Examples:
        >>> argument = Corpus.load("sample").select(verbnet="Recipient", function="oblique").arguments[0]
        >>> argument.text, argument["lemma"]
        ('to his parents', 'write')
    """

    _table = "arguments"
    propbank = _Column[str]()
    verbnet = _Column[str]()
    verbnet_group = _Column[str]()
    framenet = _Column[str]()
    function = _Column[str]()
    deprel = _Column[str]()
    text = _Column[str]()
    head = _Column[str]()
    pointer = _Column[str]()

    def __getitem__(self, column: str) -> Cell:
        return self._graph.cell(None, column, self.id)

    def label(self, column: str) -> str | None:
        """A column's value as text, so that a numbered category reads `1`.

        Args:
            column: A column of `to_frame`.

        Examples:
            >>> Corpus.load("sample").arguments[0].label("sentence")
            '0'
        """
        return tables.text(self[column])

    @property
    def marker(self) -> str | None:
        """The adposition or the case."""
        return self.label("marker")

    @property
    def proposition(self) -> Proposition:
        """The proposition that it belongs to."""
        return Proposition(self._graph, self._cell("proposition"))

    @property
    def words(self) -> tuple[int, ...] | None:
        """Indexes into the sentence's words."""
        return tuple(spans.decode(self._cell("span"))) or None

    @property
    def ratings(self) -> dict[str, int]:
        """The proto-role ratings: 1 to 5, or 0 for not applicable. `spr_source` tells if they were predicted."""
        rated = filter(rating_sources.is_rating, self._graph.arguments.columns)
        return {name.removeprefix("spr_"): value for name in rated if (value := self._cell(name)) is not None}

    def context(self) -> str | None:
        """The sentence with this argument in [brackets] and its predicate in *stars*.

        Examples:
            >>> Corpus.load("sample").select(verbnet="Recipient", function="oblique").arguments[0].context()
            'Nadia *wrote* a short note [to his parents] .'
        """
        proposition = self.proposition
        words = proposition.sentence.words
        return marked(words, proposition.word, [(self.words, None)]) if words and self.words else None

    def __repr__(self) -> str:
        named = (self.label(name) for name in self._graph.schemes if not scheme(name).groups)
        return f"<Argument {'='.join(filter(None, named))}{f' {self.text!r}' if self.text else ''}>"


# A corpus as a notebook shows it.


_DRAWN = 3


def _first_propositions(graph: Graph) -> list[dict[str, object]]:
    """Those with words come first. They are cut out, since a view of a large graph lists whole columns."""
    wordless = tables.missing(graph.sentences["words"])[graph.sentence_of]
    kept = np.zeros(len(wordless), dtype=bool)
    kept[np.argsort(wordless, kind="stable")[:_DRAWN]] = True
    few = whole_propositions(graph, kept, graph.provenance)
    return [Proposition(few, row)._stacked() for row in range(len(few.propositions))]


def sizes(graph: Graph, names: Sequence[str] = ("sentences", "propositions", "arguments")) -> str:
    return ", ".join(f"{len(graph.tables[name]):,} {name}" for name in names)


def corpus_html(graph: Graph) -> str:
    covered = [row for row in tables.rows(coverage(graph)) if row["arguments"]]
    layers = tables.rows(annotations.summary(graph))
    codes = graph.tables["findings"]["code"].value_counts()
    return for_notebook(
        "corpus",
        provenance=graph.provenance,
        size=sizes(graph),
        lexicon=sizes(graph, [name for name in ("rolesets", "classes", "links") if len(graph.tables[name])]),
        coverage=[(row["layer"], row["arguments"], f"{row['share']:.1%}") for row in covered],
        layers=[(row["name"], row.get("format"), row["propositions"], row["arguments"]) for row in layers],
        findings=[(code, count) for code, count in codes.items() if count],
        propositions=_first_propositions(graph),
    )

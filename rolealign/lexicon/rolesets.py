"""PropBank's rolesets as typed entries, with their roles and examples."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rolealign.base import html
from rolealign.graph import displays
from rolealign.lexicon import example_words


@dataclass(frozen=True)
class Role:
    """One role of a roleset.

    Attributes:
        label: Such as `ARG2`.
        description: Such as `entity given to`.
        tag: Its function tag, such as `GOL`.

    Examples:
        >>> from rolealign import Corpus
        >>> Corpus.load("sample").lexicon.rolesets["give.01"].roles[0].description
        'giver'
    """

    label: str
    description: str | None
    tag: str | None


class ExampleArgument(NamedTuple):
    """An argument of an example. Only release 3.4 gives its `words`, as indexes into the example's text."""

    label: str | None
    text: str | None
    words: tuple[int, ...] = ()


@dataclass(frozen=True)
class Example:
    """A sentence by which the frame files show a roleset.

    Attributes:
        name: What it shows, such as `double object`.
        text: The sentence, with any traces that the file writes in it.
        predicate: The predicate's words.
        arguments: Each with its `label` and `text`.

    Examples:
        >>> from rolealign import Corpus
        >>> Corpus.load("sample").lexicon.rolesets["give.01"].examples[0].arguments[1]
        ExampleArgument(label='ARG2', text='the ferryman', words=())
    """

    name: str | None
    text: str | None
    predicate: str | None
    arguments: tuple[ExampleArgument, ...]

    def _boxes(self) -> list[displays.Box]:
        named = [(argument.text, argument.words) for argument in self.arguments]
        places = example_words.located(self.text, self.predicate, (), named)
        arguments = [
            (words, [argument.label]) for argument, words in zip(self.arguments, places.arguments, strict=True)
        ]
        predicate = (next(iter(places.predicate), None), [None])
        return displays.boxes(places.words, predicate, arguments, self.predicate)

    def _repr_html_(self) -> str:
        return html.for_notebook("sentence", layers=[""], boxes=self._boxes())


@dataclass(frozen=True)
class Roleset:
    """One sense of a predicate in the PropBank frames.

    Attributes:
        id: Such as `give.01`.
        predicate: The lemma that it is listed under.
        name: The sense, in a few words.
        roles: Its roles.
        aliases: The words that have this sense, from release 3.1 on.
        verbnet_classes: The classes that its frame file puts it in.
        framenet_frames: The frames of FrameNet that its frame file links it to.
        version: The release of the frames.
        version_source: `stated` if you gave the version, and `guessed` if it was told from the files.
        parts_of_speech: For each alias, the file's letters for it, such as `v`, `n`, `j` or `l` for a light verb.
        examples: Its examples.
        notes: The framers' remarks on it.

    Examples:
        >>> from rolealign import Corpus
        >>> give = Corpus.load("sample").lexicon.rolesets["give.01"]
        >>> give.name, give.verbnet_classes
        ('transfer', ('13.1-1',))
    """

    id: str
    predicate: str | None
    name: str | None
    roles: tuple[Role, ...]
    aliases: tuple[str, ...]
    verbnet_classes: tuple[str, ...]
    framenet_frames: tuple[str, ...]
    version: str
    version_source: str = field(default="guessed", compare=False)
    parts_of_speech: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False, repr=False)
    examples: tuple[Example, ...] = field(default=(), compare=False, repr=False)
    notes: tuple[str, ...] = field(default=(), compare=False, repr=False)

    def _repr_html_(self) -> str:
        return html.for_notebook("roleset", entry=self, examples=[example._boxes() for example in self.examples])

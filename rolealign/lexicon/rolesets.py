"""PropBank's rolesets as typed entries, with their roles and examples."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rolealign.base import markup
from rolealign.graph import views
from rolealign.graph.phrases import Phrases
from rolealign.graph.spans import MAX_WORDS
from rolealign.graph.tokens import alphanumeric

# Where the predicate and the arguments of a frame file's example are among its words.
#
# Release 3.4 numbers the words. Earlier ones repeat each argument's text, often with other spacing and with traces.


_TRACE = re.compile(
    r"\[(?:0|\*[^\]\s]*)\](?:-\d+)?|\*(?:[A-Za-z?]+(?:-?\d+|=[^*]*)?\*)?(?:-\d+)?"
    r"|(?<=\])-\d+|(?<=[A-Za-z])-\d\b(?![-.,]\w)"
)
_WORD = re.compile(
    r"``|''|--|\.\.\.|-[LR][RCS]B-|n't\b|'(?:s|re|ve|ll|d|m)\b|\w+?(?=n't\b)"
    r"|[A-Z][a-z]{0,3}(?:\.[A-Z])*\.(?=\s*,|\s+\w)|\w+(?:[-.,/&]\w+)*|[^\s\[\]]"
)
_RELATIVE = re.compile(r"(\w+ )?(that|which|who|whom|where|when|why|0)", re.IGNORECASE)
Span = tuple[int, ...]


class Located(NamedTuple):
    """A span is empty if the words are not in the text, or fit it in several places."""

    words: list[str]
    predicate: Span
    arguments: list[Span]


def _words(text: str | None) -> list[str]:
    return _WORD.findall(_TRACE.sub(" ", text or ""))


def overt(part: str | None) -> str:
    """The phrase that has an argument's words: in a chain like `a gene ---> that ---> *T*-1`, the antecedent."""
    links = re.split(r"-+>", re.sub(r"\*trace=([^*]*)\*", r"\1", part or ""))
    spoken = [link for link in links if alphanumeric("".join(_words(link))) and link.strip() != "NIL"]
    return min(spoken, key=lambda link: bool(_RELATIVE.fullmatch(" ".join(_words(link)))), default="")


def _runs(phrases: Phrases, phrase: str) -> list[Span]:
    words = " ".join(_words(phrase))
    return [tuple(run) for run in phrases.places(words)] if alphanumeric(words) else []


def _places(phrases: Phrases, phrase: str) -> list[Span]:
    """Every run of words that reads as `phrase`. In `[too] , [to see]`, each piece must occur just once."""
    if runs := _runs(phrases, phrase):
        return runs
    pieces = [_runs(phrases, piece) for piece in re.split(r"\]\s*,\s*\[", phrase)]
    if any(len(runs) != 1 for runs in pieces):
        return []
    return [tuple(sorted({word for (run,) in pieces for word in run}))]


def _unambiguous(options: Sequence[Sequence[Span]]) -> list[Span]:
    """For the predicate and each argument, the only place that fits it and that none of the others has taken."""
    settled: list[Span] = [places[0] if len(places) == 1 else () for places in options]
    taken = {word for span in settled for word in span}
    free = ([span for span in places if taken.isdisjoint(span)] for places in options)
    return [span or (places[0] if len(places) == 1 else ()) for span, places in zip(settled, free, strict=True)]


def located(
    text: str | None, predicate: str | None, numbered: Span, arguments: Sequence[tuple[str | None, Span]]
) -> Located:
    """`numbered` has the predicate's word numbers, if the file gives any. Each argument is a text and word numbers."""
    parts = [(predicate, numbered), *arguments]
    words = ((text or "").split() if any(span for _, span in parts) else _words(text))[:MAX_WORDS]
    whole, options = Phrases(words), []
    for number, (part, span) in enumerate(parts):
        if span and span[-1] < len(words) and (not part or [words[word] for word in span] == part.split()):
            options.append([span])
        elif number:
            options.append(_places(whole, overt(part)))
        else:  # a particle may stand apart from its verb
            options.append(_places(whole, part or "") or _places(whole, next(iter(_words(part)), "")))
    settled = _unambiguous(options)
    return Located(words, settled[0], settled[1:])


# PropBank's rolesets as typed entries, with their roles and examples.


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

    def _boxes(self) -> list[views.Box]:
        named = [(argument.text, argument.words) for argument in self.arguments]
        places = located(self.text, self.predicate, (), named)
        arguments = [
            (words, [argument.label]) for argument, words in zip(self.arguments, places.arguments, strict=True)
        ]
        predicate = (next(iter(places.predicate), None), [None])
        return views.boxes(places.words, predicate, arguments, self.predicate)

    def _repr_html_(self) -> str:
        return markup.for_notebook("sentence", layers=[""], boxes=self._boxes())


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
        return markup.for_notebook("roleset", entry=self, examples=[example._boxes() for example in self.examples])

"""Propositions of a corpus, and examples of the frame files, as sentences with their arguments marked."""

from collections.abc import Sequence

from rolealign.graph.graph import Graph
from rolealign.graph.views import Proposition
from rolealign.lexicon import Example, example_words
from rolealign.report.blocks import Drawn, Stretch
from rolealign.report.stretches import shown_words, stretches


def _marked(
    words: Sequence[str], predicate: int | None, arguments: Sequence[tuple[Sequence[int], str]]
) -> list[Stretch]:
    """The longest arguments come first, so that one which lies inside another still shows."""
    shown = shown_words(words, predicate, (span for span, _ in arguments))
    return [*stretches(shown, predicate, sorted(arguments, key=lambda each: -len(each[0])))]


def of_proposition(graph: Graph, row: int, scheme: str, caption: str = "") -> Drawn:
    """Its numbered arguments under the labels of `scheme`. If its sentence has no words, only the caption is left."""
    proposition = Proposition(graph, row)
    if not (words := proposition.sentence.words):
        return Drawn(caption, [])
    arguments = [
        (argument.words, argument.label(scheme) or argument.propbank or "?")
        for argument in proposition.arguments
        if argument.words and (argument["core"] or argument.verbnet)
    ]
    place = f"{proposition.sentence.document}, sentence {proposition.sentence.sentence}"
    return Drawn(f"{caption} · {place}" if caption else place, _marked(words, proposition.word, arguments))


def with_verbnet_roles(graph: Graph, row: int | None) -> list[Drawn]:
    """The examples of a card: this proposition, or none if there is no `row` or its sentence has no words."""
    if row is None:
        return []
    drawn = of_proposition(graph, row, "verbnet")
    return [drawn] if drawn.stretches else []


def of_example(example: Example) -> Drawn:
    found = example_words.located(example.text, example.predicate, (), [argument[1:] for argument in example.arguments])
    arguments = [
        (words, argument.label or "?") for argument, words in zip(example.arguments, found.arguments, strict=True)
    ]
    caption = f"From the frame file: {example.name}" if example.name else "From the frame file"
    return Drawn(caption, _marked(found.words, next(iter(found.predicate), None), arguments))

"""Writing span columns: CoNLL-2005 and its `.props`, CoNLL-2012, and the layout of the PropBank release."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from rolealign import labels
from rolealign.formats import role_labels, span_pieces
from rolealign.formats.codec import Losses, RoleText
from rolealign.formats.conll_roles import WORDS
from rolealign.formats.span_layouts import Column
from rolealign.formats.span_pieces import Piece, Sentence, at_predicates, cell, lines, writer
from rolealign.graph import schema
from rolealign.graph.graph import Graph
from rolealign.graph.schemes import PROPBANK
from rolealign.graph.tables import Row
from rolealign.graph.tokens import MASK
from rolealign.graph.trees import TRACE, WRAPPERS, parse

#: CoNLL-2012's columns beside the roles, with what stands in them for no value.
_BLANKS = {"SENSE": "-", "SPEAKER": "-", "ENTITY": "*", "COREFERENCE": "-"}


def _parse_column(sentence: Sentence, root: str) -> Column:
    """A treebank's tree loses its traces and function tags, as in the shared tasks."""
    cells: list[str] = []
    waiting: list[str] = []
    for place, (label, form, closes, _is_sound) in enumerate(parse(sentence.row.get("tree", ""))):
        if not form:
            bare = label if sentence.row.get("treebank") == WORDS else re.split(r"(?<=.)[-=]", label)[0]
            waiting.append(root if place == 0 and label in WRAPPERS else bare or "X")
        elif label != TRACE:
            cells.append("".join(f"({name}" for name in waiting) + "*")
            waiting = []
        for _ in range(closes - 1):  # the phrases that end after this terminal
            if waiting:
                waiting.pop()
            else:
                cells[-1] += ")"
    return cells if len(cells) == len(sentence.words) else ["*"] * len(sentence.words)


def _role_column(pieces: Sequence[Piece], length: int) -> Column:
    opening, closing = [""] * length, [""] * length
    for piece in pieces:
        opening[piece.first] += f"({piece.part}{piece.label}"
        closing[piece.last] += ")"
    return [f"{before}*{after}" for before, after in zip(opening, closing, strict=True)]


def _roles(sentence: Sentence, scheme: str, lost: Losses) -> list[Column]:
    return [
        _role_column(span_pieces.pieces(sentence, *each, scheme, lost, nested=True), len(sentence.words))
        for each in sentence.propositions
    ]


def _as_in_2005(sentence: Sentence, lost: Losses) -> Sentence:
    """`sentence` with the labels of its pointers as the shared task has them: `A2` for `ARG2-to`.

    Its scorer compares labels letter by letter. Those that were read from columns keep their spelling.
    """

    def respelled(argument: Row) -> Row:
        if "pointer" not in argument or PROPBANK.name not in argument:
            return argument
        tag = labels.scored_tag(argument.get("tag", ""))
        lost["endings of labels, such as that of ARG2-to"] += "preposition" in argument or tag != argument.get("tag")
        bare = {**argument, "preposition": None, "tag": tag, schema.SPELLING: None}
        return {**bare, schema.SPELLING: role_labels.shortened(role_labels.label_text(bare))}

    propositions = [(proposition, [*map(respelled, arguments)]) for proposition, arguments in sentence.propositions]
    return replace(sentence, propositions=propositions)


def _lemma(proposition: Row) -> str:
    """A dash would mean that the word is no predicate."""
    return labels.given(proposition.get("lemma") or labels.roleset_lemma(proposition.get("roleset", ""))) or "_"


def _sense(proposition: Row, otherwise: str) -> str:
    """The roleset's number, or all of it if the lemma is not its own."""
    return str(proposition.get("roleset", otherwise)).removeprefix(f"{_lemma(proposition)}.")


def _props(graph: Graph, scheme: str, lost: Losses) -> Iterator[str]:
    for sentence in span_pieces.sentences(graph, lost):
        lost["rolesets"] += sum("roleset" in proposition for proposition, _ in sentence.propositions)
        yield lines([at_predicates(sentence, _lemma), *_roles(_as_in_2005(sentence, lost), scheme, lost)])


def _conll2005(graph: Graph, scheme: str, lost: Losses) -> Iterator[str]:
    """The order that the task's own scripts paste: words, syntax, names, senses, predicates and roles."""
    sentences = list(span_pieces.sentences(graph, lost))
    kept = dict.fromkeys(name for sentence in sentences for name in sentence.kept)
    names = [name for name in kept if name == "ENTITY" or name.startswith("COLUMN")]
    lost["of the input's other columns"] += len(kept) - len(names)
    for sentence in sentences:
        others = [sentence.kept.get(name, ["*"] * len(sentence.words)) for name in names or ["ENTITY"]]
        senses = at_predicates(sentence, lambda proposition: _sense(proposition, "-"))
        before = [sentence.words, sentence.tags, _parse_column(sentence, "S1"), *others, senses]
        yield lines([*before, at_predicates(sentence, _lemma), *_roles(sentence, scheme, lost)])


def _document(sentence: Sentence) -> str:
    return cell(sentence.row.get("path") or sentence.row.get("document") or "document")


def _start(sentence: Sentence, number: str, words: Column) -> list[Column]:
    """The six columns that CoNLL-2012 and the PropBank release share."""
    count = len(words)
    places = [[_document(sentence)] * count, [number] * count, [str(word) for word in range(count)]]
    return [*places, words, sentence.tags, _parse_column(sentence, "TOP")]


def _part(sentence: Sentence) -> str:
    part = sentence.kept.get("PART", ["0"])[0]
    return part if part.isdecimal() else "0"


def _columns_of_2012(sentence: Sentence, roles: list[Column]) -> list[Column]:
    count, kept = len(sentence.words), sentence.kept
    *others, coreference = (kept.get(name, [blank] * count) for name, blank in _BLANKS.items())
    numbers = [labels.given(number) or "XX" for number in kept.get("FRAMESET", ["-"] * count)]
    lemmas = at_predicates(sentence, _lemma, sentence.lemmas if "SENSE" in kept else None)
    senses = at_predicates(sentence, lambda proposition: _sense(proposition, numbers[proposition["word"]]))
    return [*_start(sentence, _part(sentence), sentence.words), lemmas, senses, *others, *roles, coreference]


def _conll2012(graph: Graph, scheme: str, lost: Losses) -> Iterator[str]:
    sentences = list(span_pieces.sentences(graph, lost))
    kept = {name for sentence in sentences for name in sentence.kept}
    lost["of the input's other columns"] += len(kept - {*_BLANKS, "PART", "FRAMESET"})
    seen = Counter[str]()
    for (document, part), of_part in groupby(sentences, lambda sentence: (_document(sentence), _part(sentence))):
        yield f"#begin document ({document}); part {part:0>3}\n"
        for sentence in of_part:
            lost["sentence numbers, which it counts anew"] += sentence.row.get("sentence") not in (None, seen[document])
            seen[document] += 1
            yield lines(_columns_of_2012(sentence, _roles(sentence, scheme, lost)))
        yield "#end document\n"


def _release(*, masked: bool) -> RoleText:
    def text(graph: Graph, scheme: str, lost: Losses) -> Iterator[str]:
        for position, sentence in enumerate(span_pieces.sentences(graph, lost)):
            words = [MASK] * len(sentence.words) if masked else sentence.words
            files = at_predicates(sentence, lambda each: each.get("frame_file") or _lemma(each))
            rolesets = at_predicates(sentence, lambda each: each.get("roleset") or f"{_lemma(each)}.XX")
            lost["lemmas that are not their roleset's"] += span_pieces.other_lemmas(sentence)
            start = _start(sentence, str(sentence.row.get("sentence", position)), words)
            yield lines([*start, files, rolesets, *_roles(sentence, scheme, lost)])

    return text


WRITERS = [
    writer("props", (".props",), _props),
    writer("conll2005", (".conll05",), _conll2005, "sentences", "trees", "other columns"),
    writer(
        "conll2012", (".conll12", ".gold_conll", ".v4_gold_conll"), _conll2012, "sentences", "trees", "other columns"
    ),
    writer("span-columns", (".spans",), _release(masked=False), "sentences", "trees", "frame files"),
    writer("skeleton", (".gold_skel",), _release(masked=True), "trees", "frame files"),
]

"""A graph of AMR or UMR as propositions: each concept with a sense or with participants, and its edges."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rolealign import labels
from rolealign.formats.conll_roles import WORDS
from rolealign.formats.files import File
from rolealign.formats.records import Records, quoted
from rolealign.graph import schema, spans
from rolealign.graph.layers import Layer
from rolealign.graph.schemes import AMR, PROPBANK
from rolealign.graph.tables import Row

LAYER = Layer("amr", rank=70)
TOP_NODE = re.compile(r"\(\s*[^\s()/]+\s*/\s*[^\s()]")

# What penman would log is reported as a finding.
logging.getLogger("penman").addHandler(logging.NullHandler())

_WITH_SENSE = re.compile(r"(.*[^\d-].*)-(\d{2,3})")
#: The sense of a predicate that has no frames.
_NO_SENSE = "00"
#: A token of a graph, with the alignment that may follow it: `see-01~e.7`.
_ALIGNED = re.compile(r'(".*"|[^~]*)(?:~(?:[a-zA-Z]\.?)?(\d{1,9}(?:,\d{1,9})*))?', re.DOTALL)
#: A constant is a number, a sign, a quoted string or a word, and is never shaped like these.
_VARIABLE = re.compile(r"[a-z]\d*|s\d+[a-z]\d*")
#: These roles end in `-of` without being inverted.
_NOT_INVERTED = ("consist-of", "prep-on-behalf-of", "prep-out-of")


class Node(NamedTuple):
    """A concept, or a constant such as `5` or `-`, with the words that it is aligned to."""

    concept: str | None
    words: Sequence[int]
    line: int


class Edge(NamedTuple):
    """A role from one node to another. An inverted one has been turned round."""

    source: int
    role: str
    target: int
    line: int


def _tree(text: str, line: int) -> Any:
    """The top node as penman gives it. Raises ValueError if `text` is not just one graph."""
    import penman

    try:  # penman stops in silence where the brackets close, so the graph is set inside another
        _, branches = penman.parse(f"(frame :graph {text}\n:end -)").node
    except penman.DecodeError as error:
        place = f"line {line + min(error.lineno or 1, text.count(chr(10)) + 1) - 1}"
        raise ValueError(f"{str(error.message).lower()} on {place}") from None
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if [role for role, _ in branches] != [":graph", ":end"] or not isinstance(branches[0][1], tuple):
        raise ValueError("its brackets close before its end")
    return branches[0][1]


def _token(text: str) -> tuple[str, list[int]]:
    match = _ALIGNED.fullmatch(text)
    if not match:
        return text, []
    return match[1], [int(word) for word in match[2].split(",")] if match[2] else []


class MeaningGraph:
    """The nodes and the edges of the graph in `text`, which starts on `line`. Raises ValueError if it is damaged.

    `alignments` has the words of each variable, where the graph does not give them itself. The first of the
    nodes are `concepts`, and the others are constants. `slips` has the line and a description of each lesser fault.
    """

    def __init__(self, text: str, line: int, alignments: Mapping[str, Sequence[int]]) -> None:
        self.nodes: list[Node] = []
        self.edges: list[Edge] = []
        self.slips: list[tuple[int, str]] = []
        self._alignments = alignments
        self._by_variable: dict[str, int] = {}
        self._text = text
        self._offset = 0
        self._line = line
        leaves = list(self._walk(_tree(text, line)))
        self.concepts = len(self.nodes)
        for source, role, token, role_line in leaves:  # a variable may be used before it is defined
            name, words = _token(token)
            if name not in self._by_variable and _VARIABLE.fullmatch(name):
                self.slips.append((role_line, f"the variable {name} is not defined, so this argument has no concept"))
                self.nodes.append(Node(None, words, role_line))
            elif name not in self._by_variable:
                self.nodes.append(Node(name.strip('"') or None, words, role_line))
            self._link(source, role, self._by_variable.get(name, len(self.nodes) - 1), role_line)

    def _line_of(self, token: str) -> int:
        """penman keeps no positions, but the tokens are asked for in the order of the text."""
        offset = max(self._text.find(token, self._offset), self._offset)
        self._line += self._text.count("\n", self._offset, offset)
        self._offset = offset + len(token)
        return self._line

    def _link(self, source: int, token: str, target: int, line: int) -> None:
        role = _token(token)[0].removeprefix(":")
        if role.upper().startswith("ARG") and not role.removesuffix("-of")[3:].isdecimal():
            self.slips.append((line, f":{role} is no numbered role, so its argument has no PropBank label"))
        if role.endswith("-of") and role not in _NOT_INVERTED:
            self.edges.append(Edge(target, role.removesuffix("-of"), source, line))
        else:
            self.edges.append(Edge(source, role, target, line))

    def _walk(self, node: Any) -> Iterator[tuple[int, str, str, int]]:
        """Add a node and those below it, and yield the edges that end in a variable or a constant."""
        variable, branches = node
        concept, words = _token(dict(branches).get("/") or "")
        number = len(self.nodes)
        self.nodes.append(Node(concept or None, words or self._alignments.get(variable, ()), self._line_of("(")))
        if self._by_variable.setdefault(variable, number) != number:
            self.slips.append(
                (self._line, f"the variable {variable} is defined again; a mention of it means the first")
            )
        for role, target in branches:
            if role == "/":
                continue
            line = self._line_of(role)
            if target is None:
                raise ValueError(f"{role} has no value on line {line}")
            if isinstance(target, tuple):
                self._link(number, role, len(self.nodes), line)
                yield from self._walk(target)
            else:
                yield number, role, target, line


def _named(concept: str | None) -> Row:
    """`give-up-07` is the roleset `give_up.07` of the lemma *give*."""
    if not (match := _WITH_SENSE.fullmatch(concept or "")):
        return {"lemma": concept}
    stem, sense = match.groups()
    if sense == _NO_SENSE:
        return {"lemma": stem}
    if labels.is_of_amr(f"{stem}.{sense}"):  # these keep their hyphens in PropBank's frames
        return {"lemma": stem, "roleset": f"{stem}.{sense}"}
    return {"lemma": stem.partition("-")[0] or stem, "roleset": f"{stem.replace('-', '_')}.{sense}"}


def _roles(role: str) -> Row:
    numbered = role.upper() if role.upper() in labels.CORE_LABELS else None
    return {AMR.name: numbered or role or None, PROPBANK.name: numbered}


def _head(concept: str | None, words: Sequence[int]) -> int | None:
    """Of several aligned words, an event's head is the first, as in *give up*, and a thing's the last."""
    return (min if _WITH_SENSE.fullmatch(concept or "") else max)(words, default=None)


def add_propositions(graph: MeaningGraph, sentence: int, length: int, file: File, records: Records) -> None:
    """Add the graph's propositions to a sentence of `length` words."""
    words_of = []
    for node in graph.nodes:
        is_inside = all(word < length for word in node.words)
        words_of.append(node.words if is_inside else ())
        if not is_inside:
            message = f"{quoted(node.concept or '')} is aligned outside its sentence of {length} words, so it has none"
            records.report("words-not-found", file.name, node.line, message)
    edges_of = defaultdict(list)
    for edge in sorted(graph.edges, key=lambda edge: edge.line):
        edges_of[edge.source].append(edge)
    for number, node in enumerate(graph.nodes[: graph.concepts]):
        edges = {(edge.role, edge.target): edge for edge in edges_of[number]}.values()
        has_participants = any(not AMR.is_adjunct(_roles(edge.role)[AMR.name]) for edge in edges)
        if not (has_participants or _WITH_SENSE.fullmatch(node.concept or "")):
            continue
        word = min(words_of[number], default=None)
        place = {"word": word, "predicate": word, "predicate_span": spans.encode(words_of[number]), "treebank": WORDS}
        origin = {"sentence_id": sentence, "file": file.name, "line": node.line}
        proposition = records.propositions.append({**_named(node.concept), **place, **origin})
        for edge in edges:
            words = words_of[edge.target]
            concept = graph.nodes[edge.target].concept
            filler: Row = {schema.CONCEPT: concept, "head_word": _head(concept, words)}
            filler["span"] = spans.encode(words) if len(words) > 1 else None
            origin = {"proposition": proposition, "file": file.name, "line": edge.line}
            records.arguments.append({**_roles(edge.role), **filler, **origin})


def add_graph(
    text: str, line: int, alignments: Mapping[str, Sequence[int]], sentence: Row, file: File, records: Records
) -> None:
    """Add a `sentence`, and the propositions of its graph, which is the `text` from `line` on."""
    length = sentence["words"].count("\t") + 1 if sentence.get("words") else 0
    if length > spans.MAX_WORDS:
        message = f"this sentence was left out: it has more than {spans.MAX_WORDS:,} words, the limit"
        records.report("bad-record", file.name, line, message)
        return
    graph = None
    try:
        graph = MeaningGraph(text, line, alignments) if text.strip() else None
    except ValueError as error:
        records.report("bad-record", file.name, line, f"this graph was left out: {error}")
        if not length:
            return
    origin = {"treebank": WORDS, "file": file.name, "last_line": line + text.count("\n")}
    row = records.sentences.append({**sentence, **origin})
    before = len(records.propositions)
    if graph:
        for slip in graph.slips:
            records.report("bad-record", file.name, *slip)
        add_propositions(graph, row, length, file, records)
    if not text.strip():
        records.report("not-annotated", file.name, line, "this sentence has no graph")
    elif not length and len(records.propositions) == before:
        records.report("not-annotated", file.name, line, "this graph has neither words nor a predicate")

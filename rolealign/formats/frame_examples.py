"""The examples of PropBank's and NomBank's frame files as sentences with propositions."""

import re
from collections import Counter, defaultdict
from itertools import takewhile
from pathlib import PurePosixPath

from rolealign import labels
from rolealign.errors import RoleAlignError, unknown
from rolealign.formats import conll_roles, role_labels
from rolealign.formats.conll_roles import WORDS, Mark
from rolealign.formats.records import Origin, Records, quoted
from rolealign.graph import schema, spans, tables
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Layer
from rolealign.graph.schemes import PROPBANK
from rolealign.graph.tables import Row
from rolealign.lexicon import example_words
from rolealign.lexicon.spellings import newest

LAYER = Layer("examples", rank=10, format="frames", treebank=WORDS, spans=True)


def _chosen(graph: Graph, version: str | None) -> str:
    examples = graph.tables["examples"]
    if not (present := tables.distinct(examples["version"])):
        raise RoleAlignError("this corpus has no examples; read or join the frame files, such as propbank.zip")
    if version is not None and str(version) not in present:
        raise unknown("version of the frames", version, present)
    return str(version or newest(examples) or labels.NOMBANK)


def _shared_letters(word: str, lemma: str) -> int:
    return len([*takewhile(lambda pair: pair[0] == pair[1], zip(word.lower(), lemma, strict=False))])


def _predicate(example: Row, found: example_words.Located) -> Row:
    """Of several words, as in *had given*, the predicate is the one that begins most like its lemma."""
    roleset, row = example["roleset"], Row()
    if example["version"] == labels.NOMBANK:
        roleset, row = re.sub(r"-n(?=\.\w+$)", "", roleset), {"inventory": labels.NOMBANK, "pos": "noun"}
    lemma = labels.roleset_lemma(roleset)
    word = max(found.predicate, key=lambda at: _shared_letters(found.words[at], lemma), default=None)
    voice = example.get("voice") if example.get("voice") in ("active", "passive") else None
    place = {"word": word, "predicate": word, "predicate_span": spans.encode(found.predicate), "treebank": WORDS}
    return {**row, **place, "roleset": roleset, "lemma": lemma, "voice": voice}


def _arguments(given: list[Row], found: example_words.Located, file: str, records: Records) -> list[Row]:
    """An argument that is not found among the words keeps its text. A bare trace has no words to be found."""
    marks, unplaced = [], []
    for argument, span in zip(given, found.arguments, strict=True):
        label, line, text = argument.get("label", ""), argument.get("line", 0), argument.get("text")
        label = re.sub(r"[^\w-]+", "_", re.sub(r"[()]", "", label))  # as in `ARG2-out of`
        columns, _ = role_labels.parse(label, PROPBANK.name)
        if PROPBANK.name not in columns:
            records.report("not-a-role", file, line, f"{quoted(label)} is no role, so its words are no argument")
        elif span:
            marks.append(Mark(label, line, span=span))
        else:
            unplaced.append({**columns, "text": text, schema.LOST_PLACE: "in its example", "line": line})
            if example_words.overt(text):
                message = f"{quoted(text or '')} is not in its example, or is there twice; {label} has no span"
                records.report("words-not-found", file, line, message)
    return [*conll_roles.fold(marks, PROPBANK.name, file, records), *unplaced]


def records_of(graph: Graph, version: str | None) -> tuple[Records, str]:
    """The lexicon of `graph` with the examples of one release, and that release. Each frame file is a document."""
    version, records = _chosen(graph, version), Records()
    for name in schema.LEXICON:
        records.tables[name].extend(graph.tables[name])
    arguments: dict[int, list[Row]] = defaultdict(list)
    for argument in tables.rows(graph.tables["example_arguments"]):
        arguments[argument["example"]].append(argument)
    counted = Counter[str]()
    for number, example in enumerate(tables.rows(graph.tables["examples"])):
        if example["version"] != version:
            continue
        given, origin = arguments[number], {"file": example["file"], "line": example.get("line")}
        found = example_words.located(
            example.get("text"),
            example.get("predicate"),
            tuple(spans.decode(example.get("predicate_span"))),
            [(each.get("text"), tuple(spans.decode(each.get("span")))) for each in given],
        )
        records.origins[example["file"]] = Origin(version, LAYER.name, is_corpus=True)
        document = PurePosixPath(example["file"]).stem
        text = {"words": "\t".join(found.words) or None, "sent_id": example.get("name"), "treebank": WORDS}
        sentence = records.sentences.add(document=document, sentence=counted[document], **text, **origin)
        counted[document] += 1
        if not found.predicate:
            fault = "is not in it, or is there twice" if "predicate" in example else "is not marked"
            message = f"the predicate of this example of {example['roleset']} {fault}"
            records.report("words-not-found", origin["file"], origin["line"], message)
        proposition = records.propositions.add(**_predicate(example, found), sentence_id=sentence, **origin)
        for argument in _arguments(given, found, origin["file"], records):
            records.arguments.add(**argument, proposition=proposition, file=origin["file"])
    records.close(LAYER)
    return records, version

"""Writing a graph in any format, with a warning for what the format cannot hold."""

import os
import warnings
from pathlib import Path

from rolealign.base.errors import RoleAlignError, RoleAlignWarning, unknown
from rolealign.base.paths import expanded, replacing
from rolealign.formats import codec, span_exports
from rolealign.formats.codec import Losses, RoleWriter, Writer, in_words
from rolealign.formats.registry import WRITERS
from rolealign.graph import annotations, schema, schemes, storage
from rolealign.graph.graph import Graph
from rolealign.graph.provenance import Provenance
from rolealign.graph.schemes import BUILT_IN, INFERRED, PROPBANK, ROLESET
from rolealign.graph.tables import Row


def refuse_input(path: str | os.PathLike[str], provenance: Provenance) -> None:
    """Raise if `path` is one of the files that were read."""
    target = expanded(path).resolve()
    for resource in provenance.resources:
        source = Path(resource.path)
        if target.is_file() and source.exists() and (target.samefile(source) or source in target.parents):
            message = "is among the inputs; choose another name, or ask for it to be overwritten"
            raise RoleAlignError(message, file=os.fspath(path))


def save(graph: Graph, path: str | os.PathLike[str], *, overwrite_input: bool) -> None:
    if not overwrite_input:
        refuse_input(path, graph.provenance)
    storage.save(graph, path)


def writer_for(path: str | os.PathLike[str], format: str | None) -> Writer | RoleWriter:
    if format is not None:
        if format not in WRITERS:
            raise unknown("output format", format, WRITERS)
        return WRITERS[format]
    by_suffix = {suffix: writer for writer in WRITERS.values() for suffix in writer.suffixes}
    if (suffix := Path(path).suffix.lower()) not in by_suffix:
        raise RoleAlignError(f"end the name in {', '.join(by_suffix)}, or name the format", file=os.fspath(path))
    return by_suffix[suffix]


def _contents(graph: Graph, frames: str | None) -> dict[str, str]:
    """The kinds of content that the graph has, each with the words for it in a warning, apart from `frames`."""
    sentences, arguments = graph.sentences, graph.arguments
    marks = arguments.columns.intersection([schemes.source_column(name) for name in graph.schemes])
    inferred = any(arguments[name].isin(INFERRED).any() for name in marks)
    inferred = inferred or bool(graph.propositions["roleset_source"].isin(INFERRED).any())
    numbers = [name for name in arguments.columns if name not in (*schema.TABLES["arguments"], *graph.schemes, frames)]
    present = {
        "sentences": (sentences["words"].notna().any(), "the sentences' words"),
        "raw text": (sentences["raw_text"].notna().any(), "how the sentences were spaced"),
        "trees": (sentences["tree"].notna().any(), "constituency trees"),
        "dependencies": (arguments["function_source"].isin(["dependencies"]).any(), "dependency trees"),
        "comments": (sentences["conllu"].str.startswith("#").any(), "comments"),
        "other columns": (sentences["extra_columns"].notna().any(), "the input's other columns"),
        "pointers": (arguments["pointer"].notna().any(), "tree pointers"),
        "spans": (any(each.layer.spans and len(each.arguments) for each in graph.annotations), "annotated spans"),
        "judgments": (graph.tables["judgments"]["annotator"].notna().any(), "each annotator's judgments"),
        "frame files": (graph.propositions["frame_file"].notna().any(), "the names of the frame files"),
        "inventories": (graph.propositions["inventory"].notna().any(), "which rolesets are NomBank's"),
        "ratings": (any(name.startswith(schema.RATING_PREFIXES) for name in numbers), "proto-role ratings"),
        "values": (any(not n.startswith(schema.RATING_PREFIXES) for n in numbers), "the arguments' other columns"),
        "sources": (inferred, "the marks that tell inferred labels from annotated ones"),
        **{name: (True, f"{name} labels") for name in graph.schemes if not schemes.scheme(name).groups},
    }
    return {kind: words for kind, (has, words) in present.items() if has}


def _scheme(graph: Graph, writer: Writer | RoleWriter, name: str | None) -> str:
    """The scheme that was asked for. Otherwise PropBank, or in a corpus without it the first that it has."""
    if name is None:
        return next(iter(graph.schemes), PROPBANK.name)
    if name not in graph.schemes:
        if name not in BUILT_IN:
            raise unknown("scheme", name, graph.schemes)
        raise RoleAlignError(
            f"the corpus has no {BUILT_IN[name].title} labels to write; `convert` gives them where a map does"
        )
    if isinstance(writer, Writer) and not writer.holds(name):
        raise RoleAlignError(f"the {writer.name} format has no place for {name} labels; try .conllup or .jsonl")
    return name


def write(
    graph: Graph, path: str | os.PathLike[str], format: str | None, scheme: str | None, *, overwrite_input: bool
) -> None:
    writer = writer_for(path, format)
    scheme = _scheme(graph, writer, scheme)
    if not overwrite_input:
        refuse_input(path, graph.provenance)
    with replacing(path) as temporary:
        try:
            lost = [*codec.awkward_changes(graph, writer.spelling, scheme, words=writer.holds("sentences"))]
            if isinstance(writer, RoleWriter):
                lost += writer.for_suffix.get(Path(path).suffix.lower(), writer.write)(graph, temporary, scheme)
            else:
                lost += writer.write(graph, temporary)
        except RoleAlignError as error:
            raise RoleAlignError(error.message, file=os.fspath(path)) from None
        with temporary.open("rb") as written:
            start = written.read(100_000).splitlines()
        if not any(line and not line.startswith(b"# global.") for line in start):
            reason = f"it cannot hold {'; '.join(lost)}; try .jsonl" if lost else "the corpus has no sentences"
            raise RoleAlignError(f"nothing to write as {writer.name}: {reason}", file=os.fspath(path))
    chosen = scheme if isinstance(writer, RoleWriter) else None
    within = graph.scheme(chosen or "").within
    lost += [words for kind, words in _contents(graph, within).items() if kind != chosen and not writer.holds(kind)]
    if within and within not in (ROLESET, "lemma") and not (writer.holds(within) or writer.holds("frames")):
        frames = graph.propositions[within] if within in graph.propositions else graph.arguments[within]
        if frames.notna().any():
            lost.append(f"each predicate's {within}")
    for name, declared in graph.declarations.items():
        if declared.within or declared.adjuncts:
            lost.append(f"what `add_scheme` declared of {name}")
    if annotations.has_losers(graph):
        lost.append("the values that lost to another layer's")
    if lost:
        message = f"{path}: the {writer.name} format leaves out {'; '.join(lost)}."
        warnings.warn(
            f"{message} JSON Lines holds every column, and a saved corpus every layer.", RoleAlignWarning, stacklevel=3
        )


def as_records(graph: Graph, scheme: str | None) -> list[Row]:
    """The records of `graph`, with a warning for the propositions and arguments that they cannot hold."""
    lost = Losses()
    records = list(span_exports.records_of(graph, _scheme(graph, WRITERS["records"], scheme), lost))
    if not records:
        raise RoleAlignError("a record needs words, and no sentence of this corpus has any; read its treebank too")
    if left_out := in_words(lost):
        warnings.warn(f"The records leave out {'; '.join(left_out)}.", RoleAlignWarning, stacklevel=3)
    return records

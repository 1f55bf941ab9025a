"""The graph of a named dataset: made from its files, or taken from the cache."""

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from rolealign import datasets
from rolealign.align.intake import assemble
from rolealign.align.layering import LayerSlot
from rolealign.align.pairs import Joiner
from rolealign.base import progress, threads
from rolealign.base.errors import RoleAlignError
from rolealign.convert import conversion
from rolealign.convert.policies import ConversionSettings
from rolealign.datasets import Dataset
from rolealign.datasets.resources import RECIPES
from rolealign.formats import files
from rolealign.formats.records import ReadOptions
from rolealign.graph import storage, tables
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Annotation, Derivation, Layer
from rolealign.graph.shown_values import Statements, replace_layers
from rolealign.version import __version__

# Graphs kept on disk, so that loading a dataset again reads no source.


def _short_digest(parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def _library() -> list[object]:
    """The version, and the code and its data too, since an install from git changes without a new version."""
    package = Path(__file__).parents[1]
    parts: list[object] = [__version__]
    for path in sorted(package.rglob("*")):
        if path.suffix in (".py", ".toml"):
            parts.append((path.relative_to(package), hashlib.sha256(path.read_bytes()).digest()))
    return parts


def cached(name: str, paths: Sequence[Path], build: Callable[[], Graph]) -> Graph:
    """The graph of `paths`, from the cache if it holds a whole one for this content and this library.

    Entries are replaced atomically and checked by CRC as they are read, so two processes need no lock.
    """
    stem = f"{name}-{_short_digest([str(path.resolve()) for path in paths])}"
    key = _short_digest([_library(), *threads.ahead(files.digest, paths)])
    entry = datasets.cache_folder() / "graphs" / f"{stem}-{key}.rolealign"
    with suppress(RoleAlignError):
        return storage.load(entry, trusted=True)
    graph = build()
    with suppress(RoleAlignError, OSError):  # a cache that cannot be written only costs time
        storage.save(graph, entry, private=True)
        for outdated in set(entry.parent.glob(f"{stem}-*.rolealign")) - {entry}:
            outdated.unlink()
    return graph


# Syntax for a corpus that has no trees, borrowed from another annotation of the same text that has them.


_LAYER = Layer("skeleton syntax", 0, "span-columns", derivation=Derivation("function", fallback=True))
_LENT = {"propositions": ["pos"], "arguments": ["function", "function_source"]}


def with_syntax(graph: Graph, lender: Graph) -> Graph:
    """`graph` with a layer of the functions and parts of speech of its partners in `lender`, and no new row."""
    both = (graph, lender)
    names = tables.stack([each.sentences[["document", "sentence"]].take(each.sentence_of) for each in both])
    propositions = tables.stack(
        [graph.propositions, lender.propositions.assign(sentence_id=lender.sentence_of + len(graph.sentences))]
    )
    arguments = tables.stack(
        [graph.arguments, lender.arguments.assign(proposition=lender.proposition_of + len(graph.propositions))]
    )
    joiner = Joiner(propositions, arguments, tables.groups(names, list(names.columns))[0], None)
    joiner.run(
        [LayerSlot(_LAYER, [rows]) for rows in np.split(np.arange(len(propositions)), [len(graph.propositions)])], 0, {}
    )
    lent = {}
    for table, into in (("propositions", joiner.proposition_into), ("arguments", joiner.argument_into)):
        count = len(graph.tables[table])
        origins = Statements(lender, table).origins(_LENT[table][0])
        values = pd.concat([lender.tables[table][_LENT[table]], origins], axis=1).set_axis(into[count:])
        lent[table] = values[values.index < count].dropna(subset=_LENT[table][0]).sort_index()
    resources = (*graph.provenance.resources, *lender.provenance.resources)
    graph = replace(graph, provenance=replace(graph.provenance, resources=resources))
    return replace_layers(graph, [], [Annotation(_LAYER, lent)])


# How the graph of each named dataset is made from its files, as its entry in the registry says.


def _with_splits(graph: Graph, splits: Mapping[str, str]) -> Graph:
    def split_of(document: str) -> str | None:
        return next((split for split, pattern in splits.items() if re.fullmatch(pattern, document)), None)

    sentences = graph.sentences.assign(split=tables.map_labels(graph.sentences["document"], split_of))
    return graph.changed(graph.provenance, sentences=sentences)


def _build(dataset: Dataset) -> Graph:
    recipe = RECIPES[dataset.name]
    graph = assemble(
        dataset.paths,
        language=recipe.language,
        options=ReadOptions(version=dataset.versions),
        members=dataset.members,
        enriching=recipe.enriching,
    )
    if dataset.skeletons and dataset.skeletons not in dataset.paths:
        lender = assemble([dataset.skeletons], members=dataset.members)
        graph = with_syntax(graph, lender)
    if recipe.splits:
        graph = _with_splits(graph, recipe.splits)
    if recipe.convert:
        graph = conversion.convert(graph, ConversionSettings(**recipe.convert))
    return graph


def graph_of(dataset: Dataset) -> Graph:
    """The dataset's graph, from the cache if it is there."""
    paths = list(dict.fromkeys([*filter(None, [dataset.skeletons]), *dataset.paths]))
    with progress.shown(), progress.step(f"Loading {dataset.name}"):
        graph = cached(dataset.name, paths, lambda: _build(dataset))
    notices = (*dataset.notices, *graph.provenance.notices)
    return replace(graph, provenance=replace(graph.provenance, dataset=dataset.name, notices=notices))

"""Finished graphs taken apart into their layers' records, so that more can be aligned with them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from rolealign.formats import files as source_files
from rolealign.formats.records import Records
from rolealign.graph import layers, schema, tables
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Annotation
from rolealign.graph.provenance import Provenance, Resource, distinct_name
from rolealign.graph.tables import Ids


def _within(file: str, source: str) -> bool:
    return file == source or file.startswith(f"{source}/")


def beside(graph: Graph, known: Iterable[Resource]) -> Graph:
    """`graph` ready to join one that was read from `known`: no file name means two files, and no lexicon is twice."""
    digests = {each.name: each.sha256 for each in known}
    resources = graph.provenance.resources
    names = {
        each.name: distinct_name(Path(each.path), digests, each.sha256)
        for each in resources
        if digests.get(each.name, each.sha256) != each.sha256
    }
    repeated = [each.name for each in resources if each.sha256 in digests.values()]

    def new(file: str) -> str:
        return next((whole + file.removeprefix(short) for short, whole in names.items() if _within(file, short)), file)

    def renamed(table: pd.DataFrame) -> pd.DataFrame:
        if not names:
            return table
        columns = table.columns.intersection(["file", "ordinal_file", "path"] if "document" in table else ["file"])
        return tables.with_columns(table, {name: tables.map_labels(table[name], new) for name in columns})

    frames, numbers = dict(graph.tables), {}
    has_lexicon = any(len(frames[name]) for name in schema.LEXICON)
    for name in schema.LEXICON if has_lexicon else ():
        files = tables.map_labels(
            frames[name]["file"], lambda file: None if any(_within(file, each) for each in repeated) else file
        )
        kept = np.flatnonzero(~files.isna())
        numbers[name] = tables.typed(tables.renumbering(kept, len(files)), schema.INDEX)
        frames[name] = frames[name].iloc[kept].reset_index(drop=True)
        if name in schema.LEXICON_PARENTS:
            key, parent = schema.LEXICON_PARENTS[name]
            frames[name] = tables.with_columns(
                frames[name], {key: tables.take(numbers[parent], tables.ids(frames[name][key]))}
            )
    return Graph(
        {name: renamed(table) for name, table in frames.items()},
        replace(
            graph.provenance, resources=tuple(replace(each, name=names.get(each.name, each.name)) for each in resources)
        ),
        tuple(
            replace(each, tables={name: renamed(table) for name, table in each.tables.items()})
            for each in graph.annotations
        ),
    )


def located(provenance: Provenance, paths: Iterable[Path]) -> Provenance:
    """A saved corpus has forgotten where its sources were. Those that are among `paths` get their place back."""
    by_name = {path.name: path for path in map(Path.resolve, paths)}

    def placed(resource: Resource) -> Resource:
        path = by_name.get(Path(resource.name).name)
        if path and resource.path == resource.name and source_files.digest(path) == resource.sha256:
            return replace(resource, path=str(path))
        return resource

    return replace(provenance, resources=tuple(map(placed, provenance.resources)))


def combined(first: Provenance, second: Provenance) -> Provenance:
    """The provenance of `first` once the corpus that `second` describes is joined to it."""
    described = {
        "corpus": second.dataset or " ".join(each.name for each in second.resources),
        "steps": list(second.steps),
    }
    return replace(
        first.then("join", **{name: value for name, value in described.items() if value}),
        resources=tuple(dict.fromkeys([*first.resources, *second.resources])),
        notices=tuple(dict.fromkeys([*first.notices, *second.notices])),
    )


class Earlier:
    """The graphs that were added to `records`, which must happen before any file is read into them.

    Attributes:
        derived: Their computed layers, with the number of the graph. These are indexed by `shown` numbers.
        judged: For each of their judgments, the number of the graph.
    """

    def __init__(self, records: Records) -> None:
        self._records = records
        self.graphs: list[Graph] = []
        self.derived: list[tuple[int, Annotation]] = []
        self.judged: Ids = tables.NO_ROWS
        self._shown: dict[str, list[Ids]] = {table: [] for table in layers.TABLES}

    def shown(self, table: str) -> Ids:
        """For each record, its row in the finished graph, counted through all of them; -1 for a new record."""
        known = np.concatenate([tables.NO_ROWS, *self._shown[table]])
        return np.append(known, np.full(len(self._records.tables[table]) - len(known), -1))

    def _add_layer(self, annotation: Annotation, graph: Graph, sentences: int, starts: Mapping[str, int]) -> Ids:
        """Returns the record of each argument of `graph`, or -1."""
        records, above, below = self._records, annotation.propositions, annotation.arguments
        rows = {table: annotation.tables[table].index.to_numpy(np.int64) for table in layers.TABLES}
        first = records.propositions.extend(above.assign(sentence_id=tables.ids(above["sentence_id"]) + sentences))
        owners = tables.renumbering(rows["propositions"], len(graph.propositions))[
            graph.proposition_of[rows["arguments"]]
        ]
        start = records.arguments.extend(below.assign(proposition=first + owners))
        records.close(annotation.layer, len(self.graphs))
        for table in layers.TABLES:
            self._shown[table].append(rows[table] + starts[table])
        position = tables.renumbering(rows["arguments"], len(graph.arguments))
        return np.where(position < 0, -1, start + position)

    def add(self, graph: Graph) -> None:
        records, number = self._records, len(self.graphs)
        starts = {table: sum(len(each.tables[table]) for each in self.graphs) for table in layers.TABLES}
        sentences = records.sentences.extend(graph.sentences.assign(graph=number))
        judgments = graph.tables["judgments"]
        judged, record = tables.ids(judgments["argument"]), np.full(len(judgments), -1)
        for annotation in graph.annotations:
            if annotation.layer.derivation:
                moved = {name: table.set_axis(table.index + starts[name]) for name, table in annotation.tables.items()}
                self.derived.append((number, replace(annotation, tables=moved)))
            else:
                of_layer = self._add_layer(annotation, graph, sentences, starts)[judged]
                is_of_layer = tables.among(judgments["layers"], [annotation.layer.name])
                record = np.where(is_of_layer & (record < 0), of_layer, record)
        if len(judgments):
            records.judgments.extend(judgments.assign(argument=record))
        self.judged = np.append(self.judged, np.full(len(judgments), number))
        first = {name: len(records.tables[name]) for name in schema.LEXICON}
        for name in schema.LEXICON:
            table = graph.tables[name]
            if table.empty:
                continue
            if name in schema.LEXICON_PARENTS:
                key, parent = schema.LEXICON_PARENTS[name]
                table = table.assign(**{key: table[key] + first[parent]})
            records.tables[name].extend(table)
        self.graphs.append(graph)

"""A saved corpus: one zip file that holds a manifest and a Parquet file for each table."""

import json
import os
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from rolealign import progress, threads
from rolealign.atomic import replacing
from rolealign.errors import RoleAlignError
from rolealign.graph import consistency, layers, schema, tables
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Aggregation, Annotation, Derivation, Layer, Pairing
from rolealign.graph.provenance import Provenance
from rolealign.graph.schemes import Declaration
from rolealign.graph.tables import Row
from rolealign.locations import expanded
from rolealign.version import __version__

FORMAT_VERSION = 3
MANIFEST = "rolealign-corpus.json"
#: In a layer's table, the row of the graph's table that a row is about.
_ROW = "_row"
#: The tables that every version has. Any other is empty in a file that was saved before it existed.
_REQUIRED = (
    *("sentences", "propositions", "arguments", "judgments", "findings"),
    *("rolesets", "roles", "aliases", "classes", "members", "class_roles", "links"),
)
_DAMAGE = (OSError, EOFError, LookupError, TypeError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


def _member(number: int, table: str) -> str:
    return f"layers/{number}/{table}.parquet"


def _packed(table: pd.DataFrame) -> bytes:
    return table.to_parquet(index=False, compression="zstd", write_statistics=False)


@progress.shown()
@progress.step("Saving")
def save(graph: Graph, path: str | os.PathLike[str], *, private: bool = False) -> None:
    """Only a `private` file, which stays on this computer, records where the sources are."""
    manifest = {
        "format_version": FORMAT_VERSION,
        "library": __version__,
        "provenance": asdict(graph.provenance) if private else graph.provenance.to_dict(),
        "layers": [asdict(annotation.layer) for annotation in graph.annotations],
    }
    members = {f"{name}.parquet": table for name, table in graph.tables.items()}
    for number, annotation in enumerate(graph.annotations):
        for name, table in annotation.tables.items():
            members[_member(number, name)] = tables.conform(table, name, complete=False).reset_index(names=_ROW)
    with replacing(path) as temporary, zipfile.ZipFile(temporary, "w") as archive:
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
        for name, data in zip(members, threads.ahead(_packed, list(members.values())), strict=True):
            archive.writestr(name, data)


def _parsed(data: bytes) -> pd.DataFrame:
    frame: pd.DataFrame = pq.ParquetFile(pa.BufferReader(data)).read().to_pandas()
    return frame


class _LayerTables(Mapping[str, pd.DataFrame]):
    """A layer's tables, parsed when they are first used: most work needs only the values that are shown."""

    def __init__(self, stored: dict[str, bytes | pd.DataFrame]) -> None:
        self._stored = stored

    def __getitem__(self, name: str) -> pd.DataFrame:
        if isinstance(table := self._stored[name], bytes):
            rows = _parsed(table).set_index(_ROW).rename_axis(None)
            table = self._stored[name] = tables.conform(rows, name, complete=False)
        return table

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)


def _fields(stored: Row) -> Row:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in stored.items()}


def _layer(stored: Row) -> Layer:
    parts = {"pairing": Pairing, "aggregation": Aggregation, "derivation": Derivation}
    fields = _fields(stored) | {name: stored[name] and kind(**_fields(stored[name])) for name, kind in parts.items()}
    fields["declarations"] = tuple(Declaration(**_fields(each)) for each in stored.get("declarations", ()))
    return Layer(**fields)


def is_saved(path: Path) -> bool:
    """Whether the file begins as `save` begins it, even if the rest is damaged."""
    try:
        if not path.is_file():  # opening a pipe would wait for its writer
            return False
        with path.open("rb") as file:
            start = file.read(100)
    except (OSError, ValueError):
        return False
    return start.startswith(b"PK") and MANIFEST.encode() in start


@progress.shown()
@progress.step("Opening")
def load(path: str | os.PathLike[str], *, trusted: bool = False) -> Graph:
    """A graph of version 1 comes without layers. A `trusted` file is not checked, and its layers are parsed on use."""
    name = os.fspath(path)
    try:
        with zipfile.ZipFile(expanded(path)) as archive:
            if any(member.compress_type != zipfile.ZIP_STORED for member in archive.infolist()):
                raise RoleAlignError("is not a saved corpus; read other archives with Corpus.read", file=name)
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["format_version"] > FORMAT_VERSION:
                raise RoleAlignError(
                    f"has format version {manifest['format_version']}, written by rolealign {manifest['library']};"
                    f" rolealign {__version__} reads up to version {FORMAT_VERSION}, so upgrade it",
                    file=name,
                )
            members = archive.namelist()
            present = [table for table in schema.TABLES if table in _REQUIRED or f"{table}.parquet" in members]
            parsed = threads.ahead(_parsed, [archive.read(f"{table}.parquet") for table in present])
            read = dict(zip(present, parsed, strict=True))
            stored = {table: tables.conform(read.get(table, pd.DataFrame()), table) for table in schema.TABLES}
            annotations = []
            for number, layer in enumerate(manifest["layers"] if manifest["format_version"] > 1 else ()):
                of_layer = _LayerTables({table: archive.read(_member(number, table)) for table in layers.TABLES})
                annotations.append(Annotation(_layer(layer), of_layer if trusted else dict(of_layer)))
            graph = Graph(stored, Provenance.from_dict(manifest["provenance"]), tuple(annotations))
            if not trusted and (contradiction := next(consistency.contradictions(graph), None)):
                raise ValueError(contradiction)
            return graph
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise RoleAlignError(f"cannot be opened ({error.strerror})", file=name) from error
    except _DAMAGE as error:
        message = f"is not a saved corpus, or is damaged ({error}); read the sources and save it again"
        raise RoleAlignError(message, file=name) from error

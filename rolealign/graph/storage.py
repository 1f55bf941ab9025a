"""A saved corpus: one zip file that holds a manifest and a Parquet file for each table."""

import json
import os
import zipfile
import zlib
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from rolealign.atomic import replacing
from rolealign.errors import RoleAlignError
from rolealign.graph import schema, tables
from rolealign.graph.graph import Graph
from rolealign.graph.provenance import Provenance
from rolealign.version import __version__

FORMAT_VERSION = 1
MANIFEST = "rolealign-corpus.json"


def save(graph: Graph, path: str | os.PathLike[str]) -> None:
    manifest = {"format_version": FORMAT_VERSION, "library": __version__, "provenance": graph.provenance.to_dict()}
    with replacing(path) as temporary, zipfile.ZipFile(temporary, "w") as archive:
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
        for name, table in graph.tables.items():
            archive.writestr(f"{name}.parquet", table.to_parquet(index=False, compression="zstd"))


def is_saved(path: Path) -> bool:
    """Whether the file begins as `save` begins it, even if the rest is damaged."""
    try:
        with path.open("rb") as file:
            start = file.read(100)
    except OSError:
        return False
    return start.startswith(b"PK") and MANIFEST.encode() in start


def load(path: str | os.PathLike[str]) -> Graph:
    name = os.fspath(path)
    try:
        with zipfile.ZipFile(Path(path).expanduser()) as archive:
            if any(member.compress_type != zipfile.ZIP_STORED for member in archive.infolist()):
                raise RoleAlignError("is not a saved corpus; read other archives with Corpus.read", file=name)
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["format_version"] > FORMAT_VERSION:
                raise RoleAlignError(
                    f"has format version {manifest['format_version']}, written by rolealign {manifest['library']};"
                    f" rolealign {__version__} reads up to version {FORMAT_VERSION}, so upgrade it",
                    file=name,
                )
            stored = {
                table: pq.ParquetFile(pa.BufferReader(archive.read(f"{table}.parquet"))).read().to_pandas()
                for table in schema.TABLES
            }
            conformed = {table: tables.conform(frame, table) for table, frame in stored.items()}
            return Graph(conformed, Provenance.from_dict(manifest["provenance"]))
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise RoleAlignError(f"cannot be opened ({error.strerror})", file=name) from error
    except (OSError, EOFError, KeyError, TypeError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        message = f"is not a saved corpus, or is damaged ({error}); read the sources and save it again"
        raise RoleAlignError(message, file=name) from error

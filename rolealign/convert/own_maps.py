"""Tables of the user's own among the maps of a conversion."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rolealign.errors import RoleAlignError
from rolealign.formats import role_maps, sources
from rolealign.formats.records import Records
from rolealign.graph import findings, tables
from rolealign.graph.graph import Graph
from rolealign.lexicon.maps import SOURCES

#: The name of a map that was read, or the path of a table.
MapName = str | os.PathLike[str]


def _with_table(graph: Graph, path: Path) -> Graph:
    records, provenance = Records(), graph.provenance
    resources = sources.read([path], records, role_maps.FORMAT, provenance.resources)
    links, found = (records.tables[name].frame() for name in ("links", "findings"))
    findings.announce_damage(findings.ordered(found), strict=False)
    return graph.changed(
        replace(provenance, resources=tuple(dict.fromkeys(provenance.resources + resources))),
        links=tables.stack([graph.tables["links"], links]),
        findings=findings.ordered(tables.stack([graph.tables["findings"], found])),
    )


def read(graph: Graph, maps: Sequence[MapName] | MapName | None) -> tuple[Graph, list[str] | None]:
    """`graph` with the links of those `maps` that are files, and the name of each map.

    A table takes the place of a map of the same name, which is most often the table before it was edited.
    """
    if maps is None:
        return graph, None
    names: list[str] = []
    for each in maps if isinstance(maps, list | tuple) else [maps]:
        if not isinstance(each, str | os.PathLike):
            raise RoleAlignError(f"a map is a name or the path of a table, not a {type(each).__name__}")
        path, links = Path(each).expanduser(), graph.tables["links"]
        already_read = links["source"].isin([path.name])
        if each not in SOURCES and (path.is_file() or (path.suffix and not (each == path.name and already_read.any()))):
            if path.name in names:
                raise RoleAlignError("has the name of another of the maps; rename one", file=os.fspath(each))
            graph = _with_table(graph.changed(graph.provenance, links=links[~already_read]), path)
        names.append(path.name)
    return graph, names

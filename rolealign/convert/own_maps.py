"""What a user brings to a conversion: schemes of their own, and maps as tables."""

import os
from dataclasses import replace
from pathlib import Path

from rolealign.convert.settings import Settings
from rolealign.errors import RoleAlignError, unknown
from rolealign.formats import role_maps, sources
from rolealign.formats.read_options import ReadOptions
from rolealign.formats.records import Records
from rolealign.graph import findings, tables, user_schemes
from rolealign.graph.graph import Graph
from rolealign.graph.rating_sources import SPR
from rolealign.graph.schemes import BUILT_IN, Declaration
from rolealign.lexicon.maps import SOURCES
from rolealign.locations import expanded


def _with_table(graph: Graph, path: Path, options: ReadOptions) -> Graph:
    records = Records(options)
    provenance = graph.provenance
    resources = sources.read([path], records, role_maps.FORMAT, provenance.resources)
    problems = records.tables["findings"].frame()
    findings.announce_damage(findings.ordered(problems), strict=False)
    return graph.changed(
        replace(provenance, resources=tuple(dict.fromkeys(provenance.resources + resources))),
        links=tables.stack([graph.tables["links"], records.tables["links"].frame()]),
        findings=findings.ordered(tables.stack([graph.tables["findings"], problems])),
    )


def _with_tables(graph: Graph, settings: Settings) -> Graph:
    """A table takes the place of a map of the same name, which is most often the table before it was edited."""
    target = [] if settings.to in (*BUILT_IN, SPR) else [graph.scheme(settings.to)]
    options = ReadOptions(schemes=list(dict.fromkeys([*graph.own_schemes, *target])))
    names: list[str] = []
    for each in settings.chosen_maps:
        path = expanded(each)
        links = graph.tables["links"]
        already_read = links["source"].isin([path.name])
        names_a_read_map = each == path.name and already_read.any()
        if each not in SOURCES and (path.is_file() or (path.suffix and not names_a_read_map)):
            if path.name in names:
                raise RoleAlignError("has the name of another of the maps; rename one", file=os.fspath(each))
            graph = _with_table(graph.changed(graph.provenance, links=links[~already_read]), path, options)
        names.append(path.name)
    return graph


def prepared(graph: Graph, settings: Settings) -> Graph:
    """`graph` with the links of the maps that are files, and with the columns of the scheme that is converted to.

    What the training corpus declares of the two schemes holds here too, unless this corpus declares them itself.
    """
    train = settings.train
    for name, declaration in train.declarations.items() if train else ():
        fits = declaration.within in (None, *graph.columns) if name in graph.schemes else name == settings.to
        if fits and name not in graph.declarations:
            graph = user_schemes.declare(graph, declaration)
    graph = _with_tables(graph, settings)
    known = [*BUILT_IN, SPR, *graph.schemes, *graph.declarations]
    if settings.to in known:
        return graph
    taught = train.schemes if train else ()
    if settings.to not in taught and settings.to not in graph.tables["links"]:
        raise unknown("scheme", settings.to, [*known, *taught])
    return user_schemes.declare(graph, Declaration(settings.to))

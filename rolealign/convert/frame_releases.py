"""Which release of the frames a corpus's rolesets belong to, and adding the frames of another."""

import numpy as np
import pandas as pd

from rolealign.errors import unknown
from rolealign.formats import paths
from rolealign.graph import tables
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Annotation
from rolealign.graph.provenance import Resource
from rolealign.lexicon.maps import FRAMES

RELEASES = ("1", "3.1", "3.4")
#: The format of the layer that a migration adds, whose name is like `migrate(3.1)`.
MIGRATE = "migrate"
#: A corpus has a few rolesets that its own frames lack. With more than this share, the frames are of another release.
_MOST_UNKNOWN = 0.01
#: The release that the Wall Street Journal was annotated with, in each layout.
_LAYOUTS = {"propbank": "1", "semlink": "1", "semlink-1.1": "1", "propbank-unified": "3.1"}


def spelled(release: object) -> str:
    """`I` is `1`, and `3.4.0` is `3.4`."""
    name = {"I": "1", "1.0": "1", "3.4.0": "3.4"}.get(str(release), str(release))
    if name not in RELEASES:
        raise unknown("release of the frames", release, RELEASES)
    return name


def title(release: str) -> str:
    """A release as a sentence names it."""
    return "PropBank I" if release == "1" else f"PropBank {release}"


def loaded(graph: Graph) -> list[str]:
    """The releases whose frames a graph holds, the oldest first."""
    return [name for name in tables.distinct(graph.tables["rolesets"]["version"]) if name in RELEASES]


def rolesets_of(graph: Graph) -> pd.Series:
    """Each proposition's roleset, unless it is NomBank's: that belongs to no release of PropBank's frames."""
    return graph.propositions["roleset"].where(graph.propositions["inventory"].isna())


def ids(graph: Graph, release: str) -> set[str]:
    """The rolesets that a graph's frames of this release have."""
    rolesets = graph.tables["rolesets"]
    return {*tables.distinct(rolesets["roleset"][rolesets["version"] == release])}


def count_unknown(rolesets: pd.Series, known: set[str]) -> int:
    """How many of these rolesets are not `known`."""
    return int((rolesets.notna() & ~rolesets.isin(known)).sum())


def best_fitting(graph: Graph) -> list[str]:
    """The loaded releases that lack the fewest of the graph's rolesets, provided that they lack hardly any."""
    rolesets = rolesets_of(graph)
    lacking = {release: count_unknown(rolesets, ids(graph, release)) for release in loaded(graph)}
    most = min([*lacking.values(), _MOST_UNKNOWN * rolesets.count()])
    return [release for release, count in lacking.items() if count <= most]


def migrations(graph: Graph) -> list[Annotation]:
    """The layers that a migration added."""
    return [each for each in graph.annotations if each.layer.format == MIGRATE]


def of_rolesets(graph: Graph) -> str | None:
    """The release that the rolesets were migrated to, or whose frames they fit best, or that their layout is of."""
    if done := migrations(graph):
        return done[-1].layer.name.rpartition("(")[2].removesuffix(")")
    if fitting := best_fitting(graph):
        return fitting[-1]
    first = next((each.layer.format for each in graph.annotations if "roleset" in each.propositions), "")
    if first in _LAYOUTS and all(map(paths.is_wsj, tables.distinct(graph.sentences["document"]))):
        return _LAYOUTS[first]
    return None


def with_frames(graph: Graph, other: Graph, release: str) -> Graph:
    """`graph` with the frames of a release that `other` has, unless it has them itself."""
    if release in loaded(graph):
        return graph
    lexicon = {name: other.tables[name] for name in ("rolesets", "roles", "aliases", "links")}
    kept = np.flatnonzero(lexicon["rolesets"]["version"] == release)
    entry = tables.renumbering(kept, len(lexicon["rolesets"])) + len(graph.tables["rolesets"])
    new = {}
    for name, table in lexicon.items():
        rows = table[table["source"] == FRAMES + release if name == "links" else table["version"] == release]
        rows = rows.assign(entry=entry[tables.ids(rows["entry"])]) if "entry" in table.columns else rows
        new[name] = tables.stack([graph.tables[name], tables.conform(rows, name)])
    return graph.changed(graph.provenance, **new)


def resources(other: Graph, release: str) -> list[Resource]:
    """The sources of `other` from which the frames of a release were read."""
    rolesets = other.tables["rolesets"]
    files = tables.distinct(rolesets["file"][rolesets["version"] == release])
    return [
        resource
        for resource in other.provenance.resources
        if any(f"{file}/".startswith(f"{resource.name}/") for file in files)
    ]

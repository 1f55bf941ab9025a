"""What a reader of converted labels must be told: their caveats, and the releases behind them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.base.errors import unknown
from rolealign.convert.policies import Decision
from rolealign.convert.routes import Case, Route
from rolealign.formats import paths
from rolealign.formats.xml_files import GUESSED
from rolealign.graph import tables
from rolealign.graph.annotations import outdated_prefix
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Annotation
from rolealign.graph.provenance import Provenance, Resource
from rolealign.graph.schemes import FRAMENET, VERBNET
from rolealign.lexicon.maps import FRAMES, Map, Maps
from rolealign.lexicon.spellings import NUMBERED, Names, newest

# What speaks against a label that a conversion gave.


FROM_LEMMA, NO_CLASS, NO_ROLE = "from lemma", "class not in VerbNet", "role not in class"
RULED_OUT = (NO_ROLE, NO_CLASS)
NO_FRAME, NO_ELEMENT = "frame not in FrameNet", "element not in frame"


def _of_label(route: Route, names: Names, case: Case, group: str | None, n: int, label: str) -> Iterator[str]:
    """The caveats of argument `n`. With no class chosen, VerbNet must rule out the label in each that offers it."""
    if route.by_lemma(case) and not (route.through_verbnet and case.labels(VERBNET)[n]):
        yield FROM_LEMMA
    if route.target == VERBNET and names.verbnet:
        offering = (each.group for each in route.readings(case) if label in each.offers[n].labels)
        classes = [name for name in ([group] if group else offering) if name]
        lemma = labels.roleset_lemma(case.roleset or "") or case.lemma or ""
        allowed = [roles for name in classes if (roles := names.roles_in(name, lemma)) is not None]
        if classes and not any(label in roles for roles in allowed):
            yield NO_ROLE if allowed else NO_CLASS
    if route.target == FRAMENET and names.framenet and group:
        if group not in names.framenet.elements:
            yield NO_FRAME
        elif all(label != element.name for element in names.framenet.elements[group]):
            yield NO_ELEMENT


def with_caveats(route: Route, names: Names, case: Case, decision: Decision) -> Decision:
    """`decision` with the caveats of each label, joined by `|`."""
    group = case.group(route.target) or decision.group
    verdicts = list(decision.verdicts)
    for n, verdict in enumerate(verdicts):
        if verdict.label and (caveats := "|".join(_of_label(route, names, case, group, n, verdict.label))):
            verdicts[n] = verdict._replace(caveat=caveats)
    return decision._replace(verdicts=tuple(verdicts))


def count_caveats(column: pd.Series) -> Counter[str]:
    """How many labels have each caveat."""
    counts = Counter[str]()
    for joined, count in column.value_counts().items():
        counts.update(dict.fromkeys(str(joined).split("|"), count))
    return counts


# Which release of the frames a corpus's rolesets belong to, and adding the frames of another.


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


def loaded_releases(graph: Graph) -> list[str]:
    """The releases whose frames a graph holds, the oldest first."""
    return [name for name in tables.distinct(graph.tables["rolesets"]["version"]) if name in RELEASES]


def rolesets_of(graph: Graph) -> pd.Series:
    """Each proposition's roleset, unless it is NomBank's: that belongs to no release of PropBank's frames."""
    return graph.propositions["roleset"].where(graph.propositions["inventory"].isna())


def roleset_ids(graph: Graph, release: str) -> set[str]:
    """The rolesets that a graph's frames of this release have."""
    rolesets = graph.tables["rolesets"]
    return {*tables.distinct(rolesets["roleset"][rolesets["version"] == release])}


def count_unknown(rolesets: pd.Series, known: set[str]) -> int:
    """How many of these rolesets are not `known`."""
    return int((rolesets.notna() & ~rolesets.isin(known)).sum())


def best_fitting(graph: Graph) -> list[str]:
    """The loaded releases that lack the fewest of the graph's rolesets, provided that they lack hardly any."""
    rolesets = rolesets_of(graph)
    lacking = {release: count_unknown(rolesets, roleset_ids(graph, release)) for release in loaded_releases(graph)}
    most = min([*lacking.values(), _MOST_UNKNOWN * rolesets.count()])
    return [release for release, count in lacking.items() if count <= most]


def migrations(graph: Graph) -> list[Annotation]:
    """The layers that a migration added."""
    return [each for each in graph.annotations if each.layer.format == MIGRATE]


def release_of_rolesets(graph: Graph) -> str | None:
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
    if release in loaded_releases(graph):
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


def resources_of(other: Graph, release: str) -> list[Resource]:
    """The sources of `other` from which the frames of a release were read."""
    rolesets = other.tables["rolesets"]
    files = tables.distinct(rolesets["file"][rolesets["version"] == release])
    return [
        resource
        for resource in other.provenance.resources
        if any(f"{file}/".startswith(f"{resource.name}/") for file in files)
    ]


# What a reader of converted labels must be told about the versions behind them, and about their caveats.


#: The frames whose roleset ids a map uses, if it is not itself a release of them.
_WRITTEN_FOR = {"semlink-xml": "1", "semlink-2": "3.1"}


def recorded(provenance: Provenance, target: str, notices: Iterable[str]) -> Provenance:
    """`provenance` with `notices` in place of those of an earlier conversion to `target`."""
    prefix = heading(target)
    kept = (notice for notice in provenance.notices if not notice.startswith(prefix))
    return replace(provenance, notices=(*kept, *(prefix + notice for notice in notices)))


def without_outdated(provenance: Provenance, column: str) -> Provenance:
    """`provenance` without the notice that the labels in `column` are outdated, for when they are inferred anew."""
    current = (notice for notice in provenance.notices if not notice.startswith(outdated_prefix(column)))
    return replace(provenance, notices=tuple(current))


def _listed(used: Counter[Map]) -> str:
    return ", ".join(
        f"{count:,} from {source}{f' (VerbNet {version})' if version else ''}"
        for (source, version), count in used.most_common()
    )


def _written_for(source: str, maps: Maps) -> str | None:
    """The release of the frames whose rolesets a map names. NomBank's are of none."""
    of_frames = source.startswith(FRAMES) and source not in (*maps.user_maps, FRAMES + labels.NOMBANK)
    return source.removeprefix(FRAMES) if of_frames else _WRITTEN_FOR.get(source)


def _release(graph: Graph) -> str | None:
    return release_of_rolesets(graph) or newest(graph.tables["rolesets"])


def _releases(graph: Graph, train: Graph | None, maps: Maps, used: Counter[Map]) -> Iterator[str]:
    """One sentence for each map, and for a training corpus, whose rolesets are of another release than these."""
    release, counts = _release(graph), Counter[str]()
    for map_, count in used.items():
        counts[map_.source] += count
    for source, count in counts.items():
        if (intended := _written_for(source, maps)) and release and intended != release:
            moving = f", or first call migrate({intended!r}) (--to-frames {intended})"
            yield (
                f"{source} was written for the rolesets of {title(intended)}, and this corpus has those of"
                f" {title(release)}. A roleset may have changed in between (labels from that map: {count:,})."
                f" Choose other `maps`{moving if {release, intended} <= {*RELEASES} else ''}."
            )
        elif intended in loaded_releases(graph) and not release_of_rolesets(graph):
            known = roleset_ids(graph, intended)
            lacking = count_unknown(rolesets_of(graph), known)
            yield (
                f"{source} was written for the rolesets of {title(intended)}, whose frames lack those of {lacking:,}"
                " of this corpus's predicates. If it is of another release, first call `migrate` (--to-frames)."
            )
    if release and (train_release := train and _release(train)) and release != train_release:
        yield (
            f"the training corpus has the rolesets of {title(train_release)}, and this one those of {title(release)}."
            " A roleset may have changed in between."
        )


def _mixtures(graph: Graph, train: Graph | None, maps: Maps, used: Counter[Map]) -> Iterator[str]:
    """One sentence for each mixture of versions."""
    verbnet = maps.names.verbnet
    stated = Counter({map_: count for map_, count in used.items() if map_.verbnet})
    if len({map_.verbnet for map_ in stated} | ({verbnet} if verbnet else set())) > 1:
        loaded = f"; the loaded VerbNet is {verbnet}" if verbnet else ""
        yield (
            f"VerbNet versions are mixed. Labels: {_listed(stated)}{loaded}. Names were reconciled, but a"
            " class may have other roles in another version."
        )
    yield from _releases(graph, train, maps, used)


def _guessed(graph: Graph) -> Iterator[str]:
    """The versions that are known only from what their files look like."""
    for table, name in (("classes", "VerbNet {}".format), ("rolesets", title)):
        entries = graph.tables[table]
        versions = tables.distinct(entries["version"][entries["version_source"].isin([GUESSED])])
        yield from (name(version) for version in versions if version != labels.NOMBANK)


def of_labels(graph: Graph, train: Graph | None, maps: Maps, used: Counter[Map], marked: pd.Series) -> Iterator[str]:
    """The notices of a conversion. `used` counts the labels that each map gave, and `marked` has their caveats."""
    counts = count_caveats(marked)
    conflicts = [*_mixtures(graph, train, maps, used)]
    if ruled_out := [f"{name!r} ({counts[name]:,})" for name in RULED_OUT if counts[name]]:
        conflicts.append(
            f"labels that VerbNet {maps.names.verbnet} rules out have the caveat {' or '.join(ruled_out)}."
        )
    yield from conflicts
    if conflicts and (guessed := dict.fromkeys(name for each in (graph, train) if each for name in _guessed(each))):
        yield (
            f"the files of a lexicon do not state its version, so these are guesses: {', '.join(guessed)}. To state a"
            " version, read the files with version= (--lexicon-version)."
        )
    if used and (old := sorted(maps.names.annotated_roles & NUMBERED.keys())):
        yield f"annotations keep VerbNet 2.1's names ({', '.join(old)}); inferred roles have those of 3.x."
    if used and (count := int(maps.misspelt.sum())):
        yield f"links to a name that is no VerbNet role were not used ({count:,}); the audit lists them."
    if count := counts[FROM_LEMMA]:
        yield (
            f"labels that were inferred from a lemma without a roleset have the caveat {FROM_LEMMA!r}"
            f" ({count:,}). To do without them, give from_lemma=False (--no-from-lemma)."
        )


def heading(scheme: str) -> str:
    """How every notice about a conversion to this scheme begins."""
    return f"Conversion to {scheme}: "

"""What a reader of converted labels must be told about the versions behind them, and about their caveats."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

import pandas as pd

from rolealign import labels
from rolealign.convert import caveats, frame_releases
from rolealign.convert.frame_releases import RELEASES, title
from rolealign.formats.lexicon_versions import GUESSED
from rolealign.graph import tables
from rolealign.graph.annotations import outdated_prefix
from rolealign.graph.graph import Graph
from rolealign.graph.provenance import Provenance
from rolealign.lexicon.maps import FRAMES, Map, Maps
from rolealign.lexicon.spellings import NUMBERED, newest

#: The frames whose roleset ids a map uses, if it is not itself a release of them.
_WRITTEN_FOR = {"semlink-xml": "1", "semlink-2": "3.1"}


def recorded(provenance: Provenance, target: str, notices: Iterable[str]) -> Provenance:
    """`provenance` with `notices` in place of those of an earlier conversion to `target`."""
    prefix = f"Conversion to {target}: "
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
    return frame_releases.of_rolesets(graph) or newest(graph.tables["rolesets"])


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
        elif intended in frame_releases.loaded(graph) and not frame_releases.of_rolesets(graph):
            known = frame_releases.ids(graph, intended)
            lacking = frame_releases.count_unknown(frame_releases.rolesets_of(graph), known)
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
    counts, conflicts = caveats.counted(marked), [*_mixtures(graph, train, maps, used)]
    if found := [f"{name!r} ({counts[name]:,})" for name in caveats.RULED_OUT if counts[name]]:
        conflicts.append(f"labels that VerbNet {maps.names.verbnet} rules out have the caveat {' or '.join(found)}.")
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
    if count := counts[caveats.FROM_LEMMA]:
        yield (
            f"labels that were inferred from a lemma without a roleset have the caveat {caveats.FROM_LEMMA!r}"
            f" ({count:,}). To do without them, give from_lemma=False (--no-from-lemma)."
        )

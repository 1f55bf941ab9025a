"""The audit: where the maps, the frames, VerbNet and the annotations contradict each other."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import pandas as pd

from rolealign.convert import notices
from rolealign.convert.contradictions import ANNOTATED, Checks, Claim, Problems
from rolealign.convert.maps import Maps
from rolealign.convert.names import Names, annotated
from rolealign.errors import RoleAlignError
from rolealign.graph import schema, tables
from rolealign.graph.graph import Graph
from rolealign.graph.provenance import Provenance

#: Each check, with what must have been read for it.
CHECKS = {
    "missing-class": ("VerbNet", "a map or VerbNet annotations"),
    "missing-role": ("VerbNet", "a map or VerbNet annotations"),
    "missing-member": ("VerbNet", "a map or VerbNet annotations"),
    "unknown-role": ("a map or VerbNet annotations",),
    "missing-roleset": ("the frames", "another map or PropBank annotations"),
    "missing-argument": ("the frames", "another map or PropBank annotations"),
    "classes-disagree": ("two maps",),
    "roles-disagree": ("two maps",),
    "class-not-allowed": ("a map", "VerbNet annotations"),
    "role-not-allowed": ("a map", "VerbNet annotations"),
    "annotation-unmapped": ("a map", "VerbNet annotations"),
}
_COLUMNS = ("code", "file", "line", "message", *Claim._fields[:-2])


@dataclass(frozen=True, eq=False)
class Audit:
    """`counts` has each check that ran, `rows` what they found, and `skipped` what the other checks lack."""

    counts: Mapping[str, int]
    rows: pd.DataFrame = field(repr=False)
    skipped: Mapping[str, str]
    provenance: Provenance = field(repr=False)


def _claims(table: pd.DataFrame) -> Iterator[Claim]:
    return map(Claim._make, zip(*(tables.values(table[name]) for name in Claim._fields), strict=True))


def _in_maps(checks: Checks, maps: Maps) -> Problems:
    """A fault of a whole entry is reported once, at its first line."""
    links = list(_claims(maps.links))
    seen = set()
    for link in links:
        for code, claim, message in checks.each(link):
            if (
                key := (code, claim.file, claim.roleset or claim.lemma, claim.propbank, claim.verbnet_class, message)
            ) not in seen:
                seen.add(key)
                yield code, claim, message
    yield from checks.between_maps(links)


def _in_annotations(checks: Checks, graph: Graph) -> Problems:
    """A fault of a whole proposition is reported once for it."""
    rows = graph.frame(["roleset", "lemma", "file", "line"]).assign(
        source=ANNOTATED,
        version=None,
        verbnet_class=annotated(graph.propositions, "verbnet_class").array.take(graph.proposition_of),
        **{scheme: annotated(graph.arguments, scheme) for scheme in ("propbank", "verbnet")},
    )
    seen = set()
    kind_of, first = tables.groups(rows, Claim._fields[:-2])
    faults = [checks.each(claim) for claim in _claims(rows.iloc[first])]
    places = zip(graph.proposition_of.tolist(), tables.values(rows["file"]), tables.values(rows["line"]), strict=True)
    for kind, (proposition, file, line) in zip(kind_of.tolist(), places, strict=True):
        for code, claim, message in faults[kind]:
            if (proposition, message) not in seen:
                seen.add((proposition, message))
                yield code, claim._replace(file=file, line=line), message


def _available(graph: Graph, maps: Maps) -> dict[str, bool]:
    of_rolesets = set(maps.links.dropna(subset=["roleset", "verbnet_class"])["source"].unique())
    roles = any(
        annotated(*place).notna().any()
        for place in ((graph.arguments, "verbnet"), (graph.propositions, "verbnet_class"))
    )
    return {
        "VerbNet": maps.names.verbnet is not None,
        "the frames": len(graph.tables["rolesets"]) > 0,
        "a map": bool(maps.verbnet),
        "two maps": len(of_rolesets) > 1,
        "VerbNet annotations": roles,
        "a map or VerbNet annotations": roles or maps.links["verbnet_class"].notna().any(),
        "another map or PropBank annotations": graph.propositions["roleset"].notna().any()
        or any(not source.startswith("frames") for source in of_rolesets),
    }


def audit(graph: Graph) -> Audit:
    maps = Maps(graph, Names(graph))
    available = _available(graph, maps)
    lacking = {code: [need for need in needs if not available[need]] for code, needs in CHECKS.items()}
    if all(lacking.values()):
        raise RoleAlignError("there is nothing to compare; read two of: a map, VerbNet, the frames, annotations")
    checks, provenance = Checks(graph, maps), graph.provenance.then("audit")
    for scheme in schema.SCHEMES:  # inferred labels are not audited
        provenance = notices.telling(provenance, scheme, ())
    found = [*_in_maps(checks, maps), *_in_annotations(checks, graph)]
    found.sort(key=lambda problem: list(CHECKS).index(problem[0]))
    rows = pd.DataFrame(
        [(code, claim.file, claim.line, message, *claim[:-2]) for code, claim, message in found],
        columns=_COLUMNS,
        dtype=object,
    ).astype({**dict.fromkeys(_COLUMNS, schema.TEXT), "line": "Int64"})
    counts = rows["code"].value_counts()
    return Audit(
        {code: int(counts.get(code, 0)) for code, needs in lacking.items() if not needs},
        rows,
        {code: f"needs {' and '.join(needs)}" for code, needs in lacking.items() if needs},
        provenance,
    )

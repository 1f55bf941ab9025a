"""The audit: where the maps, the frames, VerbNet and the annotations contradict each other."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

import pandas as pd

from rolealign.audit import usage
from rolealign.audit.contradictions import ANNOTATED, Checks, Claim, Problems
from rolealign.convert import notices
from rolealign.errors import RoleAlignError
from rolealign.graph import ratings, schema, tables
from rolealign.graph.graph import Graph, annotated
from rolealign.graph.provenance import Provenance
from rolealign.graph.schemes import BUILT_IN
from rolealign.graph.statements import Statements
from rolealign.lexicon.maps import Maps
from rolealign.lexicon.spellings import Names, records, with_lexicon_names
from rolealign.methods.result import Result

#: Each check, with what must have been read for it.
CHECKS = {
    "missing-class": ("VerbNet", "a map or VerbNet annotations"),
    "missing-role": ("VerbNet", "a map or VerbNet annotations"),
    "missing-member": ("VerbNet", "a map or VerbNet annotations"),
    "unknown-role": ("a map or VerbNet annotations",),
    "missing-roleset": ("the frames", "another map or PropBank annotations"),
    "missing-argument": ("the frames", "another map or PropBank annotations"),
    "stray-link": ("the frames",),
    "classes-disagree": ("two maps",),
    "roles-disagree": ("two maps",),
    "class-not-allowed": ("a map", "VerbNet annotations"),
    "role-not-allowed": ("a map", "VerbNet annotations"),
    "annotation-unmapped": ("a map", "VerbNet annotations"),
    "pattern-not-listed": ("VerbNet's frames", "VerbNet annotations", "grammatical functions"),
    "restriction-not-met": ("VerbNet", "VerbNet annotations", "proto-role ratings"),
}
#: For each check of annotations, the columns whose value it contradicts; the first that is filled gives file and line.
_CONTRADICTED = {
    **dict.fromkeys(("missing-class", "missing-member", "class-not-allowed", "pattern-not-listed"), ("verbnet_class",)),
    **dict.fromkeys(("missing-role", "unknown-role", "role-not-allowed", "restriction-not-met"), ("verbnet",)),
    "missing-roleset": ("roleset",),
    "missing-argument": ("propbank",),
    "annotation-unmapped": ("verbnet_class", "verbnet"),
}
#: The fields of a claim before its file and line.
_STATED = Claim._fields[:-2]
_COLUMNS = ("code", "file", "line", "message", *_STATED)


@dataclass(frozen=True, eq=False)
class Audit(Result):
    """Where resources contradict each other. `Corpus.audit` makes one.

    Attributes:
        counts: For each check that ran, how many rows it gave.
        rows: Each contradiction: its `code`, `file`, `line` and `message`, and what the failing record states.
        skipped: For each check that could not run, what it needs.
        provenance: How the corpus was made.

    Examples:
        >>> Corpus.load("sample").audit().counts["missing-class"]
        0
    """

    _page_maker = "rolealign.report.short_pages:audit"

    counts: Mapping[str, int]
    rows: pd.DataFrame = field(repr=False)
    skipped: Mapping[str, str]
    provenance: Provenance = field(repr=False)


def _claims(table: pd.DataFrame) -> Iterator[Claim]:
    return map(Claim._make, records(table, *Claim._fields))


def _in_maps(checks: Checks, maps: Maps) -> Problems:
    """A fault of a whole entry is reported once, at its first line."""
    links, strays = list(_claims(maps.links)), maps.links["stray"].fillna(False).tolist()
    seen = set()
    for link, stray in zip(links, strays, strict=True):
        for code, claim, message in [*checks.against_all(link), *([checks.stray(link)] if stray else [])]:
            key = (code, claim.file, claim.roleset or claim.lemma, claim.propbank, claim.verbnet_class, message)
            if key not in seen:
                seen.add(key)
                yield code, claim, message
    yield from checks.between_maps(link for link, stray in zip(links, strays, strict=True) if not stray)


def _origins(graph: Graph) -> dict[str, tuple[list[str | None], list[int | None]]]:
    """For each column that a check can contradict, the file and the line of each argument's value."""
    found = {}
    for table, columns in (("propositions", ("roleset", "verbnet_class")), ("arguments", ("propbank", "verbnet"))):
        statements = Statements(graph, table)
        for column in columns:
            origins = statements.origins(column)
            origins = origins.iloc[graph.proposition_of] if table == "propositions" else origins
            found[column] = tables.values(origins["file"]), tables.values(origins["line"])
    return found


def _annotations(graph: Graph) -> pd.DataFrame:
    """What is annotated of each argument, in the fields of a claim."""
    propositions = with_lexicon_names(graph.propositions)
    return graph.frame(["file", "line"]).assign(
        **{name: propositions[name].array.take(graph.proposition_of) for name in ("roleset", "lemma")},
        source=ANNOTATED,
        version=None,
        verbnet_class=annotated(graph.propositions, "verbnet_class").array.take(graph.proposition_of),
        **{scheme: annotated(graph.arguments, scheme) for scheme in ("propbank", "verbnet")},
    )


def _in_annotations(checks: Checks, graph: Graph, wanted: Collection[str]) -> Problems:
    """A fault of a whole proposition is reported once for it."""
    rows, seen = _annotations(graph), set()
    kind_of, first = tables.groups(rows, _STATED)
    faults = [checks.against_all(claim) for claim in _claims(rows.iloc[first])]
    origins = _origins(graph)

    def placed(code: str, claim: Claim, row: int) -> Claim:
        places = ((files[row], lines[row]) for files, lines in map(origins.__getitem__, _CONTRADICTED[code]))
        file, line = next((place for place in places if place[0]), (claim.file, claim.line))
        return claim._replace(file=file, line=line)

    for row, (kind, proposition) in enumerate(zip(kind_of.tolist(), graph.proposition_of.tolist(), strict=True)):
        for code, claim, message in faults[kind]:
            if (proposition, message) not in seen:
                seen.add((proposition, message))
                yield code, placed(code, claim, row), message
    found = [*usage.contradictions(graph, checks.names, wanted)]
    for (code, row, message), claim in zip(found, _claims(rows.iloc[[row for _, row, _ in found]]), strict=True):
        whole = code == "pattern-not-listed"
        yield code, placed(code, claim.without_role() if whole else claim, row), message


def _available(graph: Graph, maps: Maps) -> dict[str, bool]:
    of_rolesets = set(maps.links.dropna(subset=["roleset", "verbnet_class"])["source"].unique())
    roles = any(
        annotated(*place).notna().any()
        for place in ((graph.arguments, "verbnet"), (graph.propositions, "verbnet_class"))
    )
    return {
        "VerbNet": maps.names.verbnet is not None,
        "VerbNet's frames": len(graph.tables["frames"]) > 0,
        "grammatical functions": bool(graph.arguments["function"].notna().any()),
        "proto-role ratings": any(
            annotated(graph.arguments, name).notna().any() for name in ratings.rating_columns(graph.arguments)
        ),
        "the frames": len(graph.tables["rolesets"]) > 0,
        "a map": bool(maps.verbnet),
        "two maps": len(of_rolesets) > 1,
        "VerbNet annotations": roles,
        "a map or VerbNet annotations": roles or bool(maps.links["verbnet_class"].notna().any()),
        "another map or PropBank annotations": bool(graph.propositions["roleset"].notna().any())
        or any(not source.startswith("frames") for source in of_rolesets),
    }


def audit(graph: Graph) -> Audit:
    maps = Maps(graph, Names(graph))
    available = _available(graph, maps)
    lacking = {code: [need for need in needs if not available[need]] for code, needs in CHECKS.items()}
    if all(needs for code, needs in lacking.items() if code != "stray-link") and not maps.links["stray"].any():
        raise RoleAlignError("there is nothing to compare; read two of: a map, VerbNet, the frames, annotations")
    checks, provenance = Checks(graph, maps), graph.provenance.then("audit")
    for scheme in BUILT_IN:  # inferred labels are not audited
        provenance = notices.recorded(provenance, scheme, ())
    wanted = [code for code, needs in lacking.items() if not needs]
    found = [*_in_maps(checks, maps), *_in_annotations(checks, graph, wanted)]
    found.sort(key=lambda problem: list(CHECKS).index(problem[0]))
    rows = pd.DataFrame(
        [(code, claim.file, claim.line, message, *claim[: len(_STATED)]) for code, claim, message in found],
        columns=_COLUMNS,
        dtype=object,
    ).astype({**dict.fromkeys(_COLUMNS, schema.TEXT), "line": "Int64"})
    counts = rows["code"].value_counts()
    return Audit(
        {code: int(counts.get(code, 0)) for code in wanted},
        rows,
        {code: f"needs {' and '.join(needs)}" for code, needs in lacking.items() if needs},
        provenance,
    )

"""The page of a frame of FrameNet, and the lexical units on the page of a verb."""

from collections.abc import Iterator, Sequence

import pandas as pd

from rolealign.base.wording import counted
from rolealign.graph import tables
from rolealign.graph.graph import Graph
from rolealign.graph.tables import Row
from rolealign.lexicon import FrameProfile
from rolealign.report.attestation import of_proposition, table
from rolealign.report.blocks import Block, Card, Line, Note, Panel, Section
from rolealign.report.page import Page

_MOST_VALENCES, _MOST_OPEN, _MOST_LABELS = 4, 2, 4
#: For each relation, what a frame is to its parents and to its children.
_RELATIONS = {
    "Inheritance": ("Inherits from", "Is inherited by"),
    "Using": ("Uses", "Is used by"),
    "Perspective_on": ("Is a perspective on", "Has the perspectives"),
    "Subframe": ("Is a subframe of", "Has the subframes"),
    "Precedes": ("Follows", "Precedes"),
    "Causative_of": ("Has the causatives", "Is the causative of"),
    "Inchoative_of": ("Has the inchoatives", "Is the inchoative of"),
    "See_also": ("See also", "See also"),
}
_HOW_TO_READ = (
    "A valence lists the core elements of a use, each with its phrase type and its grammatical function. Ext is the"
    " subject, also in a passive, Obj the object, and Dep any other dependent. CNI, DNI and INI mark an element that is"
    " left unsaid because of the construction, because it is known, or because it is indefinite."
)


def _valence_cards(graph: Graph, valences: Sequence[Row]) -> Iterator[Card]:
    for row in valences[:_MOST_VALENCES]:
        drawn = of_proposition(graph, row["example"], "framenet")
        examples = [drawn] if drawn.stretches else []
        yield Card(row["pattern"], counted(row["propositions"], "use"), share=row["share"], examples=examples)
    if rest := valences[_MOST_VALENCES:]:
        uses = counted(sum(row["propositions"] for row in rest), "use")
        yield Card(counted(len(rest), "rarer valence"), f"{uses}, listed in the table of valences")


def lexical_units(graph: Graph, units: pd.DataFrame, valences: pd.DataFrame) -> Section:
    """A panel for each lexical unit that the corpus uses, and a table of them all."""
    by_unit = tables.by_key(tables.rows(valences), lambda row: (row["lexical_unit"], row["framenet_frame"]))
    used = units[units["propositions"] > 0]
    blocks: list[Block] = []
    for place, row in enumerate(tables.rows(used)):
        cards = [*_valence_cards(graph, by_unit[row["lexical_unit"], row["framenet_frame"]])]
        lines = [Line("Definition", row["definition"])] if "definition" in row else []
        title = f"{row['lexical_unit']} in {row['framenet_frame']}"
        remark = counted(row["propositions"], "use")
        blocks.append(Panel(title, remark, {"Valences": cards}, lines, folded=place >= _MOST_OPEN))
    blocks.append(table("lexical-units", "The lexical units and their uses.", units, folded=len(used) == len(units)))
    if len(valences):
        blocks += [table("valences", "Every valence.", valences, folded=True), Note(_HOW_TO_READ)]
    finding = f"FrameNet has {counted(len(units), 'lexical unit')} for it, of which the corpus uses {len(used):,}."
    return Section("lexical-units", "Lexical units", [finding], blocks)


def _element_card(row: Row, labels: Sequence[Row]) -> Card:
    uses = counted(row["arguments"], "use") + (f", {row['null']:,} of them unsaid" if row["null"] else "")
    remark = " · ".join(filter(None, [row.get("semantic_types", "").replace("|", ", "), uses]))
    lines = [Line("", row["definition"])] if "definition" in row else []
    for each in labels[:_MOST_LABELS]:
        lines.append(Line(each["propbank"], f"of {each['roleset']}", f"{each['arguments']:,} annotated"))
    return Card(row["framenet"], remark, lines)


def _elements(profile: FrameProfile) -> Section:
    labels = tables.by_key(tables.rows(profile.labels), lambda row: row["framenet"])
    by_type = tables.by_key(tables.rows(profile.elements), lambda row: row["core_type"])
    blocks: list[Block] = []
    for core_type, rows in by_type.items():
        cards = [_element_card(row, labels[row["framenet"]]) for row in rows]
        names = ", ".join(row["framenet"] for row in rows)
        blocks.append(Panel(core_type, names, {"Elements": cards}, folded=not core_type.startswith("Core")))
    blocks.append(table("elements", "The elements and their uses.", profile.elements, folded=True))
    if len(profile.labels):
        blocks.append(table("labels", "The PropBank labels that each element was given.", profile.labels, folded=True))
    return Section("elements", "Definition and elements", [profile.definition] if profile.definition else [], blocks)


def _relations(profile: FrameProfile) -> Section:
    if profile.relations.empty:
        return Section("relations", "Related frames", missing="None is known. The relations are in frRelation.xml.")
    related: dict[str, list[str]] = {}
    for row in tables.rows(profile.relations):
        kind = row.get("relation", "Related")
        upward, downward = _RELATIONS.get(kind, (f"{kind}, from", f"{kind}, to"))
        term, other = (upward, row["parent"]) if row["child"] == profile.name else (downward, row["child"])
        related.setdefault(term, []).append(other)
    frame = pd.DataFrame({"frames": [", ".join(names) for names in related.values()]}, pd.Index([*related], name="It"))
    return Section("relations", "Related frames", blocks=[table("relations", "Its relations to other frames.", frame)])


def _links(profile: FrameProfile) -> Section:
    if profile.links.empty:
        return Section("links", "Links", missing="No map that was read links a roleset or a VerbNet class to it.")
    rolesets, classes = (profile.links[name].nunique() for name in ("roleset", "verbnet_class"))
    finding = f"The maps link {counted(rolesets, 'roleset')} and {counted(classes, 'VerbNet class')} to it."
    caption = "Every link, with the file and the line that assert it."
    return Section("links", "Links", [finding], [table("links", caption, profile.links, folded=True)])


def page(profile: FrameProfile) -> Page:
    units = lexical_units(profile._graph, profile.lexical_units, profile.valences)
    sections = [_elements(profile), units, _relations(profile), _links(profile)]
    uses = f"{counted(profile.propositions, 'use')} in {profile.provenance.dataset or 'the corpus'}"
    subtitle = f"A frame of FrameNet with {counted(len(profile.elements), 'element')}, and {uses}"
    return Page(profile.name, sections, profile.provenance, subtitle=subtitle)

"""The page of one verb, roleset or class."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.base.wording import counted
from rolealign.graph import tables
from rolealign.graph.tables import Row
from rolealign.lexicon import Frame, Profile, Roleset, VerbClass
from rolealign.lexicon.maps import FRAMES
from rolealign.report import attestation, charts
from rolealign.report.attestation import HOW_USES_FIT, fit_finding, population_of, restriction_table, table
from rolealign.report.blocks import Block, Card, Drawn, Figure, Line, Note, Panel, Section
from rolealign.report.frames import lexical_units
from rolealign.report.page import Page

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

# What the panels of rolesets and of classes have in common.


_MOST_OPEN = 2


def dotted(*parts: str | None) -> str:
    """The parts that are not empty, with a dot between each two."""
    return " · ".join(filter(None, parts))


def starts_folded(place: int, uses: int) -> bool:
    """The first panel is always open, and the second if the corpus uses its entry."""
    return place >= _MOST_OPEN or (place > 0 and not uses)


# A VerbNet class with its frames, sorted by whether the corpus attests them, and the patterns that it lacks.


_MOST_LACKING, _MOST_MEMBERS = 5, 25


def _frame_card(profile: Profile, frame: Frame, entry: VerbClass, counts: pd.DataFrame) -> tuple[int, Card]:
    """The number of clear uses, and the card."""
    rows = counts[(counts["stated_in"] == frame.verbnet_class) & (counts["number"] == frame.number)]
    compared, fitting, clear = (int(rows[name].sum()) for name in ("propositions", "fitting", "clear"))
    remarks = [frame.primary or "", f"from {frame.verbnet_class}" if frame.verbnet_class != entry.id else ""]
    if compared:
        remarks.append(f"{fitting:,} of {counted(compared, 'use')} fit" + (f", {clear:,} clearly" if fitting else ""))
    if incomplete := int(rows["incomplete"].sum()):
        remarks.append(f"{incomplete:,} with an unlabelled argument may fit")
    lines = [Line("e.g.", text) for text in frame.examples[:1]]
    folded = {"Semantics": [*map(str, frame.semantics)], "More examples": frame.examples[1:]}
    example = next(iter(rows.loc[rows["clear"] > 0, "example"]), None)
    drawn = attestation.with_verbnet_roles(profile._index.graph, example)
    share = clear / compared if clear else None
    return clear, Card(str(frame), dotted(*remarks), lines, share, drawn, folded)


def _lacking_cards(profile: Profile, rows: Sequence[Row]) -> Iterator[Card]:
    for row in rows[:_MOST_LACKING]:
        drawn = attestation.with_verbnet_roles(profile._index.graph, row["example"])
        verbs = ", ".join(row.get("lemmas", "").split(", ")[:4]) if profile.kind == "class" else ""
        remark = dotted(counted(row["propositions"], "use"), row.get("voice"), verbs)
        yield Card(row["pattern"], remark, share=row["share"], examples=drawn)
    if rest := rows[_MOST_LACKING:]:
        uses = counted(sum(row["propositions"] for row in rest), "use")
        yield Card(counted(len(rest), "rarer pattern"), f"{uses}, listed in the table of lacking patterns")


def _facts(profile: Profile, entry: VerbClass) -> Iterator[Line]:
    roles = (f"{role} [{restriction}]" if restriction else role for role, restriction in entry.restrictions.items())
    yield Line("Roles", ", ".join(roles) or ", ".join(entry.roles))
    shown = entry.members if profile.kind == "class" else entry.members[:_MOST_MEMBERS]
    more = f" and {len(entry.members) - len(shown):,} more" if len(shown) < len(entry.members) else ""
    yield Line("Members", ", ".join(shown) + more or "none of its own")
    for verb in entry.verbs if profile.kind != "class" else ():
        if verb.lemma in set(profile.verbs["lemma"]) and (verb.wordnet or verb.features):
            senses = f"WordNet {', '.join(verb.wordnet)}" if verb.wordnet else ""
            yield Line(verb.lemma, dotted(", ".join(verb.features), senses))


def _class_panels(profile: Profile) -> Iterator[Panel]:
    """On the page of a class, each subclass shows only the frames that it adds."""
    attestation = profile.attestation
    entries = profile._index.lexicon.classes
    for place, row in enumerate(tables.rows(profile.classes.dropna(subset="name"))):
        entry = entries[row["verbnet_class"]]
        if profile.kind == "class":
            counts = attestation.frames
        else:
            counts = attestation.verb_frames[attestation.verb_frames["verbnet_class"] == entry.id]
        is_subclass = profile.kind == "class" and place > 0
        frames = [frame for frame in entry.frames if not is_subclass or frame.verbnet_class == entry.id]
        cards = sorted((_frame_card(profile, frame, entry, counts) for frame in frames), key=lambda pair: -pair[0])
        lacking = [*tables.rows(attestation.lacking[attestation.lacking["verbnet_class"] == entry.id])]
        added = " that it adds" if is_subclass else ""
        columns = {f"Frames{added}": [card for _, card in cards]}
        if len(counts):
            columns = {
                f"Attested frames{added}": [card for clear, card in cards if clear],
                f"Other frames{added}": [card for clear, card in cards if not clear],
                "Patterns that VerbNet lacks": [*_lacking_cards(profile, lacking)],
            }
        listing = profile.verbs.loc[(profile.verbs["verbnet_class"] == entry.id) & profile.verbs["listed"], "lemma"]
        members = counted(len(listing), "member") if profile.kind == "class" else ", ".join(listing)
        remark = dotted(members, counted(row["propositions"], "use"))
        folded = starts_folded(place, row["propositions"])
        yield Panel(entry.name, remark, columns, [*_facts(profile, entry)], folded=folded)


# A roleset beside the classes and the FrameNet frames that it is linked to, with who asserts each link.


_MOST_PATTERNS, _MOST_FRAME_EXAMPLES = 5, 2
_VOICES = {"passive": " (passive)", None: " (voice unknown)"}


def _annotated(rows: Sequence[Row]) -> int:
    return sum(row.get("count", 0) for row in rows if row["source"] == "annotated")


def _sources(rows: Sequence[Row]) -> str:
    """The maps that assert a link, and how many annotations have it."""
    sources = [*dict.fromkeys(row["source"] for row in rows if row["source"] != "annotated")]
    return ", ".join([*(sources or ["no map"]), *([f"{_annotated(rows):,} annotated"] if _annotated(rows) else [])])


def _role_lines(rows: Sequence[Row], spelling: Callable[[str], str]) -> Iterator[Line]:
    pairs = tables.by_key(
        [row for row in rows if "label" in row], lambda row: (row["propbank"], spelling(row["label"]))
    )
    for links in sorted(pairs.values(), key=lambda links: (links[0]["propbank"], -_annotated(links))):
        yield Line(links[0]["propbank"], f"→ {spelling(links[0]['label'])}", _sources(links))


def _cards(
    rows: Sequence[Row], title: Callable[[str], str], spelling: Callable[[str], str], unnamed: str
) -> list[Card]:
    """One card for each class or frame, the most used first."""
    groups = tables.by_key(rows, lambda row: title(row["within"]) if "within" in row else unnamed)
    of_roleset = {name: [row for row in links if "propbank" not in row] for name, links in groups.items()}
    return [
        Card(str(name), _sources(of_roleset[name] or groups[name]), [*_role_lines(groups[name], spelling)])
        for name in sorted(groups, key=lambda name: -_annotated(of_roleset[name]))
    ]


def _roleset_card(entry: Roleset | None, name: str) -> Card:
    if entry is None:
        return Card(name, "The frame files that were read do not describe it.")
    aliases = f"; also {', '.join(entry.aliases)}" if entry.aliases else ""
    lines = [Line(role.label, dotted(role.description, role.tag)) for role in entry.roles]
    folded = {"Examples": [example.text for example in entry.examples if example.text], "Notes": entry.notes}
    return Card(entry.id, f"{FRAMES}{entry.version}{aliases}", lines, folded=folded)


def _examples(profile: Profile, patterns: Sequence[Row], entry: Roleset | None) -> list[Drawn]:
    """The most frequent patterns, and the frame file's examples if the corpus has the words of none."""
    patterns = [row for row in patterns if re.search(r":[^?]", row["pattern"])]  # some function is known
    drawn = [
        attestation.of_proposition(
            profile._index.graph,
            row["example"],
            "propbank",
            f"{row['propositions']:,} × {row['pattern']}{_VOICES.get(row.get('voice'), '')}",
        )
        for row in patterns[:_MOST_PATTERNS]
    ]
    if entry and not any(example.stretches for example in drawn):
        drawn += map(attestation.of_example, entry.examples[:_MOST_FRAME_EXAMPLES])
    return drawn


def _roleset_panels(profile: Profile) -> Iterator[Panel]:
    index = profile._index
    links, patterns = (
        tables.by_key([*tables.rows(table)], lambda row: row.get("roleset"))
        for table in (profile.links, profile.patterns)
    )
    for place, row in enumerate(tables.rows(profile.rolesets)):
        name = row["roleset"]
        entry = index.lexicon.rolesets.get(row["roleset"])

        def class_title(number: str, lemma: str = labels.roleset_lemma(name)) -> str:
            current = index.current(number, lemma) or number
            if current in index.names.class_roles:
                return index.lexicon.classes[current].name
            return f"{number} (not in VerbNet {index.names.verbnet})" if index.names.verbnet else number

        by_scheme = tables.by_key(links.get(name, []), lambda link: link["scheme"])
        columns = {
            "PropBank": [_roleset_card(entry, name)],
            "VerbNet": _cards(by_scheme.get("verbnet", []), class_title, index.names.role, "No class named"),
            "FrameNet": _cards(by_scheme.get("framenet", []), str, index.names.element, "No frame named"),
        }
        if "verbatlas" in by_scheme:
            columns["VerbAtlas"] = _cards(by_scheme["verbatlas"], str, str, "No frame named")
        remark = dotted(row.get("name"), counted(row["propositions"], "use"))
        examples = _examples(profile, patterns.get(name, []), entry)
        yield Panel(name, remark, columns, examples=examples, folded=starts_folded(place, row["propositions"]))


# The page of one verb, roleset or class.


_CHARTED_ROLES, _FEWEST_RATED = 4, 3
_MOST_FILLED_ROLES = 12
_MOST_FILLERS = 8


def _rolesets(profile: Profile) -> Section:
    if profile.rolesets.empty:
        missing = "No roleset is known for it. Read the frame files, a map such as SemLink's, or an annotated corpus."
        return Section("rolesets", "Rolesets", missing=missing)
    top, findings = profile.rolesets.iloc[0], []
    if top["propositions"] and len(profile.rolesets) > 1:
        used = int((profile.rolesets["propositions"] > 0).sum())
        which = "all" if used == len(profile.rolesets) else f"{used:,} of the"
        findings.append(
            f"The corpus uses {which} {len(profile.rolesets):,} rolesets, and {top['roleset']} has"
            f" {top['propositions'] / profile.propositions:.0%} of the uses."
        )
    blocks: list[Block] = [
        "Each roleset stands beside the VerbNet classes and FrameNet frames that it is linked to. The small print"
        " names the maps that assert a link, and counts the annotations that have it. Below are the roleset's most"
        " frequent patterns, where ? stands for a function that the corpus does not give.",
        *_roleset_panels(profile),
        table("rolesets", "The rolesets and their uses.", profile.rolesets, folded=True),
        table("links", "Every link, with the file and the line that assert it.", profile.links, folded=True),
        table("patterns", "Every pattern of numbered arguments.", profile.patterns, folded=True),
    ]
    return Section("rolesets", "Rolesets", findings, blocks, folded=profile.kind == "class")


def _classes(profile: Profile) -> Section:
    attestation, title = profile.attestation, "VerbNet classes"
    if not attestation.version:
        return Section("classes", title, missing="VerbNet was not read. Add its class files, such as verbnet3.zip.")
    if profile.classes.empty:
        missing = f"VerbNet {attestation.version} does not list it, and no use has a class."
        return Section("classes", title, missing=missing)
    blocks: list[Block] = [*_class_panels(profile)]
    if absent := profile.classes.loc[profile.classes["name"].isna(), "verbnet_class"].tolist():
        blocks.append(
            f"The corpus or a map also names classes that VerbNet {attestation.version} lacks: {', '.join(absent)}."
        )
    caption = "The verbs in each class, whether VerbNet lists them there, and their uses."
    blocks.append(table("verbs", caption, profile.verbs, folded=profile.kind != "class"))
    population = population_of(attestation)
    if not attestation.compared:
        return Section("classes", title, blocks=blocks, population=population)
    blocks += [
        table("frames", "How often each frame is used.", attestation.verb_frames, folded=True),
        table("lacking", "The patterns that fit no frame of their class.", attestation.lacking, folded=True),
        Note(HOW_USES_FIT),
    ]
    return Section("classes", title, fit_finding(attestation), blocks, population)


def _chart(rows: pd.DataFrame) -> Figure:
    sizes = rows.groupby("role")["rated"].max()
    sizes = sizes[sizes >= min(_FEWEST_RATED, sizes.max())]
    roles = sorted(sizes.nlargest(_CHARTED_ROLES).index)
    share, baseline = (
        rows.pivot_table(name, "property", "role", dropna=False)[roles].astype(float) for name in ("share", "baseline")
    )
    order = share.mean(axis=1).sort_values(kind="stable").index

    def draw(figure: "Canvas") -> None:
        places = np.arange(len(order))
        for axes, role in zip(figure.subplots(1, len(roles), sharey=True, squeeze=False)[0], roles, strict=True):
            axes.barh(places, 100 * share.loc[order, role], color=charts.COLORS[0])
            axes.plot(100 * baseline.loc[order, role], places, "|", color=charts.COLORS[1], mew=1.6, clip_on=False)
            axes.set_title("\n".join([*map(charts.short, role.split()), f"n = {sizes[role]:,}"]), size=7.5)
            axes.set(xlim=(0, 100), xticks=[0, 50], ylim=(-0.6, len(order) - 0.4))
            axes.set_yticks(places, [charts.short(name.replace("_", " "), 26) for name in order])
            axes.tick_params(axis="y", length=0)

    caption = (
        "The percentage of each role's arguments that were rated 4 or 5 for a property. The orange mark is that of"
        " the other rated arguments with the same label."
    )
    return Figure("proto-roles", caption, draw, 0.9 + 0.17 * len(order), max(Figure.width, 1.8 + 0.95 * len(roles)))


def _proto_roles(profile: Profile) -> Section:
    rows = profile.proto_roles
    if rows.empty:
        return Section("proto-roles", "Proto-roles", missing="None of these arguments has a rating from SPR.")
    blocks: list[Block] = [_chart(rows)]
    if len(restrictions := profile.attestation.class_restrictions):
        blocks.append(restriction_table(restrictions, "restrictions"))
    blocks.append(table("proto-roles", "The share rated 4 or 5 for each role and property.", rows, folded=True))
    return Section("proto-roles", "Proto-roles", blocks=blocks)


def _fillers(profile: Profile) -> Section:
    rows = profile.fillers
    if rows.empty:
        return Section("fillers", "Typical fillers", missing="None of these arguments has words with a known head.")
    sizes = rows.groupby("role")["arguments"].sum()
    lines = []
    for role in sorted(sizes.nlargest(_MOST_FILLED_ROLES).index):
        commonest = tables.rows(rows[rows["role"] == role].head(_MOST_FILLERS))
        heads = ", ".join(f"{row['head_lemma']} ({row['arguments']:,})" for row in commonest)
        lines.append(Line(role, heads, f"of {sizes[role]:,}"))
    blocks: list[Block] = [
        Panel("The commonest heads of the commonest roles", "", {}, lines),
        table("fillers", "Every head of each role.", rows, folded=True),
    ]
    return Section("fillers", "Typical fillers", blocks=blocks)


def page(profile: Profile) -> Page:
    sections = [_rolesets(profile), _classes(profile)]
    if len(profile.lexical_units):
        sections.append(lexical_units(profile._index.graph, profile.lexical_units, profile.valences))
    sections = [
        *(reversed(sections) if profile.kind == "class" else sections),
        _fillers(profile),
        _proto_roles(profile),
    ]
    classes = counted(len(profile.classes), "VerbNet class")
    uses = f"{counted(profile.propositions, 'use')} in {profile.provenance.dataset or 'the corpus'}"
    subtitle = f"{counted(len(profile.rolesets), 'roleset')}, {classes}, and {uses}"
    return Page(profile.name, sections, profile.attestation.provenance, subtitle=subtitle, notices=profile.notices)

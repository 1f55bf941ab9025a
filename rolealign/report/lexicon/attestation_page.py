"""The page of VerbNet against a corpus, and the parts of it that the page of a verb has too."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from rolealign.graph import tables
from rolealign.lexicon import Attestation
from rolealign.lexicon.attestation import ATTESTED, POSSIBLE, UNATTESTED
from rolealign.lexicon.restriction_ratings import NONE, PROPERTIES
from rolealign.report import Figure, Note, Page, Section, Table, style
from rolealign.report.blocks import Block, Card, Panel
from rolealign.report.lexicon import drawn_examples
from rolealign.stats.wording import counted, listed

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

_SHARES = dict.fromkeys((*PROPERTIES, "contradicted", "share", "baseline"), ".0%")
_ROWS, _DRAWN, _FEWEST = 25, 6, 20
HOW = (
    "A use fits a frame if it has the frame's roles, in the functions and with the prepositions that the frame asks"
    " for, allowing for the passive and for what the annotation leaves open. It fits clearly if nothing was left open"
    " and no frame of another shape fits too. A frame that asks for an adverb, a particle or a kind of clause never"
    " fits clearly. A pattern that fits no frame may also be a slip in the annotation."
)


def table(name: str, caption: str, frame: pd.DataFrame, *, folded: bool = False) -> Table:
    """Without the column of examples, whose numbers mean something only beside the corpus."""
    return Table(name, caption, frame.drop(columns="example", errors="ignore"), _SHARES, _ROWS, folded)


def population(found: Attestation) -> str:
    reasons = [f"{reason} ({count:,})" for reason, count in found.left_out.items()]
    left_out = f" The others had {listed(reasons)}." if reasons else ""
    return f"{counted(found.compared, 'use')} could be compared with the frames of VerbNet {found.version}.{left_out}"


def fit_finding(found: Attestation) -> list[str]:
    if found.listed is None:
        return []
    fitting = f"{round(found.listed * found.compared):,} of the {counted(found.compared, 'use')} compared"
    told, (count, own, other) = f"{fitting} ({found.listed:.0%}) fit a frame of their class.", found.baseline
    if count == found.compared:
        return [f"{told} {other:.0%} would fit if each had another class with the same roles."]
    shared = f"Of the {count:,.0f} whose roles other classes have too, {own:.0%} fit their own"
    return [f"{told} {shared} and {other:.0%} would fit another." if count else told]


def _frames(found: Attestation) -> Section:
    verdicts, frames = found.frames["verdict"].value_counts(), found.frames
    attested, possible = (int(verdicts.get(name, 0)) for name in (ATTESTED, POSSIBLE))
    findings = [
        f"Of the {counted(len(frames), 'frame')} of the classes that are used, {attested:,} are attested,"
        f" {possible:,} may be, and {len(frames) - attested - possible:,} fit no use."
    ]
    unattested = frames.loc[frames["verdict"] == UNATTESTED, ["stated_in", "number", "syntax", "propositions"]]
    blocks: list[Block] = [
        Note(HOW),
        table(
            "frames", "The frames, the most used first.", frames.sort_values("clear", ascending=False, kind="stable")
        ),
        table(
            "unattested",
            "The frames that no use fits, in the most used classes first.",
            unattested.sort_values("propositions", ascending=False, kind="stable"),
        ),
        table("verb-frames", "The frames of each verb.", found.verb_frames, folded=True),
    ]
    return Section("frames", "Frames", [*fit_finding(found), *findings], blocks, population(found))


def _patterns(found: Attestation) -> Section:
    cards = []
    for row in tables.rows(found.lacking.head(_DRAWN)):
        drawn = drawn_examples.of_proposition(found._graph, row["example"], "verbnet")
        name = found._matcher.classes[row["verbnet_class"]].name
        remark = f"{row['pattern']} · {counted(row['propositions'], 'use')}, {row['share']:.0%} of the class"
        cards.append(Card(name, remark, share=row["share"], examples=[drawn] if drawn.stretches else []))
    uses = int(found.lacking["propositions"].sum())
    findings = [f"{counted(len(found.lacking), 'pattern')}, with {counted(uses, 'use')}, fit no frame of their class."]
    blocks: list[Block] = [
        Panel("The most frequent", "", {"Patterns that VerbNet lacks": cards}),
        table("lacking", "The patterns that fit no frame of their class.", found.lacking),
        table("patterns", "Every pattern of each verb, with the frames that it fits.", found.patterns, folded=True),
    ]
    return Section("patterns", "Patterns", findings, blocks if cards else blocks[2:])


def _restriction_chart(rows: pd.DataFrame) -> Figure:
    def draw(figure: "Canvas") -> None:
        axes, places = figure.subplots(), np.arange(len(rows))
        colours = [style.MUTED if each == NONE else style.COLORS[0] for each in rows["restriction"]]
        axes.barh(places, 100 * rows["sentient"].to_numpy(float), color=colours)
        axes.set_yticks(places, [style.short(f"{r['verbnet']} {r['restriction']}", 38) for r in tables.rows(rows)])
        axes.set(xlabel="Rated sentient (%)", xlim=(0, 100), ylim=(len(rows) - 0.4, -0.6))

    caption = f"The roles and restrictions with {_FEWEST} or more rated arguments. Grey bars are unrestricted."
    return Figure("restrictions", caption, draw, 0.6 + 0.18 * len(rows))


def _animacy(rows: pd.DataFrame) -> list[str]:
    """The baseline has the same mix of roles, since agents are more often animate whatever their class."""
    unrestricted = rows[rows["restriction"] == NONE].dropna(subset="sentient").set_index("verbnet")
    free = unrestricted["sentient"]
    animate = rows[(rows["restriction"] == "+animate") & rows["verbnet"].isin(free.index)].dropna(subset="sentient")
    if animate.empty:
        return []
    weights = animate["arguments"].to_numpy(float)
    own, baseline = (
        np.average(each.to_numpy(float), weights=weights) for each in (animate["sentient"], free[animate["verbnet"]])
    )
    return [
        f"Of {counted(int(weights.sum()), 'rated argument')} that VerbNet restricts to +animate, {own:.0%} are rated"
        f" sentient. Where a class leaves the same roles unrestricted, {baseline:.0%} are, judging by"
        f" {counted(int(unrestricted['arguments'][animate['verbnet']].sum()), 'argument')}."
    ]


def restriction_table(rows: pd.DataFrame, name: str, *, folded: bool = False) -> Table:
    caption = "VerbNet's restrictions, with the shares of their arguments that were rated 4 or 5 for three properties."
    return table(name, caption, rows.sort_values("arguments", ascending=False, kind="stable"), folded=folded)


def _restrictions(found: Attestation) -> Section:
    rows = found.restrictions
    if rows.empty:
        missing = "No argument has both a VerbNet role and a proto-role rating. Read SPR with the corpus."
        return Section("restrictions", "Restrictions", missing=missing)
    blocks: list[Block] = [
        restriction_table(rows, "restrictions"),
        restriction_table(found.class_restrictions, "class-restrictions", folded=True),
        Note("Companies and other bodies are seldom rated sentient, and a metaphor breaks a restriction too."),
    ]
    if "sentient" not in rows:
        return Section("restrictions", "Restrictions", blocks=blocks)
    common = rows[rows["arguments"] >= _FEWEST].dropna(subset="sentient")
    return Section(
        "restrictions", "Restrictions", _animacy(rows), [_restriction_chart(common)] * bool(len(common)) + blocks
    )


def page(found: Attestation) -> Page:
    sections = [_frames(found), _patterns(found), _restrictions(found)]
    return Page(f"VerbNet {found.version} against the corpus", sections, found.provenance)

"""The page of VerbNet against a corpus, and the examples that it draws."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from rolealign.base.wording import counted, listed
from rolealign.graph import tables
from rolealign.graph.graph import Graph
from rolealign.graph.views import Proposition
from rolealign.lexicon import Attestation, Example, rolesets
from rolealign.lexicon.attestation import ATTESTED, NONE, POSSIBLE, PROPERTIES, UNATTESTED
from rolealign.lexicon.clause_patterns import FOREIGN_ROLE
from rolealign.report import charts
from rolealign.report.blocks import (
    Block,
    Card,
    Drawn,
    Figure,
    Note,
    Panel,
    Section,
    Stretch,
    Table,
    shown_words,
    stretches,
)
from rolealign.report.page import Page

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

# Propositions of a corpus, and examples of the frame files, as sentences with their arguments marked.


def _marked(
    words: Sequence[str], predicate: int | None, arguments: Sequence[tuple[Sequence[int], str]]
) -> list[Stretch]:
    """The longest arguments come first, so that one which lies inside another still shows."""
    shown = shown_words(words, predicate, (span for span, _ in arguments))
    return [*stretches(shown, predicate, sorted(arguments, key=lambda each: -len(each[0])))]


def of_proposition(graph: Graph, row: int, scheme: str, caption: str = "") -> Drawn:
    """Its numbered arguments under the labels of `scheme`. If its sentence has no words, only the caption is left."""
    proposition = Proposition(graph, row)
    if not (words := proposition.sentence.words):
        return Drawn(caption, [])
    arguments = [
        (argument.words, argument.label(scheme) or argument.propbank or argument.framenet or "?")
        for argument in proposition.arguments
        if argument.words and (argument["core"] or argument.verbnet)
    ]
    place = f"{proposition.sentence.document}, sentence {proposition.sentence.sentence}"
    return Drawn(f"{caption} · {place}" if caption else place, _marked(words, proposition.word, arguments))


def with_verbnet_roles(graph: Graph, row: int | None) -> list[Drawn]:
    """The examples of a card: this proposition, or none if there is no `row` or its sentence has no words."""
    if row is None:
        return []
    drawn = of_proposition(graph, row, "verbnet")
    return [drawn] if drawn.stretches else []


def of_example(example: Example) -> Drawn:
    example_places = rolesets.located(
        example.text, example.predicate, (), [argument[1:] for argument in example.arguments]
    )
    arguments = [
        (words, argument.label or "?")
        for argument, words in zip(example.arguments, example_places.arguments, strict=True)
    ]
    caption = f"From the frame file: {example.name}" if example.name else "From the frame file"
    return Drawn(caption, _marked(example_places.words, next(iter(example_places.predicate), None), arguments))


# The page of VerbNet against a corpus, and the parts of it that the page of a verb has too.


_SHARES = dict.fromkeys((*PROPERTIES, "contradicted", "share", "baseline"), ".0%")
_ROWS, _MOST_CARDS, _FEWEST_RATED = 25, 6, 20
HOW_USES_FIT = (
    "A use fits a frame if it has the frame's roles, in the functions and with the prepositions that the frame asks"
    " for, allowing for the passive and for what the annotation leaves open. It fits clearly if nothing was left open"
    " and no frame of another shape fits too. A frame that asks for an adverb, a particle or a kind of clause never"
    " fits clearly. A pattern that fits no frame may also be a slip in the annotation."
)


def table(name: str, caption: str, frame: pd.DataFrame, *, folded: bool = False) -> Table:
    """Without the column of examples, whose numbers mean something only beside the corpus."""
    return Table(name, caption, frame.drop(columns="example", errors="ignore"), _SHARES, _ROWS, folded)


def population_of(attestation: Attestation) -> str:
    reasons = [f"{reason} ({count:,})" for reason, count in attestation.left_out.items()]
    left_out = f" The others had {listed(reasons)}." if reasons else ""
    uses = counted(attestation.compared, "use")
    return f"{uses} could be compared with the frames of VerbNet {attestation.version}.{left_out}"


def fit_finding(attestation: Attestation) -> list[str]:
    if attestation.listed is None:
        return []
    fitting = round(attestation.listed * attestation.compared)
    uses = counted(attestation.compared, "use")
    findings = [f"{fitting:,} of the {uses} compared ({attestation.listed:.0%}) fit a frame of their class."]
    count, in_class, in_other_class = attestation.baseline
    if count == attestation.compared:
        findings[0] += f" {in_other_class:.0%} would fit if each had another class with the same roles."
    elif count:
        findings.append(
            f"Of the {count:,.0f} whose roles other classes have too, {in_class:.0%} fit their own"
            f" and {in_other_class:.0%} would fit another."
        )
    if foreign := attestation.left_out.get(FOREIGN_ROLE):
        share = fitting / (attestation.compared + foreign)
        findings.append(f"Counting the {counted(foreign, 'use')} with {FOREIGN_ROLE} as misfits, {share:.0%} fit.")
    return findings


def _frames(attestation: Attestation) -> Section:
    verdicts = attestation.frames["verdict"].value_counts()
    frames = attestation.frames
    attested, possible = (int(verdicts.get(name, 0)) for name in (ATTESTED, POSSIBLE))
    findings = [
        f"Of the {counted(len(frames), 'frame')} of the classes that are used, {attested:,} are attested,"
        f" {possible:,} may be, and {len(frames) - attested - possible:,} fit no use."
    ]
    unattested = frames.loc[frames["verdict"] == UNATTESTED, ["stated_in", "number", "syntax", "propositions"]]
    blocks: list[Block] = [
        Note(HOW_USES_FIT),
        table(
            "frames", "The frames, the most used first.", frames.sort_values("clear", ascending=False, kind="stable")
        ),
        table(
            "unattested",
            "The frames that no use fits, in the most used classes first.",
            unattested.sort_values("propositions", ascending=False, kind="stable"),
        ),
        table("verb-frames", "The frames of each verb.", attestation.verb_frames, folded=True),
    ]
    return Section("frames", "Frames", [*fit_finding(attestation), *findings], blocks, population_of(attestation))


def _patterns(attestation: Attestation) -> Section:
    cards = []
    for row in tables.rows(attestation.lacking.head(_MOST_CARDS)):
        drawn = with_verbnet_roles(attestation._graph, row["example"])
        name = attestation._matcher.classes[row["verbnet_class"]].name
        remark = f"{row['pattern']} · {counted(row['propositions'], 'use')}, {row['share']:.0%} of the class"
        cards.append(Card(name, remark, share=row["share"], examples=drawn))
    patterns = len(attestation.lacking)
    uses = int(attestation.lacking["propositions"].sum())
    findings = [f"{counted(patterns, 'pattern')}, with {counted(uses, 'use')}, fit no frame of their class."]
    blocks: list[Block] = []
    if cards:
        blocks.append(Panel("The most frequent", "", {"Patterns that VerbNet lacks": cards}))
        blocks.append(table("lacking", "The patterns that fit no frame of their class.", attestation.lacking))
    caption = "Every pattern of each verb, with the frames that it fits."
    blocks.append(table("patterns", caption, attestation.patterns, folded=True))
    return Section("patterns", "Patterns", findings, blocks)


def _restriction_chart(rows: pd.DataFrame) -> Figure:
    def draw(figure: "Canvas") -> None:
        axes, places = figure.subplots(), np.arange(len(rows))
        colours = [charts.MUTED if each == NONE else charts.COLORS[0] for each in rows["restriction"]]
        axes.barh(places, 100 * rows["sentient"].to_numpy(float), color=colours)
        axes.set_yticks(places, [charts.short(f"{r['verbnet']} {r['restriction']}", 38) for r in tables.rows(rows)])
        axes.set(xlabel="Rated sentient (%)", xlim=(0, 100), ylim=(len(rows) - 0.4, -0.6))

    caption = f"The roles and restrictions with {_FEWEST_RATED} or more rated arguments. Grey bars are unrestricted."
    return Figure("restrictions", caption, draw, 0.6 + 0.18 * len(rows))


def _animacy(rows: pd.DataFrame) -> list[str]:
    """The baseline has the same mix of roles, since agents are more often animate whatever their class."""
    rated = rows.dropna(subset="sentient")
    unrestricted = rated[rated["restriction"] == NONE].set_index("verbnet")
    animate = rated[(rated["restriction"] == "+animate") & rated["verbnet"].isin(unrestricted.index)]
    if animate.empty:
        return []
    weights = animate["arguments"].to_numpy(float)
    same_roles = unrestricted.loc[animate["verbnet"]]
    restricted, baseline = (
        np.average(each["sentient"].to_numpy(float), weights=weights) for each in (animate, same_roles)
    )
    return [
        f"Of {counted(int(weights.sum()), 'rated argument')} that VerbNet restricts to +animate, {restricted:.0%} are"
        f" rated sentient. Where a class leaves the same roles unrestricted, {baseline:.0%} are, judging by"
        f" {counted(int(same_roles['arguments'].sum()), 'argument')}."
    ]


def restriction_table(rows: pd.DataFrame, name: str, *, folded: bool = False) -> Table:
    caption = "VerbNet's restrictions, with the shares of their arguments that were rated 4 or 5 for three properties."
    return table(name, caption, rows.sort_values("arguments", ascending=False, kind="stable"), folded=folded)


def _restrictions(attestation: Attestation) -> Section:
    rows = attestation.restrictions
    if rows.empty:
        missing = "No argument has both a VerbNet role and a proto-role rating. Read SPR with the corpus."
        return Section("restrictions", "Restrictions", missing=missing)
    blocks: list[Block] = [
        restriction_table(rows, "restrictions"),
        restriction_table(attestation.class_restrictions, "class-restrictions", folded=True),
        Note("Companies and other bodies are seldom rated sentient, and a metaphor breaks a restriction too."),
    ]
    if "sentient" not in rows:
        return Section("restrictions", "Restrictions", blocks=blocks)
    common = rows[rows["arguments"] >= _FEWEST_RATED].dropna(subset="sentient")
    if len(common):
        blocks.insert(0, _restriction_chart(common))
    return Section("restrictions", "Restrictions", _animacy(rows), blocks)


def page(attestation: Attestation) -> Page:
    sections = [_frames(attestation), _patterns(attestation), _restrictions(attestation)]
    title = f"VerbNet {attestation.version} against the corpus"
    return Page(title, sections, attestation.provenance, notices=attestation.notices)

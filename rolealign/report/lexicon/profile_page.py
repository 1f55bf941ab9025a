"""The page of one verb, roleset or class."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from rolealign.lexicon import Profile
from rolealign.report import style
from rolealign.report.blocks import Block, Figure, Note, Section
from rolealign.report.lexicon import attestation_page, class_panels, roleset_panels
from rolealign.report.lexicon.attestation_page import table
from rolealign.report.page import Page
from rolealign.stats.wording import counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

_CHARTED_ROLES, _FEWEST_RATED = 4, 3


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
        *roleset_panels.panels(profile),
        table("rolesets", "The rolesets and their uses.", profile.rolesets, folded=True),
        table("links", "Every link, with the file and the line that assert it.", profile.links, folded=True),
        table("patterns", "Every pattern of numbered arguments.", profile.patterns, folded=True),
    ]
    return Section("rolesets", "Rolesets", findings, blocks)


def _classes(profile: Profile) -> Section:
    attestation, title = profile.attestation, "VerbNet classes"
    if not attestation.version:
        return Section("classes", title, missing="VerbNet was not read. Add its class files, such as verbnet3.zip.")
    if profile.classes.empty:
        missing = f"VerbNet {attestation.version} does not list it, and no use has a class."
        return Section("classes", title, missing=missing)
    blocks: list[Block] = [*class_panels.panels(profile)]
    if absent := profile.classes.loc[profile.classes["name"].isna(), "verbnet_class"].tolist():
        blocks.append(
            f"The corpus or a map also names classes that VerbNet {attestation.version} lacks: {', '.join(absent)}."
        )
    caption = "The verbs in each class, whether VerbNet lists them there, and their uses."
    blocks.append(table("verbs", caption, profile.verbs, folded=profile.kind != "class"))
    population = attestation_page.population(attestation)
    if not attestation.compared:
        return Section("classes", title, blocks=blocks, population=population)
    blocks += [
        table("frames", "How often each frame is used.", attestation.verb_frames, folded=True),
        table("lacking", "The patterns that fit no frame of their class.", attestation.lacking, folded=True),
        Note(attestation_page.HOW_USES_FIT),
    ]
    return Section("classes", title, attestation_page.fit_finding(attestation), blocks, population)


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
            axes.barh(places, 100 * share.loc[order, role], color=style.COLORS[0])
            axes.plot(100 * baseline.loc[order, role], places, "|", color=style.COLORS[1], mew=1.6, clip_on=False)
            axes.set_title("\n".join([*map(style.short, role.split()), f"n = {sizes[role]:,}"]), size=7.5)
            axes.set(xlim=(0, 100), xticks=[0, 50], ylim=(-0.6, len(order) - 0.4))
            axes.set_yticks(places, [style.short(name.replace("_", " "), 26) for name in order])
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
        blocks.append(attestation_page.restriction_table(restrictions, "restrictions"))
    blocks.append(table("proto-roles", "The share rated 4 or 5 for each role and property.", rows, folded=True))
    return Section("proto-roles", "Proto-roles", blocks=blocks)


def page(profile: Profile) -> Page:
    sections = [_rolesets(profile), _classes(profile)]
    sections = [*(reversed(sections) if profile.kind == "class" else sections), _proto_roles(profile)]
    classes = counted(len(profile.classes), "VerbNet class")
    uses = f"{counted(profile.propositions, 'use')} in {profile.provenance.dataset or 'the corpus'}"
    subtitle = f"{counted(len(profile.rolesets), 'roleset')}, {classes}, and {uses}"
    return Page(profile.name, sections, profile.attestation.provenance, subtitle=subtitle)

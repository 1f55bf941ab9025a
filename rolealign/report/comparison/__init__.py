"""The page for a comparison of role schemes, or for one of its analyses."""

from collections.abc import Callable
from typing import Any

from rolealign import stats
from rolealign.report import Page, Section
from rolealign.report.comparison import context, grammar, labels, sets, uncertainty
from rolealign.report.comparison.wording import listed, sentence
from rolealign.stats.population import title
from rolealign.stats.selection import Analysis

_BUILDERS: dict[type, Callable[[Any, stats.Intervals | None], Section]] = {
    stats.Inventories: labels.inventories,
    stats.JointTables: labels.joint,
    stats.RoleSets: sets.role_sets,
    stats.GrammaticalFunctions: grammar.functions,
    stats.Hierarchy: grammar.hierarchy,
    stats.Animacy: grammar.animacy,
    stats.Intervals: lambda result, _: uncertainty.intervals(result),
}
_TITLES = {
    "inventories": "Inventories",
    "joint_tables": "Joint distribution",
    "role_sets": "Role sets",
    "functions": "Grammatical functions",
    "deprels": "Dependency labels",
    "hierarchy": "Thematic hierarchy",
    "animacy": "Animacy",
    "intervals": "Intervals",
}


def page(result: Analysis) -> Page:
    names = [title(name) for name in result.schemes if name != "verbnet_group" or "verbnet" not in result.schemes]
    heading = f"{listed(names)} roles" + (" compared" if len(names) > 1 else "")
    corpus = f" of the corpus “{result.provenance.dataset}”" if result.provenance.dataset else ""
    subtitle = f"{result.population.used:,} arguments{corpus}, by the methods of Merlo & van der Plas (2009)"
    if not isinstance(result, stats.Comparison):
        return Page(heading, [_BUILDERS[type(result)](result, None)], result.provenance, result.settings, subtitle)
    sections = [context.coverage(result)]
    for name, section_title in _TITLES.items():
        if (analysis := getattr(result, name)) is None:
            sections.append(Section(name, section_title, missing=sentence(result.missing[name])))
        else:
            sections.append(_BUILDERS[type(analysis)](analysis, result.intervals))
    sections += filter(None, [context.policies(result), context.examples(result), context.published(result)])
    return Page(heading, sections, result.provenance, result.settings, subtitle, context.notices(result))

"""The page for a comparison of role schemes, or for one of its analyses."""

from dataclasses import replace

from rolealign import stats
from rolealign.report.blocks import Section
from rolealign.report.comparison import (
    claim_sections,
    context_sections,
    grammar_sections,
    interval_section,
    inventory_sections,
    role_set_section,
)
from rolealign.report.page import Page
from rolealign.stats.analysis import Analysis
from rolealign.stats.wording import listed, sentence

_TITLES = {
    "inventories": "Inventories",
    "joint_tables": "Joint distribution",
    "role_sets": "Role sets",
    "functions": "Grammatical functions",
    "deprels": "Dependency labels",
    "hierarchy": "Thematic hierarchy",
    "animacy": "Animacy",
    "generalisation": "Generalisation",
    "intervals": "Intervals",
}


def page(result: Analysis) -> Page:
    names = context_sections.scheme_titles(result)
    heading = f"{listed(names)} roles" + (" compared" if len(names) > 1 else "")
    counted = context_sections.arguments_counted(result)
    subtitle = f"{counted}, by the methods of Merlo & van der Plas (2009). {result.predicates}"
    opening = context_sections.coverage(result) if isinstance(result, stats.Comparison) else _section(result)
    opening = replace(opening, blocks=[*context_sections.conventions(result), *opening.blocks])
    if not isinstance(result, stats.Comparison):
        return Page(heading, [opening], result.provenance, result.settings, subtitle)
    sections = [opening, claim_sections.claims(result)]
    for name, section_title in _TITLES.items():
        if (analysis := getattr(result, name)) is None:
            section = Section(name, section_title, missing=sentence(result.missing[name]))
        else:
            section = _section(analysis)
        sections.append(replace(section, verdicts=claim_sections.verdicts(result, name)))
    sections += filter(
        None, [context_sections.policies(result), context_sections.examples(result), context_sections.published(result)]
    )
    return Page(heading, sections, result.provenance, result.settings, subtitle, context_sections.notices(result))


def _section(result: Analysis) -> Section:
    match result:
        case stats.Inventories():
            return inventory_sections.inventories(result)
        case stats.JointTables():
            return inventory_sections.joint(result)
        case stats.RoleSets():
            return role_set_section.role_sets(result)
        case stats.GrammaticalFunctions():
            return grammar_sections.functions(result)
        case stats.Hierarchy():
            return grammar_sections.hierarchy(result)
        case stats.Animacy():
            return grammar_sections.animacy(result)
        case stats.Generalisation():
            return claim_sections.generalisation(result)
        case stats.Intervals():
            return interval_section.intervals(result)
    raise TypeError(f"no section is known for a {type(result).__name__}")

"""The page for a comparison of genres, corpora or other groups."""

from rolealign import stats
from rolealign.report.comparison import context_sections
from rolealign.report.groups import label_sections, measure_sections
from rolealign.report.page import Page
from rolealign.stats.wording import listed


def page(result: stats.GroupComparison) -> Page:
    heading = f"{listed(context_sections.scheme_titles(result))} roles by {result.settings.get('by', 'corpus')}"
    counted = context_sections.arguments_counted(result)
    subtitle = f"{counted}, in {len(result.sizes)} groups. {result.predicates}"
    sections = [
        measure_sections.sizes(result),
        measure_sections.claims(result),
        label_sections.distributions(result),
        label_sections.decomposition(result),
        label_sections.items(result),
        measure_sections.measures(result),
    ]
    notices = context_sections.notices(result)
    return Page(heading, list(filter(None, sections)), result.provenance, result.settings, subtitle, notices)

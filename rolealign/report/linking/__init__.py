"""The page of `rolealign link`."""

from rolealign.linking import Study
from rolealign.report.linking import argument_counts, natural_roles, traditional_models, user_theories
from rolealign.report.page import Page

__all__ = ["page"]


def page(result: Study) -> Page:
    """The five experiments of White et al., with the published figures beside ours."""
    return Page(
        title="Linking",
        subtitle="How well does an argument's meaning predict its syntactic position? The experiments of"
        " White et al., Computational Linking Theory. Columns headed “published” are theirs, on SPR1.0."
        " The claims are paraphrased, and the verdicts are for this corpus alone.",
        sections=[
            argument_counts.section(result),
            traditional_models.traditional(result),
            *user_theories.sections(result),
            traditional_models.properties(result),
            traditional_models.beyond(result),
            natural_roles.section(result),
            natural_roles.stability(result),
            natural_roles.as_a_theory(result),
        ],
        provenance=result.provenance,
        settings=result.settings,
        notices=result.notices,
    )

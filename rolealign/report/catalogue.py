"""Which page each kind of result gets."""

from rolealign.lexicon import Attestation, Profile
from rolealign.report import Page, comparison, groups, scoring
from rolealign.report.lexicon import attestation_page, profile_page
from rolealign.reportable import Reportable
from rolealign.scoring import Agreement, Changes, Scorecard, ScoreDifference
from rolealign.stats import GroupComparison
from rolealign.stats.analysis import Analysis


def page_of(result: Reportable) -> Page:
    if isinstance(result, GroupComparison):
        return groups.page(result)
    if isinstance(result, Analysis):
        return comparison.page(result)
    if isinstance(result, Scorecard | ScoreDifference | Agreement | Changes):
        return scoring.page(result)
    if isinstance(result, Attestation):
        return attestation_page.page(result)
    if isinstance(result, Profile):
        return profile_page.page(result)
    # Imported late, because linking brings scikit-learn and the statistics do without it.
    from rolealign.linking import Study
    from rolealign.report import linking

    if isinstance(result, Study):
        return linking.page(result)
    raise TypeError(f"no page is known for a {type(result).__name__}")

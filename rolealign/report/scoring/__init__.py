"""The pages about two annotations of one text: a score, the annotators' agreement, and what changed."""

from rolealign.report import Page
from rolealign.report.scoring import agreement_page, diff_page, score_page
from rolealign.scoring import Agreement, Changes, Scorecard, ScoreDifference


def page(result: Scorecard | ScoreDifference | Agreement[object] | Changes[object]) -> Page:
    if isinstance(result, Agreement):
        return agreement_page.page(result)
    return diff_page.page(result) if isinstance(result, Changes) else score_page.page(result)

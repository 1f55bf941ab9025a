"""The page of `rolealign link`."""

from functools import partial

from rolealign.linking import Evaluation, Study
from rolealign.report.blocks import Block, Figure, Section, Table
from rolealign.report.linking import argument_counts, figures, natural_roles, traditional_models, user_theories
from rolealign.report.page import Page

_WEIGHTS_DRAWN = 40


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


def evaluation_page(result: Evaluation) -> Page:
    """The held-out scores of one theory."""
    low, high = result.interval()
    finding = f"Macro F1 is {result.macro_f1:.3f} (95% interval {low:.3f} to {high:.3f})."
    blocks: list[Block] = [
        Table("scores", "Each class: the mean over the outer folds, and its standard deviation.", result.scores),
        Table("folds", "Each outer fold.", result.fold_scores, folded=True),
    ]
    if result.coefficients is not None:
        weights = result.coefficients
        if weights.index.nlevels == 1 and len(weights) <= _WEIGHTS_DRAWN:
            draw = partial(figures.coefficients, {result.scope: weights})
            caption = "The weights, with their range over the folds. A positive one favours the subject."
            blocks.append(Figure("coefficients", caption, draw, 1 + 0.22 * len(weights)))
        blocks.append(Table("coefficients", "The weights as numbers.", weights, limit=_WEIGHTS_DRAWN, folded=True))
    section = Section("scores", "Scores", [finding], blocks)
    subtitle = f"{result.representation}, in the {result.scope} scope"
    return Page("A linking theory", [section], result.provenance, result.settings, subtitle, result.notices)

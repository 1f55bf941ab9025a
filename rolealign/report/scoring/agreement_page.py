"""The page of the annotators' agreement. The page of differences has its first section too."""

from math import isnan

import pandas as pd

from rolealign.graph.schemes import scheme
from rolealign.report.blocks import Block, Section, Table
from rolealign.report.page import Page
from rolealign.scoring import Agreement

_ROWS = 25
_QUESTIONS = {
    "spans": "whether it begins an argument, continues one or is in none",
    "heads": "whether it is the head of an argument",
    "pointers": "whether it is in an argument",
}


def _with_greek(table: pd.DataFrame) -> pd.DataFrame:
    return table.rename(columns=lambda name: name.replace("kappa", "κ").replace("alpha", "α").replace("_", " "))


def section(result: Agreement[object]) -> Section:
    findings = []
    if not isnan(share := result.found_by_both):
        findings.append(f"Of the arguments that one marked, another marked {share:.1%} in the same place.")
    for task, kappa, alpha in zip(result.overall.index, result.overall["kappa"], result.overall["alpha"], strict=True):
        if not isnan(alpha):
            findings.append(f"For {task}, {'' if isnan(kappa) else f'κ is {kappa:.3f} and '}α is {alpha:.3f}.")
    several = len(result.annotators) > 2
    kind = "Fleiss's, on the items that all judged" if several else "Cohen's"
    caption = f"κ is {kind}, and α is Krippendorff's. Both are 0 for chance and 1 for full agreement."
    blocks: list[Block] = [Table("agreement", caption, _with_greek(result.overall), {"observed": ".2%"})]
    if several:
        blocks.append(Table("agreement-pairs", "Cohen's κ of each two annotators.", _with_greek(result.pairs)))
    for name, table in (("label", result.by_label), ("verb", result.by_verb)):
        caption = f"Agreement by {name}, the commonest first."
        blocks.append(Table(f"agreement-by-{name}", caption, _with_greek(table), limit=_ROWS, folded=True))
    population = (
        f"The predicates that two or more annotators have. Identification asks of each word {_QUESTIONS[result.unit]}."
        " Labelling asks which label a place gets from those who marked it."
    )
    return Section("agreement", "Agreement", findings, blocks, population)


def page(result: Agreement[object]) -> Page:
    disputes = result.disagreements
    blocks = [
        Table("coverage", "What each annotator has, and how much of it all of them have.", result.coverage),
        Table("disagreements", "The disagreements, to be decided in the last column.", disputes, limit=_ROWS),
    ]
    counts = {what: int((disputes["what"] == what).sum()) for what in ("argument", "sense")}
    finding = f"Arguments in dispute: {counts['argument']:,}. Senses in dispute: {counts['sense']:,}."
    sections = [section(result), Section("disagreements", "Disagreements", [finding], blocks)]
    subtitle = f"{scheme(result.scheme).title} labels on {result.unit}, by {', '.join(result.annotators)}"
    settings = {"unit": result.unit, "scheme": result.scheme}
    return Page("How far the annotators agree", sections, result.provenance, settings, subtitle, result.notices)

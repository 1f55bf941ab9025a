"""The sections on grammatical functions, the hierarchy and animacy."""

import pandas as pd

from rolealign import stats
from rolealign.labels import FUNCTIONS
from rolealign.report.blocks import Block, Note, Section, Table
from rolealign.report.comparison import charts
from rolealign.report.comparison.phrases import by_scheme, leading, p_value, slug, stated
from rolealign.stats.labellings import Grouping
from rolealign.stats.wording import labels, listed, number, title

_FEWEST_PAIRS, _MOST_ROLES = 5, 12


def functions(result: stats.GrammaticalFunctions) -> Section:
    by = result.by
    what = "grammatical functions" if by == "function" else "dependency labels"
    findings = [
        *stated(f"U(role, {by})", result.summary["symmetric_uncertainty"]),
        *stated(f"In bits, I(role; {by})", result.summary["mutual_information"]),
    ]
    totals = next(iter(result.tables.values())).sum()
    columns = list(totals.index)
    if by == "function":
        columns.sort(key=lambda name: FUNCTIONS.index(name) if name in FUNCTIONS else len(FUNCTIONS))
    tables = {name: table[columns].rename_axis(index=title(name)) for name, table in result.tables.items()}
    panels = {title(name): charts.folded(tables[name], 10, 7) for name in leading(result.schemes)}
    headings = [f"H(role, {by})", f"H(role | {by})", f"I(role; {by})", f"U(role, {by})"]
    blocks: list[Block] = [
        charts.stacked(f"{by}s", f"The {what} of each role.", panels),
        Table(
            f"{by}s",
            f"Roles against {what}, in bits.",
            by_scheme(result.summary, dict(zip(result.summary.columns, headings, strict=True))),
        ),
    ]
    for name, table in tables.items():
        caption = f"{labels(name)} against {what}, as counts."
        blocks.append(Table(f"{by}s-{slug(result.schemes, name)}", caption, table, limit=100, folded=True))
    return Section(f"{by}s", what.capitalize(), findings, blocks, str(result.population))


def hierarchy(result: stats.Hierarchy) -> Section:
    findings, panels = [], {}
    for name in result.schemes:
        ranks = result.ranks[name]
        evidence = ranks["outranks"] + ranks["outranked"]
        attested = ranks[ranks.index.isin(evidence[evidence >= _FEWEST_PAIRS].nlargest(_MOST_ROLES).index)]
        if len(attested) > 1:
            panels[title(name)] = attested["strength"]
            if name in leading(result.schemes):
                rare = len(ranks) - len(attested)
                findings.append(
                    f"{labels(name)} rank as {' > '.join(attested.index)}"
                    + (f" (omitting {rare} seldom seen)" if rare else "")
                    + f"; {result.summary['consistency'][name]:.1%} of co-argument pairs obey the order."
                )
    basis = (
        "its function is higher in subject > object > indirect object > oblique"
        if result.by == "function"
        else "it comes first"
    )
    blocks: list[Block] = [
        f"An argument outranks another of the same clause if {basis}. Roles are ordered by Bradley–Terry"
        " strength: a gap of 1 means odds of 2.7 to 1. Neighbours that seldom meet are ordered only"
        " through other roles, so read the order with the tables of pairs. Consistency is measured on the"
        " pairs that gave the order."
    ]
    if panels:
        caption = (
            f"The induced hierarchies: up to {_MOST_ROLES} roles each, of those in at least {_FEWEST_PAIRS} pairs."
        )
        blocks.append(charts.bars("hierarchy", caption, panels, "Strength (log odds)", ".1f"))
    headings = {"pairs": "Pairs with two labels", "same_label": "Pairs with one label", "consistency": "Consistency"}
    blocks.append(Table("hierarchy", "How well one order describes each scheme.", by_scheme(result.summary, headings)))
    for name in result.schemes:
        ranks = result.ranks[name].rename_axis(title(name)).rename(columns=str.capitalize)
        pairs = result.pairs[name].rename_axis(["Higher", "Lower"]).rename(columns=str.capitalize)
        part = slug(result.schemes, name)
        caption = f"The hierarchy of {labels(name)}."
        blocks.append(Table(f"ranks-{part}", caption, ranks, {"Strength": ".2f"}, limit=100, folded=True))
        caption = f"Pairs of {labels(name)}, and how often they agree with the hierarchy."
        blocks.append(Table(f"pairs-{part}", caption, pairs, limit=100, folded=True))
    return Section("hierarchy", "Thematic hierarchy", findings, blocks, str(result.population))


def animacy(result: stats.Animacy) -> Section:
    schemes, tests = leading(result.schemes), result.independence
    verdicts = [
        f"{'is' if tests['p'][name] < 0.05 else 'is not clearly'} associated with {labels(name)}"
        f" (Cramér's V = {number(tests['cramers_v'][name])}, {p_value(tests['p'][name])})"
        for name in tests.loc[schemes].dropna(subset="p").index
    ]
    if verdicts:
        joined = listed(verdicts)
        joined = joined.replace("and is associated with", "and with") if joined.startswith("is associated") else joined
        findings = [f"Among {result.population.used:,} pronouns, animacy {joined}."]
    else:
        findings = ["The pronouns are all of one kind or of one role, so animacy cannot be tested."]
    panels = {title(name): charts.folded(result.tables[name], 10) for name in schemes}
    headings = {"chi2": "χ²", "df": "df", "p": "p", "cramers_v": "V", "p_independent": "p if independent"}
    independence, unit = tests[list(headings)].rename(columns=headings), result.settings["unit"]
    anova = result.anova.set_axis(["F", "df between", "df within", "p"], axis=1)
    merged = result.settings.get("grouping") == Grouping.PAPER
    blocks: list[Block] = [
        charts.stacked("animacy", "Animate and inanimate pronouns in each role.", panels),
        Table(
            "animacy-independence",
            "Independence of role and animacy, with Cramér's V as the effect size.",
            _with_scheme_titles(independence),
            {"χ²": ",.1f", "p": "p", "p if independent": "p"},
        ),
        Table(
            "animacy-anova",
            "The paper's analysis of variance" + (", with the group Patient merged into PredAttr." if merged else "."),
            _with_scheme_titles(anova),
            {"F": ",.2f", "p": "p"},
        ),
        Note(
            "The paper's analysis of variance takes each role's two counts as its observations, so it"
            " tests whether roles differ in frequency. The test of independence asks whether they differ"
            f" in animacy. The pronouns of one {unit} often stand for the same person or thing, so its p treats"
            f" each {unit} as one observation. The last column is what p would be if every pronoun were one."
        ),
    ]
    for name, table in result.tables.items():
        table = table.rename_axis(index=title(name)).rename(columns=str.capitalize)
        caption = f"Pronouns under {labels(name)}."
        blocks.append(Table(f"pronouns-{slug(result.schemes, name)}", caption, table, limit=100, folded=True))
    return Section("animacy", "Animacy", findings, blocks, str(result.population))


def _with_scheme_titles(summary: pd.DataFrame) -> pd.DataFrame:
    return summary.rename(index=title).rename_axis("Scheme")

"""The sections on inventories, role sets, functions, the hierarchy and animacy."""

import pandas as pd

from rolealign import stats
from rolealign.base.wording import counted, listed
from rolealign.labels import FUNCTIONS
from rolealign.report import charts
from rolealign.report.blocks import Block, Note, Section, Table
from rolealign.report.charts import flow
from rolealign.report.context_sections import by_scheme, leading, p_value, slug, stated
from rolealign.stats.analysis import lacking
from rolealign.stats.counts import commonest, crosstab
from rolealign.stats.subcorpus import Grouping
from rolealign.stats.wording import labels, number, sentence, title

# The sections on each inventory and on their joint distribution.


_SUMMARY = {
    "labels": "Labels",
    "baseline": "Majority baseline",
    "entropy": "H(role)",
    "verbs": "Verbs",
    "entropy_given_verb": "H(role | verb)",
    "information_verb": "I(role; verb)",
    "u_verb": "U(role, verb)",
    "verb_baseline": "Baseline for each verb",
    "error_rate_reduction": "Its error-rate reduction",
}
#: Where both schemes have more labels, a table of counts would be nearly all zeros.
_MOST_COLUMNS = 200


def inventories(result: stats.Inventories) -> Section:
    summary, verbs = result.summary, result.verb_population
    sizes = [
        f"{counted(summary['labels'][name], labels(name).removesuffix('s'))} ({number(summary['entropy'][name])} bits)"
        for name in result.schemes
    ]
    top_labels = [f"{summary['commonest'][name]} ({summary['baseline'][name]:.0%})" for name in result.schemes[:2]]
    findings = [
        f"The arguments take {listed(sizes)}. The commonest {'are' if top_labels[1:] else 'is'} {listed(top_labels)}.",
        *stated("U(role, verb)", summary["u_verb"]),
    ]
    panels = {title(name): 100 * charts.folded(table, 12)["share"] for name, table in result.distributions.items()}
    blocks: list[Block] = [
        "Entropy H is the uncertainty about a label, in bits. Mutual information I is how much of it the"
        " verb removes, and symmetric uncertainty U is that on a scale from 0 (independent) to 1 (each"
        " determines the other).",
        charts.bars("distributions", "The distribution of labels in each scheme.", panels, "% of arguments", ".1f"),
        Table(
            "inventories",
            "Information in each inventory, in bits. A baseline is the accuracy of guessing the commonest"
            " label, overall or for each verb, on these same arguments.",
            by_scheme(summary, _SUMMARY),
        ),
    ]
    for name, table in result.distributions.items():
        table = table.rename_axis(title(name)).rename(columns=str.capitalize)
        caption = f"All {labels(name)}."
        part = slug(result.schemes, name)
        blocks.append(Table(f"distribution-{part}", caption, table, {"Share": ".1%"}, limit=100, folded=True))
    population = str(result.population) + (f" Given the verb: {verbs}" if verbs != result.population else "")
    missing = None if verbs.used else sentence(str(lacking("a verb", "lemma")))
    return Section("inventories", "Inventories", findings, blocks, population, missing)


def _folded_pairs(pairs: pd.DataFrame, rows: int | None = None, columns: int | None = None) -> pd.DataFrame:
    """Counts of pairs as a table of the commonest rows and columns, with all the others summed into one more."""
    sides, orders = [], []
    for side, limit in enumerate((rows, columns)):
        column = pd.Series(pairs.index.get_level_values(side))
        order = commonest(pairs["count"].groupby(level=side).sum()).tolist()
        if limit is not None and len(order) > limit + 1:
            rest = f"({len(order) - limit:,} others)"
            column = column.where(column.isin(order[:limit]), rest)
            order = [*order[:limit], rest]
        sides.append(column)
        orders.append(order)
    return crosstab(sides[0], sides[1], pairs["count"]).loc[orders[0], orders[1]]


def joint(result: stats.JointTables) -> Section:
    a, b = leading(result.schemes)[:2]
    named = {pair: counts.rename_axis([*map(title, pair)]) for pair, counts in result.pairs.items()}
    counts = _folded_pairs(named[a, b], rows=3)
    row = result.summary.loc[[(a, b)]].iloc[0]
    mostly = [
        f"{cells.max() / cells.sum():.0%} of {label} is {cells.idxmax()}" for label, cells in counts.head(3).iterrows()
    ]
    findings = [
        f"{labels(a)} and {labels(b)} share {number(row['mutual_information'])} bits"
        f" (U = {number(row['symmetric_uncertainty'])}): {listed(mostly)}."
    ]
    caption = f"The flow from {labels(a)} to {labels(b)}. A band is as wide as its arguments are many."
    blocks: list[Block] = [flow("flow", caption, _folded_pairs(named[a, b], rows=7, columns=11))]
    for (first, second), pairs in sorted(named.items(), key=lambda item: item[0] != (a, b)):
        name = f"joint-{slug(result.schemes, first, second)}"
        height, width = (pairs.index.get_level_values(side).nunique() for side in (0, 1))
        tall = pairs.swaplevel() if width >= height else pairs
        caption = f"{labels(first)} against {labels(second)}"
        shown = _folded_pairs(tall, rows=24, columns=7)
        blocks.append(charts.heat_map(name, f"{caption}, in % of all arguments. A dot is none.", shown))
        if min(height, width) > _MOST_COLUMNS:
            caption = f"{caption}: the pairs that occur, commonest first."
            table = pairs.rename(columns=str.capitalize)
        else:
            caption, table = f"{caption}, as counts.", _folded_pairs(tall)
        blocks.append(Table(name, caption, table, limit=100, folded=True))
    headings = ["H(A, B)", "H(A | B)", "H(B | A)", "I(A; B)", "U(A, B)"]
    names = [f"A: {title(first)}, B: {title(second)}" for first, second in result.summary.index]
    summary = pd.DataFrame(result.summary.to_numpy().T, pd.Index(headings, name="Measure"), names)
    blocks.append(Table("joint", "The information that the schemes share, in bits.", summary))
    if result.ungrouped:
        blocks.append(
            Note(f"These VerbNet roles are in no group, so each stands as its own: {listed(result.ungrouped)}.")
        )
    return Section("joint_tables", "Joint distribution", findings, blocks, str(result.population))


# The section on role sets.


_SET_SUMMARY = {
    "propositions": "Propositions",
    "unordered": "Sets, unordered",
    "ordered": "Sets, in clause order",
    "entropy": "H(role set)",
    "u_verb": "U(role set, verb)",
    "u_class": "U(role set, class)",
}
_HEADINGS = {"count": "Count", "observed": "Observed", "expected": "Expected", "expected_by_size": "Expected by size"}


def role_sets(result: stats.RoleSets) -> Section:
    schemes, summary = leading(result.schemes), result.summary
    sizes = [f"{labels(name)} form {counted(summary['unordered'][name], 'set')}" for name in schemes]
    top = result.unordered[schemes[0]].iloc[0]
    findings = [
        f"{listed(sizes)}. The set {{{top.name}}} makes up {top['observed']:.0%} of propositions, where"
        f" the product of its labels' shares is {top['expected']:.0%}.",
        *stated("U(role set, verb)", summary["u_verb"]),
    ]
    panels = {title(name): result.unordered[name].head(8) for name in schemes}
    blocks: list[Block] = [
        "A role set is the labels of one proposition's counted arguments. Its expected share is the"
        " paper's, the product of its labels' shares. Those products do not sum to 1, so the tables also"
        " give the share expected by size: the chance of the set if each proposition kept its number of"
        " arguments and drew their labels at random.",
        charts.observed_expected("role-sets", "The commonest role sets, observed against expected.", panels),
        Table(
            "role-sets",
            "Role sets, and their association with the verb and its VerbNet class.",
            by_scheme(summary, _SET_SUMMARY),
        ),
    ]
    if not result.settings["complete_only"] and any(" label" in reason for reason in result.population.left_out):
        blocks.append(
            Note(
                "An argument that lacks a label is missing from its proposition's set. To count only"
                " propositions that are wholly labelled, add --complete-only (in Python,"
                " complete_only=True)."
            )
        )
    shares = dict.fromkeys(list(_HEADINGS.values())[1:], ".1%")
    for kind, tables in (("unordered", result.unordered), ("ordered", result.ordered)):
        for name, table in tables.items():
            if table.empty:
                continue
            table = table.rename(columns=_HEADINGS).rename_axis("Role set")
            caption = f"Sets of {labels(name)}, {'in clause order' if kind == 'ordered' else kind}."
            file = f"sets-{kind}-{slug(result.schemes, name)}"
            blocks.append(Table(file, caption, table, shares, limit=30, folded=True))
    for (a, b), table in result.correspondences.items():
        headings = ["Count", "Share of first set", "Share of second set"]
        table = table.set_axis(headings, axis=1).rename_axis([title(a), title(b)])
        caption = f"Which sets of {labels(a)} correspond to which sets of {labels(b)}."
        name = f"correspondences-{slug(result.schemes, a, b)}"
        blocks.append(Table(name, caption, table, dict.fromkeys(headings[1:], ".1%"), limit=30, folded=True))
    population, missing = str(result.population), []
    for part, what, column in (
        (result.verb_population, "verb", "lemma"),
        (result.class_population, "VerbNet class", "verbnet_class"),
        (result.ordered_population, "position", "position"),
    ):
        if not part.used:
            missing.append(sentence(str(lacking(f"a {what}", column))))
        elif part != result.population:
            more = result.population.used - part.used
            population += f" Figures that need a {what} leave out {more:,} more."
    return Section("role_sets", "Role sets", findings, blocks, population, " ".join(missing) or None)


# The sections on grammatical functions, the hierarchy and animacy.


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
        findings = [f"Among {result.population.used:,} arguments, animacy {joined}."]
    else:
        findings = ["The arguments are all of one kind or of one role, so animacy cannot be tested."]
    panels = {title(name): charts.folded(result.tables[name], 10) for name in schemes}
    headings = {"chi2": "χ²", "df": "df", "p": "p", "cramers_v": "V", "p_independent": "p if independent"}
    independence = tests[list(headings)].rename(columns=headings)
    unit = result.settings["unit"]
    anova = result.anova.set_axis(["F", "df between", "df within", "p"], axis=1)
    merged = result.settings.get("grouping") == Grouping.PAPER
    blocks: list[Block] = [
        "These tests are about the verbs that were counted. An association that comes from a few of them need not carry"
        " over to unseen verbs, which is what a verdict asks. Unless you supplied it, animacy is inferred from pronouns"
        " and, if WordNet was read, from nouns and names.",
        charts.stacked("animacy", "Animate and inanimate arguments in each role.", panels),
        Table(
            "animacy-independence",
            "Independence of role and animacy, with Cramér's V as the effect size.",
            _with_scheme_titles(independence),
            {"χ²": ",.1f", "p": "p", "p if independent": "p"},
        ),
        Table(
            "animacy-anova",
            "The paper's analysis of variance, on personal pronouns"
            + (", with the group Patient merged into PredAttr." if merged else "."),
            _with_scheme_titles(anova),
            {"F": ",.2f", "p": "p"},
        ),
        Note(
            "The paper's analysis of variance takes each role's two counts as its observations, so it"
            " tests whether roles differ in frequency. The test of independence asks whether they differ"
            f" in animacy. The arguments of one {unit} often stand for the same person or thing, so its p treats"
            f" each {unit} as one observation. The last column is what p would be if every argument were one."
        ),
    ]
    for prefix, what, of_schemes in (
        ("animate", "Arguments", result.tables),
        ("pronouns", "Personal pronouns", result.pronouns),
    ):
        for name, table in of_schemes.items():
            table = table.rename_axis(index=title(name)).rename(columns=str.capitalize)
            caption = f"{what} under {labels(name)}."
            blocks.append(Table(f"{prefix}-{slug(result.schemes, name)}", caption, table, limit=100, folded=True))
    return Section("animacy", "Animacy", findings, blocks, str(result.population))


def _with_scheme_titles(summary: pd.DataFrame) -> pd.DataFrame:
    return summary.rename(index=title).rename_axis("Scheme")

"""The sections on each inventory and on their joint distribution."""

import pandas as pd

from rolealign import stats
from rolealign.report.blocks import Block, Note, Section, Table
from rolealign.report.comparison import charts
from rolealign.report.comparison.flow_chart import flow
from rolealign.report.comparison.phrases import by_scheme, leading, slug, stated
from rolealign.stats.counts import commonest, crosstab
from rolealign.stats.population import lacking
from rolealign.stats.wording import counted, labels, listed, number, sentence, title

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
            column, order = column.where(column.isin(order[:limit]), rest), [*order[:limit], rest]
        sides.append(column)
        orders.append(order)
    return crosstab(sides[0], sides[1], pairs["count"]).loc[orders[0], orders[1]]


def joint(result: stats.JointTables) -> Section:
    a, b = leading(result.schemes)[:2]
    named = {pair: counts.rename_axis([*map(title, pair)]) for pair, counts in result.pairs.items()}
    counts, row = _folded_pairs(named[a, b], rows=3), result.summary.loc[[(a, b)]].iloc[0]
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
            caption, table = f"{caption}: the pairs that occur, commonest first.", pairs.rename(columns=str.capitalize)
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

"""The sections on the groups' labels: how far apart they are, why, and which items differ most."""

import pandas as pd

from rolealign import stats
from rolealign.report.blocks import Block, Note, Section, Table
from rolealign.report.comparison.charts import folded
from rolealign.report.comparison.phrases import leading, rows_of, slug
from rolealign.report.groups import small_multiples
from rolealign.report.groups.measure_sections import P_VALUES, differing, headed, how_many, widest
from rolealign.stats.groups.group_comparison import DISTANCES
from rolealign.stats.groups.keyness import FEWEST_OCCURRENCES
from rolealign.stats.population import lacking
from rolealign.stats.wording import labels, listed, number, sentence, title

_ITEMS_SHOWN, _PAIRS_DRAWN, _GROUPS_NAMED = 3, 6, 8


def distributions(result: stats.GroupComparison) -> Section:
    findings: list[str] = []
    blocks: list[Block] = [
        "The distance between two groups is the share of one group's arguments that would need another label for it to"
        " match the other. The Jensen–Shannon divergence (Lin 1991) measures the same gap in bits, from 0 to 1, and"
        " chance is its mean when units are dealt to the two groups at random."
    ]
    for scheme, counts in result.distributions.items():
        part, shown = slug(result.schemes, scheme), scheme in leading(result.schemes)
        if shown:
            findings.append(_furthest_apart(result, scheme))
            caption = f"The distribution of {labels(scheme)} in each group."
            blocks.append(small_multiples.distributions(f"distribution-{part}", caption, folded(counts, 7)))
        shares = (counts / counts.sum()).rename_axis(index=f"{title(scheme)} label", columns=None)
        caption = f"The shares of {labels(scheme)} in each group."
        formats = dict.fromkeys(shares.columns, ".1%")
        blocks.append(Table(f"distribution-{part}", caption, shares, formats, limit=30, folded=not shown))
    distances = rows_of(result.differences, measure="labels")
    table = result.divergences.assign(distance=distances["value"], p_adjusted=distances["p_adjusted"])
    formats = {"Divergence": ".4f", "Chance": ".4f", "Distance": ".1%", **P_VALUES}
    caption = "How far apart each two groups' labels are."
    blocks.append(Table("divergences", caption, headed(table), formats, limit=100, folded=len(table) > 10))
    return Section("distributions", "Labels", findings, blocks)


def _furthest_apart(result: stats.GroupComparison, scheme: str) -> str:
    pairs = rows_of(result.differences, measure="labels", scheme=scheme)
    if not pairs["differs"].count():
        return f"The groups have too few units for their {labels(scheme)} to be compared."
    if (distinct := differing(pairs)).empty:
        return f"The data do not show that any two groups differ in their distribution of {labels(scheme)}."
    a, b = widest(distinct)
    divergence, chance = rows_of(result.divergences, scheme=scheme, a=a).loc[[b]].to_numpy()[0]
    return (
        f"The distribution of {labels(scheme)} is shown to differ in {how_many(pairs)}. The distance reaches"
        f" {number(distinct['value'].max(), '.1%')} between {a} and {b}, whose"
        f" divergence is {number(divergence, '.4f')} bits where chance gives {number(chance, '.4f')}."
    )


def decomposition(result: stats.GroupComparison) -> Section:
    heading = "Other verbs, or other uses"
    if result.decomposition["same_verbs"].isna().all():
        return Section("decomposition", heading, missing=sentence(str(lacking("a verb", "lemma"))))
    findings = []
    blocks: list[Block] = [
        "Two groups can differ in their labels because they use other verbs, or because they use the same verbs"
        " differently. The second part is the difference that remains when each verb is compared only with itself"
        " (Mantel–Haenszel), and the first part is the rest. The two parts can offset each other. Groups with no verb"
        " in common, such as two languages, differ only by other verbs."
    ]
    for scheme in leading(result.schemes):
        whole, other, same = (rows_of(result.differences, measure=name, scheme=scheme) for name in DISTANCES)
        if whole["differs"].count():
            findings.append(
                f"The choice of verbs is shown to change the {labels(scheme)} in {how_many(other)}, and the use of"
                f" the same verbs in {len(differing(same)) or 'none'}.{_largest_part(result, scheme, differing(whole))}"
            )
        commonest = result.distributions[scheme].index[:4]
        panels = {
            f"{b} − {a}": rows_of(result.decomposition, scheme=scheme, a=a, b=b).loc[commonest]
            for a, b in whole["value"].nlargest(_PAIRS_DRAWN).index
        }
        caption = f"Differences in the commonest {labels(scheme)}, in percentage points, for the groups furthest apart."
        blocks.append(small_multiples.parts(f"decomposition-{slug(result.schemes, scheme)}", caption, panels))
    parts = {name: rows_of(result.differences, measure=name) for name in DISTANCES}
    table = pd.DataFrame({"distance": parts.pop("labels")["value"]})
    for name, part in parts.items():
        table[name], table[f"{name}_differ"] = part["value"], part["differs"]
    shares = dict.fromkeys(("Distance", "Difference", "Other verbs", "Same verbs"), ".1%")
    caption = "The distance between each two groups, and what it would be from each part alone."
    blocks.append(Table("distances", caption, headed(table), shares, limit=100, folded=len(table) > 10))
    caption = "Each label's share in B less that in A, and the two parts that add up to it."
    blocks.append(Table("decomposition", caption, headed(result.decomposition), shares, limit=200, folded=True))
    return Section("decomposition", heading, findings, blocks)


def _largest_part(result: stats.GroupComparison, scheme: str, pairs: pd.DataFrame) -> str:
    if pairs.empty:
        return ""
    a, b = widest(pairs)
    table = rows_of(result.decomposition, scheme=scheme, a=a, b=b)
    row = table.iloc[table["difference"].abs().argmax()]
    (higher, lower), sign = ((b, a), 100) if row["difference"] > 0 else ((a, b), -100)
    whole, other, same = (number(sign * points, ".1f") for points in row)
    return (
        f" {row.name} is {whole} points more frequent in {higher} than in {lower}:"
        f" {other} from other verbs, and {same} from the same verbs."
    )


def items(result: stats.GroupComparison) -> Section:
    blocks: list[Block] = [
        "Each group is held against all the others together. The excess is how many more occurrences it has than their"
        f" share would give it. Items that occur at least {FEWEST_OCCURRENCES} times are tested, with an adjustment for"
        f" all of those tests. For each group, a table lists the {_ITEMS_SHOWN} with the largest excess or"
        " shortfall among those that differ."
    ]
    kinds = (
        ("labels", "labels", "arguments", result.labels),
        ("role-sets", "role sets", "propositions", result.role_sets),
        ("verbs", "verbs", "propositions", result.verbs),
        ("uses", "uses of a verb", "that verb's arguments", result.uses),
    )
    schemes, alike = leading(result.schemes), []
    formats = {"Share": ".1%", "Elsewhere": ".1%", "Excess": "+,.0f"}
    for name, what, whole, table in kinds:
        key_items = differing(table)
        if "scheme" in key_items.index.names:
            key_items = key_items[key_items.index.get_level_values("scheme").isin(schemes)]
            key_items = key_items.droplevel("scheme") if len(schemes) == 1 else key_items
        levels = [level for level in ("scheme", "group") if level in key_items.index.names]
        key_items = key_items.groupby(levels).head(_ITEMS_SHOWN)
        if key_items.empty:
            alike.append(what)
        else:
            caption = f"The {what} that differ most, as a share of {whole}."
            blocks.append(
                Table(f"key-{name}", caption, headed(key_items[["count", "share", "elsewhere", "excess"]]), formats)
            )
    if alike:
        blocks.append(Note(f"The data show no difference between any group and the rest in single {listed(alike)}."))
    verbs = differing(result.verbs)
    favoured = [f"“{verb}” in {group}" for group, verb in verbs[verbs["excess"] > 0].groupby("group").head(1).index]
    findings = [f"The verb most in excess is {listed(favoured)}."] if 0 < len(favoured) <= _GROUPS_NAMED else []
    return Section("items", "What sets each group apart", findings, blocks)

"""The sections on the groups' sizes, on the claims within each group, and on the measures at equal size."""

import pandas as pd

from rolealign import stats
from rolealign.report.blocks import Block, Note, Section, Table
from rolealign.report.comparison import context_sections
from rolealign.report.comparison.phrases import leading, rows_of
from rolealign.report.groups import small_multiples
from rolealign.stats.groups.group_comparison import DISTANCES
from rolealign.stats.groups.partition import FEWEST_UNITS
from rolealign.stats.headline import MEASURES
from rolealign.stats.wording import counted, labels, listed, number, percent, title

_TITLES = DISTANCES | {name: measure.title for name, measure in MEASURES.items()}
_MEASURES_IN_FINDINGS = ("entropy", "u_verb", "u_set_verb", "u_function")
_HEADINGS = {"standard_error": "SE", "whole": "On all", "a": "A", "b": "B", "p": "p", "p_adjusted": "p adjusted"}
P_VALUES = {"p": "p", "p adjusted": "p"}


def headed(table: pd.DataFrame) -> pd.DataFrame:
    """Measures, schemes and headings as people read them."""

    def heading(name: object) -> str:
        return _HEADINGS.get(str(name), str(name).replace("_", " ").capitalize())

    for level, names in (("measure", _TITLES), ("scheme", title)):
        if level in table.index.names:
            table = table.rename(index=names, level=level)
    return table.rename(columns=heading).rename_axis(index=[heading(name) for name in table.index.names])


def differing(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["differs"].to_numpy(dtype=bool, na_value=False)]


def widest(pairs: pd.DataFrame) -> tuple[str, str]:
    """The two groups with the largest difference."""
    a, b = pairs.index[int(pairs["value"].abs().argmax())]
    return a, b


def how_many(table: pd.DataFrame) -> str:
    """The number of pairs of groups that differ, of those that could be tested."""
    tested, different = table["differs"].count(), len(differing(table))
    if not different:
        return "no pair of groups"
    return "the one pair of groups tested" if tested == 1 else f"{different} of {tested} pairs of groups"


def sizes(result: stats.GroupComparison) -> Section:
    table, tests = result.sizes, result.differences["p"].count()
    blocks: list[Block] = [
        Table("groups", "The groups, and the units that are resampled in each.", headed(table)),
        f"The arguments of one document are alike, so every test treats a unit as one observation. The {tests:,}"
        " comparisons between pairs of groups are adjusted together, by Bonferroni's method: if no groups differed, the"
        f" chance that any were called different would be at most {percent(1 - result.settings['confidence'])}.",
        *context_sections.conventions(result),
    ]
    if smaller := list(table.index[table["unit"] != "document"]):
        blocks.append(
            Note(
                f"For {listed(smaller)}, the unit is not the document, as happens when a group has fewer than"
                f" {FEWEST_UNITS} documents. A difference may then be one between single texts."
            )
        )
    return Section("groups", "Groups", [], blocks, str(result.population))


def claims(result: stats.GroupComparison) -> Section | None:
    if result.claims is None:
        return None
    findings = []
    for _, rows in result.claims.groupby("id", sort=False):
        by_verdict = rows.droplevel("id").groupby("verdict", sort=False).groups
        where = [
            f"{verdict} in {'every group' if len(groups) == len(rows) else listed(list(groups))}"
            for verdict, groups in by_verdict.items()
        ]
        findings.append(f"“{rows['statement'].iloc[0]}” This is {'; '.join(where)}.")
    table = headed(result.claims.rename_axis(["group", "claim"]))
    caption = "The claims in each group. An estimate is the second scheme's figure less the first's."
    blocks: list[Block] = [
        "Each claim of Merlo & van der Plas (2009) is tested within each group, on all of its arguments. The intervals"
        " are widened to allow for the number of groups. A claim that is supported in one group and undecided in"
        " another does not show that the groups differ.",
        Table("claims", caption, table.drop(columns=["Statement", "Reason"]), limit=50),
        Table("claim-reasons", "The reason for each verdict.", table[["Verdict", "Reason"]], folded=True),
    ]
    return Section("claims", "Claims", findings, blocks)


def measures(result: stats.GroupComparison) -> Section:
    schemes, estimates = leading(result.schemes), result.estimates
    findings = [
        text for name in _MEASURES_IN_FINDINGS for scheme in schemes for text in _widest_gap(result, name, scheme)
    ]
    tested = result.differences[~result.differences.index.get_level_values("measure").isin(DISTANCES)]["differs"]
    if not tested.count():
        findings = ["The measures have no intervals, so the groups are not compared on them."]
    elif not findings:
        findings = [
            f"At equal sample size, {tested.sum()} of {counted(tested.count(), 'comparison')} show a difference."
        ]
    blocks: list[Block] = [
        "Information depends on the size of the sample: a verb that occurs once seems to determine its roles. So each"
        " value is the mean over random samples of whole units, with the same number of observations in every group."
        " A group that is too small for that size has only its figure on all of its observations."
    ]
    sampled = estimates.dropna(subset="value")
    panels = {
        MEASURES[name].title: {title(scheme): rows_of(sampled, measure=name, scheme=scheme) for scheme in schemes}
        for name in sampled.index.unique("measure")
        if len(rows_of(sampled, measure=name).index.unique("group")) > 1
    }
    if panels:
        caption = (
            f"Each measure at equal sample size, with its {percent(result.settings['confidence'])} interval."
            " Each panel has its own scale."
        )
        blocks.append(small_multiples.forests("measures", caption, panels, list(result.sizes.index)))
    caption = "Each measure on samples of equal size, and on all of a group's observations."
    blocks.append(Table("estimates", caption, headed(estimates), limit=200, folded=True))
    caption = "Every comparison, as B less A. The intervals hold for all rows together."
    blocks.append(Table("differences", caption, headed(result.differences), P_VALUES, limit=300, folded=True))
    return Section("measures", "Measures at equal size", findings, blocks)


def _widest_gap(result: stats.GroupComparison, measure: str, scheme: str) -> list[str]:
    pairs = rows_of(result.differences, measure=measure, scheme=scheme)
    if (distinct := differing(pairs)).empty:
        return []
    estimates = rows_of(result.estimates, measure=measure, scheme=scheme)
    lower, higher = sorted(widest(distinct), key=estimates["value"].to_dict().__getitem__)
    return [
        f"For {labels(scheme)}, {MEASURES[measure].title} is shown to differ in {how_many(pairs)}."
        f" On samples of {estimates['size'].iloc[0]:,}, it is {number(estimates['value'][higher])} in {higher} and"
        f" {number(estimates['value'][lower])} in {lower}."
    ]

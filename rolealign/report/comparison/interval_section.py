"""The section on intervals."""

import pandas as pd

from rolealign import stats
from rolealign.methods.resampling import FEWEST_UNITS
from rolealign.report.blocks import Block, Note, Section, Table
from rolealign.report.comparison import charts
from rolealign.report.comparison.phrases import leading, titled
from rolealign.stats.headline import MEASURES
from rolealign.stats.wording import counted, percent, title

_HEADINGS = {
    "value": "Value",
    "corrected": "Corrected",
    "low": "Low",
    "high": "High",
    "standard_error": "SE",
    "differs": "Differs",
}
_RELIABLE_UNITS = 50


def intervals(result: stats.Intervals) -> Section:
    resamples, units = result.settings["resamples"], counted(result.units, result.unit)
    blocks: list[Block] = [
        "Value is the figure as the paper computes it. With many rare verbs it overstates association, so"
        f" Corrected takes off the bias found by leaving out each {result.unit} in turn. "
        + (
            f"A {percent(result.settings['confidence'])} interval spans the value, which errs one way, and the same"
            f" figure on held-out {result.unit}s, which errs the other. The sampling error at each end comes from"
            f" {resamples:,} resamples of the {units}. All schemes see the same resamples, so differences are paired."
            " No allowance is made for testing several at once."
            if resamples
            else "No resamples were drawn, so there are no intervals."
        )
    ]
    if resamples and result.unit == "verb":
        blocks.append(Note("Whole verbs were held out, so the figures about the verb or its class have no interval."))
    elif resamples and result.unit != "document":
        blocks.append(
            Note(
                f"The unit resampled is the {result.unit}. That ignores what the sentences of a document have in"
                " common, so the intervals may be too narrow. Documents are the default where a corpus has"
                f" {FEWEST_UNITS} or more."
            )
        )
    if resamples and result.units < _RELIABLE_UNITS:
        blocks.append(Note(f"With only {units}, the intervals are rough."))
    estimates, differences = result.estimates, result.differences
    if len(differences):
        series = {
            f"{title(str(b))} − {title(str(a))}": table.droplevel(["a", "b"])
            for (a, b), table in differences.groupby(["a", "b"], sort=False)
            if a in (result.schemes[0], leading(result.schemes)[0])
        }
        caption = "Differences between the schemes. One whose interval crosses zero is not established."
        blocks.append(charts.forest("differences", caption, _panels(series), "Difference"))
        names = [(measure, f"{title(b)} − {title(a)}") for measure, a, b in differences.index]
        table = differences.set_axis(pd.MultiIndex.from_tuples(names, names=["measure", "difference"]))
        blocks.append(
            Table(
                "differences",
                "Paired differences between the schemes.",
                titled(table).rename(columns=_HEADINGS),
                folded=True,
            )
        )
    of_scheme = estimates.index.get_level_values("scheme")
    series = {title(name): estimates[of_scheme == name].droplevel("scheme") for name in result.schemes}
    blocks.append(
        charts.forest(
            "intervals",
            "The headline figures. An interval that cannot be seen is narrower than its point.",
            _panels(series),
            "Value",
        )
    )
    blocks.append(Table("intervals", "The headline figures.", titled(estimates).rename(columns=_HEADINGS), folded=True))
    return Section(
        "intervals",
        "Intervals",
        [],
        blocks,
        f"{result.population} Each figure counts the population of its own section.",
    )


def _panels(series: dict[str, pd.DataFrame]) -> dict[str, dict[str, pd.DataFrame]]:
    """Figures in bits apart from those on a scale of 0 to 1."""
    panels = {}
    for heading, bits in (("In bits", True), ("On a scale of 0 to 1", False)):
        rows = [
            key
            for key, measure in MEASURES.items()
            if measure.bits == bits and any(key in table.index for table in series.values())
        ]
        panels[heading] = {
            name: table.reindex(rows).rename(index=lambda key: MEASURES[key].title) for name, table in series.items()
        }
    return panels

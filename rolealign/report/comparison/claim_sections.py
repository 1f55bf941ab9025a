"""The sections on the paper's claims, and on the labeller that tests the last of them."""

import pandas as pd

from rolealign import stats
from rolealign.report.blocks import Block, Section, Table, Verdict
from rolealign.report.comparison import charts
from rolealign.report.comparison.phrases import rows_of, stated
from rolealign.stats import error_reduction, evidence
from rolealign.stats.claims import CLAIMS
from rolealign.stats.error_reduction import TASKS
from rolealign.stats.wording import title

_CLAIM_OF_SECTION = {
    "inventories": "verb_specific",
    "role_sets": "set_specific",
    "functions": "follows_syntax",
    "animacy": "animacy",
    "generalisation": "generalises",
}
_FIGURES = {
    "value": "As counted",
    "chance": "Chance",
    "placebo": "Placebo",
    "adjusted": "Adjusted",
    "held_out": "Held out",
}


def _tables(result: stats.Comparison) -> list[pd.DataFrame]:
    """The claims about each scheme after the first. One scheme alone is described, and nothing is claimed of it."""
    return [] if result.joint_tables is None else [result.claims, *result.also_claims.values()]


def verdicts(result: stats.Comparison, section: str) -> list[Verdict]:
    """The rows of the claims that belong to a section."""
    if (claim := _CLAIM_OF_SECTION.get(section)) is None:
        return []
    return [Verdict(*(table[part][claim] for part in ("verdict", "statement", "reason"))) for table in _tables(result)]


def claims(result: stats.Comparison) -> Section:
    unit, first = result.settings["unit"], title(result.schemes[0])
    blocks: list[Block] = [
        "A scheme with more labels seems to share more information with anything. Chance is what a figure would be"
        " with the labels shuffled, and the adjusted figure takes that off (Vinh, Epps & Bailey 2010). The held-out"
        f" figure measures how well each {unit}'s labels are predicted from the other {unit}s, which labels with no"
        " pattern cannot gain from."
    ]
    if tables := _tables(result):
        blocks.append(
            "A verdict rests on the difference between the held-out figures. It is undecided if the interval holds"
            " zero, if the figures in bits or the adjusted ones point the other way, or if the labels were inferred."
            f" A placebo gives each {first} label of each roleset a label of the other scheme at random. Where it does"
            " as well as the real labels, a claim can be true and still say little about what the labels mean."
        )
        table = pd.concat(tables).rename(columns=str.capitalize).rename_axis("Claim")
        caption = (
            "The claims of Merlo & van der Plas (2009). An estimate is the second scheme's figure less the first's."
        )
        blocks.append(Table("claims", caption, table.drop(columns="Reason"), folded=True))
        blocks.append(Table("claim-reasons", "The reason for each verdict.", table[["Verdict", "Reason"]], folded=True))
    if len(figures := result.evidence):
        names = [_measure(claim, scale) for claim, scale, _ in figures.index]
        shown = figures.set_axis(pd.MultiIndex.from_arrays([names, [title(key[2]) for key in figures.index]]))
        main = shown[figures.index.get_level_values("scale") != "bits"]
        panels = {str(name): rows.droplevel(0) for name, rows in main.groupby(level=0, sort=False)}
        caption = "Each figure beside its chance level and its placebos."
        blocks.append(charts.against_chance("evidence", caption, panels))
        caption = (
            "The figures behind the claims, as U and in bits."
            f" A placebo is the mean of {evidence.PLACEBOS} draws, or of {error_reduction.PLACEBOS} for the labeller."
        )
        table = shown[list(_FIGURES)].rename(columns=_FIGURES).rename_axis(["Measure", "Scheme"])
        blocks.append(Table("evidence", caption, table))
    return Section("claims", "Claims" if tables else "Against chance", blocks=blocks)


def _measure(claim: str, scale: str) -> str:
    name = CLAIMS[claim].measure
    return name.replace("U(", "I(").replace(",", ";") if scale == "bits" else name


def generalisation(result: stats.Generalisation) -> Section:
    summary, unit = result.summary, result.settings["unit"]
    findings = []
    if "unseen_verbs" in summary.index:
        findings = stated("On unseen verbs, the error-rate reduction", summary["reduction"]["unseen_verbs"], ".1%")
    drawn = summary.rename(columns={"reduction": "value"}, index=TASKS, level=0)
    series = {title(name): rows_of(drawn, scheme=name) for name in result.schemes}
    table = summary.drop(columns=["placebo_low", "placebo_high"])
    table = table.rename(columns={"arguments": "tested"}).rename(columns=str.capitalize)
    table = table.rename(index=TASKS, level="task").rename(index=title, level="scheme").rename_axis(["Task", "Scheme"])
    seen = f"Seen verbs are tested in held-out {unit}s."
    if unit == "verb":
        seen = "The unit that is held out here is the verb, so no task tests verbs that were seen."
    blocks: list[Block] = [
        "A labeller predicts each argument's label from its grammatical function, the voice, its side of the predicate"
        f" and its adposition or case, by relative frequencies (Gildea & Jurafsky 2002). {seen} Unseen verbs are tested"
        " by holding out the verb, which then tells the labeller nothing. The error-rate reduction is the share of the"
        " majority baseline's errors that the labeller removes, so chance is 0 in every scheme.",
        charts.forest("generalisation", "Error-rate reduction in each task.", {"": series}, "Error-rate reduction"),
        Table(
            "generalisation",
            "The labeller's accuracy against each scheme's own baseline, as in the paper's Table 2.",
            table,
            dict.fromkeys(table.columns[1:], ".1%"),
        ),
    ]
    if len(result.differences):
        names = [(TASKS[task], f"{title(b)} − {title(a)}") for task, a, b in result.differences.index]
        table = result.differences.set_axis(pd.MultiIndex.from_tuples(names, names=["Task", "Difference"]))
        caption = "Paired differences in error-rate reduction."
        blocks.append(Table("generalisation-differences", caption, table.rename(columns=str.capitalize), folded=True))
    return Section("generalisation", "Generalisation", findings, blocks, str(result.population))

"""The page for a comparison of role schemes, with its sections on claims and intervals."""

from dataclasses import replace

import pandas as pd

from rolealign import stats
from rolealign.methods.resampling import FEWEST_UNITS
from rolealign.report import analysis_sections, charts, context_sections
from rolealign.report.blocks import Block, Note, Section, ShownVerdict, Table
from rolealign.report.context_sections import leading, rows_of, stated, titled
from rolealign.report.page import Page
from rolealign.stats import error_reduction
from rolealign.stats.analysis import Analysis
from rolealign.stats.claims import CLAIMS, PLACEBOS
from rolealign.stats.error_reduction import TASKS
from rolealign.stats.headline import MEASURES
from rolealign.stats.wording import counted, listed, percent, sentence, title

# The sections on the paper's claims, and on the labeller that tests the last of them.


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


def verdicts(result: stats.Comparison, section: str) -> list[ShownVerdict]:
    """The rows of the claims that belong to a section."""
    if (claim := _CLAIM_OF_SECTION.get(section)) is None:
        return []
    return [
        ShownVerdict(*(table[part][claim] for part in ("verdict", "statement", "reason"))) for table in _tables(result)
    ]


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
            f" A placebo is the mean of {PLACEBOS} draws, or of {error_reduction.PLACEBOS} for the labeller."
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


# The section on intervals.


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
    resamples = result.settings["resamples"]
    units = counted(result.units, result.unit)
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


# The page for a comparison of role schemes, or for one of its analyses.


_TITLES = {
    "inventories": "Inventories",
    "joint_tables": "Joint distribution",
    "role_sets": "Role sets",
    "functions": "Grammatical functions",
    "deprels": "Dependency labels",
    "hierarchy": "Thematic hierarchy",
    "animacy": "Animacy",
    "generalisation": "Generalisation",
    "intervals": "Intervals",
}


def page(result: Analysis) -> Page:
    names = context_sections.scheme_titles(result)
    heading = f"{listed(names)} roles" + (" compared" if len(names) > 1 else "")
    counted = context_sections.arguments_counted(result)
    subtitle = f"{counted}, by the methods of Merlo & van der Plas (2009). {result.predicates}"
    opening = context_sections.coverage(result) if isinstance(result, stats.Comparison) else _section(result)
    opening = replace(opening, blocks=[*context_sections.conventions(result), *opening.blocks])
    if not isinstance(result, stats.Comparison):
        return Page(heading, [opening], result.provenance, result.settings, subtitle)
    sections = [opening, claims(result)]
    for name, section_title in _TITLES.items():
        if (analysis := getattr(result, name)) is None:
            section = Section(name, section_title, missing=sentence(result.missing[name]))
        else:
            section = _section(analysis)
        sections.append(replace(section, verdicts=verdicts(result, name)))
    sections += filter(
        None, [context_sections.policies(result), context_sections.examples(result), context_sections.published(result)]
    )
    return Page(heading, sections, result.provenance, result.settings, subtitle, context_sections.notices(result))


def _section(result: Analysis) -> Section:
    match result:
        case stats.Inventories():
            return analysis_sections.inventories(result)
        case stats.JointTables():
            return analysis_sections.joint(result)
        case stats.RoleSets():
            return analysis_sections.role_sets(result)
        case stats.GrammaticalFunctions():
            return analysis_sections.functions(result)
        case stats.Hierarchy():
            return analysis_sections.hierarchy(result)
        case stats.Animacy():
            return analysis_sections.animacy(result)
        case stats.Generalisation():
            return generalisation(result)
        case stats.Intervals():
            return intervals(result)
    raise TypeError(f"no section is known for a {type(result).__name__}")

"""The page for a comparison of role schemes, with its section on intervals."""

from dataclasses import replace

import pandas as pd

from rolealign import stats
from rolealign.base.wording import counted, listed
from rolealign.methods.resampling import FEWEST_UNITS
from rolealign.report import analysis_sections, charts, claim_sections, context_sections, verdicts
from rolealign.report.blocks import Block, Note, Section, Table
from rolealign.report.context_sections import leading, titled
from rolealign.report.page import Page
from rolealign.stats.analysis import Analysis
from rolealign.stats.headline import MEASURES
from rolealign.stats.wording import percent, sentence, title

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
    if resamples and result.unit != "verb":
        blocks.append(
            "These intervals are for more text with the same verbs. A verdict also allows for the choice of verbs, so"
            " its interval is usually wider, and a difference that is clear here may not be clear there."
        )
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
    "proto_roles": "Meaning",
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
_CLAIM_OF_SECTION = {
    "proto_roles": "proto_roles",
    "inventories": "verb_specific",
    "role_sets": "set_specific",
    "functions": "follows_syntax",
    "animacy": "animacy",
    "generalisation": "generalises",
}


def page(result: Analysis) -> Page:
    names = context_sections.scheme_titles(result)
    heading = f"{listed(names)} roles" + (" compared" if len(names) > 1 else "")
    subtitle = f"{context_sections.arguments_counted(result)}. {result.predicates}"
    conventions = context_sections.conventions(result)
    if not isinstance(result, stats.Comparison):
        section = _section(result)
        section = replace(section, blocks=[*conventions, *section.blocks])
        return Page(heading, [section], result.provenance, result.settings, subtitle)
    meaning, *analyses = (_judged_section(result, name) for name in _TITLES)
    coverage = context_sections.coverage(result)
    details = [
        *analyses,
        claim_sections.evidence(result),
        replace(coverage, blocks=[*conventions, *coverage.blocks]),
        context_sections.policies(result),
        context_sections.examples(result),
        context_sections.published(result),
    ]
    sections = [
        replace(meaning, folded=result.proto_roles is None),
        *filter(None, [claim_sections.origins(result), context_sections.edges(result)]),
        *(replace(section, folded=True) for section in details if section),
    ]
    notices = context_sections.notices(result)
    opening = claim_sections.opening(result)
    return Page(heading, sections, result.provenance, result.settings, subtitle, notices, opening)


def _judged_section(result: stats.Comparison, name: str) -> Section:
    """An analysis, with the verdicts on the claim that it tests."""
    if (analysis := getattr(result, name)) is None:
        section = Section(name, _TITLES[name], missing=sentence(result.missing[name]))
    else:
        section = _section(analysis)
    ids = [_CLAIM_OF_SECTION.get(name, "")]
    judged = [each for table in claim_sections.claim_tables(result) for each in verdicts.shown(table, ids)]
    return replace(section, verdicts=judged)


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
            return claim_sections.generalisation(result)
        case stats.ProtoRoles():
            return claim_sections.proto_roles(result)
        case stats.Intervals():
            return intervals(result)
    raise TypeError(f"no section is known for a {type(result).__name__}")

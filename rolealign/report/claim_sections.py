"""The sections of a comparison on its claims: their evidence, the labeller, the ratings, and the data's origins."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from rolealign import stats
from rolealign.base.wording import counted, listed
from rolealign.report import charts, verdicts
from rolealign.report.blocks import Block, Figure, Section, Table
from rolealign.report.context_sections import rows_of, stated
from rolealign.stats.claims import CLAIMS
from rolealign.stats.error_reduction import PLACEBOS_OF_SEEN_VERBS, TASKS, UNSEEN
from rolealign.stats.origins import Origins
from rolealign.stats.trials import PLACEBOS
from rolealign.stats.wording import labels, title

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

# The claims, and the figures behind them.


_FIGURES = {
    "value": "As counted",
    "chance": "Chance",
    "placebo": "Placebo",
    "adjusted": "Adjusted",
    "held_out": "Held out",
}


def claim_tables(result: stats.Comparison) -> list[pd.DataFrame]:
    """The claims about each scheme after the first. One scheme alone is described, and nothing is claimed of it."""
    return [] if result.joint_tables is None else [result.claims, *result.also_claims.values()]


def opening(result: stats.Comparison) -> Figure | None:
    if not (tables := claim_tables(result)):
        return None
    # In the order of the findings below it, where meaning comes first.
    rows = pd.concat(tables).sort_index(key=lambda ids: ids != "proto_roles", kind="stable")
    caption = (
        f"Each scheme's figure less that of {title(result.schemes[0])}. A placebo has labels of the same shape, drawn"
        " by lot. A claim is supported if its interval lies beyond zero and beyond every placebo. It is trivial if the"
        " difference is real, but the placebos give it too."
    )
    if any(result.inferred.values()):
        caption += " A claim about labels that were inferred is always undecided."
    return verdicts.against_placebos(caption, rows.assign(sign=[CLAIMS[name].sign for name in rows.index]))


def _claims_table(name: str, caption: str, claims: pd.DataFrame) -> Table:
    table = claims[["statement", "estimate", "low", "high", "placebo", "verdict"]]
    return Table(name, caption, table.rename(columns=str.capitalize).rename_axis("Claim"))


def evidence(result: stats.Comparison) -> Section:
    unit = result.settings["unit"]
    blocks: list[Block] = [
        "A scheme with more labels seems to share more information with anything. Chance is what a figure would be"
        " with the labels shuffled, and the adjusted figure takes that off (Vinh, Epps & Bailey 2010). The held-out"
        " figure measures how well labels are predicted from other data, which labels with no pattern cannot gain from."
    ]
    if tables := claim_tables(result):
        blocks.append(
            f"A verdict rests on the held-out figures. Its interval allows for the choice of verbs and of {unit}s. In a"
            " placebo each verb keeps the distinctions that the real labels make, but their names are exchanged by lot"
            f" among verbs, within each {title(result.schemes[0])} label. The first five claims are those of Merlo &"
            " van der Plas (2009)."
        )
        claims = pd.concat(tables)
        caption = "The claims. An estimate is the second scheme's figure less the first's, and so is the placebo."
        blocks.append(_claims_table("claims", caption, claims))
        reasons = claims[["verdict", "reason", "caveat"]].rename(columns=str.capitalize).rename_axis("Claim")
        blocks.append(Table("claim-reasons", "The reason for each verdict.", reasons, folded=True))
    if len(figures := result.evidence):
        names = [_measure(claim, scale) for claim, scale, _ in figures.index]
        shown = figures.set_axis(pd.MultiIndex.from_arrays([names, [title(key[2]) for key in figures.index]]))
        main = shown[figures.index.get_level_values("scale") != "bits"]
        panels = {str(name): rows.droplevel(0) for name, rows in main.groupby(level=0, sort=False)}
        caption = "Each figure beside its chance level and its placebos, which are to be compared with it as counted."
        blocks.append(charts.against_chance("evidence", caption, panels))
        caption = f"The figures behind the claims. A placebo is the mean figure, as counted, of {PLACEBOS} draws."
        table = shown[list(_FIGURES)].rename(columns=_FIGURES).rename_axis(["Measure", "Scheme"])
        blocks.append(Table("evidence", caption, table, folded=True))
    return Section("claims", "The figures behind the verdicts" if tables else "Against chance", blocks=blocks)


def _measure(claim: str, scale: str) -> str:
    name = CLAIMS[claim].measure
    return name.replace("U(", "I(").replace(",", ";") if scale == "bits" else name


# The labeller.


def generalisation(result: stats.Generalisation) -> Section:
    summary = result.summary
    unit = result.settings["unit"]
    findings = []
    if UNSEEN in summary.index:
        findings = stated("On unseen verbs, the error-rate reduction", summary["reduction"][UNSEEN], ".1%")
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
            "The labeller's accuracy against each scheme's own baseline, as in the paper's Table 2. A placebo is the"
            f" mean of {PLACEBOS} draws, or of {PLACEBOS_OF_SEEN_VERBS} for seen verbs.",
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


# What the labels say about meaning.


def _properties_chart(result: stats.ProtoRoles) -> Figure:
    """The schemes as they were named, without the groups of one, and the second's placebo."""
    schemes = [name for name in result.schemes if name != "verbnet_group" or "verbnet" not in result.schemes]
    explained = 100 * result.by_property["explained"].unstack()
    order = explained[schemes].max(axis=1).sort_values(ascending=False, kind="stable").index
    placebos = 100 * result.by_property["placebo"].unstack().loc[order]

    def draw(figure: "Canvas") -> None:
        axes = figure.subplots()
        rows = np.arange(len(order))
        axes.axvline(0, color=charts.MUTED, linewidth=0.8)
        for number, name in enumerate(schemes):
            color = charts.COLORS[number % len(charts.COLORS)]
            mark = charts.MARKS[number % len(charts.MARKS)]
            axes.plot(explained.loc[order, name], rows, mark, color=color, ms=4, label=charts.short(title(name)))
        for name in schemes[1:2]:
            placebo = f"placebo for {charts.short(title(name), 16)}"
            axes.plot(placebos[name], rows, "|", color=charts.INK, markersize=9, mew=1.5, label=placebo)
        axes.set_yticks(rows, [charts.short(name.replace("_", " "), 28) for name in order])
        axes.set(xlabel="% of the variance predicted", ylim=(len(order) - 0.5, -0.5))
        axes.tick_params(axis="y", length=0)
        axes.grid(axis="y")
        figure.legend(loc="outside upper center", ncols=3)

    caption = "How much of each property's ratings a label predicts, for verbs that were never seen."
    return Figure("proto-roles", caption, draw, 0.9 + 0.18 * len(order))


def proto_roles(result: stats.ProtoRoles) -> Section:
    findings = stated("On unseen verbs, the share of the variance predicted", result.summary["explained"], ".1%")
    summary = result.summary[["explained", "low", "high", "placebo"]].rename(index=title, columns=str.capitalize)
    by_property = result.by_property["explained"].unstack(sort=False).rename(columns=title)
    placebos = result.by_property["placebo"].unstack(sort=False).dropna(axis=1, how="all")
    by_property = by_property.join(placebos.rename(columns=lambda name: f"Placebo for {labels(name)}"))
    by_property = by_property.rename_axis(index="Property", columns=None)
    tables = {
        "proto-roles": ("The share of the variance in all ratings that is predicted.", summary.rename_axis("Scheme")),
        "proto-roles-by-property": ("The same for each property.", by_property),
    }
    blocks: list[Block] = [
        "People rated how likely each argument is to have properties such as volition. Each rating is predicted by the"
        " mean rating of the other verbs' arguments that have the same label.",
        _properties_chart(result),
        *(
            Table(name, caption, table, dict.fromkeys(table.columns, ".1%"), folded=True)
            for name, (caption, table) in tables.items()
        ),
    ]
    return Section("proto_roles", "Meaning", findings, blocks, str(result.population))


# Where the data came from, and what they leave out.


_FUNCTION_SOURCES = {
    "skeleton": "skeleton trees, which have no words, traces or function tags",
    "tree": "full trees",
    "dependencies": "dependency trees",
    "spr": "the files of SPR1.0",
    "framenet": "FrameNet's phrase types and functions",
}


def _function_sources(origins: Origins) -> list[str]:
    total = sum(origins.functions.values())
    sources = {name: _FUNCTION_SOURCES.get(name, "the corpus's own column") for name in origins.functions}
    if len(sources) < 2:
        return [f"The grammatical functions come from {source}." for source in sources.values()]
    shares = [f"{origins.functions[name] / total:.0%} from {source}" for name, source in sources.items()]
    return [f"Of the grammatical functions, {', and '.join(shares).replace(' from ', ' come from ', 1)}."]


def _after_filling(before: pd.DataFrame, origins: Origins) -> list[str]:
    if origins.filled_claims is None or origins.gaps is None:
        return []
    lacking = counted(len(origins.gaps.table), "missing class")
    after = origins.filled_claims
    changed = after[after["verdict"] != before["verdict"]]
    statements = changed["statement"].str.removesuffix(".")
    changes = ("“" + statements + "” would be " + changed["verdict"]).tolist()
    outcome = f"{listed(changes)}, and the other verdicts would stay" if changes else "every verdict would stay"
    return [
        f"If the {lacking} were filled by conversion, which gives {origins.filled_arguments:,} arguments, {outcome}."
    ]


def origins(result: stats.Comparison) -> Section | None:
    known = result._origins
    findings = [*(known.gaps.sentences() if known.gaps else ()), *_after_filling(result.claims, known)]
    if known.lexical_share is not None:
        findings.append(
            f"The roleset, the class and the PropBank label decide {known.lexical_share:.1%} of the VerbNet roles, so"
            " the roles reflect a lexicon more than judgments of single sentences."
        )
    findings += _function_sources(known)
    blocks: list[Block] = []
    if known.gaps:
        table = known.gaps.table.set_axis(["Class", "Uses without a class", "Commonest verbs"], axis=1)
        blocks.append(
            Table(
                "gaps",
                "All the classes that the corpus lacks. A use counts under each class that it could have.",
                table,
            )
        )
    if known.filled_claims is not None:
        caption = "The claims with the gaps filled. Converted labels show only whether a verdict lasts."
        blocks.append(_claims_table("claims-filled", caption, known.filled_claims))
    return Section("origins", "Limits of the data", findings, blocks, folded=True, qualifies=True) if findings else None

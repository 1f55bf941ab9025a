"""The sentences and sections that pages of statistics share."""

from collections.abc import Mapping, Sequence

import pandas as pd

from rolealign import stats
from rolealign.base.wording import counted, listed
from rolealign.convert.policies import POLICIES
from rolealign.graph.schemes import VERBNET_GROUP, scheme
from rolealign.report.blocks import Block, Note, Section, Table
from rolealign.stats.analysis import Analysis
from rolealign.stats.edges import SAME
from rolealign.stats.headline import MEASURES
from rolealign.stats.subcorpus import Grouping, standing_for, unit_name
from rolealign.stats.wording import labels, number, percent, sentence, title

# Sentences and table headings, computed from results.


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def slug(schemes: Sequence[str], *chosen: str) -> str:
    """The chosen schemes as part of a file name. A name that is unsafe there is replaced by its number in `schemes`."""
    plain_word = [name.isascii() and name.isidentifier() and name.islower() and len(name) < 40 for name in chosen]
    return "-".join(
        name if fits else f"{schemes.index(name) + 1}" for name, fits in zip(chosen, plain_word, strict=True)
    )


def leading(schemes: Sequence[str]) -> list[str]:
    """The schemes that findings speak of. In a comparison, VerbNet's groups take the place of its roles."""
    *asked, last = schemes
    stand_ins = [standing_for(name, schemes, asked) for name in asked]
    return stand_ins if len(asked) > 1 and last in stand_ins else list(schemes)


def rows_of(table: pd.DataFrame, **levels: str) -> pd.DataFrame:
    """The rows with these values in the index, without those levels. There may be none."""
    for level, value in levels.items():
        table = table[table.index.get_level_values(level) == value].droplevel(level)
    return table


def by_scheme(summary: pd.DataFrame, columns: Mapping[str, str]) -> pd.DataFrame:
    """Chosen columns of a summary as rows under their headings, with a column for each scheme."""
    table = summary[list(columns)].astype(object).T
    return table.rename(index=columns, columns=title).rename_axis(index="Measure", columns=None)


def titled(frame: pd.DataFrame) -> pd.DataFrame:
    """Measures and schemes in an index, as people read them."""

    def measure_title(key: str) -> str:
        return MEASURES[key].title if key in MEASURES else key.capitalize()

    for level in frame.index.names:
        frame = frame.rename(index=measure_title if level == "measure" else title, level=level)
    return frame.rename_axis(index=[str(name).capitalize() for name in frame.index.names])


def stated(measure: str, values: pd.Series, spec: str = ".3f") -> list[str]:
    """Each scheme's figure, with no word on which is higher: only a claim that was tested may say that."""
    figures = [f"{number(value, spec)} for {labels(str(name))}" for name, value in values.dropna().items()]
    return [f"{measure} is {listed(figures)}."] if figures else []


# The sections around the analyses: coverage, conversion policies, examples and the published figures.


_LAYERS = {
    "function": "Grammatical function",
    "deprel": "Dependency label",
    "text": "Text",
    "spr": "Proto-role ratings",
    "spr (predicted)": "Predicted proto-role ratings",
}
_USERS_GROUPS: dict[str, str] = {
    Grouping.CORPUS: "those of the corpus's column verbnet_group",
    Grouping.OPTION: "those given as an option",
}


def scheme_titles(result: Analysis) -> list[str]:
    """The schemes as a heading names them, without the groups of one that is there."""
    schemes = [scheme(name) for name in result.schemes]
    return [counted.title for counted in schemes if counted.groups not in schemes]


def arguments_counted(result: Analysis) -> str:
    """How many arguments were counted and of which corpus, as a subtitle begins."""
    corpus = f" of the corpus “{result.provenance.dataset}”" if result.provenance.dataset else ""
    return f"{result.population.used:,} arguments{corpus}"


def notices(result: stats.Comparison | stats.GroupComparison) -> list[str]:
    """A warning for each scheme with inferred labels, which names the conversions that made them."""
    steps = [step for step in result.provenance.steps if step.startswith("convert(") or ": convert(" in step]
    how = f" by {listed(steps)}" if steps else ""
    return [
        f"{'All' if count == result.population.used else f'{count:,} of the'} {labels(name)} counted here"
        f" were inferred{how}, not annotated. They reflect the map, the model or the projection from"
        " another language that gave them, as much as the text."
        for name, count in result.inferred.items()
        if count
    ]


def conventions(result: Analysis) -> list[Note]:
    """Whether all predicates are verbs, whose the groups are, and which labels are pooled across their units."""
    settings, notes = result.settings, []
    if len(result.predicates.by_pos) > 1 and settings.get("by") != "pos":
        notes.append(
            "The predicates are of several parts of speech, and “verb” on this page means any of them."
            " To count verbs alone, as the paper does, add --pos verb (in Python, pos='verb')."
        )
    if whose := _USERS_GROUPS.get(settings.get("grouping", Grouping.PAPER)):
        notes.append(f"The VerbNet groups are {whose}, not those of Merlo & van der Plas (2009).")
    if pooled := settings.get("pooled_across"):
        same = [f"each {title(name)} label counts as the same in every {unit_name(pooled[name])}" for name in pooled]
        example = list(pooled)[-1]
        notes.append(
            f"{listed([title(name) for name in pooled])} labels are pooled: {listed(same)}."
            f" To count a scheme's labels apart, name it as in --unpooled {example} (in Python, unpooled={example!r})."
        )
    for name, within in settings.get("apart_within", {}).items():
        unit = unit_name(within)
        notes.append(
            f"{labels(name)} are not pooled: a label counts apart for each {unit}, and is written after its {unit}."
            f" Arguments with no {unit} are left out. The verb tells much of the {unit}, which makes these labels"
            " look more verb-specific."
        )
    return [Note(text) for text in notes]


def coverage(result: stats.Comparison) -> Section:
    table = result.coverage.rename(columns=str.capitalize)
    table["Layer"] = [_LAYERS.get(layer) or title(layer) for layer in table["Layer"]]
    caption = f"What each layer covers of all {result.population.total:,} arguments, adjuncts included."
    blocks = [Table("coverage", caption, table, {"Share": ".1%"})]
    return Section("coverage", "Coverage", [], blocks, str(result.population))


def policies(result: stats.Comparison) -> Section | None:
    if (table := result.policies) is None:
        return None
    used = table.iloc[0].astype(int)
    findings = [
        f"Arguments counted under each policy: {listed([f'{count:,} ({policy})' for policy, count in used.items()])}."
    ]
    if ("u_verb", VERBNET_GROUP.name) in table.index:
        by_policy = table.T
        spreads = [
            f"from {number(by_policy['u_verb', name].min())} to {number(by_policy['u_verb', name].max())}"
            f" for {labels(name)}"
            for name in leading(result.schemes)
        ]
        findings[0] += f" {MEASURES['u_verb'].title} ranges {listed(spreads)}."
    shown = table.astype(object)
    shown.iloc[0] = used.tolist()
    shown.index = pd.Index([": ".join(filter(None, key)) for key in titled(table).index], name="Measure")
    blocks: list[Block] = [
        "No VerbNet role in this corpus is annotated, so the figures depend on how roles are inferred."
        " Unique labels an argument only where all its candidate roles agree; first takes the first"
        " candidate; frequent takes the commonest in training data; predict also labels verbs that no map"
        " covers. Each policy labels different arguments, so the other scheme's figures move too.",
        Table("policies", "The headline figures under each conversion policy.", shown),
    ]
    skipped = [policy for policy in POLICIES if policy not in table]
    missing = (
        f"The policies {listed(skipped)} need a corpus with annotated VerbNet roles. To see them, add"
        " --train wsj or --train 1.2.2c.okay (in Python, train=)."
    )
    return Section("policies", "Conversion policies", findings, blocks, missing=missing if skipped else None)


def examples(result: stats.Comparison) -> Section | None:
    if "examples" in result.missing:
        return Section("examples", "Examples", missing=sentence(result.missing["examples"]))
    if result.examples is None:
        return None
    table = result.examples.rename(columns=str.capitalize)[["Sentence"]]
    names = " / ".join(title(name) for name in result.schemes[: table.index.nlevels])
    table.index = pd.Index([" / ".join(pair) for pair in table.index], name=names)
    caption = "The commonest labellings, with the argument in [brackets] and its predicate in *stars*."
    return Section("examples", "Examples", blocks=[Table("examples", caption, table, limit=20)])


_EXAMPLES_OF_EDGES = 3


def edges(result: stats.Comparison) -> Section | None:
    if result.edges is None:
        return None
    schemes = list(result.edges.columns[1:])
    first, second = map(title, schemes)
    counts = result.edges["difference"].value_counts()
    total = len(result.edges)
    table = pd.DataFrame({"Arguments": counts, "Share": counts / total}).rename_axis("Difference")
    finding = f"{first} and {second} mark the same words in {percent(counts.get(SAME, 0) / total)} of the arguments."
    if len(differing := counts.drop(SAME, errors="ignore")):
        finding += f" The commonest difference is “{differing.index[0]}”, in {differing.iloc[0]:,}."
    blocks: list[Block] = [Table("edges", "How the words of one argument differ.", table, {"Share": ".1%"})]
    quoted = result.edges[result.edges["difference"] != SAME].dropna()
    if len(quoted):
        order = (quoted[schemes[0]] + quoted[schemes[1]]).str.len().sort_values(kind="stable").index
        shortest = quoted.loc[order].groupby("difference").head(_EXAMPLES_OF_EDGES).set_index("difference")
        shortest = shortest.loc[differing.index.intersection(shortest.index, sort=False)]
        shown = shortest.set_axis([first, second], axis=1).rename_axis("Difference")
        blocks.append(Table("edge-examples", "The shortest examples of each difference.", shown, folded=True))
    population = f"{counted(total, 'argument')} whose words each project marked for itself."
    return Section("edges", "Edges of the arguments", [finding], blocks, population, qualifies=True)


def published(result: stats.Comparison) -> Section | None:
    if result.published is None:
        return None
    alone = result.published.groupby("figure").filter(lambda rows: len(rows) == 1).index.unique("figure")
    names = pd.Index(
        [figure if figure in alone else f"{figure}: {title(name)}" for figure, name in result.published.index],
        name="Figure",
    )
    table = result.published.set_axis(names).set_axis(["Published", "Ours, no section 23", "Ours, this report"], axis=1)
    blocks: list[Block] = [
        "Merlo & van der Plas (2009) used SemLink 1.1, with VerbNet's older role names, and left out"
        " section 23. Other versions of SemLink label other arguments, so expect the same pattern and not"
        " the same digits.",
        Table("published", "The published figures beside ours.", table, {"Published": ",g"}),
        Note(
            "The paper does not say whether its counts of role sets are of ordered lists, so they stand"
            " beside both of ours. Its syntactic labels were CoNLL-2008's dependency labels, which are"
            " neither our grammatical functions nor Universal Dependencies: compare the order of the"
            " schemes there, not the values."
        ),
    ]
    return Section("published", "Published figures", blocks=blocks)

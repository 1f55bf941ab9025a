"""The section on role sets."""

from rolealign import stats
from rolealign.report.blocks import Block, Note, Section, Table
from rolealign.report.comparison import charts
from rolealign.report.comparison.phrases import by_scheme, leading, slug, stated
from rolealign.stats.population import lacking
from rolealign.stats.wording import counted, labels, listed, sentence, title

_SUMMARY = {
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
            by_scheme(summary, _SUMMARY),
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

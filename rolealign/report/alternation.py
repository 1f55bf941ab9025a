"""The page of an alternation."""

from typing import TYPE_CHECKING, cast

import numpy as np
import pandas as pd

from rolealign.base.wording import counted, listed
from rolealign.report import charts
from rolealign.report.blocks import Block, Drawn, Figure, Note, Panel, Section, Table, shown_words, stretches
from rolealign.report.context_sections import p_value
from rolealign.report.page import Page
from rolealign.stats import Alternation

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

_CHARTED_VERBS = 15
_LISTED_VERBS = 30
_NAMED_VERBS = 5
_EXAMPLES = 4


def _intervals(name: str, caption: str, rows: pd.DataFrame, label: str, line: float) -> Figure:
    """A `value` with its interval for each row, and a vertical `line` to compare them with."""

    def draw(figure: "Canvas") -> None:
        axes = figure.subplots()
        axes.axvline(line, color=charts.MUTED, linewidth=0.8)
        charts.draw_intervals(axes, rows, 0, 0)
        axes.set_yticks(range(len(rows)), [charts.short(text, 36) for text in rows.index])
        axes.set_ylim(len(rows) - 0.4, -0.6)
        axes.tick_params(axis="y", length=0)
        axes.grid(axis="x")
        axes.set_xlabel(label)

    return Figure(name, caption, draw, 0.8 + 0.2 * len(rows))


def _level(study: Alternation) -> str:
    return f"{study.settings['confidence']:.0%}"


def _examples(study: Alternation, variant: str) -> Panel:
    """One use of each of the variant's commonest verbs, the shortest that has words."""
    uses = study.table[study.table["variant"] == variant]
    worded = uses.dropna(subset="context")
    shortest = worded.loc[worded["context"].str.len().sort_values(kind="stable").index].drop_duplicates("lemma")
    frequency = shortest["lemma"].map(uses["lemma"].value_counts())
    drawn = []
    rows = frequency.sort_values(ascending=False, kind="stable").index[:_EXAMPLES].to_numpy()
    for row, (words, verb, slots) in zip(rows, study._uses.marked(rows), strict=True):
        shown = shown_words(words, verb, (span for span, _ in slots))
        place = f"{study.table['document'][row]}, sentence {study.table['sentence'][row]}"
        drawn.append(Drawn(place, [*stretches(shown, verb, slots)]))
    return Panel(variant, counted(len(uses), "use"), {}, examples=drawn)


def _features(study: Alternation) -> pd.DataFrame:
    """The mean of each length, and the percentage of each flag, among the uses of each variant that have a value."""
    numbers = study.table.filter(regex="_(length|pronoun|definite|animate)$").select_dtypes("number")
    means = numbers.groupby(study.table["variant"]).mean().reindex(study.variants).T.dropna(how="all")
    is_length = means.index.str.endswith("_length")
    means = means.mul(np.where(is_length, 1, 100), axis=0)
    return means.set_axis(means.index + np.where(is_length, " (words)", " (%)")).rename_axis("feature", axis=0)


def _uses(study: Alternation) -> Section:
    counts = [f"{study.by_verb[variant].sum():,} of “{variant}”" for variant in study.variants]
    verbs = counted(len(study.by_verb), "verb")
    finding = f"The corpus has {counted(len(study.table), 'use')} with {verbs}: {listed(counts)}."
    blocks: list[Block] = [_examples(study, variant) for variant in study.variants]
    if len(features := _features(study)):
        caption = "What the slots are like in each variant, where that is known."
        blocks.append(Table("features", caption, features, dict.fromkeys(study.variants, ".1f")))
    return Section("uses", "Uses", [finding], blocks)


def _verbs(study: Alternation) -> Section:
    verbs = study.by_verb
    first = study.variants[0]
    findings = []
    for variant, preferring in verbs.sort_values("p_value", kind="stable").groupby("prefers", sort=False):
        more = [f"{len(preferring) - _NAMED_VERBS:,} more"] if len(preferring) > _NAMED_VERBS else []
        named = listed([*preferring.index[:_NAMED_VERBS], *more])
        findings.append(f"Compared with the other verbs, “{variant}” is preferred by {named}.")
    commonest = verbs.head(_CHARTED_VERBS).sort_values("share", ascending=False, kind="stable")
    shares = 100 * commonest[["share", "low", "high"]].rename(columns={"share": "value"})
    shares.index = pd.Index([f"{verb} ({uses:,})" for verb, uses in commonest["uses"].items()])
    caption = (
        f"The share of “{first}” for the commonest verbs, with their numbers of uses and {_level(study)} intervals."
        " The line is its share among all uses."
    )
    formats = {"share": ".1%", "low": ".1%", "high": ".1%", "p_value": "p", "q_value": "p"}
    blocks: list[Block] = [
        _intervals("verbs", caption, shares, f"% {charts.short(first)}", 100 * verbs[first].sum() / len(study.table)),
        Table("verbs", f"Each verb's uses, its share of “{first}” and its preference.", verbs, formats, _LISTED_VERBS),
        Note(
            "A verb prefers a variant if it takes it clearly more often than the other verbs do, even if that is not"
            " its commonest. The test is Fisher's, and q allows for the number of verbs. It treats uses as independent."
        ),
    ]
    return Section("verbs", "Verbs", findings or ["No verb clearly differs from the others."], blocks)


def _effect_findings(study: Alternation) -> list[str]:
    """A sentence for each variant that something clearly favours."""
    findings = []
    for variant, effects in study.coefficients.groupby("variant", sort=False):
        for favoured, other, clear in (
            (str(variant), study.variants[0], effects["low"] > 0),
            (study.variants[0], str(variant), effects["high"] < 0),
        ):
            if clear.any():
                names = listed(effects.index[clear].tolist())
                findings.append(f"With the same verb, the odds of “{favoured}” against “{other}” rise with {names}.")
    has_estimates = study.coefficients["p_value"].notna().any()
    if has_estimates and not findings:
        findings.append("With the same verb, no estimate clearly differs from 0.")
    if len(separating := study.coefficients.index[study.coefficients["p_value"].isna()].unique()):
        findings.append(f"The variants are separated by {listed(separating.tolist())}, as the notices explain.")
    return findings


def _model(study: Alternation) -> Section:
    if not (accuracy := study.accuracy):
        return Section("model", "The choice", missing=study.notices[-1])
    is_clear = accuracy["low"] > 0 and accuracy["p_value"] < 1 - cast(float, study.settings["confidence"])
    verdict = "a clear gain" if is_clear else "no clear gain"
    findings = [
        *_effect_findings(study),
        f"On held-out {study.settings['unit']}s the model is right for {accuracy['model']:.1%} of the uses, and"
        f" the verb alone for {accuracy['verb_only']:.1%}, which is {verdict} ({p_value(accuracy['p_value'])}).",
    ]
    first = study.variants[0]
    blocks: list[Block] = []
    finite = study.coefficients.dropna(subset="p_value").rename(columns={"estimate": "value"})
    if len(finite):
        toward = study.variants[1] if len(study.variants) == 2 else "the variant"
        if len(study.variants) > 2:
            finite = finite.set_axis(finite["variant"] + ": " + finite.index)
        caption = f"How each predictor changes the log odds against “{first}”, with {_level(study)} intervals."
        label = f"log odds: ← {charts.short(first)} · {charts.short(toward)} →"
        blocks.append(_intervals("coefficients", caption, finite, label, 0))
    percentages = dict.fromkeys(("model", "verb_only", "gain", "low", "high"), ".1%")
    blocks += [
        Table("coefficients", f"Log odds against “{first}”.", study.coefficients, {"p_value": "p"}),
        Table("accuracy", "Accuracy on held-out text.", pd.DataFrame([accuracy]), {**percentages, "p_value": "p"}),
        Note(
            "The model is logistic, with an intercept for each verb. A length counts in doublings, and a feature such"
            f" as pronoun as 1 against 0. The intervals allow for what the uses in one {study.settings['unit']} have"
            " in common, but not for the number of predictors. Unless you supplied it, animacy is inferred."
        ),
    ]
    modelled = study.table[~study.table["proposition"].isin(study.left_out["proposition"])]
    verbs = counted(modelled["lemma"].nunique(dropna=False), "verb")
    population = f"{len(modelled):,} of {counted(len(study.table), 'use')}, with {verbs}."
    return Section("model", "The choice", findings, blocks, population)


def _left_out(study: Alternation) -> Section:
    counts = study.left_out.groupby(["part", "reason"], sort=False).size().reset_index(name="propositions")
    if counts.empty:
        return Section("left-out", "Left out", blocks=["Nothing was left out."])
    reasons = counts["propositions"].map("{:,} ".format) + counts["reason"]
    findings = [
        f"Left out of the {part}: {'; '.join(of_part)}."
        for part, of_part in reasons.groupby(counts["part"], sort=False)
    ]
    caption = "What was left out of the whole study or only of the model, each under the first reason that applies."
    return Section("left-out", "Left out", findings, [Table("left-out", caption, counts)])


def page(study: Alternation) -> Page:
    title = f"The {study.name} alternation" if study.name else f"The alternation of {listed(study.variants)}"
    sections = [_uses(study), _verbs(study), _model(study), _left_out(study)]
    subtitle = f"In {study.provenance.dataset}" if study.provenance.dataset else None
    return Page(title, sections, study.provenance, study.settings, subtitle, study.notices)

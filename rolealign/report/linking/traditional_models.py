"""Experiments 1 and 2, and the two tests that the paper leaves open: whole clauses and unseen verbs."""

from functools import partial
from itertools import combinations

import pandas as pd

from rolealign.linking import Study
from rolealign.linking.positions import POSITIONS
from rolealign.linking.results import BASELINES, FULL, Key
from rolealign.linking.verdicts import SCHEMES, listed
from rolealign.report.blocks import Block, Figure, Section, Table
from rolealign.report.linking import figures, score_tables, white_et_al
from rolealign.report.linking.score_tables import data_name, name, verdicts, words


def _in_scope(study: Study, *scopes: str) -> list[Key]:
    return [key for key in study.evaluations if key.scope in scopes and key.protocol is None]


def _leader(study: Study, scope: str) -> str | None:
    keys = [key for key in _in_scope(study, scope) if key.data == FULL and key.representation != "majority"]
    if len(keys) < 2:
        return None
    first, second = sorted(keys, key=lambda key: -study.evaluations[key].macro_f1)[:2]
    clear = study.evaluations.tests([(first, second)])[0].p_value < 0.05
    rest = "clearly ahead of" if clear else "but within chance of"
    return f"The best {scope} model on the full set is that of {name(study, first)}, {rest} {name(study, second)}."


def _true_probability(study: Study, keys: list[Key]) -> Table:
    rows = []
    for key in keys:
        if key.representation not in BASELINES:
            published = dict(zip(POSITIONS, white_et_al.TRUE_PROBABILITY.get(key[:3], ()), strict=False))
            where = (key.scope, data_name(study, key.data), name(study, key))
            found = study.evaluations[key].true_probability
            rows += [(*where, words(at), found[at], published.get(at)) for at in found.index]
    frame = pd.DataFrame(rows, columns=["scope", "data", "theory", "position", "probability", "published"])
    caption = "Mean held-out probability of the true class, by position (the paper's Table 4)."
    return Table("true-probability", caption, frame, {"published": ".2f"}, folded=True)


def traditional(study: Study) -> Section:
    keys = _in_scope(study, "local", "global")
    caption = "Macro F1: the mean of the two classes' F1, for the published figures too."
    summary = score_tables.summary_table("scores", caption, study, keys)
    dots = summary.frame.filter(["local", "global"]).set_axis(
        summary.frame["theory"] + summary.frame["data"].map(lambda data: "" if data == "full set" else f", {data}")
    )
    pairs = [
        (a, b)
        for a, b in combinations(keys, 2)
        if (a.data, a.scope) == (b.data, b.scope)
        and "majority" not in (a.representation, b.representation)
        and (b.representation != "dowty" or a.representation == "spr")
    ]
    blocks: list[Block] = [
        "A local model predicts subject or non-subject from one argument. A global model sees a subject and a"
        " non-subject of one clause, and says whether they come in that order or reversed. Both are L2"
        " maximum entropy classifiers under nested cross-validation. Dowty's rule learns nothing: it"
        " counts proto-agent entailments less proto-patient ones. Type means give an argument the mean ratings"
        " of all arguments with the same verb and PropBank label.",
        Figure("scores", "Macro F1 on held-out folds.", partial(figures.scores, dots), 1 + 0.24 * len(dots)),
        summary,
    ]
    for scope in ("local", "global"):
        if in_scope := _in_scope(study, scope):
            caption = f"{scope.title()} models by class: mean and SD over the outer folds (the paper's Table 3)."
            blocks.append(score_tables.score_table(f"{scope}-scores", caption, study, in_scope))
    caption = "Paired tests: the first theory's macro F1 less the second's. No correction for their number."
    blocks += [_true_probability(study, keys), *score_tables.paired_table("paired", caption, study, pairs)]
    findings = [finding for scope in ("local", "global") if (finding := _leader(study, scope))]
    users = study.settings.get("theories", ())
    judged = verdicts(study, [*(f"{each} > spr" for each in SCHEMES if each not in users), "global > local"])
    return Section("traditional", "Traditional linking models", findings, blocks, verdicts=judged)


def properties(study: Study) -> Section:
    title, names = "Which properties make a subject", list(study.data_sets[FULL].properties)
    by_scope = {
        key.scope: weights.loc[names]
        for key in _in_scope(study, "local", "global")
        if key[:2] == (FULL, "spr") and (weights := study.evaluations[key].coefficients) is not None
    }
    if "local" not in by_scope:
        missing = "Too few arguments are rated for every property." if names else score_tables.NO_RATINGS
        return Section("properties", title, missing=missing)
    means = by_scope["local"]["mean"].sort_values(ascending=False)
    ends = (("subject", means[means > 0]), ("non-subject", means[means < 0][::-1]))
    findings = [f"The strongest sign of a {side} is “{words(signs.index[0])}”." for side, signs in ends if len(signs)]
    caption = "Coefficients per point of rating: mean and range over the outer folds (the paper's Figure 1)."
    table = pd.concat(by_scope, axis=1).loc[means.index].rename_axis("property")
    blocks: list[Block] = [
        Figure("coefficients", caption, partial(figures.coefficients, by_scope), 1 + 0.22 * len(names)),
        "A global model's coefficients are shown for the first argument; the second's mirror them. The verdicts rest"
        " on the local model and its standard errors (se), which come from leaving out one fold at a time.",
        Table("coefficients", "The coefficients as numbers.", table, folded=True),
    ]
    return Section("properties", title, findings, blocks, verdicts=verdicts(study, ["agent_properties", "not_dowty"]))


def _unseen_verbs(study: Study) -> tuple[str, Table]:
    keys = sorted(study.unseen_verbs, key=lambda key: (key.scope != "local", key.data != FULL))
    scores = {key: (study.evaluations[key].macro_f1, study.unseen_verbs[key].macro_f1) for key in keys}
    rows = [(data_name(study, key.data), name(study, key), key.scope, *figures) for key, figures in scores.items()]
    frame = pd.DataFrame(rows, columns=["data", "theory", "scope", "any verb", "unseen verbs"])
    frame["change"] = frame["unseen verbs"] - frame["any verb"]
    worst = frame.groupby("theory")["change"].min().sort_values()
    losses = [f"{-change:.3f} for {theory}" for theory, change in worst[worst < -0.01].items()]
    finding = "On verbs that training has not seen, no theory loses more than 0.01 of macro F1."
    if losses:
        finding = f"On verbs that training has not seen, macro F1 falls by up to {listed(losses)}."
        finding += " No other theory loses more than 0.01." * (len(losses) < len(worst))
    caption = "Macro F1 when all of a verb's clauses share a fold, so that none of its positions is seen in training."
    return finding, Table("unseen-verbs", caption, frame)


def beyond(study: Study) -> Section:
    sequences = {key: e for key, e in study.evaluations.items() if key.scope == "sequence"}
    findings, blocks = list[str](), list[Block]()
    if sequences:
        rows = [
            {
                "data": data_name(study, key.data),
                "theory": name(study, key),
                "clauses right": evaluation.accuracy,
                **evaluation.scores["f1"].add_prefix("F1 "),
            }
            for key, evaluation in sorted(sequences.items(), key=lambda item: item[0].data != FULL)
        ]
        right = {key: evaluation.accuracy for key, evaluation in sequences.items() if key.data == FULL}
        if chance := right.pop(Key(FULL, "majority", "sequence"), None):
            findings += [
                f"Whole clauses are right most often with {name(study, key)}: {right[key]:.0%} of them, against"
                f" {chance:.0%} with no theory."
                for key in sorted(right, key=lambda key: -right[key])[:1]
            ]
        blocks += [
            "The paper proposes to predict a clause's whole sequence of positions. Here each argument is"
            " classified as subject, object or oblique from itself and the sum of the others, never from"
            " their order, and every clause gets exactly one subject. A clause of one argument is"
            " therefore always right, which lifts the majority baseline too.",
            Table("sequences", "Whole clauses, on held-out folds.", pd.DataFrame(rows), {"clauses right": ".1%"}),
        ]
    if study.unseen_verbs:
        finding, table = _unseen_verbs(study)
        findings.append(finding)
        blocks.append(table)
    missing = None if blocks else "Too few clauses have more than one argument."
    return Section("beyond", "Whole clauses and unseen verbs", findings, blocks, missing=missing)

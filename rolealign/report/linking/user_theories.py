"""A user's theories, and why a theory scores as it does: ablations, learning curves and telling verbs."""

from functools import partial

import pandas as pd

from rolealign.linking import Study
from rolealign.report.blocks import Block, Figure, Section, Table
from rolealign.report.linking import figures
from rolealign.report.linking.score_tables import verdicts, words

_TESTS = {"macro_f1": "macro F1", "low": "95% low", "high": "95% high", "p_value": "p", "q_value": "q"}
_FORMATS = {"p": "p", "q": "p"}


def _ablations(study: Study) -> tuple[list[str], list[Block]]:
    tables = {study.evaluations.titles[name]: table for name, table in study.ablations.items()}
    findings = [
        f"Of the columns of {title}, {table.index[0]} adds most."
        if table["difference"].iloc[0] < 0 and table["q_value"].iloc[0] < 0.05
        else f"No single column clearly matters to {title}."
        for title, table in tables.items()
    ]
    caption = "Local macro F1 without each column, and its change; q is p corrected for the number of columns."
    frame = pd.concat(tables, names=["theory"]).rename(columns=_TESTS) if tables else None
    return findings, [] if frame is None else [Table("ablation", caption, frame, _FORMATS)]


def _curves(study: Study) -> list[Block]:
    if not (curves := {study.evaluations.titles[name]: table for name, table in study.learning_curves.items()}):
        return []
    frame = pd.concat(curves, names=["theory"]).rename(columns={"macro_f1": "macro F1", "sd": "SD"}).reset_index()
    caption = "Local macro F1 with ever more training data, on the same test folds."
    return [
        Figure("learning-curves", caption, partial(figures.learning_curves, curves), 2.6 + 0.1 * len(curves)),
        Table("learning-curves", "The learning curves as numbers.", frame, {"share": ".0%"}, folded=True),
    ]


def _verbs(study: Study) -> tuple[list[str], list[Block]]:
    findings, tables = [], {}
    for pair, table in study.differing_verbs.items():
        first, second = (study.evaluations.titles[name] for name in pair)
        clear = table.index[table["q_value"] < 0.05]
        findings.append(
            f"The verb that most clearly parts {first} from {second} is “{table.loc[clear, 'q_value'].idxmin()}”."
            if len(clear)
            else f"No single verb parts {first} from {second} beyond chance."
        )
        shown = table.drop(columns=["difference", "p_value"]).assign(position=table["position"].map(words))
        tables[first] = shown.rename(columns={"first": "right", "second": f"right by {second}", **_TESTS})
    if not tables:
        return [], []
    frame = pd.concat(tables, names=["theory"]).rename_axis(["theory", "verb"]).reset_index().dropna(axis=1, how="all")
    caption = (
        "The verbs on which the local models differ most, each with an argument that only the better one has right;"
        " q is a sign test's p, corrected for the number of verbs."
    )
    return findings, [Table("differing-verbs", caption, frame, _FORMATS | {"argument": "d"})] if len(frame) else []


def sections(study: Study) -> list[Section]:
    """One section, or none if there is nothing to show."""
    users = study.settings.get("theories", {})
    (by_column, ablations), (by_verb, verbs) = _ablations(study), _verbs(study)
    blocks = [*(f"{name} is made of {columns}." for name, columns in users.items() if name != columns), *ablations]
    blocks += [*_curves(study), *verbs]
    judged = verdicts(study, [f"{name} > {rival}" for name in users for rival in ("propbank", "spr")])
    title = "Your theories" if users else "Where the theories differ"
    return [Section("theories", title, [*by_column, *by_verb], blocks, verdicts=judged)] if blocks else []

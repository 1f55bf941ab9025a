"""Evaluations as names and tables."""

from collections.abc import Iterable, Sequence

import pandas as pd

from rolealign.linking import Study
from rolealign.linking.results import FULL, Key
from rolealign.report.blocks import Table, Verdict
from rolealign.report.linking import white_et_al

NO_RATINGS = (
    "No proto-role ratings were read. Add SPR1.0 (protoroles_eng_pb.tar.gz), SPR2, or a table with"
    " spr_<property> columns. Ratings that were predicted count only with --predicted."
)


def name(study: Study, key: Key) -> str:
    """What a table calls a theory. It names the shape of SPROLIM's mixtures only if it has several."""
    return "natural roles" if key.protocol else study.evaluations.titles[key.representation]


def data_name(study: Study, data: str) -> str:
    return "full set" if data == FULL else f"{study.evaluations.titles[data.removesuffix(' subset')]} subset"


def verdicts(study: Study, ids: Iterable[str]) -> list[Verdict]:
    """Those of these claims that the corpus could test."""
    rows = study.claims.loc[[each for each in ids if each in study.claims.index]]
    return [Verdict(*row) for row in zip(rows["verdict"], rows["statement"], rows["reason"], strict=True)]


def words(identifier: str) -> str:
    return identifier.replace("_", " ")


def _heading(study: Study, key: Key, *, by_protocol: bool) -> dict[str, object]:
    where = {"protocol": key.protocol or "baseline"} if by_protocol else {"data": data_name(study, key.data)}
    return {**where, "theory": study.evaluations.titles[key.representation]}


def score_table(label: str, caption: str, study: Study, keys: Sequence[Key]) -> Table:
    """The layout of the paper's Tables 3 and 6."""
    rows, by_protocol = [], any(key.protocol for key in keys)
    for key in keys:
        for class_name, measured in study.evaluations[key].scores.to_dict("index").items():
            published = white_et_al.scores(key, str(class_name)) or (None, None, None)
            row = {**_heading(study, key, by_protocol=by_protocol), "class": class_name}
            for measure, printed in zip(("F1", "precision", "recall"), published, strict=True):
                row[measure] = measured[measure.lower()]
                row[f"{measure} SD"] = measured[f"{measure.lower()}_sd"]
                row[f"published {measure}"] = printed
            rows.append(row)
    frame = pd.DataFrame(rows).dropna(axis=1, how="all")
    formats = {column: ".2f" for column in frame.columns if column.startswith("published")}
    return Table(label, caption, frame, formats, folded=True)


def summary_table(label: str, caption: str, study: Study, keys: Sequence[Key]) -> Table:
    """Macro F1, with a row for each theory and a column for each scope."""
    rows, by_protocol = dict[Key, dict[str, object]](), any(key.protocol for key in keys)
    for key in keys:
        row = rows.setdefault(key._replace(scope=""), _heading(study, key, by_protocol=by_protocol))
        published = [white_et_al.scores(key, class_name) for class_name in study.evaluations[key].classes]
        row[key.scope] = study.evaluations[key].macro_f1
        row[f"published {key.scope}"] = sum(s[0] for s in published if s) / len(published) if all(published) else None
    return Table(label, caption, pd.DataFrame(rows.values()).dropna(axis=1, how="all"))


def paired_table(label: str, caption: str, study: Study, pairs: Sequence[tuple[Key, Key]]) -> list[Table]:
    """One table, or none if there is nothing to compare."""
    rows = []
    for (first, second), test in zip(pairs, study.evaluations.tests(pairs), strict=True):
        rows.append(
            {
                "data": data_name(study, second.data),
                "scope": first.scope,
                "first": study.evaluations.titles[first.representation],
                "second": study.evaluations.titles[second.representation],
                "difference": test.difference,
                "95% low": test.low,
                "95% high": test.high,
                "p": test.p_value,
            }
        )
    return [Table(label, caption, pd.DataFrame(rows), {"p": "p"}, folded=len(rows) > 8)] if rows else []

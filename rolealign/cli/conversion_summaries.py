"""What `rolealign convert` prints: where the labels came from, or how many of them are right."""

from collections.abc import Mapping

import pandas as pd
import typer

from rolealign.cli.options import print_json
from rolealign.convert import RatingScore, Score, caveats
from rolealign.convert.policies import REASONS
from rolealign.corpus import Corpus
from rolealign.graph import schemes
from rolealign.graph.rating_sources import SPR

Summary = dict[str, dict[str, int]]
_TITLES = {"sources": "Labelled", "maps": "Inferred from", "caveats": "With a caveat", "reasons": "Not labelled"}
#: A conversion to PropBank names the roleset too, as in `semlink-2 give.01`.
_ROLESET_AFTER_MAP = r" \S+\.(\d+|LV)$"


def _counts(column: pd.Series) -> dict[str, int]:
    return {str(label): count for label, count in column.value_counts().items()}


def summary(corpus: Corpus, scheme: str) -> Summary:
    """How many arguments have each source, map, caveat and reason. Ratings have only a source."""
    if scheme == SPR:
        return {"sources": _counts(corpus.to_frame([f"{SPR}_source"]).iloc[:, 0])}
    role = schemes.scheme(scheme).ungrouped.name
    columns = [f"{scheme}_source", f"{role}_map", f"{role}_caveat", f"{scheme}_reason"]
    frame = corpus.to_frame(categorical=True).reindex(columns=columns).astype("string")
    sources, maps, caveat_column, reasons = (frame[name] for name in columns)
    explained = _counts(reasons)
    return {
        "sources": _counts(sources),
        "maps": _counts(maps.str.replace(_ROLESET_AFTER_MAP, "", regex=True)),
        "caveats": dict(caveats.counted(caveat_column).most_common()),
        "reasons": {name: explained[name] for name in REASONS if name in explained},
    }


def print_summary(found: Summary, total: int) -> None:
    for key, counts in found.items():
        lines = [f"{name:<24}{count:>10,}{count / total:>8.1%}" for name, count in counts.items()]
        if lines or key != "caveats":
            typer.echo("\n  ".join([f"\n{_TITLES[key]}", *(lines or ["none"])]))


def _print_figures(figures: Mapping[str, float | None]) -> None:
    for name, value in figures.items():
        if value is not None:
            shape = ",d" if isinstance(value, int) else ".3f" if name == "calibration_error" else ".2%"
            typer.echo(f"{name.replace('_', ' '):<20}{value:>10{shape}}")


def print_score(score: Score, *, as_json: bool) -> None:
    figures = score._figures
    parts = {"overall": score.overall, "by_property": score.by_property} if isinstance(score, RatingScore) else {}
    if as_json:
        every = {**parts, "confusion": score.confusion}
        rows = {name: part.astype(object).where(part.notna(), None).to_dict("index") for name, part in every.items()}
        print_json({**figures, **rows, "provenance": score.provenance.to_dict()})
        return
    _print_figures(figures)
    for part in parts.values():
        typer.echo(f"\n{part.to_string(float_format='{:.1%}'.format, na_rep='.')}")
    typer.echo(f"\n{score.confusion.astype(str).replace('0', '.').to_string(line_width=110)}")

"""Sentences and table headings, computed from results."""

from collections.abc import Mapping, Sequence

import pandas as pd

from rolealign.stats.headline import MEASURES
from rolealign.stats.subcorpus import standing_for
from rolealign.stats.wording import labels, listed, number, title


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

"""The charts of a score."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from rolealign.report import style
from rolealign.report.blocks import Figure
from rolealign.scoring.breakdowns import NONE

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

_MOST_LABELS = 12


def gains(by_kind: pd.DataFrame, name: str) -> Figure:
    points = (100 * by_kind["gain"]).sort_values()

    def draw(figure: "Canvas") -> None:
        axes = figure.subplots()
        bars = axes.barh([*points.index], points.to_numpy(), color=style.COLORS[0])
        axes.bar_label(bars, fmt="+%.2f", padding=3)
        axes.set_xlabel("Points of F1 gained")
        axes.margins(x=0.15)

    return Figure(
        name, "How much F1 would rise if only the errors of one kind were mended.", draw, 0.6 + 0.26 * len(points)
    )


def confusion(matrix: pd.DataFrame, name: str) -> Figure:
    errors = matrix.where(~np.eye(len(matrix), dtype=bool), 0)
    worst = (errors.sum(axis=0) + errors.sum(axis=1)).drop(NONE).nlargest(_MOST_LABELS).index
    kept = [label for label in matrix.index if label in worst or label == NONE]
    counts, names = errors.loc[kept, kept].to_numpy(), [style.short(label, 14) for label in kept]

    def draw(figure: "Canvas") -> None:
        axes = figure.subplots()
        shades = np.sqrt(counts / max(counts.max(), 1))
        axes.pcolormesh(shades, vmin=0, vmax=1, edgecolors="white", linewidth=0.5)
        for row, column in zip(*np.nonzero(counts), strict=True):
            color = "white" if shades[row, column] > 0.6 else style.INK
            axes.text(column + 0.5, row + 0.5, str(counts[row, column]), ha="center", va="center", size=7, color=color)
        axes.set_xticks(np.arange(len(kept)) + 0.5, names, rotation=90)
        axes.set_yticks(np.arange(len(kept)) + 0.5, names)
        axes.set(xlabel="System", ylabel="Gold")
        axes.invert_yaxis()
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)

    which = f"the {_MOST_LABELS} labels with the most errors" if len(kept) < len(matrix) else "each label"
    caption = f"The errors in {which}. An argument with wrong boundaries counts under {NONE} on each side."
    return Figure(name, caption, draw, 1.3 + 0.25 * len(kept))

"""Small multiples: the same chart for each group, or for each measure."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from rolealign.report.blocks import Figure
from rolealign.report.comparison.charts import draw_intervals
from rolealign.report.style import COLORS, INK, short

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Canvas


def _grid(figure: "Canvas", titles: Sequence[str], rows: Sequence[str], across: int, *, sharex: bool) -> list["Axes"]:
    """A panel for each title. All have the same rows, which are named once at the left."""
    across = min(across, len(titles))
    grid = list(figure.subplots(math.ceil(len(titles) / across), across, squeeze=False, sharex=sharex).ravel())
    for spare in grid[len(titles) :]:
        spare.remove()
    for place, (axes, heading) in enumerate(zip(grid, titles, strict=False)):
        axes.set_title(short(heading, 48 // across), fontsize=8.5)
        if place % across:
            axes.set_yticks([])
        else:
            axes.set_yticks(range(len(rows)), [short(row, 16) for row in rows])
        axes.set_ylim(len(rows) - 0.4, -0.6)
        axes.tick_params(axis="y", length=0)
        axes.tick_params(axis="x", labelbottom=True, labelsize=7.5)
        axes.locator_params(axis="x", nbins=3)
        axes.grid(axis="x")
    return grid[: len(titles)]


def _height(panels: int, across: int, rows: int, row: float) -> float:
    return math.ceil(panels / across) * (rows * row + 0.6) + 0.45


def distributions(name: str, caption: str, counts: pd.DataFrame) -> Figure:
    """A panel of bars for each group, each with a mark at the label's share in the other groups."""
    shares = 100 * counts / counts.sum()
    rest = counts.rsub(counts.sum(axis=1), axis=0)
    elsewhere, rows = 100 * rest / rest.sum(), np.arange(len(counts))

    def draw(figure: "Canvas") -> None:
        grid = _grid(figure, list(counts.columns), list(counts.index), 3, sharex=True)
        for axes, group in zip(grid, counts.columns, strict=True):
            axes.barh(rows, shares[group], 0.7, color=COLORS[5], label="% in the group")
            axes.plot(elsewhere[group], rows, "|", color=INK, markersize=8, mew=1.3, label="% in the other groups")
        figure.legend(*grid[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)

    return Figure(name, caption, draw, _height(counts.shape[1], 3, len(counts), 0.16))


def forests(name: str, caption: str, panels: Mapping[str, Mapping[str, pd.DataFrame]], groups: list[str]) -> Figure:
    """A forest plot for each measure. A panel holds, for each scheme, a table of intervals by group."""
    schemes = list(dict.fromkeys(scheme for series in panels.values() for scheme in series))

    def draw(figure: "Canvas") -> None:
        marks = {}
        for axes, series in zip(_grid(figure, list(panels), groups, 2, sharex=False), panels.values(), strict=True):
            for scheme, table in series.items():
                number = schemes.index(scheme)
                shift = (number - (len(schemes) - 1) / 2) * 0.7 / len(schemes)
                marks[short(scheme, 20)] = draw_intervals(axes, table.reindex(groups), number, shift)
        if len(schemes) > 1:
            figure.legend(list(marks.values()), list(marks), loc="outside upper center", ncols=3)

    return Figure(name, caption, draw, _height(len(panels), 2, len(groups), 0.11 + 0.04 * len(schemes)))


def parts(name: str, caption: str, panels: Mapping[str, pd.DataFrame]) -> Figure:
    """For each pair of groups, each label's difference in percentage points as a dot, and its two parts as bars."""
    labels = list(next(iter(panels.values())).index)
    rows = np.arange(len(labels))

    def draw(figure: "Canvas") -> None:
        grid = _grid(figure, list(panels), labels, 2, sharex=True)
        for axes, table in zip(grid, panels.values(), strict=True):
            axes.axvline(0, color=INK, linewidth=0.6)
            axes.barh(rows - 0.19, 100 * table["other_verbs"], 0.38, color=COLORS[4], label="other verbs")
            axes.barh(rows + 0.19, 100 * table["same_verbs"], 0.38, color=COLORS[0], label="same verbs")
            axes.plot(100 * table["difference"], rows, "o", color=INK, markersize=3, label="in all")
        figure.legend(*grid[0].get_legend_handles_labels(), loc="outside upper center", ncols=3)

    return Figure(name, caption, draw, _height(len(panels), 2, len(labels), 0.22))

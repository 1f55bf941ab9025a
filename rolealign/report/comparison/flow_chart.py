"""The flow of arguments from the labels of one scheme to those of another."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from rolealign.methods.arrays import Floats
from rolealign.report.blocks import Figure
from rolealign.report.style import COLORS, MUTED, short

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

_GAP = 0.055  # between labels, as a share of all arguments: room for a line of text beside the thinnest


def flow(name: str, caption: str, table: pd.DataFrame) -> Figure:
    """Rows on the left and columns on the right, the columns ordered so that few bands cross."""
    shares = table.to_numpy() / table.to_numpy().sum()
    order = np.argsort(np.arange(len(table)) @ shares / shares.sum(axis=0), kind="stable")
    shares, span = shares[:, order], 1 + _GAP * (max(shares.shape) - 1)

    def tops(sizes: Floats) -> Floats:
        return np.cumsum(sizes) - sizes + np.linspace(0, span - 1, len(sizes), dtype=np.float64)

    def draw(figure: "Canvas") -> None:
        axes, x = figure.subplots(), np.linspace(0, 1, 24)
        sizes = shares.sum(axis=1), shares.sum(axis=0)
        left, right = map(tops, sizes)
        colors = [COLORS[i % len(COLORS)] for i in range(len(table))]
        for row, column in zip(*shares.nonzero(), strict=True):
            start, end = left[row] + shares[row, :column].sum(), right[column] + shares[:row, column].sum()
            edge = start + (end - start) * x * x * (3 - 2 * x)
            axes.fill_between(x, edge, edge + shares[row, column], color=colors[row], alpha=0.5, linewidth=0)
        axes.bar(0, sizes[0], -0.035, left, align="edge", color=colors, edgecolor=colors, linewidth=0.4)
        axes.bar(1, sizes[1], 0.035, right, align="edge", color=MUTED, edgecolor=MUTED, linewidth=0.4)
        sides = zip((axes, axes.twinx()), (table.index, table.columns[order]), (left, right), sizes, strict=True)
        for side, names, top, size in sides:
            side.set_yticks(top + size / 2, [short(label, 16) for label in names])
            side.set(xlim=(-0.04, 1.04), ylim=(span + 0.02, -0.02), xticks=[])
            side.tick_params(length=0)
            side.spines[:].set_visible(False)
        axes.set_title(short(table.index.name, 15), loc="left")
        axes.set_title(short(table.columns.name, 15), loc="right")

    return Figure(name, caption, draw, 2.5 * span + 0.4)

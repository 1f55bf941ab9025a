"""The charts of the linking report. Each takes its data, then the empty figure."""

from collections.abc import Mapping
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from rolealign.report import style

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def _legend(figure: "Figure", axes: "Axes") -> None:
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=3)


def scores(table: pd.DataFrame, figure: "Figure") -> None:
    """A row of dots for each theory, one for each column of `table`."""
    axes = figure.subplots()
    for scope, color, marker in zip(table.columns, style.COLORS, "osD", strict=False):
        axes.plot(table[scope], range(len(table)), marker, color=color, label=scope, markersize=5, clip_on=False)
    axes.set_yticks(range(len(table)), [style.short(label, 34) for label in table.index])
    axes.set(xlabel="macro F1", ylim=(len(table) - 0.5, -0.5), xlim=(None, 1))
    axes.grid()
    _legend(figure, axes)


def coefficients(by_scope: Mapping[str, pd.DataFrame], figure: "Figure") -> None:
    """Bars for the means and whiskers for the ranges, in the first scope's order."""
    axes = figure.subplots()
    order = next(iter(by_scope.values())).sort_values("mean", ascending=False).index
    height = 0.8 / len(by_scope)
    for i, (scope, table) in enumerate(by_scope.items()):
        mean, low, high = table.loc[order, ["mean", "min", "max"]].to_numpy().T
        places, whiskers = np.arange(len(order)) - 0.4 + (i + 0.5) * height, np.abs([mean - low, high - mean])
        axes.barh(places, mean, height, label=scope, xerr=whiskers, error_kw={"lw": 0.7, "ecolor": style.INK})
    axes.axvline(0, color=style.MUTED, lw=0.6)
    axes.set_yticks(range(len(order)), [style.short(label.replace("_", " "), 28) for label in order])
    axes.set(xlabel="coefficient (positive favours the subject)", ylim=(len(order) - 0.5, -0.5))
    axes.grid(axis="x")
    _legend(figure, axes)


def learning_curves(curves: Mapping[str, pd.DataFrame], figure: "Figure") -> None:
    """A line for each theory, over the number of training items."""
    axes = figure.subplots()
    lines = [
        axes.plot(table["items"], table["macro_f1"], marker=mark, markersize=3)[0]
        for table, mark in zip(curves.values(), cycle(style.MARKS))
    ]
    axes.set(xlabel="training arguments", ylabel="macro F1", xscale="log")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.xaxis.set_minor_formatter("")
    axes.grid(axis="y")
    figure.legend(lines, [style.short(name) for name in curves], loc="outside upper center", ncols=3)


def selection(table: pd.DataFrame, figure: "Figure") -> None:
    """The criteria above and the held-out likelihood below, each with its best value ringed."""
    top, bottom = figure.subplots(2, sharex=True, height_ratios=[2, 1])
    ring = {"marker": "o", "markersize": 10, "markerfacecolor": "none"}
    for column, color in (("aic", style.COLORS[0]), ("bic", style.COLORS[1])):
        top.plot(table[column], "o-", color=color, markersize=3, label=column.upper())
        top.plot(table[column].idxmin(), table[column].min(), color=color, **ring)
    top.plot(-2 * table["log_likelihood"], "o--", color=style.MUTED, markersize=3, label="−2 log-likelihood")
    top.yaxis.set_major_formatter("{x:,.0f}")
    top.set_ylabel("lower is better")
    bottom.plot(table["held_out"], "o-", color=style.COLORS[2], markersize=3)
    bottom.plot(table["held_out"].idxmax(), table["held_out"].max(), color=style.COLORS[2], **ring)
    bottom.set(xlabel="number of natural roles", ylabel="held out, nats\nper judgment", xticks=table.index)
    bottom.margins(y=0.15)
    for axes in (top, bottom):
        axes.grid(axis="y")
    _legend(figure, top)


def profiles(table: pd.DataFrame, figure: "Figure") -> None:
    """A dot for each role and property: its colour the mean rating, its area P(applicable)."""
    axes = figure.subplots()
    (x, roles), (y, properties) = (table.index.get_level_values(level).factorize() for level in (0, 1))
    areas, colors = 130 * table["applicable"], table["rating"]
    dots = axes.scatter(
        x, y, areas, colors, cmap=style.DIVERGING, vmin=1, vmax=5, edgecolors=style.MUTED, linewidths=0.4
    )
    axes.set_xticks(range(len(roles)), roles)
    axes.set_yticks(range(len(properties)), [style.short(label.replace("_", " "), 28) for label in properties])
    axes.set(xlim=(-0.5, len(roles) - 0.5), ylim=(len(properties) - 0.5, -0.5))
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
    axes.grid(axis="y")
    bar = figure.colorbar(dots, location="bottom", aspect=30, pad=0.02, ticks=range(1, 6))
    bar.set_label("mean rating where applicable")
    if bar.solids is not None:
        bar.solids.set(rasterized=False, edgecolor="face")

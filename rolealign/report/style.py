"""The look that all charts share."""

import re

INK, MUTED, FAINT = "#1d2530", "#5b6673", "#dde2e8"
#: Okabe and Ito's colours, which stay distinct for colour-blind readers.
COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6b5b95", "#8c8c8c")
MARKS = "osD^vPX"
SEQUENTIAL, DIVERGING = "Blues", "RdBu_r"

SETTINGS: dict[str, object] = {
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": 8.5,
    "text.color": INK,
    "text.parse_math": False,
    "axes.titlesize": 9,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.labelcolor": INK,
    "axes.edgecolor": MUTED,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": f"cycler('color', {list(COLORS)})",
    "grid.color": FAINT,
    "grid.linewidth": 0.6,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "image.cmap": SEQUENTIAL,
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
}


def short(label: object, length: int = 24) -> str:
    """A label on one line, cut to fit an axis; the chart's table has it whole.

    An unpooled label such as `Commerce_sell.Goods` first loses the middle of its frame, so that the element shows.
    """
    text = " ".join("".join(c if c.isprintable() else " " for c in str(label)).split())
    for kept in range(length // 2, 1, -1):
        if len(text) > length:
            text = re.sub(rf"([\w…]{{{kept + 1}}})[\w…]{{2,}}([\w…]{{{kept}}})(?=\.\w)", r"\1…\2", text)
    return text if len(text) <= length else text[: length - 1] + "…"

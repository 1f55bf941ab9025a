"""Marked text for a terminal, and HTML for a notebook. What a function is given as text is escaped."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import groupby

from rolealign.graph import spans

Labels = Sequence[str | None]
#: Keeps a notebook from taking the words between two dollar signs for a formula.
_NO_MATHEMATICS = "tex2jax_ignore mathjax_ignore"
_CELL = 'style="text-align:left;vertical-align:top"'
_COLOURS = ("#dbe9f6", "#fde6cf", "#dcefd9", "#eadff2", "#fbf3c4")


def marked(words: Sequence[str], predicate: int | None, arguments: Iterable[tuple[Sequence[int], str | None]]) -> str:
    """The predicate in stars, and each argument in brackets that open with its label, if it has one."""
    shown = [f"*{word}*" if index == predicate else word for index, word in enumerate(words)]
    runs = [(run, label) for span, label in arguments for run in spans.runs(at for at in span if at < len(shown))]
    for (first, last), label in sorted(runs, key=lambda each: each[0][1] - each[0][0]):
        shown[first] = f"[{label} {shown[first]}" if label else f"[{shown[first]}"
        shown[last] += "]"
    return " ".join(shown)


def _line(text: str | None, style: str) -> str:
    return f'<div style="{style}">{escape(text) if text else "&nbsp;"}</div>'


def _column(text: str, labels: Labels, style: str) -> str:
    lines = "".join(_line(label, "font-size:80%;white-space:nowrap") for label in labels)
    return f'<div style="padding:2px 5px;border-radius:4px;{style}">{_line(text, "")}{lines}</div>'


def stacked(
    words: Sequence[str] | None,
    layers: Sequence[str],
    predicate: tuple[int | None, Labels],
    arguments: Sequence[tuple[Sequence[int] | None, Labels]],
    lemma: str | None,
) -> str:
    """One box for each stretch of words. What has no words of its own follows the sentence."""
    word, names = predicate
    boxes = [
        (set(span or ()), labels, f"color:#111;background:{_COLOURS[number % len(_COLOURS)]}", "∅" if words else "…")
        for number, (span, labels) in enumerate(arguments)
    ]
    boxes.append((set() if word is None else {word}, names, "font-weight:bold", lemma or "∅"))
    owner: dict[int, int] = {}
    for number in sorted(range(len(boxes)), key=lambda number: -len(boxes[number][0])):
        owner.update(dict.fromkeys(boxes[number][0], number))
    columns = [_column("", layers, "opacity:.6")]
    for box, stretch in groupby(enumerate(words or ()), key=lambda pair: owner.get(pair[0])):
        text = " ".join(form for _, form in stretch)
        columns.append(_column(text, (), "") if box is None else _column(text, *boxes[box][1:3]))
    for number, (span, labels, style, blank) in enumerate(boxes):
        if not words or number not in owner.values():
            text = " ".join(form for index, form in enumerate(words or ()) if index in span)
            columns.append(_column(text or blank, labels, style))
    style = "display:flex;flex-wrap:wrap;gap:6px 2px;align-items:flex-start"
    return f'<div class="{_NO_MATHEMATICS}" style="{style}">{"".join(columns)}</div>'


def table(rows: Iterable[Sequence[object]], header: Sequence[str] = ()) -> str:
    """Nothing if there are no rows. Notebooks align cells to the right unless told otherwise."""

    def line(cells: Sequence[object], tag: str) -> str:
        texts = ("" if cell is None else escape(str(cell)) for cell in cells)
        return f"<tr>{''.join(f'<{tag} {_CELL}>{text}</{tag}>' for text in texts)}</tr>"

    body = "".join(line(row, "td") for row in rows)
    return body and f"<table>{line(header, 'th') if header else ''}{body}</table>"


def facts(named: Mapping[str, object]) -> str:
    """A line for each fact that has a value."""
    return "".join(f"<div><b>{escape(name)}:</b> {escape(str(value))}</div>" for name, value in named.items() if value)


def folded(summary: str, *html: str) -> str:
    return f"<details><summary>{escape(summary)}</summary>{''.join(html)}</details>" if any(html) else ""


def panel(title: str, *html: str) -> str:
    return f'<div class="{_NO_MATHEMATICS}"><h4>{escape(title)}</h4>{"".join(html)}</div>'

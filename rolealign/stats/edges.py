"""Where two projects that annotated the same arguments draw their edges differently."""

from collections import defaultdict
from collections.abc import Sequence, Set

import numpy as np
import pandas as pd

from rolealign.graph import spans, tables, tokens
from rolealign.graph.graph import Graph
from rolealign.graph.shown_values import Statements
from rolealign.graph.tables import Ids
from rolealign.stats.subcorpus import Subcorpus
from rolealign.stats.wording import title

SAME = "The same words"
_PUNCTUATION = "The same but for punctuation and signs"


def _kind(words: Sequence[Set[int]], others: Sequence[Set[int]], titles: Sequence[str]) -> str:
    """How two sets of words differ. `others` has the words of each project's other arguments of the predicate."""
    if words[0] == words[1]:
        return _PUNCTUATION
    if words[0].isdisjoint(words[1]):
        return "They mark different mentions"
    for longer, shorter in ((0, 1), (1, 0)):
        if not words[shorter] or not words[shorter] < words[longer]:
            continue
        extra = words[longer] - words[shorter]
        if extra & others[shorter]:
            return f"{titles[shorter]} divides it among several roles"
        if max(extra) < min(words[shorter]):
            return f"{titles[longer]} has {'one more word' if len(extra) == 1 else 'more words'} at the start"
        if min(extra) > max(words[shorter]):
            return f"{titles[longer]} has more words at the end"
        return f"{titles[longer]} has more words in several places"
    return "Each has words that the other lacks"


def _words_by_proposition(graph: Graph, statements: Statements, layers: Ids) -> dict[int, dict[int, list[int]]]:
    """For each proposition, the words of each argument that one of `layers` states."""
    stated = np.flatnonzero(np.isin(statements.layer, layers))
    words: dict[int, dict[int, list[int]]] = defaultdict(dict)
    for row, span in zip(
        statements.row[stated].tolist(), tables.values(statements.values("span")[stated]), strict=True
    ):
        words[graph.proposition_of[row]][row] = spans.decode(span)
    return words


def edges_of(graph: Graph, subcorpus: Subcorpus, *, quoting: bool) -> pd.DataFrame | None:
    """A row for each argument whose first two labels come from two layers that each mark its words; else None."""
    schemes = [graph.scheme(name).ungrouped.name for name in subcorpus.asked[:2]]
    if len(set(schemes)) < 2:
        return None
    statements = Statements(graph, "arguments")
    rows = subcorpus.frame.index.to_numpy()
    first, second = (statements.winners(name)[rows] for name in schemes)
    marks_words = np.array([layer.spans for layer in statements.layers])[statements.layer]
    has_words = ~tables.missing(statements.values("span"))
    compared = (statements.layer[first] != statements.layer[second]) & (marks_words[first] | marks_words[second])
    compared &= (first >= 0) & (second >= 0) & has_words[first] & has_words[second]
    if not compared.any():
        return None
    sides = [_words_by_proposition(graph, statements, statements.layer[side[compared]]) for side in (first, second)]
    titles = [title(name) for name in schemes]
    table = {}
    for row in rows[compared].tolist():
        proposition = graph.proposition_of[row]
        forms = (graph.cell("sentences", "words", graph.sentence_of[proposition]) or "").split("\t")
        marked = [side[proposition][row] for side in sides]
        kind = SAME
        if marked[0] != marked[1]:
            lettered = [
                {word for word in span if word >= len(forms) or tokens.alphanumeric(forms[word])} for span in marked
            ]
            others = [
                {word for other, span in side[proposition].items() if other != row for word in span} for side in sides
            ]
            kind = _kind(lettered, others, titles)
        texts = (" ".join(forms[word] for word in span if word < len(forms)) if quoting else "" for span in marked)
        table[row] = (kind, *(text or None for text in texts))
    frame = pd.DataFrame.from_dict(table, "index", columns=["difference", *schemes]).rename_axis("argument")
    return frame.astype("string[python]")

"""How strongly the values of two columns attract or repel each other."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rolealign.base.errors import RoleAlignError, as_names
from rolealign.corpus import Corpus
from rolealign.graph import tables, user_tables
from rolealign.graph.graph import Graph
from rolealign.graph.tables import Column
from rolealign.methods import Floats, Ints
from rolealign.stats.analysis import NoDataError, graph_of

PATTERN = "pattern"
_MEASURES = ("count", "expected", "pmi", "log_likelihood", "delta_p", "delta_p_reverse", "p_value", "q_value")
#: Fisher's test sums over so many possible tables at a time, which bounds the memory.
_TABLES = 2_000_000


def fisher(count: Ints, first: Ints, second: Ints, total: int) -> Floats:
    """The two-sided p of Fisher's exact test for many tables, each given by one cell and its two margins.

    It is the probability of all tables that are no likelier than the one observed. scipy tests one table at a time.
    """
    from scipy.special import gammaln

    log_factorial = gammaln(np.arange(total + 1) + 1)

    def log_probability(cell: Ints, row: Ints, column: Ints) -> Floats:
        margins = sum(log_factorial[each] for each in (row, total - row, column, total - column))
        cells = sum(log_factorial[each] for each in (cell, row - cell, column - cell, total - row - column + cell))
        return np.asarray(margins - log_factorial[total] - cells)

    distinct, which = np.unique(np.column_stack([count, first, second]), axis=0, return_inverse=True)
    sizes = distinct[:, 1:].min(axis=1) + 1
    p_values = []
    for batch in np.split(distinct, np.flatnonzero(np.diff(np.cumsum(sizes) // _TABLES)) + 1):
        cell, row, column = batch.T
        possible, table = tables.ranges(np.maximum(row + column - total, 0), np.minimum(row, column) + 1)
        logs = log_probability(possible, row[table], column[table])
        no_likelier = logs <= log_probability(cell, row, column)[table] + 1e-7
        p_values.append(np.bincount(table, np.exp(logs) * no_likelier, len(batch)))
    return np.asarray(np.concatenate(p_values).clip(max=1.0)[which])


def corrected(p_values: Floats, tests: int) -> Floats:
    """By Benjamini & Hochberg (1995), for so many `tests`, of which those that are not given count as having p = 1."""
    from scipy.stats import false_discovery_control

    return np.asarray(np.minimum(false_discovery_control(p_values) * tests / len(p_values), 1.0))


def _measures(count: Ints, first: Ints, second: Ints, total: int, tests: int) -> dict[str, Ints | Floats]:
    """For pairs of values, from how often they occur together and how often each occurs."""
    from scipy.special import xlogy

    rows = np.array([first, first, total - first, total - first])
    columns = np.array([second, total - second, second, total - second])
    observed = np.array([count, first - count, second - count, total - first - second + count])
    expected = rows * columns / total
    p_values = fisher(count, first, second, total)
    with np.errstate(divide="ignore", invalid="ignore"):
        values = [
            count,
            expected[0],
            np.log2(count / expected[0]),
            2 * (xlogy(observed, observed) - xlogy(observed, expected)).sum(axis=0).clip(min=0),
            count / first - (second - count) / (total - first),
            count / second - (first - count) / (total - second),
            p_values,
            corrected(p_values, tests),
        ]
    return dict(zip(_MEASURES, values, strict=True))


def _expected_pairs(first: Ints, second: Ints) -> tuple[Ints, Ints]:
    """The pairs of values that chance would bring together at least once, given how often each value occurs."""
    commonest = np.argsort(-second, kind="stable")
    partners = np.searchsorted(-second[commonest], -first.sum() / first, side="right")
    places, of_first = tables.ranges(np.zeros_like(partners), partners)
    return of_first, commonest[places]


def _columns(graph: Graph, names: Sequence[str], pattern: Sequence[str]) -> tuple[str, list[Column]]:
    """What is counted, and the values of both columns for each of those."""
    is_pattern = {name: name == PATTERN and PATTERN not in graph.columns for name in names}
    of_propositions = all(is_pattern[name] or user_tables.is_of_propositions(graph, name) for name in names)

    def column(name: str) -> Column:
        if not is_pattern[name]:
            return user_tables.proposition_column(graph, name) if of_propositions else graph.shown(name)
        patterns = user_tables.pattern_column(graph, pattern, core=True)
        known = tables.map_labels(patterns, lambda text: None if "?" in text else text)
        return known if of_propositions else tables.take(known, graph.proposition_of)

    return "proposition" if of_propositions else "argument", [*map(column, names)]


def association(corpus: Corpus, a: str, b: str, *, pattern: Sequence[str] | None = None) -> pd.DataFrame:
    """How often each value of one column occurs with each value of another, against what chance would give.

    If both columns describe the predicate or its sentence, propositions are counted, and otherwise arguments. Those
    that lack a value in either are left out, and the result's `attrs` say how many.

    Args:
        corpus: The corpus to count in.
        a, b: Columns of `to_frame`, or `pattern` for the pattern of a proposition's core arguments.
        pattern: The columns that describe each argument in a pattern. By default they are the corpus's first scheme
            and `function`.

    Returns:
        A row for each pair of values that occurs, or that chance would give at least once. The strongest attraction
        comes first and the strongest repulsion last. Beside the two values are the `count`, the count `expected` by
        chance, `pmi` in bits, the `log_likelihood` G², `delta_p` (how much the value of `a` raises the probability of
        that of `b`), `delta_p_reverse`, Fisher's two-sided `p_value`, and a `q_value` that allows for testing every
        possible pair.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> pairs = stats.association(Corpus.load("sample"), "verbnet", "function")
        >>> pairs.loc[0, ["verbnet", "function"]].tolist()
        ['Agent', 'subject']
    """
    graph = graph_of(corpus)
    if a == b:
        raise RoleAlignError(f"{a!r} is named twice; name two different columns")
    for name in {a, b}.intersection(_MEASURES):
        raise RoleAlignError(f"the result has a column {name} of its own; give yours another name")
    unit, columns = _columns(graph, [a, b], as_names(pattern) or [*graph.schemes[:1], "function"])
    known = np.flatnonzero(~tables.missing(columns[0]) & ~tables.missing(columns[1]))
    if not len(known):
        raise NoDataError(f"no {unit} has a value for both {a} and {b}")
    (of_a, values_of_a), (of_b, values_of_b) = (pd.Series(each.take(known)).factorize(sort=True) for each in columns)
    first = np.bincount(of_a)
    second = np.bincount(of_b)
    occurring, counts = np.unique(of_a * len(second) + of_b, return_counts=True)
    pairs = np.union1d(occurring, np.ravel_multi_index(_expected_pairs(first, second), (len(first), len(second))))
    count = np.zeros(len(pairs), dtype=np.int64)
    count[np.searchsorted(pairs, occurring)] = counts
    row, column = np.divmod(pairs, len(second))
    measures = _measures(count, first[row], second[column], len(known), len(first) * len(second))
    table = pd.DataFrame({a: values_of_a.take(row), b: values_of_b.take(column), **measures})
    strength = np.sign(count - measures["expected"]) * measures["log_likelihood"]
    table = tables.plain(table.iloc[np.argsort(-strength, kind="stable")].reset_index(drop=True))
    table.attrs = {"unit": unit, "counted": len(known), "left_out": len(columns[0]) - len(known)}
    return table

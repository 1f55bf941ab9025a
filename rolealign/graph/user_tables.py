"""The tables that users get beside `to_frame`: of propositions, patterns, words and coverage."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.base.errors import RoleAlignError
from rolealign.graph import rating_sources, schema, tables
from rolealign.graph.dependencies import Dependencies
from rolealign.graph.graph import Graph
from rolealign.graph.schemes import BUILT_IN, Source, scheme
from rolealign.graph.tables import Cell, Column, Ids, Mask, Row

# Tables about whole propositions: a row for each, and counts of the patterns that their arguments make.


#: What the arguments of one proposition have in some columns.
Pattern = tuple[tuple[Cell, ...], ...]

MAX_CELLS = 200_000_000
_IN_SENTENCES = (*schema.SENTENCE_COLUMNS, "genre", "language")
_ABOVE = ("document", "sentence", "genre", "language", "pos", *schema.PROPOSITION_COLUMNS)


def is_of_propositions(graph: Graph, name: str) -> bool:
    """Whether a column of `to_frame` describes the predicate or its sentence, and not the argument."""
    return name in (*_ABOVE, "section", "verbnet_family") and schema.own_key(name) not in graph.arguments


def proposition_column(graph: Graph, name: str) -> Column:
    """A column of `to_frame` for each proposition. One of the arguments' must not differ within a proposition."""
    if name in _ABOVE and schema.own_key(name) not in graph.arguments:
        if name in _IN_SENTENCES:
            return tables.take(tables.array_of(graph.sentences[name]), graph.sentence_of)
        return tables.array_of(graph.propositions[name])
    if name == "verbnet_family" and name not in graph.arguments:
        return tables.map_labels(graph.propositions["verbnet_class"], labels.verbnet_family)
    return of_propositions(graph, name, graph.shown(name))


def of_propositions(graph: Graph, name: str, values: Column) -> Column:
    """For each proposition, the one value that its arguments have in the column `name`."""
    given = np.flatnonzero(~tables.missing(values))
    source = np.full(len(graph.propositions), -1)
    source[graph.proposition_of[given]] = given
    others = values.take(source[graph.proposition_of[given]])
    for place in np.flatnonzero(~tables.equal(values.take(given), others)):
        row = given[place]
        raise RoleAlignError(
            f"{name} differs between the arguments of one proposition, which have {values[row]} and {others[place]};"
            " a frame, or a column that propositions are counted by, must have one value in each",
            file=graph.cell("arguments", "file", row),
            line=graph.cell("arguments", "line", row),
        )
    return tables.take(values, source)


def patterns(arguments: pd.DataFrame, proposition_of: Ids, count: int) -> tuple[Ids, list[Pattern]]:
    """A number for the pattern of each of `count` propositions, and the patterns. The arguments' order is ignored."""
    kind_of, first = tables.groups(arguments, list(arguments.columns))
    kinds = list(zip(*(tables.values(arguments[name].iloc[first]) for name in arguments.columns), strict=True))
    ordered = kind_of[np.lexsort((kind_of, proposition_of))].tolist()
    starts = np.searchsorted(proposition_of, np.arange(count + 1)).tolist()
    numbers: dict[tuple[int, ...], int] = {}
    pattern_numbers = [numbers.setdefault(tuple(ordered[start:stop]), len(numbers)) for start, stop in pairwise(starts)]
    return np.array(pattern_numbers, dtype=np.int64), [tuple(kinds[kind] for kind in pattern) for pattern in numbers]


def grouped(table: pd.DataFrame) -> Iterator[tuple[Row, Ids]]:
    """Each distinct row, with the index values of the rows that equal it."""
    group_of, first = tables.groups(table, list(table.columns))
    members = np.split(table.index.to_numpy()[np.argsort(group_of, kind="stable")], np.cumsum(np.bincount(group_of)))
    return zip(tables.rows(table.iloc[first]), members, strict=False)


def speller(columns: Sequence[str]) -> Callable[[Pattern], str]:
    """`Agent:subject, Recipient:oblique:to`. A missing value is `?`, but a marker or a tag need not be there."""
    optional = [name in ("marker", "preposition", "tag") for name in columns]
    ranks = {name: rank for rank, name in enumerate(("subject", None, "indirect_object", *labels.FUNCTIONS[1:]))}
    function = columns.index("function") if "function" in columns else None

    def spelt(argument: tuple[Cell, ...]) -> tuple[int, str]:
        texts = (tables.text(value) or ("" if skip else "?") for value, skip in zip(argument, optional, strict=True))
        rank = 0 if function is None else ranks.get(argument[function], len(ranks))
        return rank, ":".join(filter(None, texts)) or "?"

    return lambda pattern: ", ".join(text for _, text in sorted(map(spelt, pattern))) or "(no argument)"


def of_other_annotation(graph: Graph, columns: Sequence[str]) -> Mask:
    """The arguments that are no part of a pattern in the schemes among `columns`, since only another project has them.

    A layer that chose the arguments of a proposition itself has all that there are in its scheme.
    """
    studied = [name for name in columns if name in graph.schemes]
    independent = [each for each in graph.annotations if not (each.layer.derivation or each.layer.pairing.standoff)]
    in_scheme = np.zeros(len(graph.propositions), dtype=bool)
    in_other = np.zeros(len(graph.arguments), dtype=bool)
    for annotation in independent:
        if any(name in annotation.arguments for name in studied):
            in_scheme[annotation.propositions.index] = True
        else:
            in_other[annotation.arguments.index] = True
    for name in studied:
        in_other &= tables.missing(graph.column(name))
    return in_other & in_scheme[graph.proposition_of]


def pattern_column(graph: Graph, columns: Sequence[str], *, core: bool) -> pd.Categorical:
    if not columns:
        raise RoleAlignError("name a column to describe the arguments by, such as 'propbank'")
    kept = (graph.core(columns) | (not core)) & ~of_other_annotation(graph, columns)
    numbers, distinct_patterns = patterns(
        graph.shown_frame(columns)[kept], graph.proposition_of[kept], len(graph.propositions)
    )
    return tables.coded([*map(speller(columns), distinct_patterns)], numbers)


def pattern_counts(graph: Graph, columns: Sequence[str], by: Sequence[str], *, core: bool) -> pd.DataFrame:
    if taken := {"pattern", "propositions", "share"}.intersection(by):
        raise RoleAlignError(f"the counts have a column {min(taken)} of their own; give yours another name")
    described = {name: proposition_column(graph, name) for name in by}
    table = pd.DataFrame({**described, "pattern": pattern_column(graph, columns, core=core)})
    row_of, first = tables.groups(table, [*by, "pattern"])
    group_of = tables.groups(table, by)[0]
    counts = np.bincount(row_of, minlength=len(first))
    table = table.iloc[first].assign(propositions=counts, share=counts / np.bincount(group_of)[group_of[first]])
    return table.sort_values(
        [*by, "propositions", "pattern"], ascending=[*(True for _ in by), False, True]
    ).reset_index(drop=True)


def _by_label(graph: Graph, columns: Sequence[str], by: str) -> dict[str, Column]:
    named = pd.DataFrame({"proposition": graph.proposition_of, "label": tables.as_labels(graph.shown(by))}).dropna()
    repeat = named.groupby(["proposition", "label"], observed=True).cumcount()
    places = named.groupby([named["label"], repeat], observed=True)
    if (cells := places.ngroups * len(columns) * len(graph.propositions)) > MAX_CELLS:
        raise RoleAlignError(
            f"a column for each label of {by} would make {cells:,} cells, and the limit is {MAX_CELLS:,};"
            " select some of the propositions first"
        )
    values = {name: graph.shown(name) for name in columns}
    label_columns = dict[str, Column]()
    for (label, number), arguments in places:
        source = np.full(len(graph.propositions), -1)
        source[arguments["proposition"].to_numpy()] = arguments.index.to_numpy()
        prefix = f"{label}#{int(str(number)) + 1}" if number else label
        label_columns |= {f"{prefix}_{name}": tables.take(values[name], source) for name in columns}
    return label_columns


def proposition_frame(graph: Graph, columns: Sequence[str], by: str) -> pd.DataFrame:
    """The columns that `to_frame` takes from sentences and propositions, the pattern, and each argument's `columns`."""
    above = (*_ABOVE, "verbnet_family")
    shared = {
        name: proposition_column(graph, name)
        for name in graph.columns
        if name in above and schema.own_key(name) not in graph.arguments
    }
    counted = np.bincount(graph.proposition_of, minlength=len(graph.propositions))
    table = {**shared, "arguments": counted, "pattern": pattern_column(graph, [by], core=True)}
    spread = _by_label(graph, columns, by) if columns else {}
    if taken := table.keys() & spread.keys():
        raise RoleAlignError(f"a label of {by} makes the column {min(taken)}, which the propositions have already")
    return pd.DataFrame({**table, **spread}).rename_axis("proposition")


# The table of words that users see and that writers draw on.


def lemmas(graph: Graph) -> Column:
    """A sentence without CoNLL-U lines has the lemmas of its predicates, other than those like `give_up`."""
    tokens = graph.tokens
    words = tokens.numbers(graph.sentence_of, tables.ids(graph.propositions["word"]))
    rows = np.flatnonzero((words >= 0) & tables.missing(graph.sentences["conllu"])[graph.sentence_of])
    proposition_of = np.full(len(tokens), -1)
    proposition_of[words[rows]] = rows
    single = tables.map_labels(graph.propositions["lemma"], lambda lemma: None if "_" in lemma else lemma)
    return tables.filled(tokens.column("lemma"), tables.take(single, proposition_of))


def lemmas_and_tags(graph: Graph) -> Iterator[tuple[list[str | None], list[str | None]]]:
    """For each sentence, the lemma and the `xpos` of each word."""
    of_lemmas = tables.values(lemmas(graph))
    of_tags = tables.values(graph.tokens.column("xpos"))
    return ((of_lemmas[start:end], of_tags[start:end]) for start, end in pairwise(graph.tokens.first.tolist()))


def token_frame(graph: Graph) -> pd.DataFrame:
    """A row for each word. Its `head` is a number like `word`, and is missing for the root."""
    tokens = graph.tokens
    governor = Dependencies(tokens).governor[:-1]
    start, end = tokens.offsets()
    columns = {
        **{name: graph.sentences[name].array.take(tokens.sentence) for name in schema.SENTENCE_COLUMNS},
        "word": tables.typed(tokens.word, schema.INDEX),
        "form": tokens.column("form"),
        "lemma": lemmas(graph),
        **{name: tokens.column(name) for name in ("upos", "xpos", "feats")},
        "head": tables.take(tables.typed(tokens.word, schema.INDEX), governor),
        "deprel": tokens.column("deprel"),
        "start": start,
        "end": end,
    }
    return tables.plain(pd.DataFrame(columns))


# How much of a graph each kind of annotation covers.


def coverage(graph: Graph) -> pd.DataFrame:
    """For each scheme, for syntax, text and ratings, the number and the share of arguments that have it.

    Predicted ratings have a row of their own.
    """
    arguments = graph.arguments
    schemes = [name for name in dict.fromkeys([*BUILT_IN, *graph.schemes]) if not scheme(name).groups]
    counts = {name: int(arguments[name].notna().sum()) for name in (*schemes, "function", "deprel", "text")}
    rated = pd.Series(rating_sources.sources(arguments))
    counts[rating_sources.SPR] = int(rated.isin([Source.ANNOTATED]).sum())
    if predicted := int(rated.isin([Source.PREDICTED]).sum()):
        counts[f"{rating_sources.SPR} (predicted)"] = predicted
    table = pd.DataFrame({"layer": list(counts), "arguments": list(counts.values())})
    return table.assign(share=table["arguments"] / max(len(arguments), 1))

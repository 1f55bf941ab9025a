"""Cutting a graph down to what meets a user's conditions."""

import re
import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.base.errors import RoleAlignError, RoleAlignWarning, unknown
from rolealign.graph import schema, tables
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Annotation
from rolealign.graph.provenance import Provenance
from rolealign.graph.schemes import BUILT_IN, Source, described_column, source_column
from rolealign.graph.tables import Cell, Ids, Mask

# Which arguments meet the conditions that a user puts on their columns.


#: For each column a value, a list of values, None, a bound or a function.
Where = Mapping[str, Cell]

_COMPARISON = re.compile(r"(<=|>=|<|>)\s*(-?\d+(?:\.\d+)?)")
_WHOLE = re.compile(r"-?[0-9]+")
_OPERATORS = {"<=": "le", ">=": "ge", "<": "lt", ">": "gt"}
#: Names that are no slip of the pen, even where this corpus happens not to use them.
_INVENTORIES: dict[str, Collection[str]] = {
    **{scheme.name: scheme.inventory for scheme in BUILT_IN.values() if scheme.inventory},
    "function": labels.FUNCTIONS,
    "voice": ("active", "passive"),
    "split": ("train", "dev", "test"),
    "pos": labels.PARTS_OF_SPEECH,
    **{scheme.source_column: list(Source) for scheme in BUILT_IN.values()},
}
_OPEN_COLUMNS = ("text", "head")
#: Where the lexicon lists the values that a column may have: the table, and its column.
_IN_LEXICON = {
    "lemma": (
        *(("members", "lemma"), ("links", "lemma"), ("lexical_units", "lemma")),
        *(("rolesets", "predicate"), ("aliases", "alias")),
    ),
    "roleset": (("rolesets", "roleset"), ("links", "roleset")),
    "verbnet_class": (("classes", "verbnet_class"), ("links", "verbnet_class")),
    "verbnet_family": (("classes", "verbnet_class"), ("links", "verbnet_class")),
    "framenet_frame": (("framenet_frames", "framenet_frame"), ("links", "framenet_frame")),
    "framenet": (("frame_elements", "framenet"), ("links", "framenet")),
}


def _spelled(name: str, text: str) -> str:
    """A value in the one spelling by which those of a column are compared."""
    if name == "propbank" and (label := labels.propbank_label(text)) and label == labels.Label(label.role):
        return label.role
    if name in ("verbnet_class", "verbnet_family"):
        return labels.verbnet_class(text)
    return labels.usual_roleset(text) if name == "roleset" else text


def _exists(graph: Graph, name: str, text: str, used: Collection[str]) -> bool:
    """Whether a value that no argument has is real all the same, and so is no slip of the pen."""
    if name in _OPEN_COLUMNS or text in _INVENTORIES.get(name, ()):
        return True
    if name == "propbank":
        return (label := labels.propbank_label(text)) is not None and label == labels.Label(label.role)
    if name == source_column(described_column(name) or ""):
        return text in list(Source)
    listed = (tables.distinct(graph.tables[table][column]) for table, column in _IN_LEXICON.get(name, ()))
    known = {_spelled(name, each) for each in chain(used, *listed)}
    if name == "verbnet_family":
        known = set(map(labels.verbnet_family, known))
    return text in known or (name == "verbnet_class" and any(each.startswith(f"{text}-") for each in known))


def _is_slip(name: str, text: str, used: pd.Index) -> bool:
    """Whether a value that no argument has plainly stands for one that some have."""
    if name == "roleset" and "." not in text:
        return bool(used.str.startswith(f"{text}.").any())
    meant = labels.verbnet_family(text) if name == "verbnet_family" else text.strip()
    return bool((used.str.lower() == meant.lower()).any())


def _labels(graph: Graph, name: str, column: pd.Series, value: Cell, *, listed: bool) -> list[str]:
    """The labels of a column that `value` stands for. One that is `listed` among others need not exist."""
    if name.startswith("verbnet_") and isinstance(value, float) and f"{value}0" in labels.CLASSES_ENDING_IN_0:
        raise RoleAlignError(f"the number {value} may be the class '{value}' or '{value}0'; give it as text")
    used = column.cat.categories
    text = str(value).lower() if isinstance(value, bool) else _spelled(name, str(value))
    matching = [each for each in (str(value), text) if each in used]
    if name == "roleset" and not matching:
        matching = [roleset for roleset in used.tolist() if labels.usual_roleset(roleset) == text]
    may_be_absent = listed and name not in _INVENTORIES
    if matching or (may_be_absent and not _is_slip(name, text, used)) or _exists(graph, name, text, used):
        return matching
    if not (known := {*used, *_INVENTORIES.get(name, ())}):
        raise RoleAlignError(f"no argument of this corpus has a value for {name!r}; read a source that gives it")
    raise unknown(name, value, known)


def _equals(graph: Graph, name: str, column: pd.Series, value: Cell, *, listed: bool) -> pd.Series:
    if pd.isna(value):
        return column.isna()
    if tables.is_label(column):
        known = tables.distinct(column) if _COMPARISON.fullmatch(str(value).strip()) else []
        if not (known and all(map(_WHOLE.fullmatch, known))):
            return column.isin(_labels(graph, name, column, value, listed=listed))
        column = pd.Series(tables.map_values(column, float, schema.NUMBER))  # numbered categories have an order
    if not isinstance(value, str):
        return column == value
    if comparison := _COMPARISON.fullmatch(value.strip()):
        return getattr(column, _OPERATORS[comparison[1]])(float(comparison[2]))
    try:
        return column == float({"true": "1", "false": "0"}.get(value.lower(), value))
    except ValueError:
        raise RoleAlignError(f"{name} holds numbers, and {value!r} is neither one nor a bound like '<=2'") from None


def _mask(graph: Graph, name: str, column: pd.Series, condition: Cell) -> Mask:
    if callable(condition):
        try:
            tests = [pd.Series(condition(column.astype("string") if tables.is_label(column) else column))]
        except (AttributeError, TypeError, ValueError) as error:
            raise RoleAlignError(f"the test on {name!r} gets the whole column, and failed: {error}") from error
    else:
        listed = pd.api.types.is_list_like(condition)
        tests = [_equals(graph, name, column, value, listed=listed) for value in (condition if listed else [condition])]
    mask = np.zeros(len(column), dtype=bool)
    for test in tests:
        if len(test) != len(column):
            raise RoleAlignError(f"the test on {name!r} must take the whole column and give one truth value a row")
        mask |= test.to_numpy(dtype=bool, na_value=False)
    return mask


def _warn_of_subclasses(column: pd.Series, condition: Cell, met: Mask) -> None:
    for value in condition if pd.api.types.is_list_like(condition) else [condition]:
        if not isinstance(value, str):
            continue
        number = labels.verbnet_class(value)
        below = [name for name in column.cat.categories if name.startswith(f"{number}-")]
        if len(left := column[column.isin(below).to_numpy() & ~met]):
            warnings.warn(
                f"verbnet_class={value!r} leaves out the {len(left):,} arguments of its subclasses"
                f" {', '.join(tables.distinct(left))}; verbnet_family={labels.verbnet_family(number)!r} finds a class"
                " with all of them",
                RoleAlignWarning,
                stacklevel=5,
            )


def meeting_all(graph: Graph, where: Where, *, unless_missing: Collection[str] = ()) -> Mask:
    """The arguments that meet every condition. In the columns `unless_missing`, a missing value meets any."""
    mask = np.ones(len(graph.arguments), dtype=bool)
    for name, condition in where.items():
        column = pd.Series(graph.shown(name))
        met = _mask(graph, name, column, condition)
        mask &= (met | tables.missing(column)) if name in unless_missing else met
        if name == "verbnet_class" and tables.is_label(column):
            _warn_of_subclasses(column, condition, met)
    return mask


def for_provenance(where: Where) -> dict[str, Cell]:
    """The conditions for a corpus's provenance, with a function's name in its place."""
    return {name: getattr(test, "__name__", test) if callable(test) else test for name, test in where.items()}


# Cutting a graph down to some of its arguments, or to some of its propositions.


def _cut_layer(annotation: Annotation, graph: Graph, new: Mapping[str, Ids]) -> Annotation:
    """What a layer says about the rows that stay, under their `new` numbers."""
    stated = dict(annotation.tables)
    if "sentence_id" in annotation.propositions:
        rows = annotation.propositions.index.to_numpy()
        sentences = new["sentences"][tables.ids(annotation.propositions["sentence_id"])]
        gone = sentences < 0  # a layer on other tokens loses its sentence, and so what counts its words
        sentences[gone] = new["sentences"][graph.sentence_of[rows[gone]]]
        stated["propositions"] = annotation.propositions.assign(sentence_id=sentences)
        for table, parents in (("propositions", rows), ("arguments", graph.proposition_of[annotation.arguments.index])):
            lost = np.isin(parents, rows[gone & (new["propositions"][rows] >= 0)])
            names = stated[table].columns.intersection(list(schema.WORD_INDEXES[table]))
            stated[table] = tables.with_columns(
                stated[table], {name: stated[table][name].mask(lost).array for name in names}
            )
    renumbered = {table: frame.set_axis(new[table][frame.index.to_numpy(np.int64)]) for table, frame in stated.items()}
    return replace(annotation, tables={table: frame[frame.index >= 0] for table, frame in renumbered.items()})


def _cut(graph: Graph, propositions: Ids, arguments: Mask, provenance: Provenance) -> Graph:
    kept = {"arguments": np.flatnonzero(arguments), "propositions": propositions}
    kept["sentences"] = np.unique(graph.sentence_of[propositions])
    kept["judgments"] = np.flatnonzero(arguments[tables.ids(graph.tables["judgments"]["argument"])])
    new = {table: tables.renumbering(rows, len(graph.tables[table])) for table, rows in kept.items()}
    cut = {table: graph.tables[table].iloc[rows] for table, rows in kept.items()}
    for table, (key, parent) in schema.PARENTS.items():
        cut[table] = tables.with_columns(cut[table], {key: new[parent][tables.ids(cut[table][key])]})
    selected = graph.changed(provenance, **cut)
    return replace(selected, annotations=tuple(_cut_layer(each, graph, new) for each in graph.annotations))


def select(graph: Graph, where: Where) -> Graph:
    """The arguments that meet every condition, with the propositions and sentences that hold them."""
    if not where:
        return graph
    mask = meeting_all(graph, where)
    provenance = graph.provenance.then("select", **for_provenance(where))
    return _cut(graph, np.unique(graph.proposition_of[mask]), mask, provenance)


def whole_propositions(graph: Graph, kept: Mask, provenance: Provenance) -> Graph:
    """The propositions that `kept` marks, with all their arguments."""
    return _cut(graph, np.flatnonzero(kept), kept[graph.proposition_of], provenance)


def holding(graph: Graph, arguments: Mask) -> Mask:
    """The propositions that have one of these arguments."""
    holds = np.zeros(len(graph.propositions), dtype=bool)
    holds[graph.proposition_of[arguments]] = True
    return holds


def assigned(graph: Graph, meeting: Sequence[Mask]) -> Ids:
    """For each proposition and each condition, an argument of its own among those `meeting` it.

    Where a proposition cannot give every condition one, its whole row is -1.
    """
    chosen = np.full((len(graph.propositions), len(meeting)), -1)
    for condition, arguments in enumerate(map(np.flatnonzero, meeting)):
        chosen[graph.proposition_of[arguments[::-1]], condition] = arguments[::-1]
    doubtful = (chosen >= 0).all(axis=1) & (np.diff(np.sort(chosen, axis=1), axis=1) == 0).any(axis=1)
    if doubtful.any():
        chosen[doubtful] = _matched(graph, meeting, doubtful)
    chosen[(chosen < 0).any(axis=1)] = -1
    return chosen


def _matched(graph: Graph, meeting: Sequence[Mask], doubtful: Mask) -> Ids:
    """The rows of `assigned` for the `doubtful` propositions, in which one argument meets several conditions."""
    from scipy.sparse import csgraph, csr_array

    propositions = np.flatnonzero(doubtful)
    condition, argument = np.nonzero(np.array(meeting) & doubtful[graph.proposition_of])
    demand = np.searchsorted(propositions, graph.proposition_of[argument]) * len(meeting) + condition
    shape = (len(propositions) * len(meeting), len(graph.arguments))
    fits = csr_array((np.ones(len(demand)), (demand.astype(np.int32), argument.astype(np.int32))), shape=shape)
    return np.asarray(csgraph.maximum_bipartite_matching(fits, perm_type="column"), np.int64).reshape(-1, len(meeting))


def descriptions(given: Where | Sequence[Where]) -> list[Where]:
    """One description of an argument or several, as a list."""
    listed = [given] if isinstance(given, Mapping | str) or not isinstance(given, Iterable) else list(given)
    for where in listed:
        if not isinstance(where, Mapping):
            raise RoleAlignError(f"describe each argument by a dictionary like {{'propbank': 'ARG1'}}, not {where!r}")
    return listed


def having(graph: Graph, present: Sequence[Where], without: Where | Sequence[Where]) -> Graph:
    """The propositions with a different argument for each of `present`, and with none that meets any of `without`."""
    present = descriptions(present)
    absent = descriptions(without)
    kept = np.asarray((assigned(graph, [meeting_all(graph, where) for where in present]) >= 0).all(axis=1))
    for where in absent:
        kept &= ~holding(graph, meeting_all(graph, where))
    described = {"arguments": [*map(for_provenance, present)], "without": [*map(for_provenance, absent)]}
    return whole_propositions(graph, kept, graph.provenance.then("having", **described))


def sample(graph: Graph, size: int, seed: int) -> Graph:
    """So many propositions, drawn at random. They keep the order of the text."""
    count = len(graph.propositions)
    if size > count:
        raise RoleAlignError(f"cannot draw {size:,} propositions from a corpus that has {count:,}")
    kept = np.zeros(count, dtype=bool)
    kept[np.random.default_rng(seed).choice(count, size, replace=False)] = True
    return whole_propositions(graph, kept, graph.provenance.then("sample", size=size, random_state=seed))

"""VerbNet's selectional restrictions beside the proto-role ratings of the arguments that they restrict."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rolealign.graph import schema, tables
from rolealign.graph.graph import Graph, annotated
from rolealign.graph.rating_sources import HIGH
from rolealign.graph.tables import Mask
from rolealign.lexicon.clause_patterns import Matcher, labelled
from rolealign.lexicon.restrictions import Feature, Restriction

PROPERTIES = ("sentient", "volition", "exists_as_physical")
NONE = "(none)"
_LOW = 2
_ANIMATE = tuple(map(Feature, ("animate", "human", "animal")))
_CONCRETE = tuple(map(Feature, ("concrete", "solid", "substance", "body_part", "comestible", "garment", "vehicle")))


def _expectations(restriction: Restriction) -> dict[str, bool]:
    """The properties that whatever meets a restriction must have, or cannot have."""
    if restriction.requires(*_ANIMATE) and not restriction.requires(Feature("organization")):
        return {"sentient": True}
    expected = {"sentient": False} if restriction.requires(Feature("animate", positive=False)) else {}
    if restriction.requires(*_CONCRETE, *_ANIMATE) and not restriction.requires(Feature("organization")):
        expected["exists_as_physical"] = True
    return expected


def rated(graph: Graph, matcher: Matcher, within: Mask | None = None, *, inferred: bool = True) -> pd.DataFrame:
    """The arguments that have a role of their class and an annotated rating, indexed by their rows.

    `contradicted` names a property that the restriction requires and that was rated 2 or less, or that it forbids
    and that was rated 4 or more. It is `testable` if the restriction says anything about a property that was rated.
    """
    present = [name for name in PROPERTIES if f"spr_{name}" in graph.arguments]
    roles, classes = labelled(graph, within, inferred=inferred)
    table = pd.DataFrame({name: annotated(graph.arguments, f"spr_{name}") for name in present}, index=roles.index)
    table = table.assign(
        lemma=graph.column("lemma"), verbnet_class=classes.array.take(graph.proposition_of), verbnet=roles
    )[table.notna().any(axis=1)].dropna(subset=["verbnet_class", "verbnet"])
    found = {}
    for number, row in zip(table.index, tables.rows(table), strict=True):
        name, role = matcher.class_of(row["verbnet_class"], row.get("lemma")), matcher.names.role(row["verbnet"])
        limits = matcher.classes[name].restrictions if name else {}
        restriction = next((each for spelling, each in limits.items() if matcher.names.role(spelling) == role), None)
        if restriction is not None:
            expected = {each: value for each, value in _expectations(restriction).items() if each in row}
            wrong = (each for each, value in expected.items() if (row[each] <= _LOW if value else row[each] >= HIGH))
            found[number] = {
                **row,
                "verbnet_class": name,
                "verbnet": role,
                "restriction": str(restriction) or NONE,
                "testable": bool(expected),
                "contradicted": next(wrong, None),
            }
    texts = dict.fromkeys(("lemma", "verbnet_class", "verbnet", "restriction", "contradicted"), schema.TEXT)
    types = {**texts, **dict.fromkeys(present, schema.RATING), "testable": "bool"}
    return pd.DataFrame([*found.values()], index=[*found], columns=[*types], dtype=object).astype(types)


def summary(arguments: pd.DataFrame, keys: Sequence[str]) -> pd.DataFrame:
    """For each group, the share of its rated arguments that have each property, which is a rating of 4 or 5."""
    present = [name for name in PROPERTIES if name in arguments]
    having = (arguments[present] >= HIGH).astype("Float64")
    against = pd.Series(np.where(arguments["testable"], arguments["contradicted"].notna(), np.nan), arguments.index)
    groups = having.assign(contradicted=against.astype("Float64")).groupby([arguments[key] for key in keys])
    return pd.concat([groups.size().rename("arguments"), groups.mean()], axis=1).reset_index()

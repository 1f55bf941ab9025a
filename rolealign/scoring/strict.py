"""The strict measure of Jindal et al. (2023), in which an error at one step carries over to the next.

A sense is its whole roleset. Under a wrong sense, every core argument is wrong. An argument and its `C-` parts are one
item, which is right only if all of them are. An `R-` part is right only if the argument that it refers to is right.
"""

import numpy as np
import pandas as pd

from rolealign.graph import tables
from rolealign.graph.schemes import ROLESET
from rolealign.methods.f1 import Counts
from rolealign.scoring import senses
from rolealign.scoring.ledger import Ledger, Part, equal_pairs
from rolealign.scoring.outcomes import Kind
from rolealign.scoring.pieces import REFERENCE
from rolealign.scoring.sides import Sides
from rolealign.scoring.tallies import counted


def _whole_arguments(items: pd.DataFrame) -> pd.DataFrame:
    """A row for each argument and each `R-` part. `places` are the argument's, and `reference` is the part's."""
    argument = np.where(items["row"] < 0, items["row"].max() + 1 + np.arange(len(items)), items["row"])
    is_reference = items["prefix"].to_numpy() == REFERENCE
    place = tables.as_labels(items["place"])
    own = np.flatnonzero(~is_reference)
    own = own[np.lexsort((place.codes[own], argument[own]))]
    arguments, places = tables.joined(place.take(own), argument[own], " ")
    leading = own[np.diff(argument[own], prepend=-1) > 0]
    rows = np.append(leading, np.flatnonzero(is_reference))
    columns = {
        "places": tables.take(places, pd.Index(arguments).get_indexer(pd.Index(argument[rows]))),
        "reference": tables.take(place, np.where(is_reference[rows], rows, -1)),
    }
    return tables.with_columns(items[["proposition", "row", "role"]].iloc[rows], columns)


def counts(sides: Sides, ledger: Ledger, scheme: str, sense: str, *, with_senses: bool) -> Counts:
    """The arguments and, `with_senses`, the senses too."""
    wrong_sense = senses.differ(sides, sense, whole=True)
    of_senses = ledger.rows[ledger.rows["part"] == Part.SENSE]
    missed = of_senses.loc[of_senses["kind"] == Kind.MISSED, "proposition"]
    wrong_sense[missed] = True
    gold, system = map(_whole_arguments, ledger.items)
    found = gold.iloc[equal_pairs(gold, system, "proposition", "role", "places", "reference")[0]]
    is_core = sides.core(sides.sides[0], scheme, found["row"].to_numpy()).to_numpy(bool, na_value=False)
    depends_on_sense = is_core | (sense != ROLESET)
    correct = int((~(depends_on_sense & wrong_sense[found["proposition"]])).sum())
    arguments = Counts(correct, len(system) - correct, len(gold) - correct)
    if not with_senses:
        return arguments
    right = (of_senses["kind"] == Kind.CORRECT) & ~wrong_sense[of_senses["proposition"]]
    return Counts(*map(sum, zip(arguments, counted(of_senses, right), strict=True)))

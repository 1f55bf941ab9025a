"""SPROLIM's data: the arguments that it counts, and a fitted model as a file."""

import hashlib
import json
import os
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rolealign.base.errors import RoleAlignError
from rolealign.base.paths import expanded, replacing
from rolealign.graph.provenance import Provenance
from rolealign.graph.schemes import PROPBANK
from rolealign.linking.positions import Arguments, PositionedArguments
from rolealign.linking.sprolim.likelihood import UNSEEN, Fit, Parameters, count
from rolealign.methods import Floats, Ints, Mask
from rolealign.methods.resampling import numbered

# Arguments as the arrays that SPROLIM counts.


TYPES = ("roleset", "lemma")


def argument_types(frame: pd.DataFrame, types: str) -> tuple[Ints, pd.MultiIndex]:
    """Each argument's type, and the types as (verb, label) in sorted order.

    A verb without a roleset counts as `lemma.XX`, as in PropBank. An argument without a verb or a label
    cannot be matched with any other, and is a type of its own.
    """
    verb = frame["lemma"].astype("string")
    label = frame[PROPBANK.name].astype("string")
    if types == "roleset":
        verb = frame["roleset"].astype("string").fillna(verb + ".XX")
    alone = "argument " + frame.index.to_series().astype("string")
    keys = pd.MultiIndex.from_arrays([verb.fillna(alone), label.fillna(alone)])
    codes, distinct = keys.factorize(sort=True)
    return codes, pd.MultiIndex.from_tuples(list(distinct), names=["verb", "label"])


def rating_array(arguments: Arguments, properties: Sequence[str]) -> Ints:
    """Arguments × properties: 0 for not applicable, 1 to 5, or `UNSEEN`."""
    values = arguments.ratings(properties)
    if not (np.isin(values, range(6)) | np.isnan(values)).all():
        raise RoleAlignError("SPROLIM needs whole ratings from 1 to 5, with 0 for not applicable")
    return np.asarray(np.nan_to_num(values, nan=UNSEEN), dtype=int)


class Observations(NamedTuple):
    """One row per argument, with the names of the types and of the properties. `verbs` numbers each type's lemma."""

    types: Ints
    ratings: Ints
    subject: Ints
    type_names: pd.MultiIndex
    properties: tuple[str, ...]
    verbs: Ints

    @classmethod
    def of(cls, arguments: PositionedArguments, types: str) -> "Observations":
        codes, names = argument_types(arguments.frame, types)
        ratings = rating_array(arguments, arguments.properties)
        lemmas = numbered(arguments.frame, "verb")[np.unique(codes, return_index=True)[1]]
        return cls(codes, ratings, arguments.subject.astype(int), names, arguments.properties, pd.factorize(lemmas)[0])

    def counts(self) -> Floats:
        return count(self.types, self.ratings, self.subject, len(self.type_names))

    def without_positions(self, hidden: Mask | bool = True) -> "Observations":
        """These observations with the positions of the `hidden` arguments, or of all, taken out."""
        return self._replace(subject=np.where(hidden, UNSEEN, self.subject))


# A fitted SPROLIM as a JSON file.


FORMAT = "rolealign-sprolim"
VERSION = 1
_SETTINGS = ("n_roles", "types", "properties", "solver", "n_init", "max_iter", "tol", "random_state")


class SavedModel(NamedTuple):
    """All that a fitted model knows. `sizes` counts the arguments of each of the `types`."""

    fit: Fit
    types: pd.MultiIndex
    sizes: Ints
    properties: tuple[str, ...]
    n_observations: int
    restarts: tuple[float, ...]
    provenance: Provenance
    settings: dict[str, Any]


def _text(content: object) -> str:
    return json.dumps(content, sort_keys=True, allow_nan=False, default=lambda value: value.tolist())


def _digest(model: object) -> str:
    return hashlib.sha256(_text(model).encode()).hexdigest()


def write(record: SavedModel, path: str | os.PathLike[str]) -> None:
    model = {
        **record._asdict(),
        "fit": {**record.fit._asdict(), "parameters": record.fit.parameters._asdict()},
        "provenance": record.provenance.to_dict(),
    }
    content = {"format": FORMAT, "format_version": VERSION, "model": model, "sha256": _digest(model)}
    with replacing(path) as temporary:
        temporary.write_text(_text(content) + "\n", encoding="utf-8")


def _record(model: dict[str, Any]) -> SavedModel:
    parameters = Parameters(**{k: np.array(v, dtype=float) for k, v in model["fit"]["parameters"].items()})
    record = SavedModel(
        Fit(**{**model["fit"], "parameters": parameters}),
        pd.MultiIndex.from_tuples(model["types"], names=["verb", "label"]),
        np.array(model["sizes"], dtype=int),
        tuple(model["properties"]),
        int(model["n_observations"]),
        tuple(model["restarts"]),
        Provenance.from_dict(model["provenance"]),
        {name: model["settings"][name] for name in _SETTINGS}
        | {"predicted": model["settings"].get("predicted", False)},
    )
    roles = record.settings["n_roles"]
    by_property = (roles, len(record.properties))
    shapes = [(len(record.types), roles), by_property, by_property, (4,), (roles,), (len(record.types),)]
    if [part.shape for part in (*parameters, record.sizes)] != shapes:
        raise ValueError("the arrays do not match")
    return record


def read(path: str | os.PathLike[str]) -> SavedModel:
    name = str(path)
    try:
        content = json.loads(expanded(path).read_bytes())
    except OSError as error:
        raise RoleAlignError(f"cannot be read ({error.strerror})", file=name) from error
    except (ValueError, RecursionError) as error:
        raise RoleAlignError("is damaged, or is no saved SPROLIM model; save it again", file=name) from error
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise RoleAlignError("is no saved SPROLIM model; Sprolim.save writes one", file=name)
    version = content.get("format_version")
    if isinstance(version, int) and version > VERSION:
        message = f"has model format version {version}, and this rolealign reads up to {VERSION}"
        raise RoleAlignError(f"{message}; upgrade rolealign", file=name)
    try:
        if version != VERSION or content["sha256"] != _digest(content["model"]):
            raise ValueError("the digest does not match")
        return _record(content["model"])
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise RoleAlignError("is damaged; fit and save the model again", file=name) from error

"""A fitted SPROLIM as a JSON file."""

import hashlib
import json
import os
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rolealign.atomic import replacing
from rolealign.errors import RoleAlignError
from rolealign.graph.provenance import Provenance
from rolealign.linking.sprolim.likelihood import Fit, Parameters
from rolealign.locations import expanded
from rolealign.methods.arrays import Ints

FORMAT = "rolealign-sprolim"
VERSION = 1
_SETTINGS = ("n_roles", "types", "properties", "solver", "n_init", "max_iter", "tol", "random_state")


class Record(NamedTuple):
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


def write(record: Record, path: str | os.PathLike[str]) -> None:
    model = {
        **record._asdict(),
        "fit": {**record.fit._asdict(), "parameters": record.fit.parameters._asdict()},
        "provenance": record.provenance.to_dict(),
    }
    content = {"format": FORMAT, "format_version": VERSION, "model": model, "sha256": _digest(model)}
    with replacing(path) as temporary:
        temporary.write_text(_text(content) + "\n", encoding="utf-8")


def _record(model: dict[str, Any]) -> Record:
    parameters = Parameters(**{k: np.array(v, dtype=float) for k, v in model["fit"]["parameters"].items()})
    record = Record(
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


def read(path: str | os.PathLike[str]) -> Record:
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

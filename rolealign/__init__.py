"""Treebanks, PropBank, VerbNet, SemLink and Semantic Proto-Roles in one argument graph."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from rolealign import datasets
from rolealign.corpus import Corpus
from rolealign.errors import RoleAlignError, RoleAlignWarning
from rolealign.graph.views import Argument, Proposition, Sentence
from rolealign.version import __version__

if TYPE_CHECKING:
    from rolealign import linking, stats

__all__ = [
    "Argument",
    "Corpus",
    "Proposition",
    "RoleAlignError",
    "RoleAlignWarning",
    "Sentence",
    "__version__",
    "datasets",
    "linking",
    "stats",
]


def __getattr__(name: str) -> ModuleType:
    """`stats` and `linking` bring scipy and scikit-learn, so they are imported on first use."""
    if name in ("linking", "stats"):
        return import_module(f"rolealign.{name}")
    raise AttributeError(f"module 'rolealign' has no attribute {name!r}")

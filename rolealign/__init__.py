"""Treebanks, PropBank, VerbNet, SemLink and Semantic Proto-Roles in one argument graph."""

from types import ModuleType
from typing import TYPE_CHECKING

from rolealign import datasets, lexicon, scoring, stats
from rolealign import reportable as _reportable
from rolealign.corpus import Corpus
from rolealign.errors import RoleAlignError, RoleAlignWarning
from rolealign.graph.views import Argument, Proposition, Sentence
from rolealign.version import __version__

if TYPE_CHECKING:
    from rolealign import linking

__all__ = [
    "Argument",
    "Corpus",
    "Proposition",
    "RoleAlignError",
    "RoleAlignWarning",
    "Sentence",
    "__version__",
    "datasets",
    "lexicon",
    "linking",
    "scoring",
    "stats",
]


def _page(result: _reportable.Reportable) -> _reportable.Report:
    """A result's page. The drawing code is imported on first use, so that computing never loads it."""
    from rolealign.report.catalogue import page_of

    return page_of(result)


_reportable.build_pages_with(_page)


def __getattr__(name: str) -> ModuleType:
    """`linking` brings scipy and scikit-learn, so it is imported on first use."""
    if name == "linking":
        import rolealign.linking as linking

        return linking
    raise AttributeError(f"module 'rolealign' has no attribute {name!r}")

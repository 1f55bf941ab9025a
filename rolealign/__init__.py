"""Treebanks, PropBank, VerbNet, SemLink and Semantic Proto-Roles in one argument graph."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from rolealign import reportable as _reportable
from rolealign.errors import RoleAlignError, RoleAlignWarning
from rolealign.version import __version__

if TYPE_CHECKING:
    from rolealign import datasets, lexicon, linking, scoring, stats
    from rolealign.corpus import Corpus
    from rolealign.graph.views import Argument, Proposition, Sentence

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
_MODULE_OF = {
    "Corpus": "rolealign.corpus",
    **dict.fromkeys(("Argument", "Proposition", "Sentence"), "rolealign.graph.views"),
}


def _page(result: _reportable.Reportable) -> _reportable.Report:
    """A result's page. The drawing code is imported on first use, so that computing never loads it."""
    from rolealign.report.catalogue import page_of

    return page_of(result)


_reportable.build_pages_with(_page)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        """What needs pandas is imported on first use, so that the command can provide for Ctrl-C before that wait."""
        if name in _MODULE_OF:
            return getattr(_import_module(_MODULE_OF[name]), name)
        if name in __all__:
            return _import_module(f"rolealign.{name}")
        raise AttributeError(f"module 'rolealign' has no attribute {name!r}")

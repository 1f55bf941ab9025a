"""How the graph of each named dataset is made from its files."""

from collections.abc import Callable
from dataclasses import replace

from rolealign import cache, progress
from rolealign.align import borrowed_syntax
from rolealign.align.intake import assemble
from rolealign.convert import conversion
from rolealign.datasets import Dataset
from rolealign.formats.read_options import ReadOptions
from rolealign.graph.graph import Graph

#: The members to read from the PropBank release. It also holds other corpora, and a second test list for a part of
#: the same documents.
_ONTONOTES = r"/ontonotes/|/ontonotes-(train|dev|test)-list"
_WSJ = r"/ontonotes/nw/wsj/"


def _plain(dataset: Dataset) -> Graph:
    return assemble(dataset.paths, language="en", options=ReadOptions(version=dataset.versions))


def _wsj(dataset: Dataset) -> Graph:
    if not (skeletons := dataset.skeletons):
        return _plain(dataset)
    return borrowed_syntax.with_syntax(_plain(dataset), assemble([skeletons], members={skeletons: _WSJ}))


def _ewt(dataset: Dataset) -> Graph:
    return conversion.convert(_plain(dataset), conversion.Settings("verbnet", "unique"))


def _ontonotes(dataset: Dataset) -> Graph:
    members = {dataset.skeletons: _ONTONOTES} if dataset.skeletons else {}
    return assemble(
        dataset.paths,
        language="en",
        options=ReadOptions(version=dataset.versions),
        members=members,
        enriching=["semlink"],
    )


_RECIPES: dict[str, Callable[[Dataset], Graph]] = {"wsj": _wsj, "ewt": _ewt, "ontonotes": _ontonotes}


def graph_of(dataset: Dataset) -> Graph:
    """The dataset's graph, from the cache if it is there."""
    paths = list(dict.fromkeys([*filter(None, [dataset.skeletons]), *dataset.paths]))
    with progress.shown(), progress.step(f"Loading {dataset.name}"):
        graph = cache.cached(dataset.name, paths, lambda: _RECIPES.get(dataset.name, _plain)(dataset))
    notices = (*dataset.notices, *graph.provenance.notices)
    return replace(graph, provenance=replace(graph.provenance, dataset=dataset.name, notices=notices))

"""How the graph of each named dataset is made from its files, as its entry in the registry says."""

from dataclasses import replace

from rolealign import cache, progress
from rolealign.align import borrowed_syntax
from rolealign.align.intake import assemble
from rolealign.convert import conversion
from rolealign.convert.settings import Settings
from rolealign.datasets import Dataset
from rolealign.datasets.resources import RECIPES
from rolealign.formats.read_options import ReadOptions
from rolealign.graph.graph import Graph


def _build(dataset: Dataset) -> Graph:
    recipe = RECIPES[dataset.name]
    graph = assemble(
        dataset.paths,
        language=recipe.language,
        options=ReadOptions(version=dataset.versions),
        members=dataset.members,
        enriching=recipe.enriching,
    )
    if dataset.skeletons and dataset.skeletons not in dataset.paths:
        lender = assemble([dataset.skeletons], members=dataset.members)
        graph = borrowed_syntax.with_syntax(graph, lender)
    if recipe.convert:
        graph = conversion.convert(graph, Settings(**recipe.convert))
    return graph


def graph_of(dataset: Dataset) -> Graph:
    """The dataset's graph, from the cache if it is there."""
    paths = list(dict.fromkeys([*filter(None, [dataset.skeletons]), *dataset.paths]))
    with progress.shown(), progress.step(f"Loading {dataset.name}"):
        graph = cache.cached(dataset.name, paths, lambda: _build(dataset))
    notices = (*dataset.notices, *graph.provenance.notices)
    return replace(graph, provenance=replace(graph.provenance, dataset=dataset.name, notices=notices))

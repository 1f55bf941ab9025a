"""What the result of every analysis carries."""

from dataclasses import dataclass

from rolealign.graph.provenance import Provenance
from rolealign.methods.result import Result
from rolealign.stats.keywords import Settings
from rolealign.stats.population import Population, Predicates


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(Result):
    """What the result of every analysis has.

    Attributes:
        schemes: The schemes counted. `verbnet_group` comes last if `verbnet` was asked for without it.
        population: How many arguments were counted, and why the others were not.
        predicates: The parts of speech of their predicates.
        provenance: The resources behind the corpus, and what was done to it.
        settings: The options in force, whose groups were counted, and which labels were pooled.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> result = stats.inventories(Corpus.load("sample"), "propbank", "verbnet")
        >>> result.schemes, result.settings["grouping"]
        (('propbank', 'verbnet', 'verbnet_group'), 'paper')
    """

    _page_maker = "rolealign.report.comparison:page"

    schemes: tuple[str, ...]
    population: Population
    predicates: Predicates
    provenance: Provenance
    settings: Settings

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {', '.join(self.schemes)}: {self.population.used:,} arguments>"

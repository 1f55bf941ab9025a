"""The results of all five experiments of White et al. on one corpus."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from rolealign.graph.provenance import Provenance
from rolealign.linking.evaluation import Evaluation
from rolealign.linking.positions import PositionedArguments
from rolealign.linking.results import Key, Results
from rolealign.linking.sprolim.number_of_roles import RoleSelection
from rolealign.linking.sprolim.stability import RoleStability
from rolealign.methods.result import Result


@dataclass(frozen=True, eq=False)
class Study(Result):
    """What `replicate` found. `write` gives the page of `rolealign link`.

    Attributes:
        claims: By id, the `statement`, `verdict` and `reason` of each claim that the corpus can test.
        evaluations: An `Evaluation` for each (data, representation, scope, protocol).
        unseen_verbs: The same with folds by verb.
        ablations: `Experiment.ablate` of the local model, for each of your theories that has more than one
            column, and with `diagnose` for the ratings.
        learning_curves: `Experiment.learning_curve` of the same local models, and of PropBank's.
        differing_verbs: `Evaluation.differing_verbs` of the local models, for the ratings and for each of your
            theories against PropBank, by the pair of names.
        selection, stability, correlations: The number of natural roles, which of them recur, and how they go with
            PropBank's labels. Without ratings these are None.
        data_sets: The arguments that each `data` stands for.
        notices, settings, provenance: How it was made.

    Examples:
        >>> from rolealign import Corpus, linking
        >>> study = linking.replicate(Corpus.load("sample"), n_roles=[2], folds=2)
        >>> list(study.claims)
        ['statement', 'verdict', 'reason']
    """

    _page_maker = "rolealign.report.linking:page"

    claims: pd.DataFrame = field(repr=False)
    evaluations: Results = field(repr=False)
    unseen_verbs: Mapping[Key, Evaluation] = field(repr=False)
    ablations: Mapping[str, pd.DataFrame] = field(repr=False)
    learning_curves: Mapping[str, pd.DataFrame] = field(repr=False)
    differing_verbs: Mapping[tuple[str, str], pd.DataFrame] = field(repr=False)
    selection: RoleSelection | None = field(repr=False)
    stability: RoleStability | None = field(repr=False)
    correlations: pd.DataFrame | None = field(repr=False)
    notices: tuple[str, ...]
    settings: Mapping[str, Any]
    provenance: Provenance = field(repr=False)
    data_sets: Mapping[str, PositionedArguments] = field(repr=False)

    @property
    def scores(self) -> pd.DataFrame:
        """The `scores` of every evaluation in one table.

        Examples:
            >>> from rolealign import Corpus, linking
            >>> list(linking.replicate(Corpus.load("sample"), n_roles=[2], folds=2).scores)[:6]
            ['data', 'representation', 'scope', 'protocol', 'class', 'f1']
        """
        tables = [e.scores.reset_index().assign(**key._asdict()) for key, e in self.evaluations.items()]
        table = pd.concat(tables, ignore_index=True)
        return table[[*Key._fields, *table.columns.drop(list(Key._fields))]]

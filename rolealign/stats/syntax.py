"""Roles against grammatical functions (Merlo & van der Plas 2009, section 6)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Unpack

import pandas as pd

from rolealign.corpus import Corpus
from rolealign.errors import unknown
from rolealign.stats import measures
from rolealign.stats.analysis import Analysis
from rolealign.stats.counts import crosstab
from rolealign.stats.keyed_tables import row_per_scheme
from rolealign.stats.keywords import Options
from rolealign.stats.population import lacking
from rolealign.stats.subcorpus import Subcorpus, select

_NAMES = {"function": "grammatical function", "deprel": "dependency label"}


@dataclass(frozen=True, eq=False, repr=False)
class GrammaticalFunctions(Analysis):
    """The result of `grammatical_functions`.

    Attributes:
        by: The syntactic column, `function` or `deprel`.
        summary: By scheme, the information that its labels share with that column.
        tables: By scheme, the counts of its labels (rows) against that column's values.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> stats.grammatical_functions(Corpus.load("sample")).tables["propbank"].loc["ARG1"].head(2).to_dict()
        {'subject': 18, 'object': 82}
    """

    by: str
    summary: pd.DataFrame
    tables: Mapping[str, pd.DataFrame]


def grammatical_functions(
    corpus: Corpus, a: str | None = None, b: str | None = None, *, by: str = "function", **options: Unpack[Options]
) -> GrammaticalFunctions:
    """How closely each scheme's labels follow the syntax.

    Args:
        corpus: The corpus whose arguments are counted.
        a, b: The schemes. With neither, the corpus's first two are compared. With one, it is described alone.
        by: `function` for grammatical functions, or `deprel` for dependency labels.
        options: Filters such as `split` and `annotated_only`, and the other keywords of `Options`.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> result = stats.grammatical_functions(Corpus.load("sample"), "propbank", "verbnet")
        >>> result.summary["symmetric_uncertainty"].round(2).to_dict()
        {'propbank': 0.52, 'verbnet': 0.35, 'verbnet_group': 0.32}
    """
    if by not in _NAMES:
        raise unknown("syntactic column", by, _NAMES)
    return analyse(select(corpus, a, b, options), by)


def narrow(subcorpus: Subcorpus, by: str) -> Subcorpus:
    subcorpus = subcorpus.having(by, _NAMES[by])
    if subcorpus.frame.empty:
        raise lacking(f"a {_NAMES[by]}", by)
    if by == "deprel":
        return subcorpus
    # SPR's `other` takes in obliques and a parse's does not, so the two cannot share a table.
    three_way = subcorpus.frame["function_source"].isin(["spr"])
    if three_way.mean() > 0.5:
        return subcorpus.keep(three_way, "with a function from a parse, where most have SPR's three-way one")
    return subcorpus.keep(~three_way, "with only SPR's three-way function")


def analyse(subcorpus: Subcorpus, by: str) -> GrammaticalFunctions:
    subcorpus = narrow(subcorpus, by)
    tables = {name: crosstab(subcorpus.frame[name], subcorpus.frame[by]) for name in subcorpus.schemes}
    rows = {
        name: {
            "joint_entropy": measures.joint_entropy(table),
            "entropy_given_syntax": measures.conditional_entropy(table),
            "mutual_information": measures.mutual_information(table),
            "symmetric_uncertainty": measures.symmetric_uncertainty(table),
        }
        for name, table in tables.items()
    }
    return GrammaticalFunctions(*subcorpus.analysis_fields, by, row_per_scheme(rows), tables)

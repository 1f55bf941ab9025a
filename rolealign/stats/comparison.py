"""The whole comparison of two or more role schemes."""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Unpack

import pandas as pd

from rolealign.corpus import Corpus
from rolealign.errors import RoleAlignWarning
from rolealign.graph.schemes import VERBNET, VERBNET_GROUP
from rolealign.methods.resampling import RandomState
from rolealign.progress import track
from rolealign.stats import (
    confidence_intervals,
    cooccurrence,
    error_reduction,
    inventory,
    joint_distribution,
    merlo_van_der_plas,
    pronouns,
    sensitivity,
    syntax,
    thematic_hierarchy,
)
from rolealign.stats.analysis import Analysis
from rolealign.stats.claims import Judge
from rolealign.stats.example_sentences import examples as choose_examples
from rolealign.stats.keywords import Options, resampling_of
from rolealign.stats.labellings import Grouping
from rolealign.stats.population import NoDataError
from rolealign.stats.subcorpus import select


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Analysis):
    """The result of `compare`. An analysis that the corpus cannot support is None.

    Attributes:
        claims: The paper's five claims about the first two schemes, by id, each with its `statement`, `verdict` and
            `reason`. The `estimate` is the second scheme's figure less the first's, from `low` to `high`.
        also_claims: By each scheme of `also`, the same with that scheme as the second.
        evidence: By claim, scale and scheme, the figure as the paper counts it (`value`), by `chance`, `adjusted` for
            chance, on `held_out` documents, and in a `placebo`.
        coverage: The number and the share of the corpus's arguments that have each layer.
        inferred: By scheme, how many of the labels counted were mapped or predicted.
        missing: By the name of each analysis that is None, what it lacks.
        intervals, inventories, role_sets, joint_tables: The results of the functions so named.
        animacy, hierarchy, generalisation: Likewise.
        functions, deprels: The results of `grammatical_functions`, by function and by dependency label.
        examples: A sentence for each pair of labels.
        published: The figures of Merlo & van der Plas (2009) beside these, where the population is comparable.
        policies: The headline figures under each policy, where every VerbNet role had to be inferred.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> result = stats.compare(Corpus.load("sample"), "propbank", resamples=0)
        >>> result.inferred, result.joint_tables, list(result.missing)
        ({'propbank': 0}, None, ['joint_tables'])
    """

    claims: pd.DataFrame
    also_claims: Mapping[str, pd.DataFrame]
    evidence: pd.DataFrame
    coverage: pd.DataFrame
    inferred: Mapping[str, int]
    missing: Mapping[str, str]
    intervals: confidence_intervals.Intervals
    inventories: inventory.Inventories
    role_sets: cooccurrence.RoleSets
    joint_tables: joint_distribution.JointTables | None = None
    functions: syntax.GrammaticalFunctions | None = None
    deprels: syntax.GrammaticalFunctions | None = None
    animacy: pronouns.Animacy | None = None
    hierarchy: thematic_hierarchy.Hierarchy | None = None
    generalisation: error_reduction.Generalisation | None = None
    examples: pd.DataFrame | None = None
    published: pd.DataFrame | None = None
    policies: pd.DataFrame | None = None


def compare(
    corpus: Corpus,
    a: str | None = None,
    b: str | None = None,
    *,
    resamples: int = 1000,
    confidence: float = 0.95,
    unit: str | None = None,
    random_state: RandomState = 0,
    train: Corpus | None = None,
    examples: bool = True,
    progress: bool = False,
    **options: Unpack[Options],
) -> Comparison:
    """Run the analyses of Merlo & van der Plas (2009), and give a verdict on each of its claims.

    A corpus with maps and no VerbNet roles is converted with the policy `unique`. Where no VerbNet role is annotated,
    the headline figures are also given under the other policies.

    Args:
        corpus: The corpus whose arguments are counted.
        a, b: The schemes. With neither, the corpus's first two are compared. With one, it is described alone.
        resamples: The number of bootstrap resamples: at least 20, or 0 for no intervals.
        confidence: The level of the intervals.
        unit: What is resampled: `document`, `sentence`, `proposition` or `verb`. By default it is the first of
            these of which there are ten.
        random_state: The seed of everything that is drawn at random.
        train: A corpus with annotated VerbNet roles, from which the policies `frequent` and `predict` learn.
        examples: Quote a sentence for each pair of labels.
        progress: Show a progress bar.
        options: `also` for more schemes, filters such as `pos` and `split`, and the other keywords of `Options`.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> result = stats.compare(Corpus.load("sample"), "propbank", "verbnet", resamples=20)
        >>> result.inventories.summary["entropy"].round(2).to_dict()
        {'propbank': 1.68, 'verbnet': 3.43, 'verbnet_group': 2.34}
        >>> result.claims.loc["follows_syntax", ["statement", "verdict"]].tolist()
        ['PropBank labels follow syntax more closely than VerbNet groups.', 'supported']
    """
    resampling = resampling_of(resamples, confidence, unit, random_state)
    mapped = isinstance(corpus, Corpus) and sensitivity.needs_conversion(corpus, a, b, options)
    if mapped and VERBNET.name not in corpus.schemes:
        corpus = corpus.convert(to=VERBNET.name, policy="unique")
    if train is not None and not mapped:
        message = "train was not used: it serves only where every VerbNet role has to be inferred from maps"
        warnings.warn(message, RoleAlignWarning, stacklevel=2)
    subcorpus = select(corpus, a, b, options).in_units(unit)
    judge = Judge(subcorpus, resampling)
    # Each step fills the field of its name, which a type checker cannot follow.
    steps: dict[str, Callable[[], Any]] = {
        "inventories": lambda: inventory.analyse(subcorpus),
        "joint_tables": lambda: joint_distribution.analyse(subcorpus),
        "role_sets": lambda: cooccurrence.analyse(subcorpus),
        "functions": lambda: syntax.analyse(subcorpus, "function"),
        "deprels": lambda: syntax.analyse(subcorpus, "deprel"),
        "animacy": lambda: pronouns.analyse(subcorpus, resampling),
        "hierarchy": lambda: thematic_hierarchy.analyse(subcorpus, "function"),
        "generalisation": lambda: judge.generalisation,
        "examples": lambda: choose_examples(corpus, subcorpus) if examples else None,
        "published": lambda: merlo_van_der_plas.beside_ours(subcorpus),
    }
    results, missing = {}, {}
    for name, step in track(steps.items(), "Comparing", show=progress):
        try:
            results[name] = step()
        except NoDataError as error:
            missing[name] = str(error)
    intervals = confidence_intervals.analyse(subcorpus, resampling, progress)
    settings = intervals.settings.copy()
    if mapped:
        policies = sensitivity.under_each(corpus, a, b, options, train, progress)
        if settings.get("grouping") == Grouping.CORPUS:  # a conversion gives its roles the paper's groups
            policies = policies.drop(VERBNET_GROUP.name, level="scheme", errors="ignore")
        results["policies"] = policies
        if train is not None:
            settings["train"] = [f"{each.name} (SHA-256 {each.sha256})" for each in train.provenance.resources]
            settings["train"] += train.provenance.steps
    second, *also = subcorpus.asked[1:] or [None]
    verdicts = judge.claims(second), {str(name): judge.claims(name) for name in also}, judge.evidence()
    fields = subcorpus.recording(settings).analysis_fields
    return Comparison(*fields, *verdicts, corpus.coverage(), subcorpus.inferred, missing, intervals, **results)

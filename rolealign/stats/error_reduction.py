"""In which scheme a labeller generalises better (Merlo & van der Plas 2009, section 3 and Table 2)."""

import math
from dataclasses import dataclass
from typing import Unpack

import numpy as np
import pandas as pd

from rolealign.corpus import Corpus
from rolealign.methods.arrays import Floats, Ints, Mask
from rolealign.methods.folds import deal
from rolealign.methods.resampling import RandomState, Resampling
from rolealign.stats import chance, syntax
from rolealign.stats.analysis import Analysis
from rolealign.stats.bootstrap import Replicated, replicate, tally
from rolealign.stats.counts import alphabetical_codes, codes_of
from rolealign.stats.keyed_tables import excludes_zero, keyed
from rolealign.stats.keywords import Options, resampling_of
from rolealign.stats.labeller import Labeller, syntactic_features
from rolealign.stats.population import NoDataError, lacking
from rolealign.stats.subcorpus import Subcorpus, select
from rolealign.stats.wording import title

TASKS = {
    "with_verb": "Seen verbs, with the verb",
    "without_verb": "Seen verbs, without the verb",
    "unseen_verbs": "Unseen verbs",
}
PLACEBOS = 5
_SCORES = ("arguments", "baseline", "accuracy", "reduction", "low", "high")
_FOLDS, _MOST_LABELS = 10, 500


@dataclass(frozen=True, eq=False, repr=False)
class Generalisation(Analysis):
    """The result of `generalisation`. The tasks are `with_verb`, `without_verb` and `unseen_verbs`.

    Attributes:
        summary: By task and scheme, the `arguments` tested, the majority `baseline`, the labeller's `accuracy`, and
            the error-rate `reduction` with its `low` and `high`. `placebo` is the mean reduction in placebo schemes,
            which ranges from `placebo_low` to `placebo_high`.
        differences: By task, a and b, the `value` of b's reduction less a's, with `low`, `high` and `differs`.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> result = stats.generalisation(Corpus.load("sample"), "propbank", "verbnet", resamples=20)
        >>> result.summary.loc["unseen_verbs", "arguments"].to_dict()
        {'propbank': 254, 'verbnet': 254, 'verbnet_group': 254}
    """

    summary: pd.DataFrame
    differences: pd.DataFrame


def generalisation(
    corpus: Corpus,
    a: str | None = None,
    b: str | None = None,
    *,
    resamples: int = 1000,
    confidence: float = 0.95,
    unit: str | None = None,
    random_state: RandomState = 0,
    **options: Unpack[Options],
) -> Generalisation:
    """Predict each scheme's labels from function, voice, position and marker, with and without the verb.

    Seen verbs are tested in held-out documents, and unseen ones by holding out the verb. Each scheme is scored by the
    share of its own majority baseline's errors that the labeller removes.

    Args:
        corpus: The corpus whose arguments are counted.
        a, b: The schemes. With neither, the corpus's first two are compared. With one, it is described alone.
        resamples, confidence, unit: As in `intervals`.
        random_state: The seed of the folds, the resamples and the placebos.
        options: Filters such as `split` and `annotated_only`, and the other keywords of `Options`.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> result = stats.generalisation(Corpus.load("sample"), "propbank", resamples=20)
        >>> bool(result.summary.loc[("without_verb", "propbank"), "reduction"] > 0.5)
        True
    """
    resampling = resampling_of(resamples, confidence, unit, random_state)
    return analyse(select(corpus, a, b, options).in_units(unit), resampling)


def analyse(subcorpus: Subcorpus, resampling: Resampling) -> Generalisation:
    subcorpus = _narrow(subcorpus)
    frame, unit = subcorpus.frame, pd.factorize(subcorpus.units, sort=True)[0]
    tasks = _Tasks(subcorpus, resampling)
    # Labels are numbered from the commonest, so that a tie does not depend on their names.
    outcomes = {name: tasks.outcomes(_by_frequency(codes_of(frame[name]))) for name in subcorpus.schemes}
    keys, units = [(task, name) for task in tasks.tested for name in subcorpus.schemes], int(unit.max()) + 1
    tallies = [
        tally(right.astype(np.int64), unit[tasks.tested[task]], units, share=True)
        for task, name in keys
        for right in outcomes[name][task]
    ]
    arrays = iter(replicate(tallies, resampling))
    placebo = {name: _placebo(subcorpus, name, tasks, resampling) for name in subcorpus.schemes[1:]}
    reductions, rows = {}, {}
    for task, name in keys:
        baseline, accuracy, tested = next(arrays), next(arrays), tasks.tested[task]
        reductions[task, name] = Replicated(_reduction(accuracy, baseline), units, len(np.unique(unit[tested])))
        value, low, high = _interval(reductions[task, name], resampling)
        drawn = placebo[name][task] if name in placebo else pd.Series([math.nan])
        scores = int(tested.sum()), baseline[0], accuracy[0], value, low, min(high, 1.0)
        rows[task, name] = *scores, drawn.mean(), drawn.min(), drawn.max()
    summary = keyed(rows, ["task", "scheme"], [*_SCORES, "placebo", "placebo_low", "placebo_high"])
    gaps = {
        (task, a, b): _interval(reductions[task, b].less(reductions[task, a]), resampling)
        for task in tasks.tested
        for a, b in subcorpus.pairs
    }
    differences = keyed(gaps, ["task", "a", "b"], ["value", "low", "high"]).astype(float)
    differences["differs"] = excludes_zero(differences)
    return Generalisation(*subcorpus.resampled(resampling).analysis_fields, summary, differences)


def _narrow(subcorpus: Subcorpus) -> Subcorpus:
    subcorpus = syntax.narrow(subcorpus, "function").having("lemma", "verb")
    if subcorpus.frame.empty:
        raise lacking("both a grammatical function and a verb", "lemma")
    for name in subcorpus.schemes:
        if (labels := subcorpus.frame[name].nunique()) > _MOST_LABELS:
            raise NoDataError(f"the labeller takes at most {_MOST_LABELS} labels, and {title(name)} has {labels:,}")
    return subcorpus


class _Tasks:
    """`tested` has the arguments of each task that the corpus allows."""

    def __init__(self, subcorpus: Subcorpus, resampling: Resampling) -> None:
        features = syntactic_features(subcorpus.frame, marker="marker" not in subcorpus.schemes)
        verb = alphabetical_codes(subcorpus.frame["lemma"])[0]
        self._by_unit = Labeller(features, verb, deal(subcorpus.units, _FOLDS, resampling.generator()))
        # A verb that was never seen tells the labeller nothing, so with it and without it are one task.
        self._by_verb = Labeller(features, np.zeros_like(verb), deal(verb, _FOLDS, resampling.generator()))
        seen = self._by_unit.verb_seen
        tested = zip(TASKS, (seen, seen, np.full(len(verb), verb.any())), strict=True)
        self.tested = {task: rows for task, rows in tested if rows.any()}
        if not self.tested:
            raise NoDataError("a labeller needs arguments to learn from and others to be tested on")

    def outcomes(self, labels: Ints) -> dict[str, tuple[Mask, Mask]]:
        """By task, whether the baseline and the labeller are right on each argument tested.

        The baseline is the commonest label among those arguments. One learnt from the other folds would do worse than
        chance where labels are equally common, and so make even a labeller of noise look useful.
        """
        seen, found = self._by_unit.guess(labels), {}
        guesses = seen.with_verb, seen.from_syntax, self._by_verb.guess(labels).from_syntax
        for task, guess in zip(TASKS, guesses, strict=True):
            if task in self.tested:
                true = labels[self.tested[task]]
                found[task] = true == np.bincount(true).argmax(), true == guess[self.tested[task]]
        return found


def _placebo(subcorpus: Subcorpus, scheme: str, tasks: _Tasks, resampling: Resampling) -> pd.DataFrame:
    """The reduction in each task, with a row for each placebo."""
    drawn = chance.placebos(subcorpus.frame, subcorpus.schemes[0], scheme, PLACEBOS, resampling.generator())
    return pd.DataFrame(
        {task: float(_reduction(right.mean(), baseline.mean())) for task, (baseline, right) in outcomes.items()}
        for outcomes in map(tasks.outcomes, drawn)
    )


def _by_frequency(labels: Ints) -> Ints:
    return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]


def _reduction(accuracy: float | Floats, baseline: float | Floats) -> Floats:
    return np.asarray((accuracy - baseline) / np.where(baseline < 1, 1 - baseline, np.nan))


def _interval(figure: Replicated, resampling: Resampling) -> tuple[float, float, float]:
    """The folds share their training data, so the variance is raised as Nadeau & Bengio (2003) advise."""
    value = figure.value
    margin = (figure.estimate(resampling, value, value).high - value) * math.sqrt(1 + _FOLDS / (_FOLDS - 1))
    return value, value - margin, value + margin

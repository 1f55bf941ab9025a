"""In which scheme a labeller generalises better."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Unpack

import numpy as np
import pandas as pd

from rolealign.corpus import Corpus
from rolealign.methods import Floats, Ints, Mask
from rolealign.methods.resampling import RandomState, Resampling, deal
from rolealign.stats import chance, syntax
from rolealign.stats.analysis import Analysis, NoDataError, Options, lacking, resampling_of
from rolealign.stats.bootstrap import Replicated, replicate, tally
from rolealign.stats.counts import alphabetical_codes, cells, codes_of, excludes_zero, keyed, representatives
from rolealign.stats.subcorpus import Subcorpus, select
from rolealign.stats.wording import title

# A role labeller that needs only counts, after Gildea & Jurafsky (2002).
#
# It estimates P(label | features) from relative frequencies, and backs off from more features to fewer with the weights
# of Witten & Bell (1991). It has nothing to tune, so it treats every scheme alike.


class LabelGuesses(NamedTuple):
    """Each argument's label by syntax alone, and by syntax and the verb."""

    from_syntax: Ints
    with_verb: Ints


def syntactic_features(frame: pd.DataFrame, *, marker: bool) -> list[Ints]:
    """Ever finer contexts: the function; with the voice and the side of the predicate; with the marker too.

    A missing value is a value like any other. The label's own `preposition` is no feature, as it would give the label
    away.
    """
    function, voice, marked = (codes_of(frame[column]) + 1 for column in ("function", "voice", "marker"))
    clause = cells(function, voice, codes_of(frame["position"] < frame["predicate"]) + 1)
    return [function, clause, cells(clause, marked) if marker else clause]


class Labeller:
    """Labels the arguments of each fold from the counts of the others.

    `verb_seen` is whether each argument's verb occurs in another fold.
    """

    def __init__(self, syntax: list[Ints], verb: Ints, fold: Ints) -> None:
        # Arguments with the same features in the same fold get the same label, so each such case is labelled once.
        self._case = cells(syntax[-1], verb, fold)
        first = representatives(self._case)
        verb, fold, syntax = verb[first], fold[first], [context[first] for context in syntax]
        self._prior = _Backoff(np.zeros_like(fold), fold)
        self._syntax = [_Backoff(context, fold) for context in syntax]
        self._verb = _Backoff(verb, fold)
        self._both = [_Backoff(cells(verb, context), fold) for context in syntax]
        cases = self._verb.training_counts(np.ones((len(first), 1)))
        self.verb_seen: Mask = (cases[self._verb.codes, 0] > 0)[self._case]

    def guess(self, labels: Ints) -> LabelGuesses:
        shape = int(self._case.max()) + 1, int(labels.max()) + 1
        counts = np.bincount(self._case * shape[1] + labels, minlength=shape[0] * shape[1]).reshape(shape).astype(float)
        prior = self._prior.smoothed(counts, np.full(shape, 1 / shape[1]))
        from_syntax, with_verb = prior, self._verb.smoothed(counts, prior)
        for context, both in zip(self._syntax, self._both, strict=True):
            coarser = from_syntax
            from_syntax = context.smoothed(counts, from_syntax)
            # Where the verb is new to this context, the added features shift its odds as they shift any verb's.
            shifted = with_verb * from_syntax / coarser
            with_verb = both.smoothed(counts, shifted / shifted.sum(axis=1, keepdims=True))
        return LabelGuesses(*(chances.argmax(axis=1)[self._case] for chances in (from_syntax, with_verb)))


class _Backoff:
    """Some features of each case. `codes` numbers their values apart for each fold."""

    def __init__(self, values: Ints, fold: Ints) -> None:
        from scipy import sparse

        self.codes = cells(values, fold)
        self._values = values[representatives(self.codes)]
        self._by_code, self._by_value = (
            sparse.csr_array((np.ones(len(codes)), (codes, np.arange(len(codes)))))
            for codes in (self.codes, self._values)
        )

    def training_counts(self, counts: Floats) -> Floats:
        """For each code, the sum of the cases' `counts` that have the same value in another fold."""
        in_fold = self._by_code @ counts
        return np.asarray(np.asarray(self._by_value @ in_fold)[self._values] - in_fold)

    def smoothed(self, counts: Floats, fallback: Floats) -> Floats:
        """P(label) for each case. The more distinct labels its context has had, the more the fallback weighs."""
        seen = self.training_counts(counts)
        weight = np.maximum(np.count_nonzero(seen, axis=1, keepdims=True), 1)
        total = seen.sum(axis=1, keepdims=True) + weight
        return np.asarray((seen / total)[self.codes] + (weight / total)[self.codes] * fallback)


# In which scheme a labeller generalises better (Merlo & van der Plas 2009, section 3 and Table 2).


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
    frame = subcorpus.frame
    unit = pd.factorize(subcorpus.units, sort=True)[0]
    tasks = _Tasks(subcorpus, resampling)
    # Labels are numbered from the commonest, so that a tie does not depend on their names.
    outcomes = {name: tasks.outcomes(_by_frequency(codes_of(frame[name]))) for name in subcorpus.schemes}
    keys = [(task, name) for task in tasks.tested for name in subcorpus.schemes]
    units = int(unit.max()) + 1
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
        seen, by_task = self._by_unit.guess(labels), {}
        guesses = seen.with_verb, seen.from_syntax, self._by_verb.guess(labels).from_syntax
        for task, guess in zip(TASKS, guesses, strict=True):
            if task in self.tested:
                true = labels[self.tested[task]]
                by_task[task] = true == np.bincount(true).argmax(), true == guess[self.tested[task]]
        return by_task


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

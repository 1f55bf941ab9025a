"""A logistic model of the choice between variants, with an intercept for each verb."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from rolealign.graph.tables import Row
from rolealign.methods import Floats, Ints, resampling
from rolealign.methods.resampling import Resampling

COLUMNS = ("variant", "estimate", "low", "high", "p_value")
_FOLDS = 10


@dataclass(frozen=True)
class Choices:
    """A row for each use: its `variant`, its `verb`, the `unit` of text that it is in, and its `predictors`."""

    variant: pd.Series
    verb: pd.Series
    unit: pd.Series
    predictors: pd.DataFrame

    def where(self, kept: pd.Series) -> "Choices":
        return Choices(self.variant[kept], self.verb[kept], self.unit[kept], self.predictors[kept])

    def without(self, predictor: str) -> "Choices":
        return replace(self, predictors=self.predictors.drop(columns=predictor))

    def of_alternating_verbs(self) -> "Choices":
        """A verb that has only one of the variants says nothing of what the choice depends on."""
        return self.where(self.variant.groupby(self.verb).transform("nunique") > 1)

    @property
    def matrix(self) -> Floats:
        """The predictors, and then a column for each verb."""
        return np.column_stack([self.predictors, pd.get_dummies(self.verb)]).astype(float)


@dataclass
class Effects:
    """A row for each predictor and each variant but the first, and a sentence for each that could not be estimated."""

    rows: list[Row] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(self.rows, columns=["predictor", *COLUMNS]).set_index("predictor")


def _undecided_by(values: pd.Series, is_chosen: pd.Series, verb: pd.Series) -> pd.Series | None:
    """If for every verb no chosen use has a lower value than another use, the uses on the boundary between the two."""
    lowest_chosen = values.where(is_chosen).groupby(verb).transform("min")
    highest_other = values.where(~is_chosen).groupby(verb).transform("max")
    on_boundary = (values >= lowest_chosen) & (values <= highest_other)
    return on_boundary if (lowest_chosen >= highest_other).all() and not on_boundary.all() else None


def _without_separation(choices: Choices, first: str, variant: str, effects: Effects) -> Choices:
    """A predictor that separates the variants has an infinite estimate, and the uses that it decides tell no more."""
    for name, values in choices.predictors.items():
        for sign in (1, -1):
            undecided = _undecided_by(sign * values, choices.variant == variant, choices.verb)
            if undecided is None:
                continue
            rest = choices.without(str(name)).where(undecided).of_alternating_verbs()
            effects.rows.append({"predictor": name, "variant": variant, "estimate": sign * np.inf})
            favoured, other = (variant, first)[::sign]
            message = (
                f"{name} separates the variants: with each verb, it is at least as high in every use of “{favoured}” as"
                f" in any of “{other}”. So its estimate is infinite and has no p-value. In few uses, it may be chance."
            )
            if len(rest.variant):
                message += f" The other estimates rest on the {len(rest.variant):,} of {len(values):,} uses left open."
            effects.messages.append(message)
            return _without_separation(rest, first, variant, effects)
    return choices


def _without_redundancy(choices: Choices, variant: str, effects: Effects) -> Choices:
    """Without the predictors that follow from the verb and from the predictors before them."""
    within_verbs = choices.predictors - choices.predictors.groupby(choices.verb).transform("mean")
    scaled = within_verbs / choices.predictors.abs().max().clip(lower=1e-300)
    kept: list[str] = []
    for name in scaled.columns:
        if np.linalg.matrix_rank(scaled[[*kept, name]], tol=1e-8) > len(kept):
            kept.append(name)
        else:
            reason = "it does not vary apart from the verb and the other predictors"
            effects.messages.append(f"{name} has no estimate for “{variant}”, because {reason}.")
    return replace(choices, predictors=choices.predictors[kept])


def _estimate(choices: Choices, variant: str, settings: Resampling, effects: Effects) -> None:
    """The standard error is the usual one, or the one that is clustered by unit if that is larger."""
    from scipy import special
    from statsmodels.discrete.discrete_model import Logit

    model = Logit((choices.variant == variant).to_numpy(float), choices.matrix)
    units = pd.factorize(choices.unit)[0]
    with warnings.catch_warnings(action="ignore"):  # what they warn of is tested below
        try:
            fit = model.fit(disp=False, maxiter=50)
        except np.linalg.LinAlgError:
            fit = None
        if fit is None or not fit.mle_retvals["converged"] or units.max() < 1:
            effects.messages.append(
                f"Together, the predictors separate “{variant}” from the first variant, so none has an estimate."
                " There are too few uses for so many predictors; name fewer."
            )
            return
        clustered = model.fit(fit.params, disp=False, cov_type="cluster", cov_kwds={"groups": units})
    for name, estimate, error in zip(choices.predictors, fit.params, np.fmax(fit.bse, clustered.bse), strict=False):
        margin = float(settings.critical_t(units.max())) * error
        p_value = 2 * special.stdtr(units.max(), -abs(estimate / error))
        figures = [variant, estimate, estimate - margin, estimate + margin, p_value]
        effects.rows.append({"predictor": name, **dict(zip(COLUMNS, figures, strict=True))})


def effects_of(choices: Choices, variants: Sequence[str], settings: Resampling) -> Effects:
    """Each later variant is set against the first, in the uses of those two."""
    effects = Effects()
    first, *others = variants
    for variant in others:
        pair = choices.where(choices.variant.isin([first, variant])).of_alternating_verbs()
        if pair.variant.empty:
            effects.messages.append(f"No verb of the model has both “{first}” and “{variant}”.")
            continue
        pair = _without_separation(pair, first, variant, effects)
        if pair.variant.empty:
            continue
        pair = _without_redundancy(pair, variant, effects)
        if len(pair.predictors.columns):
            _estimate(pair, variant, settings, effects)
    return effects


def _held_out(matrix: Floats, variant: Ints, folds: Ints) -> Ints:
    """Whether each use is predicted rightly from the other folds. A slight penalty lets every fold be fitted."""
    from sklearn.linear_model import LogisticRegression

    predicted = np.empty_like(variant)
    for fold in np.unique(folds):
        held = folds == fold
        predicted[held] = variant[~held][0]
        if len(np.unique(variant[~held])) > 1:
            learner = LogisticRegression(C=100, solver="newton-cholesky")
            predicted[held] = learner.fit(matrix[~held], variant[~held]).predict(matrix[held])
    return np.asarray(predicted == variant, dtype=np.int64)


def accuracy(choices: Choices, settings: Resampling) -> dict[str, float]:
    """On held-out units: that of the `model`, that of the `verb_only`, and the `gain` with its interval and p-value."""
    variant = pd.factorize(choices.variant)[0]
    unit = pd.factorize(choices.unit)[0]
    folds = resampling.deal(unit, _FOLDS, settings.generator(), variant)
    spread = choices.predictors.std().replace(0, 1)
    standard = replace(choices, predictors=(choices.predictors - choices.predictors.mean()) / spread)
    matrices = (standard.matrix, standard.matrix[:, len(spread) :])
    right, by_verb = (_held_out(matrix, variant, folds) for matrix in matrices)
    ours, baseline = (np.column_stack([np.bincount(unit, each), np.bincount(unit)]) for each in (right, by_verb))
    low, high, p_value = settings.paired_test(ours, baseline, lambda sums: sums[..., 0] / sums[..., 1])
    figures = {"model": right.mean(), "verb_only": by_verb.mean(), "gain": right.mean() - by_verb.mean()}
    return {name: float(value) for name, value in {**figures, "low": low, "high": high, "p_value": p_value}.items()}

"""The claims of Merlo & van der Plas (2009), with their evidence and their verdicts."""

import math
from contextlib import suppress
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign.methods import Floats, Ints
from rolealign.methods.resampling import Resampling, deal
from rolealign.methods.result import Verdict
from rolealign.stats import chance, error_reduction, headline, measures
from rolealign.stats.analysis import NoDataError
from rolealign.stats.chance import HeldOut, Information
from rolealign.stats.counts import codes_of, keyed
from rolealign.stats.error_reduction import Generalisation
from rolealign.stats.subcorpus import Subcorpus, standing_for, unit_name
from rolealign.stats.wording import labels, number, percent, sentence

# The figures behind a claim about information: as the paper counts them, by chance, in a placebo, and held out.


PLACEBOS = 20
#: The units are dealt at random into at most this many folds, and the jackknife leaves out each fold in turn.
_FOLDS = 30


class Figures(NamedTuple):
    """One scheme's figures on one scale. The first scheme has no placebo, as the placebos are made from it."""

    value: float
    chance: float
    adjusted: float
    held_out: float
    placebo: float = math.nan
    placebo_low: float = math.nan
    placebo_high: float = math.nan


class Difference(NamedTuple):
    """The second scheme's figure less the first's."""

    estimate: float
    low: float = math.nan
    high: float = math.nan


class Evidence:
    """What each scheme's labels share with one of `headline.SOURCES`.

    `u` and `bits` hold each scheme's `Figures` on the two scales, and `count` is the number of observations.
    """

    def __init__(self, subcorpus: Subcorpus, source: str, resampling: Resampling) -> None:
        context = headline.context(subcorpus, source)
        unit = subcorpus.units[context.rows]
        fold = deal(unit, _FOLDS, resampling.generator())
        self.count, self._resampling = len(unit), resampling
        self.u: dict[str, Figures] = {}
        self.bits: dict[str, Figures] = {}
        self._jackknife: dict[str, Floats] = {}
        for name in subcorpus.schemes:
            labels = context.observe(codes_of(subcorpus.frame[name]))
            held_out = HeldOut(labels, context.codes, unit)
            if resampling.resamples and fold.any():
                self._jackknife[name] = held_out.without_each(fold)[:, 0]
            draws = 0 if name == subcorpus.schemes[0] else PLACEBOS
            drawn = chance.placebos(subcorpus.frame, subcorpus.schemes[0], name, draws, resampling.generator())
            placebos = [Information.of(*_plug_in(context.observe(each), context.codes)) for each in drawn]
            self.u[name], self.bits[name] = _figures(labels, context.codes, held_out.information, placebos)

    def difference(self, a: str, b: str) -> Difference:
        """In held-out U, with the interval of a paired delete-a-group jackknife (Kott 2001).

        A unit bears on the figure twice, as it is predicted and as it helps to predict the others. Resampling the
        units' scores alone would miss the second part, so the whole figure is computed anew without each fold.
        """
        estimate = self.u[b].held_out - self.u[a].held_out
        if not self._jackknife:
            return Difference(estimate)
        gaps = self._jackknife[b] - self._jackknife[a]
        margin = float(self._resampling.critical_t(len(gaps) - 1)) * math.sqrt((len(gaps) - 1) * gaps.var())
        return Difference(estimate, max(estimate - margin, -1.0), min(estimate + margin, 1.0))


def _plug_in(labels: Ints, context: Ints) -> tuple[float, float]:
    """I(label; context), and the sum of the two entropies."""
    joint = np.unique(labels * (int(context.max()) + 1) + context, return_counts=True)[1]
    first, second = (measures.bits(np.bincount(codes)) for codes in (labels, context))
    return float(measures.shared(first, second, measures.bits(joint))), first + second


def _figures(
    labels: Ints, context: Ints, held_out: Information, placebos: list[Information]
) -> tuple[Figures, Figures]:
    """As U and in bits. The adjusted U is the adjusted mutual information of Vinh, Epps & Bailey (2010)."""
    (bits, entropies), expected = _plug_in(labels, context), chance.expected_information(labels, context)
    most_above_chance = entropies / 2 - expected
    adjusted = Information((bits - expected) / most_above_chance if most_above_chance > 1e-9 else 0.0, bits - expected)
    columns = [Information.of(bits, entropies), Information.of(expected, entropies), adjusted, held_out]
    if placebos:
        columns += [summary(placebos, axis=0) for summary in (np.mean, np.min, np.max)]
    u, in_bits = np.array(columns).T.tolist()
    return Figures(*u), Figures(*in_bits)


# The claims of Merlo & van der Plas (2009), each with a verdict and its reason.


_TOLERANCE = 1e-9
_NEEDS_SEEN_VERBS = "this is tested on verbs that were seen, so it needs another unit of resampling than the verb"
_OTHER_TASKS = {"without_verb": "without the verb", "unseen_verbs": "on unseen verbs"}


class Claim(NamedTuple):
    """The paper says `statement` of PropBank as a and VerbNet as b, and so expects b less a to have the `sign`.

    `source` is the context in `headline.SOURCES` that the labels are measured against. The claim about the labeller
    has none.
    """

    statement: str
    measure: str
    source: str | None
    sign: int = 1


CLAIMS = {
    "verb_specific": Claim("{b} are more verb-specific than {a}.", "U(role, verb)", "verb"),
    "set_specific": Claim("Sets of {b} are more verb-specific than sets of {a}.", "U(role set, verb)", "set_verb"),
    "follows_syntax": Claim("{a} follow syntax more closely than {b}.", "U(role, function)", "function", -1),
    "animacy": Claim("{b} tell more about animacy than {a}.", "U(role, animacy)", "animacy"),
    "generalises": Claim("A labeller generalises better in {b} than in {a}.", "Error-rate reduction", None),
}


class ClaimRow(NamedTuple):
    """A row of `Comparison.claims`."""

    statement: str
    estimate: float
    low: float
    high: float
    verdict: str
    reason: str


class _Assessment(NamedTuple):
    """`sign` is that of the difference where the data decide it, and otherwise 0."""

    reason: str
    difference: Difference = Difference(math.nan)
    sign: int = 0


class Judge:
    """Gives the verdicts on the first scheme against any other, and gathers each piece of evidence only once."""

    def __init__(self, subcorpus: Subcorpus, resampling: Resampling) -> None:
        self._subcorpus, self._resampling, self._unit = subcorpus, resampling, subcorpus.settings["unit"]
        self._gathered: dict[str, Evidence] = {}

    @cached_property
    def generalisation(self) -> Generalisation:
        return error_reduction.analyse(self._subcorpus, self._resampling)

    def claims(self, second: str | None) -> pd.DataFrame:
        """A row for each claim about the first scheme and `second`."""
        return pd.DataFrame([self.judge(name, second) for name in CLAIMS], pd.Index(list(CLAIMS), name="id"))

    def evidence(self) -> pd.DataFrame:
        """A row for each claim, scale and scheme that the layers allow."""
        rows: dict[tuple[str, str, str], tuple[float, ...]] = {}
        for name, claim in CLAIMS.items():
            with suppress(NoDataError):
                if claim.source:
                    information = self._information(claim.source)
                    count = information.count
                    scales = {"u": information.u, "bits": information.bits}
                else:
                    count, scores = self._scores()
                    scales = {"reduction": scores}
                for scale, figures in scales.items():
                    rows |= {(name, scale, each): (count, *row) for each, row in figures.items()}
        return keyed(rows, ["claim", "scale", "scheme"], ["count", *Figures._fields])

    def judge(self, name: str, second: str | None) -> ClaimRow:
        claim, subcorpus, first = CLAIMS[name], self._subcorpus, self._subcorpus.asked[0]
        if second is None:
            unnamed = "Other labels" if claim.statement.startswith("{b}") else "other labels"
            statement = claim.statement.format(a=labels(first), b=unnamed)
            finding = _Assessment("Only one scheme was counted, and the claim is about two.")
        else:
            # The paper measures information in VerbNet's groups, but its Table 2 is of the roles themselves.
            a, b = (standing_for(each, subcorpus.schemes, subcorpus.asked) for each in (first, second))
            pair, other = ((a, b), (first, second)) if claim.source else ((first, second), (a, b))
            statement = claim.statement.format(a=labels(pair[0]), b=labels(pair[1]))
            try:
                finding = self._find(name, pair, other)
            except NoDataError as error:
                finding = _Assessment(sentence(str(error)))
        verdict = Verdict.of(holds=finding.sign == claim.sign, fails=finding.sign == -claim.sign)
        return ClaimRow(statement, *finding.difference, verdict.value, finding.reason)

    def _find(self, name: str, pair: tuple[str, str], other: tuple[str, str]) -> _Assessment:
        """`other` is the pair with VerbNet's groups for its roles or the reverse. It is mentioned if it disagrees."""
        measure, source = CLAIMS[name].measure, CLAIMS[name].source
        test = partial(self._by_information, measure, source) if source else self._by_labeller
        finding = test(*pair)
        if circular := self._circular(name, pair):
            return _Assessment(circular, finding.difference)
        if other != pair and (sign := test(*other).sign) != finding.sign:
            which = "roles ungrouped" if source else "groups in place of its roles"
            remark = f"With VerbNet's {which}, {self._which_is_higher(source, *other, sign)}."
            return finding._replace(reason=f"{finding.reason} {remark}")
        return finding

    def _information(self, source: str) -> Evidence:
        if self._unit == "verb" and source in headline.OF_THE_VERB:
            raise NoDataError(_NEEDS_SEEN_VERBS)
        if source not in self._gathered:
            self._gathered[source] = Evidence(self._subcorpus, source, self._resampling)
        return self._gathered[source]

    def _scores(self) -> tuple[int, dict[str, Figures]]:
        """The number of arguments of seen verbs that were tested, and each scheme's error-rate reduction on them.

        A reduction is measured from the baseline and on held-out data. So chance is 0, and the adjusted and the
        held-out figure are the reduction itself.
        """
        summary = self.generalisation.summary
        if self._unit == "verb":
            raise NoDataError(_NEEDS_SEEN_VERBS)
        if "with_verb" not in summary.index:
            raise NoDataError(f"no verb occurs in more than one {self._unit}, so none can be tested as seen")
        table = summary.loc[["with_verb"]].droplevel("task")
        figures = {}
        for name, row in table.iterrows():
            reduction, *placebo = row[["reduction", "placebo", "placebo_low", "placebo_high"]].tolist()
            figures[str(name)] = Figures(reduction, 0.0, reduction, reduction, *placebo)
        return int(table["arguments"].iloc[0]), figures

    def _circular(self, claim: str, pair: tuple[str, str]) -> str | None:
        """Why the way in which the labels were made would settle the claim, if it would."""
        subcorpus = self._subcorpus
        for name in reversed(pair):
            if count := subcorpus.count_inferred(name):
                every = count == len(subcorpus.frame)
                return (
                    f"{'The' if every else f'{count:,} of the'} {labels(name)} were inferred, not annotated. Mapped or"
                    " predicted labels follow from the verb and the other scheme, so a verdict would be circular."
                    + ("" if every else " To leave them out, add --annotated-only (in Python, annotated_only=True).")
                )
        for name in pair:
            within = subcorpus.settings.get("apart_within", {}).get(name)
            if within and claim not in ("follows_syntax", "animacy"):
                return (
                    f"Unpooled {labels(name)} name their {unit_name(within)}, which follows from the verb,"
                    " so a verdict would be circular."
                )
        return None

    def _by_information(self, measure: str, source: str, a: str, b: str) -> _Assessment:
        """The held-out U decides, unless the figures in bits or those adjusted for chance point the other way."""
        information = self._information(source)
        u, bits, difference = information.u, information.bits, information.difference(a, b)
        sign = _sign(difference)
        parts = [
            f"{measure} is {number(u[b].value)} for {labels(b)} and {number(u[a].value)} for {labels(a)},"
            f" where chance gives {number(u[b].chance)} and {number(u[a].chance)}.",
            self._difference_sentence(difference),
        ]
        checks = (
            ("In bits", bits[b].held_out, bits[a].held_out, "scale"),
            ("Adjusted for chance", u[b].adjusted, u[a].adjusted, "method"),
        )
        for how, second, first, what in checks:
            if sign * (second - first) < -_TOLERANCE:
                reverse = f"{how} the order is the reverse ({number(second)} and {number(first)})"
                parts.append(f"{reverse}, so the answer depends on the {what}.")
                sign = 0
        return _Assessment(" ".join([*parts, *_placebo_sentence(u[b], b, PLACEBOS)]), difference, sign)

    def _which_is_higher(self, source: str | None, a: str, b: str, sign: int) -> str:
        if sign:
            return f"{labels(b if sign > 0 else a)} are higher"
        if source:
            information = self._information(source)
            in_u, in_bits = (
                b if scale[b].held_out > scale[a].held_out else a for scale in (information.u, information.bits)
            )
            if in_u != in_bits:
                return f"{labels(in_u)} are higher in U and {labels(in_bits)} in bits"
        return "the data do not decide"

    def _by_labeller(self, a: str, b: str) -> _Assessment:
        scores = self._scores()[1]
        reduction = self.generalisation.summary["reduction"]
        gaps = self.generalisation.differences
        difference = Difference(*(float(gaps[column]["with_verb", a, b]) for column in ("value", "low", "high")))
        if math.isnan(difference.estimate):
            return _Assessment("The majority baseline of one scheme makes no errors to remove.")
        others = [
            f"{number(reduction[task, b], '.1%')} and {number(reduction[task, a], '.1%')} {how}"
            for task, how in _OTHER_TASKS.items()
            if task in reduction.index
        ]
        parts = [
            f"Given the verb, the labeller removes {number(scores[b].value, '.1%')} of the baseline's errors in"
            f" {labels(b)} and {number(scores[a].value, '.1%')} in {labels(a)}, where chance removes none.",
            self._difference_sentence(difference),
            *_placebo_sentence(scores[b], b, error_reduction.PLACEBOS, ".1%"),
            f"The labeller removes {', and '.join(others)}.",
        ]
        return _Assessment(" ".join(parts), difference, _sign(difference))

    def _difference_sentence(self, difference: Difference) -> str:
        estimate, low, high = map(number, difference)
        opening = f"On held-out {self._unit}s the difference is {estimate}"
        if math.isnan(difference.low):
            why = f"there are too few {self._unit}s" if self._resampling.resamples else "no resamples were drawn"
            return f"{opening}, with no interval, as {why}."
        interval = f"{percent(self._resampling.confidence)} interval {low} to {high}"
        return f"{opening} ({interval})" + ("." if _sign(difference) else ", which cannot be told from zero.")


def _sign(difference: Difference) -> int:
    return int(difference.low > _TOLERANCE) - int(difference.high < -_TOLERANCE)


def _placebo_sentence(figures: Figures, name: str, draws: int, spec: str = ".3f") -> list[str]:
    if math.isnan(figures.placebo):
        return []
    mean, low, high = (number(value, spec) for value in (figures.placebo, figures.placebo_low, figures.placebo_high))
    gives = f"A placebo for {labels(name)} gives {mean} ({low} to {high} in {draws} draws)"
    if figures.placebo_low - _TOLERANCE <= figures.value <= figures.placebo_high + _TOLERANCE:
        return [f"{gives}, so labels that ignore what the verbs mean could give the same figure."]
    if draws < PLACEBOS:  # too few to tell that the real figure lies outside their range
        return [f"{gives}."]
    return [f"{gives}, which is {'less' if figures.placebo < figures.value else 'more'} than the real labels give."]

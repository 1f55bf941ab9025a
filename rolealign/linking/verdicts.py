"""Verdicts on what White et al. claim about the classifiers, and on a user's own theories."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pandas as pd
from scipy.stats import t

from rolealign.graph.schemes import PROPBANK, VERBNET
from rolealign.linking.dowty import SIGNS
from rolealign.linking.evaluation import PairedTest
from rolealign.linking.results import FULL, Key, Results
from rolealign.stats import wording
from rolealign.stats.claims import Verdict

LEVEL = 0.05
#: The schemes that the claims name.
SCHEMES = (PROPBANK.name, VERBNET.name)
#: The paper calls its natural roles comparable to PropBank when they are up to 0.025 behind.
_MARGIN = 0.03
_SCOPES = ("local", "global")


class Judgment(NamedTuple):
    """A row of `Study.claims`."""

    statement: str
    verdict: str
    reason: str


def judgment(statement: str, reason: str, *, holds: bool, fails: bool) -> Judgment:
    verdict = Verdict.CONTRADICTED if fails else Verdict.SUPPORTED if holds else Verdict.UNDECIDED
    return Judgment(statement, verdict.value, reason)


def listed(names: Iterable[object]) -> str:
    return wording.listed([str(name).replace("_", " ") for name in names])


def _tests(results: Results, first: str, second: str) -> dict[str, PairedTest]:
    pairs = {scope: pair for scope in _SCOPES if (pair := results.pair(first, second, scope))}
    return dict(zip(pairs, results.tests(list(pairs.values())), strict=True))


def _gap(test: PairedTest) -> str:
    return f"{abs(test.difference):.3f} {'ahead' if test.difference >= 0 else 'behind'}"


def _gaps(tests: dict[str, PairedTest], subject: str) -> str:
    gaps = " and ".join(f"{_gap(test)} {scope}ly" for scope, test in tests.items())
    unsure = [scope for scope, test in tests.items() if test.p_value >= LEVEL]
    chance = "" if not unsure else f" Chance could give {f'the {unsure[0]} gap' if len(unsure) == 1 else 'both gaps'}."
    return f"In macro F1, {subject} {gaps}.{chance}"


def _better(results: Results, first: str, second: str, statement: str, subject: str) -> Judgment | None:
    """The claim is about both scopes, so one loss refutes it, once it is corrected for there being two tests."""
    if not (tests := _tests(results, first, second)):
        return None
    holds = len(tests) == len(_SCOPES) and all(each.difference > 0 and each.p_value < LEVEL for each in tests.values())
    fails = any(each.difference < 0 and each.p_value < LEVEL / len(tests) for each in tests.values())
    return judgment(statement, _gaps(tests, subject), holds=holds, fails=fails)


def _global_is_better(results: Results) -> Judgment | None:
    """The two scopes classify different items, so their intervals must be apart."""
    gains, apart = [], []
    for name in (*SCHEMES, "spr"):
        local, joint = (results.find(name, scope) for scope in _SCOPES)
        if local and joint:
            (a, b), (c, d) = (results[key].interval(random_state=results.seed) for key in (local, joint))
            gain = f"{results[joint].macro_f1 - results[local].macro_f1:+.2f}".replace("-", "−")
            gains.append(f"{gain} for {results.titles[name]}")
            apart.append((c > b) - (d < a))
    if not gains:
        return None
    reason = f"Seeing both arguments changes macro F1 by {listed(gains)}."
    reason += " Some of the intervals overlap." * (0 in apart)
    return judgment("Global models link better than local ones.", reason, holds=min(apart) > 0, fails=min(apart) < 0)


def signs(coefficients: pd.DataFrame, folds: int, tests: int) -> pd.Series:
    """Each coefficient's sign, or 0 where a t test, corrected for a number of `tests`, leaves it open."""
    limit = t.isf(LEVEL / 2 / tests, folds - 1) * coefficients["se"]
    return (coefficients["mean"] > limit).astype(int) - (coefficients["mean"] < -limit)


def _properties(results: Results) -> dict[str, Judgment]:
    evaluation, found = results.get(Key(FULL, "spr", "local")), dict[str, Judgment]()
    if evaluation is None or (weights := evaluation.coefficients) is None:
        return found
    folds, dowtys = evaluation.settings["folds"], pd.Series(SIGNS | {"changes_possession": -1})
    if len(named := weights.index.intersection(["instigation", "volition", "created"])):
        agree = signs(weights.loc[named], folds, len(named)) * dowtys[named]
        values = listed(f"{weights['mean'][name]:+.2f} for {name}".replace("-", "−") for name in named)
        unsure = f" Chance could give the sign for {listed(named[agree == 0])}." if (agree == 0).any() else ""
        found["agent_properties"] = judgment(
            "Instigation and volition make a subject, and being created makes a non-subject.",
            f"A point of rating changes the log odds of a subject by {values}.{unsure}",
            holds=len(named) == 3 and bool((agree > 0).all()),
            fails=bool((agree < 0).any()),
        )
    if len(named := weights.index.intersection(dowtys.index)):
        agree = signs(weights.loc[named], folds, len(named)) * dowtys[named]
        against = agree.index[agree < 0]
        reason = (
            f"No weight clearly has the opposite sign to his, and {(agree > 0).sum()} of {len(agree)} clearly agree."
        )
        found["not_dowty"] = judgment(
            "The other properties do not divide as Dowty's do.",
            f"With the rest held fixed, the sign is the opposite of his for {listed(against)}."
            if len(against)
            else reason,
            holds=len(against) > 0,
            fails=bool((agree > 0).all()),
        )
    return found


def present(judged: dict[str, Judgment | None]) -> dict[str, Judgment]:
    """Without the claims that the corpus cannot test."""
    return {name: each for name, each in judged.items() if each}


def of_theories(results: Results, users: Sequence[str]) -> dict[str, Judgment]:
    """The user's theories, named in `users`, against PropBank and the ratings, then the paper's Experiments 1 and 2."""
    titles, judged = {**results.titles, "spr": "the ratings"}, {}
    pairs = [(name, rival) for name in users for rival in (PROPBANK.name, "spr") if name != rival]
    for first, second in (*pairs, *((name, "spr") for name in SCHEMES)):
        if first in titles and second in titles:
            statement = f"{titles[first]} links better than {titles[second]}."
            judged[f"{first} > {second}"] = _better(results, first, second, statement, "it is")
    return present({**judged, "global > local": _global_is_better(results), **_properties(results)})


def _comparable(results: Results) -> Judgment | None:
    if not (tests := _tests(results, "simplex", PROPBANK.name)):
        return None
    return judgment(
        "Natural roles link about as well as PropBank.",
        f"{_gaps(tests, 'they are')} Up to {_MARGIN} behind counts as about as well.",
        holds=len(tests) == len(_SCOPES) and all(test.low > -_MARGIN for test in tests.values()),
        fails=any(test.high < -_MARGIN for test in tests.values()),
    )


def of_mixtures(results: Results) -> dict[str, Judgment]:
    """The paper's Experiments 4 and 5, with the test positions hidden from SPROLIM."""
    rivals = {
        VERBNET.name: "Natural roles link better than VerbNet.",
        "spr": "Natural roles link better than the ratings that they come from.",
        "type_mean": "Natural roles add something to the plain mean of each argument type's ratings.",
        "discrete": "A mixture of roles links better than its largest role alone.",
    }
    judged = {
        f"simplex > {name}": _better(results, "simplex", name, statement, "it is" if name == "discrete" else "they are")
        for name, statement in rivals.items()
    }
    return present({"simplex = propbank": _comparable(results), **judged})

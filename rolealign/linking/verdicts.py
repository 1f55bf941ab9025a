"""Verdicts on what White et al. claim about the classifiers, and on a user's own theories."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import t

from rolealign.graph.schemes import PROPBANK, VERBNET
from rolealign.linking.dowty import SIGNS
from rolealign.linking.evaluation import PairedTest
from rolealign.linking.results import FULL, Key, Results
from rolealign.methods.verdicts import Verdict
from rolealign.stats import wording

LEVEL = 0.05
#: The schemes that the claims name.
SCHEMES = (PROPBANK.name, VERBNET.name)
#: The paper calls its natural roles comparable to PropBank when they are up to 0.025 behind.
_MARGIN = 0.03
_SCOPES = ("local", "global")
_DOWTYS = pd.Series(SIGNS | {"changes_possession": -1})


class Judgment(NamedTuple):
    """A row of `Study.claims`."""

    statement: str
    verdict: str
    reason: str


def judgment(statement: str, reason: str, *, holds: bool, fails: bool) -> Judgment:
    return Judgment(statement, Verdict.of(holds=holds, fails=fails).value, reason)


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
    if not unsure:
        return f"In macro F1, {subject} {gaps}."
    which = f"the {unsure[0]} gap" if len(unsure) == 1 else "both gaps"
    return f"In macro F1, {subject} {gaps}. Chance could give {which}."


def _better(results: Results, first: str, second: str, statement: str, subject: str) -> Judgment | None:
    """The claim is about both scopes, so one loss refutes it, once it is corrected for there being two tests."""
    if not (tests := _tests(results, first, second)):
        return None
    holds = len(tests) == len(_SCOPES) and all(each.difference > 0 and each.p_value < LEVEL for each in tests.values())
    fails = any(each.difference < 0 and each.p_value < LEVEL / len(tests) for each in tests.values())
    return judgment(statement, _gaps(tests, subject), holds=holds, fails=fails)


def _global_is_better(results: Results) -> Judgment | None:
    """The two scopes classify different items, so their intervals must be apart."""
    gains = []
    ahead = []
    behind = []
    for name in (*SCHEMES, "spr"):
        local, joint = (results.find(name, scope) for scope in _SCOPES)
        if local and joint:
            gain = f"{results[joint].macro_f1 - results[local].macro_f1:+.2f}".replace("-", "−")
            gains.append(f"{gain} for {results.titles[name]}")
            local_low, local_high = results[local].interval(random_state=results.seed)
            global_low, global_high = results[joint].interval(random_state=results.seed)
            ahead.append(global_low > local_high)
            behind.append(global_high < local_low)
    if not gains:
        return None
    reason = f"Seeing both arguments changes macro F1 by {listed(gains)}."
    if not np.logical_or(ahead, behind).all():
        reason += " Some of the intervals overlap."
    return judgment("Global models link better than local ones.", reason, holds=all(ahead), fails=any(behind))


def _agreement(coefficients: pd.DataFrame, folds: int) -> pd.Series:
    """1 where a weight has Dowty's sign, and −1 where not; 0 where a t test, corrected for their number, is unsure."""
    limit = t.isf(LEVEL / 2 / len(coefficients), folds - 1) * coefficients["se"]
    clear = coefficients["mean"].where(coefficients["mean"].abs() > limit, 0)
    return _DOWTYS[coefficients.index] * np.sign(clear.to_numpy())


def _agent_properties(weights: pd.DataFrame, folds: int) -> Judgment | None:
    named = weights.index.intersection(["instigation", "volition", "created"])
    if named.empty:
        return None
    agree = _agreement(weights.loc[named], folds)
    values = listed(f"{weights['mean'][name]:+.2f} for {name}".replace("-", "−") for name in named)
    unsure = f" Chance could give the sign for {listed(named[agree == 0])}." if (agree == 0).any() else ""
    return judgment(
        "Instigation and volition make a subject, and being created makes a non-subject.",
        f"A point of rating changes the log odds of a subject by {values}.{unsure}",
        holds=len(named) == 3 and bool((agree > 0).all()),
        fails=bool((agree < 0).any()),
    )


def _not_dowty(weights: pd.DataFrame, folds: int) -> Judgment | None:
    if (named := weights.index.intersection(_DOWTYS.index)).empty:
        return None
    agree = _agreement(weights.loc[named], folds)
    reason = f"No weight clearly has the opposite sign to his, and {(agree > 0).sum()} of {len(agree)} clearly agree."
    if opposed := list(named[agree < 0]):
        reason = f"With the rest held fixed, the sign is the opposite of his for {listed(opposed)}."
    return judgment(
        "The other properties do not divide as Dowty's do.", reason, holds=bool(opposed), fails=bool((agree > 0).all())
    )


def present(judged: dict[str, Judgment | None]) -> dict[str, Judgment]:
    """Without the claims that the corpus cannot test."""
    return {name: each for name, each in judged.items() if each}


def of_theories(results: Results, users: Sequence[str]) -> dict[str, Judgment]:
    """The user's theories, named in `users`, against PropBank and the ratings, then the paper's Experiments 1 and 2."""
    titles = {**results.titles, "spr": "the ratings"}
    judged = {}
    pairs = [(name, rival) for name in users for rival in (PROPBANK.name, "spr") if name != rival]
    for first, second in (*pairs, *((name, "spr") for name in SCHEMES)):
        if first in titles and second in titles:
            statement = f"{titles[first]} links better than {titles[second]}."
            judged[f"{first} > {second}"] = _better(results, first, second, statement, "it is")
    judged["global > local"] = _global_is_better(results)
    ratings = results.get(Key(FULL, "spr", "local"))
    if ratings and ratings.coefficients is not None:
        judged["agent_properties"] = _agent_properties(ratings.coefficients, ratings.settings["folds"])
        judged["not_dowty"] = _not_dowty(ratings.coefficients, ratings.settings["folds"])
    return present(judged)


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

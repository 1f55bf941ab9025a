"""What speaks against a label that a conversion gave."""

from collections import Counter
from collections.abc import Iterator

import pandas as pd

from rolealign import labels
from rolealign.convert.cases import Case
from rolealign.convert.policies import Decision
from rolealign.convert.routes import Route
from rolealign.graph.schemes import VERBNET
from rolealign.lexicon.spellings import Names

FROM_LEMMA, NO_CLASS, NO_ROLE = "from lemma", "class not in VerbNet", "role not in class"
RULED_OUT = (NO_ROLE, NO_CLASS)


def _of_label(route: Route, names: Names, case: Case, group: str | None, n: int, label: str) -> Iterator[str]:
    """The caveats of argument `n`. With no class chosen, VerbNet must rule out the label in each that offers it."""
    if route.by_lemma(case) and not (route.through_verbnet and case.labels(VERBNET)[n]):
        yield FROM_LEMMA
    if route.target == VERBNET and names.verbnet:
        offering = (each.group for each in route.readings(case) if label in each.offers[n].labels)
        classes = [name for name in ([group] if group else offering) if name]
        lemma = labels.roleset_lemma(case.roleset or "") or case.lemma or ""
        allowed = [roles for name in classes if (roles := names.roles_in(name, lemma)) is not None]
        if classes and not any(label in roles for roles in allowed):
            yield NO_ROLE if allowed else NO_CLASS


def marked(route: Route, names: Names, case: Case, decision: Decision) -> Decision:
    """`decision` with the caveats of each label, joined by `|`."""
    group, verdicts = case.group(route.target) or decision.group, list(decision.verdicts)
    for n, verdict in enumerate(verdicts):
        if verdict.label and (found := "|".join(_of_label(route, names, case, group, n, verdict.label))):
            verdicts[n] = verdict._replace(caveat=found)
    return Decision(decision.group, tuple(verdicts))


def counted(column: pd.Series) -> Counter[str]:
    """How many labels have each caveat."""
    counts = Counter[str]()
    for joined, count in column.value_counts().items():
        counts.update(dict.fromkeys(str(joined).split("|"), count))
    return counts

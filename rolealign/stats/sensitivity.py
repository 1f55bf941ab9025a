"""How the headline figures depend on the policy by which VerbNet roles were inferred."""

import pandas as pd

from rolealign import progress
from rolealign.convert.settings import POLICIES, TRAINED
from rolealign.corpus import Corpus
from rolealign.graph.schemes import PROPBANK, VERBNET, VERBNET_GROUP
from rolealign.stats import headline
from rolealign.stats.keywords import Options, settings_of
from rolealign.stats.labellings import labelling
from rolealign.stats.population import NoDataError
from rolealign.stats.subcorpus import select


def needs_conversion(corpus: Corpus, a: str | None, b: str | None, options: Options) -> bool:
    """Whether VerbNet roles are wanted, and the maps are all there is to give them."""
    named = {a, b} - {None}
    if named:
        named |= set(settings_of(options).get("also", ()))
    if options.get("annotated_only") or (named and not named & {VERBNET.name, VERBNET_GROUP.name}):
        return False
    if not corpus.has_maps or PROPBANK.name not in corpus.schemes:
        return False
    roles_wanted = VERBNET.name in (named or corpus.schemes) or options.get("groups") is not None
    # Where groups will do, annotated groups leave nothing to infer.
    found = (labelling(corpus, each) for each in ([VERBNET] if roles_wanted else [VERBNET, VERBNET_GROUP]))
    return not any((labels.notna() & ~inferred).any() for labels, inferred in found)


def under_each(
    corpus: Corpus, a: str | None, b: str | None, options: Options, train: Corpus | None, show: bool
) -> pd.DataFrame:
    """A column for each policy that can run. Each labels other arguments, and the first row counts them."""
    columns: dict[str, dict[tuple[str, str], float]] = {}
    used = {}
    runnable = [policy for policy in POLICIES if train is not None or policy not in TRAINED]
    for policy in progress.track(runnable, "Other policies", show=show):
        converted = corpus.convert(to=VERBNET.name, policy=policy, train=train if policy in TRAINED else None)
        try:
            subcorpus = select(converted, a, b, options)
        except NoDataError:
            used[policy], columns[policy] = 0, {}
        else:
            used[policy], columns[policy] = subcorpus.population.used, headline.values(subcorpus)
    keys = dict.fromkeys(key for column in columns.values() for key in column)
    rows = [list(used.values()), *([column.get(key) for column in columns.values()] for key in keys)]
    index = pd.MultiIndex.from_tuples([("arguments", ""), *keys], names=["measure", "scheme"])
    return pd.DataFrame(rows, index, runnable, dtype=float)

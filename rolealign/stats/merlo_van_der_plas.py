"""The figures that Merlo & van der Plas (2009) published, beside the same figures from a corpus."""

import math
from contextlib import suppress

import pandas as pd

from rolealign.graph.schemes import PROPBANK, VERBNET_GROUP
from rolealign.labels import PARTS_OF_SPEECH
from rolealign.stats import cooccurrence, headline, measures, pronouns
from rolealign.stats.labellings import Grouping
from rolealign.stats.population import NoDataError
from rolealign.stats.subcorpus import Subcorpus

_PAIRS = 106_459
#: The figures that are much the same in a small sample as in a large one, and the size of the sample itself.
_SHOWN_FOR_SMALL_SAMPLES = ("pairs", "ARG0", "ARG1", "ARG2", "entropy", "observed", "expected")
#: The paper counts verbs. A tagger's slips make a few of them look like something else.
_MOST_NON_VERBS = 0.01
#: Each figure's key, its title, and its value for PropBank and for VerbNet groups.
_PUBLISHED = (
    ("pairs", "Role pairs", _PAIRS, None),
    ("ARG0", "Share of ARG0", 0.388, None),
    ("ARG1", "Share of ARG1", 0.517, None),
    ("ARG2", "Share of ARG2", 0.090, None),
    ("entropy", None, 1.37, 2.06),
    ("entropy_given_verb", None, 1.11, 1.03),
    ("information_verb", None, 0.26, 1.03),
    ("unordered", "Role sets, unordered", 62, 116),
    ("ordered", "Role sets, ordered", 62, 116),
    ("observed", "Commonest role set, observed", 0.85, 0.62),
    ("expected", "Commonest role set, expected", 0.20, 0.14),
    ("u_set_class", None, 0.21, 0.46),
    ("u_set_verb", None, 0.23, 0.43),
    ("joint_entropy_function", None, 2.61, 3.32),
    ("u_function", None, 0.49, 0.39),
    ("joint_entropy_deprel", None, 2.61, 3.32),
    ("u_deprel", None, 0.49, 0.39),
    ("f", "Animacy ANOVA, F", 4.94, 5.62),
)
_SCHEMES = (PROPBANK.name, VERBNET_GROUP.name)


def _comparable(subcorpus: Subcorpus) -> bool:
    """Whether these are the arguments that the paper counts, under its schemes and groups, with no other filter."""
    frame, settings = subcorpus.frame, subcorpus.settings
    if len(subcorpus.asked) > 2 or not set(_SCHEMES) <= set(subcorpus.schemes):
        return False
    labelled_alike = settings.get("grouping") == Grouping.PAPER and not any(map(subcorpus.count_inferred, _SCHEMES))
    filtered = (
        any(settings.get(option) for option in ("sections", "split", "exclude_lemmas", "complete_only", "unpooled"))
        or set(settings.get("exclude_sections", ())) - {23}
        or any(step.startswith("select(") for step in subcorpus.provenance.steps)
    )
    verbs = frame["pos"].isin(set(PARTS_OF_SPEECH) - {"verb"}).mean() < _MOST_NON_VERBS
    return bool(labelled_alike and settings["core_only"] and not filtered and verbs and frame["section"].notna().all())


def beside_ours(subcorpus: Subcorpus) -> pd.DataFrame | None:
    """None unless the population is comparable. A small one gets only the figures that its size does not move."""
    if not _comparable(subcorpus):
        return None
    section, small = subcorpus.frame["section"], subcorpus.population.used < _PAIRS / 2
    like_paper = subcorpus.keep(section != 23, "in section 23")
    ours = _figures(subcorpus)
    without = ours
    if like_paper is not subcorpus:
        without = {} if like_paper.frame.empty else _figures(like_paper)
    rows = {
        (name or headline.MEASURES[key].title, scheme): (value, without.get((key, scheme), math.nan), ours[key, scheme])
        for key, name, *printed in _PUBLISHED
        for scheme, value in zip(_SCHEMES, printed, strict=True)
        if value is not None and (key, scheme) in ours and (key in _SHOWN_FOR_SMALL_SAMPLES or not small)
    }
    index = pd.MultiIndex.from_tuples(list(rows), names=["figure", "scheme"])
    return pd.DataFrame(list(rows.values()), index, ["published", "without_section_23", "ours"], dtype=object)


def _figures(subcorpus: Subcorpus) -> dict[tuple[str, str], float]:
    found, role_sets = headline.values(subcorpus), cooccurrence.analyse(subcorpus)
    shares = measures.distribution(subcorpus.frame[PROPBANK.name])["share"]
    found["pairs", PROPBANK.name] = subcorpus.population.used
    found |= {(label, PROPBANK.name): shares[label] for label in shares.index}
    for scheme in _SCHEMES:
        found |= {(key, scheme): role_sets.summary[key][scheme] for key in ("unordered", "ordered")}
        found |= {(key, scheme): role_sets.unordered[scheme][key].iloc[0] for key in ("observed", "expected")}
    if not {"animate", "inanimate"} & set(subcorpus.settings):
        with suppress(NoDataError):
            f = pronouns.anova(pronouns.narrow(subcorpus))["f"]
            found |= {("f", scheme): f[scheme] for scheme in _SCHEMES}
    return found

"""What each measure counts, as integer codes: labels, and the verb, function or other context that they go with."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from rolealign.graph.schemes import VERBNET
from rolealign.methods.arrays import Ints
from rolealign.stats import cooccurrence, pronouns, syntax, thematic_hierarchy
from rolealign.stats.counts import codes_of, representatives
from rolealign.stats.population import NoDataError, lacking
from rolealign.stats.subcorpus import Subcorpus


class Observed(NamedTuple):
    """Observations of a label, perhaps in a context.

    An observation can be of several arguments, as a role set is. `rows` has the position of one of them in the
    subcorpus's frame, which tells the observation's document and group.
    """

    rows: Ints
    labels: Ints
    context: Ints | None = None


class Context(NamedTuple):
    """A column that labels are held against: the rows that have it, and its codes there.

    For role sets, `proposition` numbers every row's proposition, and `rows` has one row for each that is counted.
    """

    rows: Ints
    codes: Ints
    proposition: Ints | None = None

    def observe(self, labels: Ints) -> Ints:
        """What is observed in this context, given a label for every row of the frame."""
        if self.proposition is None:
            return labels[self.rows]
        return cooccurrence.set_codes(self.proposition, labels)[self.proposition[self.rows]]


SOURCES = ("verb", "set_verb", "set_class", "function", "deprel", "animacy")
#: The contexts that follow from the verb. What they tell of the labels cannot be tested on verbs that were held out.
OF_THE_VERB = ("verb", "set_verb", "set_class")


def context(subcorpus: Subcorpus, source: str) -> Context:
    """One of `SOURCES`. It raises NoDataError where no argument has it."""
    frame = subcorpus.frame
    if source in ("function", "deprel", "animacy"):
        narrowed = pronouns.narrow(subcorpus) if source == "animacy" else syntax.narrow(subcorpus, source)
        values = narrowed.frame["_animacy" if source == "animacy" else source]
        return Context(frame.index.get_indexer(values.index), codes_of(values))
    column, what = ("verbnet_class", "a VerbNet class") if source == "set_class" else ("lemma", "a verb")
    codes = codes_of(frame[column])
    proposition = None if source == "verb" else cooccurrence.propositions(frame)
    rows = np.arange(len(frame)) if proposition is None else representatives(proposition)
    rows = rows[codes[rows] >= 0]
    if not len(rows):
        raise lacking(what, column)
    return Context(rows, codes[rows], proposition)


def observations(subcorpus: Subcorpus) -> Iterator[tuple[str, str, Observed]]:
    """Everything that the layers allow, with its source and its scheme.

    Under `hierarchy`, an observation is a pair of co-arguments, and its label is 1 if the pair obeys the order.
    """
    frame, rows = subcorpus.frame, np.arange(len(subcorpus.frame))
    labels = {name: codes_of(frame[name]) for name in subcorpus.schemes}
    for name in subcorpus.schemes:
        yield "label", name, Observed(rows, labels[name])
    for name, (a, b) in _against_each_other(subcorpus).items():
        yield "schemes", name, Observed(rows, labels[a], labels[b])
    for source in SOURCES:
        with suppress(NoDataError):
            found = context(subcorpus, source)
            for name in subcorpus.schemes:
                yield source, name, Observed(found.rows, found.observe(labels[name]), found.codes)
    with suppress(NoDataError):
        coarguments = thematic_hierarchy.coarguments(subcorpus, "function")
        places = frame.index.get_indexer(coarguments.higher.index)
        for name in subcorpus.schemes:
            _, higher, lower = thematic_hierarchy.order(coarguments, name)
            if (differ := higher != lower).any():
                yield "hierarchy", name, Observed(places[differ], (higher < lower)[differ].astype(np.int64))


def _against_each_other(subcorpus: Subcorpus) -> dict[str, tuple[str, str]]:
    """Each scheme's pair with the first, or with the second where the first comes both grouped and ungrouped."""
    if len(subcorpus.asked) < 2:
        return {}
    anchor = subcorpus.asked[1 if subcorpus.asked[0] == VERBNET.name and subcorpus.schemes != subcorpus.asked else 0]
    return {a if b == anchor else b: (a, b) for a, b in subcorpus.pairs if anchor in (a, b)}
